//! A library's Mastermind solver.

use reversi_engine::{AgentInfo, AgentSource, FaultKind, Options, PlayerError};
use reversi_mastermind::{Choice, Clue, Code, Conditions, Guesser, GuesserFactory, Hint, Knowledge};
use reversi_plugin::abi::{self, Growing, mastermind};

use super::LibraryFactory;
use super::call::Call;
use super::instance::Instance;

impl GuesserFactory for LibraryFactory {
    fn info(&self) -> &AgentInfo {
        &self.declared.info
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        Ok(Box::new(self.instance(options)?))
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        self.source.as_deref()
    }
}

impl Guesser for Instance {
    fn guess(&mut self, knowledge: &Knowledge, conditions: &Conditions) -> Result<Choice, PlayerError> {
        let guess = self.agent.guess.ok_or("it has no guess function")?;
        let clue = |clue: &Clue| mastermind::Clue { guess: clue.guess.to_bits(), hint: number(clue.hint) };
        let (rules, clues) = (knowledge.rules(), Vec::from_iter(knowledge.clues().iter().map(clue)));
        let call = Call::default();
        let host = call.host();
        let mut turn = mastermind::Turn {
            struct_size: mastermind::Turn::SIZE,
            length: rules.length() as u32,
            first_symbol: rules.symbols().start.into(),
            symbol_count: rules.symbols().len() as u32,
            flags: u32::from(rules.allows_repeats()) * mastermind::REPEATS
                + u32::from(rules.forbids_leading_zero()) * mastermind::NO_LEADING_ZERO,
            clue_count: clues.len() as u32,
            candidate_count: knowledge.candidates().len() as u32,
            code_count: knowledge.codes().len() as u32,
            clues: clues.as_ptr(),
            candidates: knowledge.candidates().as_ptr().cast(),
            codes: knowledge.codes().as_ptr().cast(),
            random_state: knowledge.rng_seed(conditions.seed()),
            score: Some(score),
            make_code: Some(make_code),
            host: &host,
        };
        let (mut bits, _in_folder) = (0, self.enter_folder());
        // SAFETY: the state came from this agent's `create`, all that the turn points to outlives the call, and a
        // `Code` is laid out as a `u64`.
        match (unsafe { guess(self.state, &mut turn, &mut bits) }, Code::from_bits(bits)) {
            (abi::OK, code) if code.is_well_formed() => Ok(Choice::exact(code)),
            (abi::OK, _) => Err(PlayerError::with_kind(
                FaultKind::IllegalMove,
                format_args!(
                    "it guessed {bits:#x}; take a code from the turn's lists, or make one of valid symbols"
                ),
            )),
            (status, _) => Err(call.failure("guess", status)),
        }
    }
}

fn number(hint: Hint) -> u32 {
    16 * u32::from(hint.exact) + u32::from(hint.misplaced)
}

extern "C" fn score(secret: u64, guess: u64) -> u32 {
    number(Code::from_bits(secret).score(Code::from_bits(guess)))
}

unsafe extern "C" fn make_code(symbols: *const u8, length: u32) -> u64 {
    // SAFETY: the plugin has as many symbols as it says.
    Code::new(unsafe { abi::slice(symbols, length) }).map_or(0, Code::to_bits)
}
