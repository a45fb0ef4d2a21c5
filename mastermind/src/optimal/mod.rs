//! The solver whose total over all secrets is the least possible.

mod bounds;
mod fingerprint;
mod game;
mod memo;
mod search;
mod shortlist;

use std::sync::{Arc, Mutex, PoisonError};

use reversi_engine::{AgentInfo, FaultKind, Options, PlayerError};

use self::game::Game;
use self::search::{Search, Stopped};
use crate::{Choice, Conditions, Guesser, GuesserFactory, Knowledge, Rules};

/// The codes of Bulls and Cows. The search keeps about three bytes for each pair of codes.
const MOST_CODES: usize = 5040;

/// Its own factory: all its guessers share what has been proven about the game that was last played.
#[derive(Clone)]
pub(crate) struct Optimal {
    info: AgentInfo,
    proven: Arc<Mutex<Option<(Rules, Game)>>>,
}

impl Optimal {
    pub(crate) fn new() -> Self {
        let info = AgentInfo::new("optimal", "Searches for the least possible total, in small games");
        Self { info, proven: Arc::default() }
    }
}

impl GuesserFactory for Optimal {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn is_stateless(&self) -> bool {
        true
    }

    fn may_use_seed(&self) -> bool {
        false
    }

    fn create(&self, _: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        Ok(Box::new(self.clone()))
    }

    fn check(&self, rules: Rules) -> Result<(), PlayerError> {
        match rules.code_count() {
            ..=MOST_CODES => Ok(()),
            codes => Err(PlayerError::new(format_args!(
                "it has {codes} codes and the limit is {MOST_CODES}; choose a smaller game, or the solver entropy"
            ))),
        }
    }
}

impl Guesser for Optimal {
    fn guess(&mut self, knowledge: &Knowledge, conditions: &Conditions) -> Result<Choice, PlayerError> {
        let (rules, codes, candidates) = (knowledge.rules(), knowledge.codes(), knowledge.candidates());
        self.check(rules)?;
        if candidates.len() <= 2 {
            return Ok(Choice::exact(candidates[0]));
        }
        // One search at a time, since each uses every thread.
        let mut proven = self.proven.lock().unwrap_or_else(PoisonError::into_inner);
        proven.take_if(|(proven_for, _)| *proven_for != rules);
        let (_, game) = proven.get_or_insert_with(|| (rules, Game::new(knowledge)));
        let number = |candidate| codes.partition_point(|code| code < candidate) as u16;
        let set = Vec::from_iter(candidates.iter().map(number));
        let mut search = Search::new(game, conditions, conditions.threads().get() - 1);
        let guess = search
            .best_guess(&set)
            .map_err(|Stopped| PlayerError::with_kind(FaultKind::Stopped, "it was called off"))?;
        Ok(Choice::exact(codes[usize::from(guess)]))
    }
}
