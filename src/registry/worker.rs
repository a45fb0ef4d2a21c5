use std::ffi::OsString;
use std::path::Path;

use crate::{Error, Result};

/// The arguments that make a program a worker. The library's path follows them.
const ARGUMENTS: [&str; 2] = ["plugin", "worker"];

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
            _ => Ok(Some(Worker::running())),
        }
    }

    /// The `reversi` program at this path, or of this name on the `PATH`. It must be of this library's version.
    pub fn reversi(program: impl Into<OsString>) -> Worker {
        Worker { program: program.into() }
    }

    /// The running program, which is trusted to serve when it is asked to.
    pub(crate) fn running() -> Worker {
        Worker::reversi(std::env::current_exe().unwrap_or_else(|_| "reversi".into()))
    }

    pub(super) fn command(self) -> impl Iterator<Item = OsString> {
        std::iter::once(self.program).chain(ARGUMENTS.map(OsString::from))
    }
}
