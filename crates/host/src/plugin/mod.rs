//! Plugins, from a path to their agents.
//!
//! 1. The path is [located](locate): a folder of source, one source file, or a library.
//! 2. It becomes a [`PluginSource`], for which it is built if its source has changed.
//! 3. A first worker loads it, and says which agents it has.
//! 4. Each player gets a worker of its own, which runs in the plugin's folder.

mod locate;
mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_engine::{FaultKind, PlayerError, PlayerFactory};
use reversi_mastermind::SolverAgent;

use self::locate::Code;
use self::source::PluginSource;
use crate::build::whole_path;
use crate::game::{Declared, Game};
use crate::language::Start;
use crate::library::LibraryFactory;
use crate::program::find_program;
use crate::remote::{Launch, RemoteFactory, Session};
use crate::worker::WorkerClient;
use crate::{
    BuildError, BuildErrorKind, BuildOptions, Diversion, Host, Limits, LoadError, LoadErrorKind, Sandbox,
    codingame, library,
};

const USUAL_MEMORY: u64 = 2 << 30;

/// Where a plugin's code runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Isolation {
    /// In a process for each player, within [`Limits`].
    #[default]
    Worker,
    /// In this process, with no limits: its crash is ours. Only a library can run here.
    None,
}

/// An agent of the user's own: a folder of source, one source file, or a dynamic library.
#[derive(Clone, Debug)]
pub struct Plugin {
    path: PathBuf,
    isolation: Isolation,
    limits: Limits,
    sandbox: Option<Sandbox>,
}

impl Plugin {
    /// The plugin at `path`, in which `lib` and the extension may be left out. No other place is searched.
    pub fn new(path: impl Into<PathBuf>) -> Plugin {
        Plugin {
            path: path.into(),
            isolation: Isolation::default(),
            limits: Limits::default(),
            sandbox: None,
        }
    }

    /// Whether a folder or a file is a plugin, by its content. A whole program is none, and nor is a helper.
    pub fn is_at(path: &Path) -> bool {
        locate::is_plugin(path)
    }

    /// The paths of the plugins in a folder that collects several, such as a class's submissions, in the order
    /// of their names. There are none if the folder is itself one plugin.
    pub fn collection(folder: &Path) -> Vec<PathBuf> {
        locate::collection(folder)
    }

    /// Sets where its code runs.
    #[must_use]
    pub fn with_isolation(self, isolation: Isolation) -> Plugin {
        Plugin { isolation, ..self }
    }

    /// Sets the limits on its workers.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Plugin {
        Plugin { limits, ..self }
    }

    /// Confines its build and its workers. They may read the folder that the plugin is named by, or else its one file.
    #[must_use]
    pub fn with_sandbox(self, sandbox: Sandbox) -> Plugin {
        Plugin { sandbox: Some(sandbox), ..self }
    }

    /// Builds it if its source has changed, as [`load`](Plugin::load) does by itself. Returns what the compiler
    /// printed, or `None` if none had to run.
    ///
    /// # Errors
    /// If there is no such plugin, or it does not build.
    pub fn build(&self, host: &Host, options: &BuildOptions<'_>) -> Result<Option<String>, BuildError> {
        let no_source = |why| BuildError::new(BuildErrorKind::NoSource, why);
        let code = Code::locate(&self.path, Game::Reversi).map_err(no_source)?;
        Ok(PluginSource::prepare(&code, host, self.sandbox_of(&code).as_ref(), *options)?.product.printed)
    }

    /// Builds it if need be, and runs its code to learn its agents. There is at least one, and the first is the default.
    ///
    /// # Errors
    /// If there is no such plugin, or it cannot be built or loaded, or it describes its agents wrongly.
    pub fn load(&self, host: &Host) -> Result<Vec<Box<dyn PlayerFactory>>, LoadError> {
        let boxed = |factory| match factory {
            Factory::Here(factory) => Box::new(factory) as _,
            Factory::InWorker(factory) => Box::new(factory) as _,
        };
        Ok(self.load_for(Game::Reversi, host)?.into_iter().map(boxed).collect())
    }

    /// As [`load`](Plugin::load), for a plugin of Mastermind solvers.
    ///
    /// # Errors
    /// As [`load`](Plugin::load).
    pub fn load_solvers(&self, host: &Host) -> Result<Vec<SolverAgent>, LoadError> {
        let solver = |factory| match factory {
            Factory::Here(factory) => SolverAgent::new(factory),
            Factory::InWorker(factory) => SolverAgent::new(factory),
        };
        Ok(self.load_for(Game::Mastermind, host)?.into_iter().map(solver).collect())
    }

    fn load_for(&self, game: Game, host: &Host) -> Result<Vec<Factory>, LoadError> {
        let code = Code::locate(&self.path, game).map_err(LoadError::not_found)?;
        let shown = if let Code::Library { file, .. } = &code { file } else { &self.path }.display();
        if self.sandbox.is_some() && self.isolation == Isolation::None {
            return Err(LoadError::broken("only a worker can be kept in a sandbox; leave out isolation"));
        }
        let sandbox = self.sandbox_of(&code);
        let source = PluginSource::prepare(&code, host, sandbox.as_ref(), BuildOptions::default()).map_err(
            |error| {
                LoadError::new(
                    LoadErrorKind::Build,
                    format_args!("{shown} did not build: {error}\n{}", error.output()),
                )
            },
        )?;
        let host = &worker_host(host, sandbox.map(|sandbox| sandbox.reading(&source.product.file)));
        let own_launch = source.language.and_then(|language| language.row().launch);
        let lacks_worker =
            self.isolation == Isolation::Worker && host.worker.is_empty() && own_launch.is_none();
        let limits = Limits { memory: self.limits.memory.or(Some(USUAL_MEMORY)), ..self.limits };
        let start = Start {
            product: &source.product.file,
            folder: &source.folder,
            name: &source.name,
            game,
            limits,
            host,
        };
        let loaded = match (own_launch, self.isolation) {
            (None, Isolation::None) => in_this_process(source, game, host),
            (Some(_), Isolation::None) => {
                Err("only a library can share our process; leave out isolation".into())
            }
            (_, Isolation::Worker) => match own_launch.unwrap_or(launch_library)(&start) {
                Ok(launch) => in_workers(launch, source, game, own_launch.is_some()),
                Err(why) => Err(why.into()),
            },
        };
        loaded.map_err(|why| {
            let kind = match why.kind() {
                FaultKind::Host => LoadErrorKind::Host,
                _ if lacks_worker => LoadErrorKind::NoWorker,
                _ => LoadErrorKind::Broken,
            };
            let may_be_bot =
                game == Game::Reversi && kind == LoadErrorKind::Broken && !code.is_meant_as_plugin();
            let hint = if may_be_bot { format!("\n{}", codingame::HINT) } else { String::new() };
            LoadError::new(kind, format_args!("cannot load {shown}: {why}{hint}"))
        })
    }

    /// Its sandbox, if it has one, with its own files in reach.
    fn sandbox_of(&self, code: &Code) -> Option<Sandbox> {
        let own = match code {
            _ if self.path.is_dir() && whole_path(&self.path) == code.folder() => code.folder().to_owned(),
            Code::Library { file, .. } => file.clone(),
            Code::Source(project) if project.lone.is_none() && project.language.row().build.is_some() => {
                project.folder.clone()
            }
            Code::Source(project) => project.folder.join(project.script()),
        };
        Some(self.sandbox.clone()?.around(code.folder(), &own))
    }
}

/// A loaded agent of either game.
enum Factory {
    Here(LibraryFactory),
    InWorker(RemoteFactory<WorkerClient>),
}

/// The host of one plugin. A worker starts in another folder, from where a relative path to its program leads nowhere.
fn worker_host(host: &Host, sandbox: Option<Sandbox>) -> Host {
    let mut host = Host { sandbox, ..host.clone() };
    if let Some(worker) = host.worker.first_mut()
        && let Ok(program) = find_program(worker.as_ref(), &[Path::new(".")])
    {
        host.sandbox = host.sandbox.map(|sandbox| sandbox.reading(&program));
        // Where the worker is Python with our package, the sandbox must know that Python's folders.
        let is_python = host.python.as_ref().is_some_and(|python| python == worker);
        let python = host.sandbox.as_ref().filter(|_| is_python).map(|sandbox| sandbox.python(&program));
        *worker = python.unwrap_or(program).into();
    }
    host
}

fn launch_library(&Start { product, folder, name, limits, host, .. }: &Start<'_>) -> Result<Launch, String> {
    locate::check_library(product)?;
    let (program, arguments) = host.worker.split_first().ok_or("this host has no worker program")?;
    let arguments = arguments.iter().cloned().chain([product.into()]).collect();
    Ok(Launch { dir: Some(folder.to_owned()), ..Launch::new(name, program.into(), arguments, limits, host) })
}

fn in_this_process(source: PluginSource, game: Game, host: &Host) -> Result<Vec<Factory>, PlayerError> {
    locate::check_library(&source.product.file)?;
    let _quiet = Diversion::new(host).map_err(|error| error.to_string())?;
    let source = Arc::new(source);
    let factories = library::load_here(&source.product.file, source.clone())?;
    Ok(game.select(factories, |factory| factory.declared.game)?.into_iter().map(Factory::Here).collect())
}

/// `reloads` says that a worker loads the plugin's code afresh for each player.
fn in_workers(
    launch: Launch,
    mut source: PluginSource,
    game: Game,
    reloads: bool,
) -> Result<Vec<Factory>, PlayerError> {
    // Code that is not trusted must not have us read other files.
    let client = WorkerClient::new(reloads, launch.host.sandbox.is_none().then(|| source.opened.clone()));
    let agents = Session::start(&Arc::new(launch.clone()), client.clone())
        .and_then(|mut session| session.prepare(WorkerClient::agents))?;
    source.add_imports();
    let source = Arc::new(source);
    let factory = |Declared { info, .. }| {
        let launch = Arc::new(Launch { name: info.name().to_owned(), ..launch.clone() });
        Factory::InWorker(RemoteFactory {
            dialect: client.for_agent(info.name()),
            info,
            source: source.clone(),
            launch,
        })
    };
    Ok(game.select(agents, |agent| agent.game)?.into_iter().map(factory).collect())
}
