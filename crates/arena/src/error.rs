use std::path::Path;
use std::{fmt, io};

use reversi_engine::words::printable;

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
    /// The folder holds another tournament.
    Mismatch,
    /// The stored tournament has fewer games or agents. [`Tournament::extending`](crate::Tournament::extending)
    /// adds them.
    Grown,
    /// An agent is not the one that played the earlier games.
    /// [`Tournament::extending`](crate::Tournament::extending) plays those again.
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

    /// For `map_err`. `verb` is what could not be done to the file.
    pub(crate) fn io<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> TournamentError + 'a {
        move |error| {
            let way_out = match error.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                    "; free some space and run the command again"
                }
                _ => "",
            };
            let message = format!("cannot {verb} {}: {error}{way_out}", path.display());
            TournamentError::new(TournamentErrorKind::Io(error.kind()), message)
        }
    }

    /// What kind of trouble it is.
    pub fn kind(&self) -> TournamentErrorKind {
        self.kind
    }
}
