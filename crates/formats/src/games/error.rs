use std::fmt;

use crate::ReadError;

/// Something wrong with one game: why it cannot be read or written, or a [warning](super::Game::warnings).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError {
    number: u64,
    line: Option<u64>,
    /// Only faults that `reversi verify` would report, or that end the file, have a column.
    pub(crate) column: Option<usize>,
    reason: String,
    games: Option<u64>,
}

impl GameError {
    pub(super) fn new(line: Option<u64>, reason: impl fmt::Display) -> GameError {
        GameError { number: 0, line, column: None, reason: reason.to_string(), games: Some(1) }
    }

    pub(super) fn from_read(error: ReadError) -> GameError {
        match error {
            ReadError::Parse(fault) => GameError {
                column: Some(fault.column()),
                ..GameError::new(Some(fault.line()), fault.message())
            },
            other => GameError::new(None, other),
        }
    }

    pub(super) fn costing(self, games: Option<u64>) -> GameError {
        GameError { games, ..self }
    }

    /// The error as one of the game with this number, which starts on `line`.
    pub(super) fn in_game(self, number: u64, line: Option<u64>) -> GameError {
        GameError { number, line: self.line.or(line), ..self }
    }

    /// The game's place in its file, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The line at fault, or the line on which the game starts. Binary files have none.
    pub const fn line(&self) -> Option<u64> {
        self.line
    }

    /// How many games it costs: one, or all that a cut database promised. `None` if the rest of the file is
    /// unreadable, and may hold any number.
    pub const fn games_lost(&self) -> Option<u64> {
        self.games
    }

    /// What is wrong, without the place.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The error as `FILE:LINE:COLUMN: reason (game N)`, with as much of the place as is known.
    pub fn in_file(&self, file: impl fmt::Display) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
        format!("{file}{line}{column}: {} (game {})", self.reason, self.number)
    }
}

/// `game 3, line 7: reason`.
impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "game {}, line {line}: {}", self.number, self.reason),
            None => write!(f, "game {}: {}", self.number, self.reason),
        }
    }
}

impl std::error::Error for GameError {}
