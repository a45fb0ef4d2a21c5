use std::path::Path;
use std::{fmt, io};

use reversi_engine::words::printable;
use reversi_jobs::FileError;

/// Why a tournament could not be set up, played, stored or read. The text names the place and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct TournamentError {
    kind: TournamentErrorKind,
    message: String,
}

/// What a program can do about a [`TournamentError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TournamentErrorKind {
    /// The settings, agents or openings do not fit together, or pass a limit.
    Settings,
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// The folder holds no tournament.
    NotFound,
    /// A stored file is not what a tournament wrote.
    Damaged,
    /// A later release wrote the folder.
    NewerVersion,
    /// The folder holds another tournament, or someone else's file is in the way.
    Mismatch,
    /// The stored tournament has fewer games or agents. Extending it adds them.
    Grown,
    /// An agent is not the one that played the earlier games. Extending plays those again.
    AgentChanged,
    /// Another process is writing to the folder.
    Locked,
    /// The machine lacks the memory, processes, open files or disk space for even one game at a time.
    Shortage,
}

impl TournamentError {
    /// Messages quote names from files, so they are made safe to print here.
    pub(crate) fn new(kind: TournamentErrorKind, message: impl fmt::Display) -> TournamentError {
        TournamentError { kind, message: printable(&message.to_string()).into_owned() }
    }

    pub(crate) fn settings(message: impl fmt::Display) -> TournamentError {
        TournamentError::new(TournamentErrorKind::Settings, message)
    }

    /// For `map_err`.
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> TournamentError {
        move |error| FileError::Read(path.into(), error).into()
    }

    /// What kind of trouble it is.
    pub fn kind(&self) -> TournamentErrorKind {
        self.kind
    }
}

impl From<FileError> for TournamentError {
    fn from(error: FileError) -> TournamentError {
        let kind = match &error {
            FileError::Read(_, error) | FileError::Write(_, error) => TournamentErrorKind::Io(error.kind()),
            FileError::Protected(..) | FileError::InTheWay(..) => TournamentErrorKind::Mismatch,
            FileError::Busy(..) | FileError::Lost(_) => TournamentErrorKind::Locked,
        };
        TournamentError::new(kind, error)
    }
}
