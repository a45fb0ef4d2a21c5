use std::any::Any;
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use reversi_engine::Stop;

use crate::Sandbox;

/// What all the plugins and engines of one run share.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub(crate) worker: Vec<OsString>,
    pub(crate) python: Option<PathBuf>,
    pub(crate) stop: Stop,
    pub(crate) echo: bool,
    pub(crate) on_build: Option<BuildWatcher>,
    /// Set only in the copy that one plugin is loaded with.
    pub(crate) sandbox: Option<Sandbox>,
}

type OnBuild = dyn Fn(&str) -> Box<dyn Any> + Send + Sync;

#[derive(Clone)]
pub(crate) struct BuildWatcher(Arc<OnBuild>);

impl fmt::Debug for BuildWatcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BuildWatcher")
    }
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

    /// Tells `watcher` the name of each plugin that starts to build. What it returns, such as a progress bar, is dropped
    /// when the build ends.
    #[must_use]
    pub fn on_build<T: 'static>(self, watcher: impl Fn(&str) -> T + Send + Sync + 'static) -> Host {
        Host { on_build: Some(BuildWatcher(Arc::new(move |name| Box::new(watcher(name))))), ..self }
    }

    pub(crate) fn announce_build(&self, name: &str) -> Option<Box<dyn Any>> {
        self.on_build.as_ref().map(|watcher| watcher.0(name))
    }

    /// Copies what agents print to standard error, each line under the agent's name.
    #[must_use]
    pub fn with_echo(self, echo: bool) -> Host {
        Host { echo, ..self }
    }
}
