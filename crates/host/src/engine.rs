//! External engines: programs that speak a text protocol.

use std::path::{Path, PathBuf};
use std::{ffi::OsString, sync::Arc, time::Duration};

use reversi_engine::{AgentInfo, FaultKind, OptionSpec, Options, PlayerError, PlayerFactory, Size, Square};

use crate::codingame::{self, CodinGameClient};
use crate::ggf::is_pass;
use crate::gtp::GtpClient;
use crate::limits::Allowance;
use crate::lines::excerpt;
use crate::nboard::NBoardClient;
use crate::process::Link;
use crate::program::find_program;
use crate::remote::{Dialect, Launch, RemoteFactory, Session};
use crate::{Host, Limits, LoadError};

/// A text protocol, which has no way to ask for an engine's sizes but to try them.
pub(crate) trait EngineDialect: Dialect + Default {
    const PROTOCOL: &str;
    /// Whether an engine that has read the greeting has no work to do before it answers.
    const ANSWERS_AT_ONCE: bool;

    fn options() -> Vec<OptionSpec>;

    /// Whether the engine, which has been greeted, really plays on `size`.
    fn plays(&mut self, link: &mut Link<'_>, size: Size) -> Result<bool, PlayerError>;

    /// What the engine has called itself.
    fn name(&self) -> Option<&str>;
}

/// An engine's answer when it has a move to make.
pub(crate) fn read_move(answer: &str) -> Result<Square, PlayerError> {
    match answer.split_whitespace().next().unwrap_or_default().to_lowercase().as_str() {
        "resign" => Err("it resigned".into()),
        word if is_pass(word) => {
            Err(PlayerError::with_kind(FaultKind::IllegalMove, "it passed, but it has a move"))
        }
        word => word.parse().map_err(|_| {
            let message = format!("it answered {:?}, which is not a square", excerpt(answer, 40));
            PlayerError::with_kind(FaultKind::IllegalMove, message)
        }),
    }
}

#[derive(Clone, Copy, Debug)]
enum Protocol {
    Gtp,
    NBoard,
    CodinGame,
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

    /// A program, with its arguments, that speaks version 2 of the NBoard protocol.
    pub fn nboard(command: impl IntoIterator<Item = impl Into<OsString>>) -> Engine {
        Engine::new(Protocol::NBoard, command.into_iter().map(Into::into).collect())
    }

    /// A program, with its arguments, that reads a board and prints a move in CodinGame's format.
    pub fn codingame(command: impl IntoIterator<Item = impl Into<OsString>>) -> Engine {
        Engine::new(Protocol::CodinGame, command.into_iter().map(Into::into).collect())
    }

    fn new(protocol: Protocol, command: Vec<OsString>) -> Engine {
        Engine { protocol, command, dir: None, base: ".".into(), limits: Limits::default() }
    }

    /// Runs the program in `dir`, and looks for it there first.
    #[must_use]
    pub fn in_dir(self, dir: impl Into<PathBuf>) -> Engine {
        Engine { dir: Some(Path::new(".").join(dir.into())), ..self }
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
    /// CodinGame's format has no question but that for a move, so such a program is taken to play every size.
    ///
    /// # Errors
    /// If the program is missing, cannot be run, or does not speak the protocol.
    pub fn load(&self, name: &str, host: &Host) -> Result<Box<dyn PlayerFactory>, LoadError> {
        let Some((program, arguments)) = self.command.split_first() else {
            return Err(LoadError::not_found("the command is empty; it needs a program to run"));
        };
        let dir = self.dir.as_ref().unwrap_or(&self.base);
        if !dir.is_dir() {
            return Err(LoadError::not_found(format_args!(
                "there is no folder {} to run the engine in",
                dir.display()
            )));
        }
        let program = find_program(Path::new(program), &[dir, &self.base]).map_err(LoadError::not_found)?;
        // A script or a table of weights is as much the engine as its interpreter is.
        let named_files = arguments.iter().map(|argument| dir.join(argument)).filter(|path| path.is_file());
        let files = [program.clone()].into_iter().chain(named_files).collect();
        let launch = Launch::new(name, program, arguments.to_vec(), self.limits, host);
        let launch = Arc::new(Launch { dir: Some(dir.clone()), ..launch });
        match self.protocol {
            Protocol::Gtp => factory::<GtpClient>(launch, files),
            Protocol::NBoard => factory::<NBoardClient>(launch, files),
            Protocol::CodinGame => {
                let info = AgentInfo::new(name, "A program in CodinGame's format");
                let (source, dialect) = (Arc::new(files), CodinGameClient::default());
                Ok(Box::new(RemoteFactory { info, source, launch, dialect }))
            }
        }
    }
}

fn factory<D: EngineDialect>(
    launch: Arc<Launch>,
    files: Vec<PathBuf>,
) -> Result<Box<dyn PlayerFactory>, LoadError> {
    let info = describe::<D>(&launch).map_err(|error| {
        LoadError::broken(format_args!(
            "{} does not work as an engine over {}: {error}\n  {}",
            launch.program.display(),
            D::PROTOCOL,
            codingame::HINT
        ))
    })?;
    Ok(Box::new(RemoteFactory { info, source: Arc::new(files), launch, dialect: D::default() }))
}

/// Tells an engine that is slow to start, and gives `None`, from a program that has read our greeting and makes
/// nothing of it. That one need not be waited for, unless the user has set a limit.
fn start_promptly<D: EngineDialect>(
    launch: &Arc<Launch>,
    options: &Options,
) -> Result<Option<Session<D>>, PlayerError> {
    if !D::ANSWERS_AT_ONCE || launch.limits.start_time.is_some() {
        return Ok(None);
    }
    let (mut session, mut has_read) = (Session::start(launch, D::default())?, false);
    let allowance = Allowance { time: Duration::from_secs(5), ..launch.limits.to_start() };
    let greeting = session.ask(allowance, &|| false, |dialect, link| {
        dialect.greet(link, options).inspect_err(|_| has_read = link.has_read_all())
    });
    match greeting {
        Err(error) if error.kind() == FaultKind::Timeout && !has_read => Ok(None),
        other => other.map(|()| Some(session)),
    }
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
    let mut session = start_promptly(launch, &options).transpose().unwrap_or_else(start)?;
    let (standard, name) = session.prepare(|dialect, link| {
        Ok((dialect.plays(link, Size::STANDARD)?, dialect.name().unwrap_or("An engine").to_owned()))
    })?;
    let mut sizes = Vec::from_iter(standard.then_some(Size::STANDARD));
    // Few engines were written with other sizes in mind, so one that dies or hangs here has only said no.
    let patience = Allowance { time: launch.limits.to_start().time / 20, key: None, is_timed: false };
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
