//! Plugins: dynamic libraries and Python files.

mod beside;
mod locate;
mod python;
mod stale;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_engine::words::plain_name;
use reversi_engine::{FaultKind, PlayerError, PlayerFactory};
use reversi_mastermind::SolverAgent;

use self::locate::Code;
pub(crate) use self::python::{MASTERMIND_MODULE, REVERSI_MODULE};
pub use self::stale::unbuilt_change;
use crate::game::{Declared, Game};
use crate::library::LibraryFactory;
use crate::program::find_program;
use crate::remote::{Launch, RemoteFactory, Session};
use crate::worker::WorkerClient;
use crate::{Diversion, Host, Limits, LoadError, LoadErrorKind, Sandbox, library};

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

/// A dynamic library, a Python file, or the folder that holds either.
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

    /// The paths of the plugins in a folder that collects several, such as a class's submissions, in the order
    /// of their names. There are none if the folder is itself one plugin.
    pub fn collection(folder: &Path) -> Vec<PathBuf> {
        locate::collection(folder)
    }

    /// The host that keeps the code in `file` in this plugin's sandbox, if it has one.
    fn confining(&self, host: &Host, file: &Path) -> Result<Host, LoadError> {
        let Some(sandbox) = self.sandbox.clone() else { return Ok(host.clone()) };
        if self.isolation == Isolation::None {
            return Err(LoadError::broken("only a worker can be kept in a sandbox; leave out isolation"));
        }
        let mut host = host.clone();
        let mut sandbox = sandbox.around(&self.path, file);
        // The worker starts in a scratch folder, from where a relative path leads nowhere.
        if let Some(worker) = host.worker.first_mut()
            && let Ok(program) = find_program(worker.as_ref(), &[Path::new(".")])
        {
            sandbox = sandbox.reading(&program);
            let is_python = host.python.as_ref().is_some_and(|python| python == worker);
            *worker = if is_python { sandbox.python(&program) } else { program }.into();
        }
        Ok(Host { sandbox: Some(sandbox), ..host })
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

    /// Confines its workers. They may read the folder that the plugin is named by, or else its one file.
    #[must_use]
    pub fn with_sandbox(self, sandbox: Sandbox) -> Plugin {
        Plugin { sandbox: Some(sandbox), ..self }
    }

    /// Runs the plugin's code to learn its agents. There is at least one, and the first is the default.
    ///
    /// # Errors
    /// If there is no such plugin, or it cannot be loaded, or it describes its agents wrongly.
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
        let code = locate::locate(&self.path, game).map_err(LoadError::not_found)?;
        let (Code::Library(shown) | Code::Python(shown)) = &code;
        let host = &self.confining(host, shown)?;
        let lacks_worker = self.isolation == Isolation::Worker && host.worker.is_empty();
        let kind = if lacks_worker && matches!(code, Code::Library(_)) {
            LoadErrorKind::NoWorker
        } else {
            LoadErrorKind::Broken
        };
        self.load_code(&code, game, host).map_err(|why| {
            let kind = if why.kind() == FaultKind::Host { LoadErrorKind::Host } else { kind };
            LoadError::new(kind, format_args!("cannot load {}: {why}", shown.display()))
        })
    }

    fn load_code(&self, code: &Code, game: Game, host: &Host) -> Result<Vec<Factory>, PlayerError> {
        let limits = Limits { memory: self.limits.memory.or(Some(USUAL_MEMORY)), ..self.limits };
        let absolute = |file: &Path| std::path::absolute(file).map_err(|error| error.to_string());
        match (code, self.isolation) {
            (Code::Library(file), Isolation::None) => {
                locate::check_library(file)?;
                let _quiet = Diversion::new(host).map_err(|error| error.to_string())?;
                // Loading runs its code, and the user's other paths must not move if that changes the working folder.
                let (home, loaded) = (std::env::current_dir(), library::load(&absolute(file)?));
                let _ = home.and_then(std::env::set_current_dir);
                let mut factories = game.select(loaded?, |factory| factory.declared.game)?;
                for factory in &mut factories {
                    factory.source = Some(Arc::new(Files(vec![absolute(file)?])));
                }
                Ok(factories.into_iter().map(Factory::Here).collect())
            }
            (Code::Library(file), Isolation::Worker) => {
                locate::check_library(file)?;
                let file = absolute(file)?;
                let (program, arguments) =
                    host.worker.split_first().ok_or("this host has no worker program")?;
                if let (Some(sandbox), Some(python)) = (&host.sandbox, &host.python) {
                    // The worker is Python with our package, whose folders the sandbox must know.
                    sandbox.python(python);
                }
                let arguments = arguments.iter().cloned().chain([file.clone().into()]).collect();
                in_workers(Launch::new(&label(&file), program.into(), arguments, limits, host), &[file], game)
            }
            (Code::Python(file), Isolation::Worker) => {
                let file = absolute(file)?;
                in_workers(python::launch(&file, game, limits, host)?, &python::files(&file), game)
            }
            (Code::Python(_), Isolation::None) => {
                Err("a Python agent always has a process of its own; leave out isolation".into())
            }
        }
    }
}

struct Files(Vec<PathBuf>);

impl reversi_engine::AgentSource for Files {
    fn code(&self) -> Vec<PathBuf> {
        self.0.clone()
    }

    fn data(&self) -> Vec<PathBuf> {
        beside::data_files(&self.0)
    }
}

/// A loaded agent of either game.
enum Factory {
    Here(LibraryFactory),
    InWorker(RemoteFactory<WorkerClient>),
}

/// What the output of a library is marked with before its agents are known.
fn label(library: &Path) -> String {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    plain_name(stem.strip_prefix(std::env::consts::DLL_PREFIX).unwrap_or(&stem))
}

fn in_workers(launch: Launch, files: &[PathBuf], game: Game) -> Result<Vec<Factory>, PlayerError> {
    let agents = Session::start(&Arc::new(launch.clone()), WorkerClient::default())
        .and_then(|mut session| session.prepare(WorkerClient::agents))?;
    let factory = |Declared { info, .. }| {
        let launch = Arc::new(Launch { name: info.name().to_owned(), ..launch.clone() });
        Factory::InWorker(RemoteFactory {
            dialect: WorkerClient::new(info.name()),
            info,
            source: Arc::new(Files(files.to_vec())),
            launch,
        })
    };
    Ok(game.select(agents, |agent| agent.game)?.into_iter().map(factory).collect())
}
