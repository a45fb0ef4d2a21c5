use std::ffi::OsString;
use std::path::Path;

use reversi_host::Host;

use crate::{Error, Result};

/// The arguments that make a program a worker. The library's path follows them.
const ARGUMENTS: [&str; 2] = ["plugin", "worker"];

/// The Python package's commands put their interpreter in this variable, since their process is not `reversi`.
const INTERPRETER: &str = "REVERSI_LAB_INTERPRETER";

/// Python for `reversi`. The current folder leaves the path, since an agent's folder has a `reversi_lab.py`.
const PACKAGE_COMMAND: &str = "import sys; sys.path = list(filter(None, sys.path)); from reversi_lab._commands import reversi; reversi()";

/// The program that runs a compiled plugin in a process of its own, so that its crash costs only one game.
///
/// Your own program can be that worker. Begin its `main` like this:
///
/// ```no_run
/// use reversi_lab::{Registry, Worker};
///
/// fn main() -> reversi_lab::Result {
///     let Some(worker) = Worker::this_program()? else { return Ok(()) };
///     let mine = Registry::new().with_worker(worker).agent("./mine")?;
///     println!("{}", mine.info().summary());
///     Ok(())
/// }
/// ```
///
/// Python plugins and external engines are programs already, and need no worker.
#[derive(Clone, Debug)]
pub struct Worker {
    program: OsString,
    is_python: bool,
}

impl Worker {
    /// The running program, as a worker. If it was itself started as one, this plays until it is no longer
    /// needed and returns `None`, and `main` should then end.
    ///
    /// # Errors
    /// If it was started as a worker, but not by Reversi Lab.
    pub fn this_program() -> Result<Option<Worker>> {
        match &Vec::from_iter(std::env::args_os().skip(1))[..] {
            [first, second, library] if [first, second] == ARGUMENTS => {
                reversi_host::serve_worker(Path::new(library)).map_err(Error::system("serve as a worker"))?;
                Ok(None)
            }
            _ => Ok(Some(Worker::executable())),
        }
    }

    /// The `reversi` program at this path, or of this name on the `PATH`. It must be of this library's version.
    pub fn reversi(program: impl Into<OsString>) -> Worker {
        Worker { program: program.into(), is_python: false }
    }

    /// A Python interpreter that has this version of the `reversi-lab` package. It also runs those Python
    /// plugins that have no interpreter of their own.
    pub fn python(interpreter: impl Into<OsString>) -> Worker {
        Worker { program: interpreter.into(), is_python: true }
    }

    /// The running command, which is trusted to serve when it is asked to.
    #[doc(hidden)]
    pub fn running() -> Worker {
        std::env::var_os(INTERPRETER).map_or_else(Worker::executable, Worker::python)
    }

    fn executable() -> Worker {
        Worker::reversi(std::env::current_exe().unwrap_or_else(|_| "reversi".into()))
    }

    /// The words that start the program, before any of its own arguments.
    #[doc(hidden)]
    pub fn program(&self) -> impl Iterator<Item = OsString> {
        let python = self.is_python.then_some(["-c", PACKAGE_COMMAND]).into_iter().flatten();
        std::iter::once(self.program.clone()).chain(python.map(OsString::from))
    }

    pub(super) fn serve(&self, host: Host) -> Host {
        let host = host.with_worker(self.program().chain(ARGUMENTS.map(OsString::from)));
        if self.is_python { host.with_python(&self.program) } else { host }
    }
}
