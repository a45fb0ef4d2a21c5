use std::{error::Error, fmt};

use crate::{GameRecord, PlayerError, Position, Side};

/// The ways in which a game ends before its last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The player reported an error.
    Error,
    /// The player panicked, or its process died.
    Crash,
    /// The player ran out of time.
    Timeout,
    /// The player chose a move that is not legal.
    IllegalMove,
    /// The game was called off through its [`Stop`](crate::Stop). Nobody is at fault.
    Stopped,
    /// The machine ran short of memory, processes, open files or disk space. The player is not at fault.
    Host,
    /// The player's process was ended by a signal such as SIGTERM or SIGKILL, which mostly comes from outside.
    Killed,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            FaultKind::Error => "failed",
            FaultKind::Crash => "crashed",
            FaultKind::Timeout => "ran out of time",
            FaultKind::IllegalMove => "made an illegal move",
            FaultKind::Stopped => "was stopped",
            FaultKind::Host => "could not be run",
            FaultKind::Killed => "was killed",
        })
    }
}

/// A player's failure, with what is needed to reproduce it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    error: PlayerError,
    side: Side,
    game: GameRecord,
    seed: u64,
}

impl Fault {
    pub(crate) fn new(error: PlayerError, side: Side, game: GameRecord, seed: u64) -> Fault {
        Fault(Box::new(Details { error, side, game, seed }))
    }

    /// What kind of failure it was.
    pub fn kind(&self) -> FaultKind {
        self.0.error.kind()
    }

    /// What went wrong, in the words of the player or the referee.
    pub fn error(&self) -> &PlayerError {
        &self.0.error
    }

    /// Whose failure it was.
    pub fn side(&self) -> Side {
        self.0.side
    }

    /// The number of the move that was due, from 1.
    pub fn move_number(&self) -> usize {
        self.0.game.moves().len() + 1
    }

    /// The position in which that move was due.
    pub fn position(&self) -> &Position {
        self.0.game.position()
    }

    /// The game up to that position.
    pub fn game(&self) -> &GameRecord {
        &self.0.game
    }

    /// The game's seed. With the position, it fixes the random numbers that the player drew.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} at move {}: {}", self.side(), self.kind(), self.move_number(), self.error())
    }
}

impl Error for Fault {}
