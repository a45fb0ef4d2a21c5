use std::ffi::OsString;
use std::path::PathBuf;

use reversi_engine::Stop;

use crate::Sandbox;

/// What all the plugins and engines of one run share.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub(crate) worker: Vec<OsString>,
    pub(crate) python: Option<PathBuf>,
    pub(crate) stop: Stop,
    pub(crate) echo: bool,
    /// Set only in the copy that one plugin is loaded with.
    pub(crate) sandbox: Option<Sandbox>,
}

impl Host {
    /// A host that hides what agents print, and cannot start workers until it is told how.
    pub fn new() -> Host {
        Host::default()
    }

    /// Names the program, with its first arguments, that runs a worker. A library's path is added at the end.
    #[must_use]
    pub fn with_worker(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Host {
        Host { worker: command.into_iter().map(Into::into).collect(), ..self }
    }

    /// Names the interpreter that Python agents get in place of the one on the `PATH`.
    #[must_use]
    pub fn with_python(self, interpreter: impl Into<PathBuf>) -> Host {
        Host { python: Some(interpreter.into()), ..self }
    }

    /// Gives up waiting for any process, even one that is starting, when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Host {
        Host { stop, ..self }
    }

    /// Copies what agents print to standard error, each line under the agent's name.
    #[must_use]
    pub fn with_echo(self, echo: bool) -> Host {
        Host { echo, ..self }
    }
}
