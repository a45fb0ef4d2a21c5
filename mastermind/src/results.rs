//! How one solver did on a list of secrets.

use std::time::Duration;

use crate::{Code, MAX_TURNS, PlayError, Tally};

/// The outcome of [`try_play_many`](crate::try_play_many).
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub(crate) tally: Tally,
    /// By the secret's place in the list, with 0 for a lost game.
    pub(crate) guesses: Vec<u8>,
    pub(crate) losses: Vec<Loss>,
    pub(crate) time: Duration,
}

/// A game that was lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// The secret's place in the list, from 0.
    pub game: usize,
    /// The secret.
    pub secret: Code,
    /// The number of the guess that was due, from 1.
    pub turn: usize,
    /// What happened.
    pub error: PlayError,
}

impl Loss {
    /// The loss of a game that was played by itself.
    pub fn new(secret: Code, turn: usize, error: PlayError) -> Self {
        Self { game: 0, secret, turn, error }
    }
}

impl Results {
    /// The most losses that are kept with their reasons.
    pub(crate) const MOST_LOSSES: usize = 10;

    /// The games that were won.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// The number of games, won or lost.
    pub fn games(&self) -> u64 {
        self.guesses.len() as u64
    }

    /// The number of games that were lost.
    pub fn failures(&self) -> u64 {
        self.games() - self.tally.games()
    }

    /// The guesses that each game took, in the order of the secrets; `None` for a lost game.
    pub fn guesses(&self) -> impl Iterator<Item = Option<usize>> {
        self.guesses.iter().map(|&guesses| (guesses > 0).then_some(guesses.into()))
    }

    /// The guesses that each game counts as in a comparison.
    pub(crate) fn costs(&self) -> impl Iterator<Item = i32> {
        self.guesses().map(|guesses| guesses.unwrap_or(MAX_TURNS) as i32)
    }

    /// The first few lost games, in the order of the secrets.
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }

    /// The time on the clock for all the games.
    pub fn time(&self) -> Duration {
        self.time
    }
}
