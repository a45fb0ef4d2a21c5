use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use reversi_arena::{TournamentError, TournamentErrorKind};
use reversi_config::ConfigError;
use reversi_formats::ReadError;
use reversi_jobs::FileError;

/// The outcome of a job of this library.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. Its text names the place, the value and the way out.
///
/// [`kind`](Error::kind) tells errors apart, and [`cause`](Error::cause) gives the particulars.
///
/// ```
/// use reversi_lab::host::{LoadError, LoadErrorKind};
/// use reversi_lab::{ErrorKind, Registry};
///
/// let error = Registry::new().agent("./no-such-plugin").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Load);
/// assert_eq!(error.cause().map(LoadError::kind), Some(LoadErrorKind::NotFound));
/// ```
#[derive(thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The message says all that this does, so it is not also the error's `source`.
    cause: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// The kinds of [`Error`], each with the type of its [`cause`](Error::cause) where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, an option or a line of the configuration is wrong: [`ConfigError`].
    Setting,
    /// The arguments do not fit together.
    Invalid,
    /// An agent or a file is sound, but not for this job.
    Unsuitable,
    /// A plugin or an external engine does not load: [`LoadError`](reversi_host::LoadError).
    Load,
    /// A file cannot be read, or is wrong inside: [`ReadError`] or [`GameError`](reversi_formats::games::GameError).
    Read,
    /// A file cannot be written: [`io::Error`].
    Write,
    /// A tournament's folder cannot be used: [`TournamentError`].
    Tournament,
    /// An agent crashed, ran out of time or broke a rule: [`Fault`](reversi_engine::Fault).
    Fault,
    /// The system refused something, such as a thread: [`io::Error`].
    System,
    /// The job's [`Stop`](reversi_engine::Stop) was requested. The text says what became of the work.
    Stopped,
}

impl Error {
    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The error that led to this one, if there is one of the type `E`.
    pub fn cause<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.cause.as_ref()?.downcast_ref()
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Display) -> Error {
        Error { kind, message: message.to_string(), cause: None }
    }

    #[doc(hidden)]
    pub fn caused_by(self, cause: impl std::error::Error + Send + Sync + 'static) -> Error {
        Error { cause: Some(Box::new(cause)), ..self }
    }

    #[doc(hidden)]
    pub fn invalid(message: impl Display) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    #[doc(hidden)]
    pub fn unsuitable(message: impl Display) -> Error {
        Error::new(ErrorKind::Unsuitable, message)
    }

    /// For `map_err`. `job` is what the system would not do, such as "start a thread".
    #[doc(hidden)]
    pub fn system(job: &str) -> impl Fn(io::Error) -> Error {
        move |error| Error::new(ErrorKind::System, format_args!("cannot {job}: {error}")).caused_by(error)
    }

    /// A file could not be opened or read, or is wrong inside.
    #[doc(hidden)]
    pub fn reading(path: &Path, error: impl Into<ReadError>) -> Error {
        let error = error.into();
        let message = match &error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                format!("{}: there is no such file; check the name and the folder", path.display())
            }
            ReadError::Io(error) => format!("cannot read {}: {error}", path.display()),
            other => other.in_file(path.display()),
        };
        Error::new(ErrorKind::Read, message).caused_by(error)
    }

    /// A file could not be written.
    #[doc(hidden)]
    pub fn writing(path: &Path, error: io::Error) -> Error {
        FileError::Write(path.into(), error).into()
    }
}

/// The message, since this is what a `main` that returns an error shows.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Error {
        Error::new(ErrorKind::Setting, error.message()).caused_by(error)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Error {
        let message = error.to_string();
        match error {
            FileError::Read(path, error) => Error::reading(&path, error),
            FileError::Write(_, error) => Error::new(ErrorKind::Write, message).caused_by(error),
            FileError::Protected(..) => Error::invalid(message),
            FileError::InTheWay(..) | FileError::Busy(..) | FileError::Lost(_) => Error::unsuitable(message),
        }
    }
}

impl From<TournamentError> for Error {
    fn from(error: TournamentError) -> Error {
        let is_invalid = error.kind() == TournamentErrorKind::Settings;
        Error::new(if is_invalid { ErrorKind::Invalid } else { ErrorKind::Tournament }, &error)
            .caused_by(error)
    }
}
