use std::ffi::{CString, c_void};
use std::ptr;

use reversi_engine::{
    FaultKind, GameInfo, OptionKind, OptionSpec, Options, Player, PlayerError, Rng, Square, Turn,
};
use reversi_plugin::abi;

use super::LibraryFactory;
use super::call::{Call, write_list};

/// A player that lives in a library. The raw pointer keeps it on the thread that made it, as the header promises.
pub(super) struct LibraryPlayer {
    agent: abi::Agent,
    state: *mut c_void,
    moves: [u8; abi::MAX_SQUARES],
}

impl LibraryPlayer {
    pub(super) fn new(factory: &LibraryFactory, options: &Options) -> Result<LibraryPlayer, PlayerError> {
        let (agent, info) = (factory.agent, &factory.info);
        let mut state = ptr::null_mut();
        if let Some(create) = agent.create {
            let texts: Vec<_> =
                info.options().iter().map(|spec| options.text(spec.name()).map(abi::c_string)).collect();
            let values: Vec<_> = info
                .options()
                .iter()
                .zip(&texts)
                .map(|(spec, text)| value(spec, options, text.as_ref()))
                .collect();
            let call = Call::default();
            let host = call.host();
            let setup = abi::Setup {
                struct_size: size_of::<abi::Setup>() as u32,
                value_count: values.len() as u32,
                values: values.as_ptr(),
                agent: factory.address,
                host: &host,
            };
            // SAFETY: all that the setup points to outlives the call.
            let status = unsafe { create(&setup, &mut state) };
            if status != abi::OK {
                return Err(call.failure("create", status));
            }
        }
        Ok(LibraryPlayer { agent, state, moves: [0; abi::MAX_SQUARES] })
    }
}

fn value(spec: &OptionSpec, options: &Options, text: Option<&CString>) -> abi::Value {
    let word = options.text(spec.name()).unwrap_or_default();
    let number = match spec.kind() {
        OptionKind::Integer(_) | OptionKind::Number(_) => word.parse().ok(),
        OptionKind::Boolean => Some(f64::from(word == "true")),
        OptionKind::Choice(choices) => {
            choices.iter().position(|choice| choice == word).map(|place| place as f64)
        }
        OptionKind::Duration => options.duration(spec.name()).map(|time| time.as_secs_f64()),
        _ => None,
    };
    let number = number.unwrap_or_default();
    // A double does not hold every 64-bit integer.
    let exact = word.parse().ok().filter(|_| matches!(spec.kind(), OptionKind::Integer(_)));
    abi::Value {
        text: text.map_or(ptr::null(), |text| text.as_ptr()),
        number,
        integer: exact.unwrap_or(number as i64),
        given: options.is_given(spec.name()).into(),
    }
}

impl Player for LibraryPlayer {
    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        let Some(new_game) = self.agent.new_game else { return Ok(()) };
        let call = Call::default();
        let host = call.host();
        let game = abi::Game {
            struct_size: size_of::<abi::Game>() as u32,
            size: game.size().get() as u32,
            side: game.side().index() as u32,
            seed: game.seed(),
            host: &host,
        };
        // SAFETY: the state came from this agent's `create`, and the game outlives the call.
        match unsafe { new_game(self.state, &game) } {
            abi::OK => Ok(()),
            status => Err(call.failure("new_game", status)),
        }
    }

    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let choose = self.agent.choose.ok_or("it has no choose function")?;
        let (time_kind, time_limit_ns, increment_ns) = abi::Turn::time_fields(turn.time());
        let call = Call::during(turn);
        let host = call.host();
        let mut given = abi::Turn {
            struct_size: size_of::<abi::Turn>() as u32,
            // SAFETY: the array has room for every square.
            move_count: unsafe { write_list(turn.legal_moves(), self.moves.as_mut_ptr()) },
            moves: self.moves.as_ptr(),
            move_set: turn.legal_moves().words(),
            position: abi::Position::new(&turn.position()),
            start: abi::Position::new(&turn.start()),
            history: turn.history().as_ptr(),
            history_length: turn.history().len() as u32,
            time_kind,
            time_limit_ns,
            increment_ns,
            budget_ns: turn.budget().map_or(0, |budget| budget.as_nanos().try_into().unwrap_or(u64::MAX)),
            seed: turn.seed(),
            random_state: Rng::derive(turn.seed(), turn.position().empties() as u64),
            host: &host,
        };
        // SAFETY: the state came from this agent's `create`, and all that the turn points to outlives the call.
        let answer = unsafe { choose(self.state, &mut given) };
        let Ok(index) = u8::try_from(answer) else {
            return Err(match answer {
                abi::FAILED | abi::CRASHED => call.failure("choose", answer),
                _ => PlayerError::with_kind(
                    FaultKind::IllegalMove,
                    format_args!("it returned {answer}, which is not a square"),
                ),
            });
        };
        if let Some(thought) = call.into_thought() {
            turn.report(thought);
        }
        Ok(Square::from_index(index))
    }
}

impl Drop for LibraryPlayer {
    fn drop(&mut self) {
        if let Some(destroy) = self.agent.destroy {
            // SAFETY: the state came from this agent's `create`, and is not used again.
            unsafe { destroy(self.state) };
        }
    }
}
