//! External engines: programs that speak a text protocol.

use std::path::{self, Path, PathBuf};
use std::{env, ffi::OsString, sync::Arc};

use reversi_engine::{AgentInfo, FaultKind, OptionSpec, Options, PlayerError, PlayerFactory, Size};

use crate::gtp::GtpClient;
use crate::limits::Allowance;
use crate::process::Link;
use crate::remote::{Dialect, Launch, RemoteFactory, Session};
use crate::{Host, Limits, LoadError};

/// A text protocol, which has no way to ask for an engine's sizes but to try them.
pub(crate) trait EngineDialect: Dialect + Default {
    const PROTOCOL: &str;

    fn options() -> Vec<OptionSpec>;

    /// Whether the engine, which has been greeted, really plays on `size`.
    fn plays(&mut self, link: &mut Link<'_>, size: Size) -> Result<bool, PlayerError>;

    /// What the engine has called itself.
    fn name(&self) -> Option<&str>;
}

#[derive(Clone, Copy, Debug)]
enum Protocol {
    Gtp,
}

/// A program to run as an agent.
#[derive(Clone, Debug)]
pub struct Engine {
    protocol: Protocol,
    command: Vec<OsString>,
    dir: Option<PathBuf>,
    base: PathBuf,
    limits: Limits,
}

impl Engine {
    /// A program, with its arguments, that speaks the Go Text Protocol.
    pub fn gtp(command: impl IntoIterator<Item = impl Into<OsString>>) -> Engine {
        Engine::new(Protocol::Gtp, command.into_iter().map(Into::into).collect())
    }

    fn new(protocol: Protocol, command: Vec<OsString>) -> Engine {
        Engine { protocol, command, dir: None, base: ".".into(), limits: Limits::default() }
    }

    /// Runs the program in `dir`, and looks for it there first.
    #[must_use]
    pub fn in_dir(self, dir: impl Into<PathBuf>) -> Engine {
        Engine { dir: Some(dir.into()), ..self }
    }

    /// Names the folder that stands for the current one: the default for `dir`, and the second place to look.
    #[must_use]
    pub fn relative_to(self, base: impl Into<PathBuf>) -> Engine {
        Engine { base: Path::new(".").join(base.into()), ..self }
    }

    /// Sets the limits on its processes.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Engine {
        Engine { limits, ..self }
    }

    /// Runs the engine once, to see that it answers and which sizes it plays. The agent is called `name`.
    ///
    /// # Errors
    /// If the program is missing, cannot be run, or does not speak the protocol.
    pub fn load(&self, name: &str, host: &Host) -> Result<Box<dyn PlayerFactory>, LoadError> {
        let Some((program, arguments)) = self.command.split_first() else {
            return Err(LoadError::new("the command is empty; it needs a program to run"));
        };
        let dir = self.dir.as_ref().unwrap_or(&self.base);
        if !dir.is_dir() {
            return Err(LoadError::new(format_args!(
                "there is no folder {} to run the engine in",
                dir.display()
            )));
        }
        let program = find_program(Path::new(program), &[dir, &self.base])?;
        // A script or a table of weights is as much the engine as its interpreter is.
        let named_files = arguments.iter().map(|argument| dir.join(argument)).filter(|path| path.is_file());
        let files = [program.clone()].into_iter().chain(named_files).collect();
        let launch = Arc::new(Launch {
            name: name.to_owned(),
            program,
            arguments: arguments.to_vec(),
            environment: &[],
            dir: Some(dir.clone()),
            limits: self.limits,
            host: host.clone(),
        });
        match self.protocol {
            Protocol::Gtp => factory::<GtpClient>(launch, files),
        }
    }
}

fn factory<D: EngineDialect>(
    launch: Arc<Launch>,
    files: Vec<PathBuf>,
) -> Result<Box<dyn PlayerFactory>, LoadError> {
    let info = describe::<D>(&launch).map_err(|error| {
        LoadError::new(format_args!(
            "{} does not work as an engine over {}: {error}",
            launch.program.display(),
            D::PROTOCOL
        ))
    })?;
    Ok(Box::new(RemoteFactory { info, files, launch, dialect: D::default() }))
}

fn describe<D: EngineDialect>(launch: &Arc<Launch>) -> Result<AgentInfo, PlayerError> {
    let info = |summary: &str| {
        D::options().into_iter().fold(AgentInfo::new(&launch.name, summary), AgentInfo::with_option)
    };
    let options = Options::new(&info(""));
    let start = || {
        let mut session = Session::start(launch, D::default())?;
        session.prepare(|dialect, link| dialect.greet(link, &options)).map(|()| session)
    };
    let mut session = start()?;
    let (standard, name) = session.prepare(|dialect, link| {
        Ok((dialect.plays(link, Size::STANDARD)?, dialect.name().unwrap_or("An engine").to_owned()))
    })?;
    let mut sizes = Vec::from_iter(standard.then_some(Size::STANDARD));
    // Few engines were written with other sizes in mind, so one that dies or hangs here has only said no.
    let patience = Allowance { time: launch.limits.to_start().time / 20, key: None };
    for size in Size::ALL.into_iter().filter(|&size| size != Size::STANDARD) {
        if !session.is_alive() {
            session = start()?;
        }
        match session.ask(patience, &|| false, |dialect, link| dialect.plays(link, size)) {
            Ok(true) => sizes.push(size),
            Err(error) if error.kind() == FaultKind::Stopped => return Err(error),
            Err(error) if error.kind() == FaultKind::Timeout => break,
            Ok(false) | Err(_) => {}
        }
    }
    if sizes.is_empty() {
        return Err("it plays Reversi on no board from 4x4 to 16x16".into());
    }
    Ok(info(&format!("{name}, over {}", D::PROTOCOL)).with_sizes(&sizes))
}

/// A bare name is looked for on the `PATH`, as a shell does; any other, in `folders`.
pub(crate) fn find_program(program: &Path, folders: &[&Path]) -> Result<PathBuf, LoadError> {
    let within = |folder: &Path| {
        let mut suffixed = folder.join(program).into_os_string();
        suffixed.push(env::consts::EXE_SUFFIX);
        [suffixed.into(), folder.join(program)].into_iter().find(|path: &PathBuf| path.is_file())
    };
    let (nearby, shown) = (folders.iter().find_map(|folder| within(folder)), program.display());
    let found = if program.parent() == Some(Path::new("")) {
        let search_path = env::var_os("PATH").unwrap_or_default();
        let mut candidates = env::split_paths(&search_path).filter_map(|folder| within(&folder));
        candidates.find(|path| is_executable(path)).ok_or_else(|| match nearby {
            Some(_) => format!("there is no program {shown} on the PATH; write ./{shown} for the one nearby"),
            None => format!("there is no program {shown} on the PATH; install it, or give its whole path"),
        })
    } else {
        nearby.ok_or_else(|| match folders.first().filter(|_| program.is_relative()) {
            Some(folder) => format!("there is no program {shown} in {}", folder.display()),
            None => format!("there is no program {shown}"),
        })
    };
    let found = path::absolute(found.map_err(LoadError::new)?).map_err(LoadError::new)?;
    if !is_executable(&found) {
        return Err(LoadError::new(format_args!(
            "{} is not executable; `chmod +x` makes it so",
            found.display()
        )));
    }
    Ok(found)
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.is_file()
}
