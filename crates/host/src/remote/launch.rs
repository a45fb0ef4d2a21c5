use std::{ffi::OsString, io, path::PathBuf, process::Command};

use crate::{Host, Limits, process::Process};

/// How to start an agent's process, as often as it takes.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// What its echoed output is marked with.
    pub(crate) name: String,
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) environment: &'static [(&'static str, &'static str)],
    pub(crate) dir: Option<PathBuf>,
    pub(crate) limits: Limits,
    pub(crate) host: Host,
}

impl Launch {
    pub(crate) fn new(
        name: &str,
        program: PathBuf,
        arguments: Vec<OsString>,
        limits: Limits,
        host: &Host,
    ) -> Launch {
        Launch {
            name: name.to_owned(),
            program,
            arguments,
            environment: &[],
            dir: None,
            limits,
            host: host.clone(),
        }
    }

    pub(super) fn spawn(&self) -> io::Result<Process> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().copied());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        let scratch =
            self.host.sandbox.as_ref().map(|sandbox| sandbox.confine_agent(&mut command)).transpose()?;
        let process = Process::spawn(command, self.limits.memory, self.host.echo.then_some(&self.name))?;
        Ok(process.with_scratch(scratch))
    }
}
