//! The results of many games.

use crate::Code;

/// How many guesses a set of games took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    distribution: Vec<u64>,
    pub(crate) opening: Option<Code>,
    pub(crate) sampled: bool,
}

impl Tally {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.distribution.iter().sum()
    }

    /// The guesses of all games together.
    pub fn total(&self) -> u64 {
        self.distribution.iter().zip(1..).map(|(games, guesses)| games * guesses).sum()
    }

    /// The guesses of an average game; 0 without games.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.games().max(1) as f64
    }

    /// The guesses of the longest game.
    pub fn worst(&self) -> usize {
        self.distribution.len()
    }

    /// The games won in 1, 2, 3 ... guesses, up to the worst.
    pub fn distribution(&self) -> &[u64] {
        &self.distribution
    }

    /// The first guess, which all the games share; `None` without games.
    pub fn opening(&self) -> Option<Code> {
        self.opening
    }

    /// Whether no guess came from a sample.
    pub fn is_exact(&self) -> bool {
        !self.sampled
    }

    pub(crate) fn record(&mut self, guesses: usize, games: u64) {
        if self.distribution.len() < guesses {
            self.distribution.resize(guesses, 0);
        }
        self.distribution[guesses - 1] += games;
    }
}
