use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anstyle::AnsiColor;
use reversi_config::ConfigError;
use reversi_engine::words::printable_lines;
use reversi_formats::ReadError;

use super::{note, write_stderr};
use crate::{ErrorKind, Warning};

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// Why a command did not succeed.
#[derive(Debug)]
pub(crate) enum Error {
    /// The job failed: exit 1.
    Failed(String),
    /// The job failed, and the command has said why: exit 1.
    Reported,
    /// The arguments make no sense: exit 2.
    BadCall(String),
    /// A setting is wrong: exit 1 if it is in a file, 2 if it is an argument.
    Setting(Box<ConfigError>),
    /// Ctrl-C, with what became of the work: exit 130.
    Interrupted(String),
    /// Whoever read our output has heard enough, as `head` does: exit 0.
    PipeClosed,
}

impl Error {
    pub(crate) fn failed(message: impl Display) -> Error {
        Error::Failed(message.to_string())
    }

    pub(crate) fn bad_call(message: impl Display) -> Error {
        Error::BadCall(message.to_string())
    }

    /// A file could not be opened or read, or is wrong inside.
    pub(crate) fn reading(path: &Path, error: impl Into<ReadError>) -> Error {
        crate::Error::reading(path, error).into()
    }

    /// A file could not be written.
    pub(crate) fn writing(path: &Path, error: io::Error) -> Error {
        crate::Error::writing(path, error).into()
    }

    /// Prints the error on stderr, and returns its exit status.
    pub(crate) fn report(&self) -> u8 {
        let red = AnsiColor::BrightRed.on_default().bold();
        match self {
            Error::Failed(message) | Error::BadCall(message) => {
                write_stderr(&format!("{red}error{red:#}: {}", printable_lines(message)))
            }
            Error::Setting(error) => write_stderr(&error.styled().to_string()),
            Error::Interrupted(outcome) => note!("interrupted: {outcome}"),
            Error::Reported | Error::PipeClosed => {}
        }
        match self {
            Error::PipeClosed => 0,
            Error::Setting(error) if error.is_in_file() => 1,
            Error::Failed(_) | Error::Reported => 1,
            Error::BadCall(_) | Error::Setting(_) => 2,
            Error::Interrupted(_) => 130,
        }
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Error {
        Error::Setting(Box::new(error))
    }
}

impl From<reversi_jobs::FileError> for Error {
    fn from(error: reversi_jobs::FileError) -> Error {
        crate::Error::from(error).into()
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Error {
        if let Some(setting) = error.cause::<ConfigError>() {
            return setting.clone().into();
        }
        match error.kind() {
            ErrorKind::Write if error.cause().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => {
                Error::PipeClosed
            }
            ErrorKind::Invalid => Error::bad_call(error),
            ErrorKind::Stopped => Error::Interrupted(error.to_string()),
            _ => Error::failed(error),
        }
    }
}

/// Prints a warning on stderr.
pub(crate) fn warn(warning: Warning) {
    match warning {
        Warning::LeftOut(error) => drop(Error::from(error).report()),
        Warning::OtherBoards(..) => note!("{warning}"),
        other => note!("warning: {other}"),
    }
}

/// Ends a program as its outcome asks.
pub(crate) fn exit(outcome: Result) -> ExitCode {
    ExitCode::from(outcome.map_or_else(|error| error.report(), |()| 0))
}
