//! What a command does with a [`Registry`] and a library must not: print, listen for signals, and redirect.

use reversi_engine::Stop;
use reversi_host::Diversion;

use super::{ConfigFlag, Progress, Result, request_on_interrupt, warn};
use crate::{Error, Registry, Worker};

impl ConfigFlag {
    /// The agents, with warnings and the progress of builds on stderr. `verbose` also shows what plugins and engines print.
    pub(crate) fn registry(&self, verbose: bool) -> Result<Registry> {
        Ok(self.silent_registry(verbose)?.on_warning(warn).on_build(Progress::building))
    }

    /// The same for a command that prints nothing at all, not even warnings, unless it is `verbose`.
    pub(crate) fn silent_registry(&self, verbose: bool) -> Result<Registry> {
        let registry = self.given().map_or_else(Registry::find, Registry::open)?;
        let registry = registry.with_worker(Worker::running()).with_echo(verbose);
        Ok(if verbose { registry.on_warning(warn).on_build(Progress::building) } else { registry })
    }
}

/// What commands add to a [`Registry`].
pub(crate) trait InTerminal {
    /// As [`super::stop_on_interrupt`], and Ctrl-C also ends the wait for an agent that is starting.
    fn stop_on_interrupt(&self) -> Result<Stop>;

    /// Keeps what a plugin with `isolation = "none"` prints out of stdout, until the result is dropped.
    ///
    /// What the command itself prints meanwhile is lost too, if the configuration has such a plugin.
    fn silence_plugins(&self) -> Result<Option<Diversion>>;

    /// Takes stdout for the command alone.
    fn divert(&self) -> Result<Diversion>;
}

impl InTerminal for Registry {
    fn stop_on_interrupt(&self) -> Result<Stop> {
        request_on_interrupt(self.stop().clone())
    }

    fn silence_plugins(&self) -> Result<Option<Diversion>> {
        self.shares_process().then(|| self.divert()).transpose()
    }

    fn divert(&self) -> Result<Diversion> {
        Ok(Diversion::new(self.host()).map_err(Error::system("redirect the output"))?)
    }
}
