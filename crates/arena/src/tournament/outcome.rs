use reversi_engine::{Agent, Fault};
use reversi_formats::games::Game;

use crate::{PlayedGame, Standings};

/// What a tournament found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The tables and the verdict, which can be printed.
    pub standings: Standings,
    /// The entrants' names, by the numbers that a game's `seats` has.
    pub names: Vec<String>,
    /// The games in the order of their numbers, with those that the folder held already.
    pub games: Vec<PlayedGame>,
    /// Each agent's first fault since the tournament was started or resumed. The standings only count them.
    pub faults: Vec<FirstFault>,
}

impl Outcome {
    /// The games as a game file has them: named, and numbered from 1.
    pub fn into_games(self) -> Vec<Game> {
        self.games.into_iter().map(|played| played.into_game(&self.names)).collect()
    }
}

/// The first game that an agent forfeited. `Registry::explain` tells it in full.
#[derive(Clone, Debug)]
pub struct FirstFault {
    /// The game's number, from 0.
    pub game: u64,
    /// Whose fault it was.
    pub agent: Agent,
    /// What went wrong.
    pub fault: Fault,
}
