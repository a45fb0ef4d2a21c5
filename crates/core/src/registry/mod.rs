//! Turns what users call an agent into an [`Agent`]. Every front end gets its agents here.

mod book;
mod check;
mod entrants;
mod external;
mod kind;
mod lookup;
mod solvers;
mod spec;
mod story;
mod sweep;
mod tuning;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub use check::{CheckTerms, Rejection};
use reversi_config::{AgentConfig, Config, Setting, Source, same_name};
use reversi_engine::{Agent, PlayerFactory, Size, Stop};
use reversi_host::{Host, Isolation, Plugin};
use reversi_mastermind::GuesserFactory;
pub(crate) use spec::extended_name;
pub use worker::Worker;

use crate::{Error, Result, Warning};

const CONFIG_LIMIT: u64 = 1 << 20;

/// The built-in agents, and those of a configuration. Outside code is loaded only when it is asked for.
///
/// ```
/// use reversi_lab::Registry;
///
/// let agent = Registry::new().agent("MiniMax:depth=3")?;
/// assert_eq!(agent.name(), "minimax:depth=3");
/// # Ok::<(), reversi_lab::Error>(())
/// ```
pub struct Registry {
    built_in: Vec<Agent>,
    config: Config,
    path: Option<PathBuf>,
    /// Whether a suggested command must name the configuration, since it would not find it.
    is_path_given: bool,
    host: Host,
    stop: Stop,
    /// Those that no listener has heard.
    warnings: Mutex<Vec<Warning>>,
    listener: Option<Box<dyn Fn(Warning) + Send + Sync>>,
}

impl Default for Registry {
    fn default() -> Registry {
        let factories = reversi_agents::factories().into_iter().chain([reversi_expert::factory()]);
        let stop = Stop::new();
        Registry {
            built_in: factories.map(Agent::new).collect(),
            config: Config::default(),
            path: None,
            is_path_given: false,
            host: Host::new().with_stop(stop.clone()),
            stop,
            warnings: Mutex::default(),
            listener: None,
        }
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Registry").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Registry {
    /// The built-in agents, with no configuration.
    pub fn new() -> Registry {
        Registry::default()
    }

    /// Reads a configuration, and checks as much of it as needs no outside code.
    ///
    /// # Errors
    /// If the file cannot be read, or has a wrong key or value.
    pub fn open(path: impl AsRef<Path>) -> Result<Registry> {
        let path = path.as_ref();
        let config = read_config(path)?;
        let registry =
            Registry { config, path: Some(path.to_owned()), is_path_given: true, ..Registry::new() };
        for table in
            registry.config.agents().iter().filter(|table| matches!(table.source, Source::BuiltIn(_)))
        {
            if solvers::is_solver(table) {
                registry.configured::<dyn GuesserFactory>(table)?;
            } else {
                registry.configured::<dyn PlayerFactory>(table)?;
            }
        }
        Ok(registry)
    }

    /// Reads the configuration that the commands would: `config.toml`, else `config/config.toml`, else none.
    ///
    /// # Errors
    /// As for [`open`](Registry::open).
    pub fn find() -> Result<Registry> {
        let Some(path) = usual_config() else { return Ok(Registry::new()) };
        Ok(Registry { is_path_given: false, ..Registry::open(path)? })
    }

    /// Names the program that runs compiled plugins. Without one, they need `isolation = "none"`.
    #[must_use]
    pub fn with_worker(self, worker: Worker) -> Registry {
        Registry { host: worker.serve(self.host), ..self }
    }

    /// Whether to pass on to stderr what plugins and engines print.
    #[must_use]
    pub fn with_echo(self, echo: bool) -> Registry {
        Registry { host: self.host.with_echo(echo), ..self }
    }

    /// Tells `watcher` the name of each plugin that starts to build. What it returns, such as a progress bar, is dropped
    /// when the build ends.
    #[must_use]
    pub fn on_build<T: 'static>(self, watcher: impl Fn(&str) -> T + Send + Sync + 'static) -> Registry {
        Registry { host: self.host.on_build(watcher), ..self }
    }

    /// Hands each warning to `listener` at once, instead of keeping it for [`warnings`](Registry::warnings).
    #[must_use]
    pub fn on_warning(self, listener: impl Fn(Warning) + Send + Sync + 'static) -> Registry {
        Registry { listener: Some(Box::new(listener)), ..self }
    }

    /// The warnings since the last call.
    pub fn warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn warn(&self, warning: Warning) {
        match &self.listener {
            Some(listener) => listener(warning),
            None => self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning),
        }
    }

    /// Requesting this stop ends a [`Run`](crate::Run), and every wait for one of these agents' processes.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// The configuration.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The file that the configuration came from, if any.
    pub fn config_path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What starts the processes of plugins and engines.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// The plugin at `path`, in the sandbox if a table of the configuration puts it there.
    ///
    /// # Errors
    /// If this system has no sandbox for it.
    pub fn plugin_at(&self, path: &Path) -> Result<Plugin> {
        let is_here = |other: &Path| {
            other
                .canonicalize()
                .is_ok_and(|other| path.canonicalize().is_ok_and(|path| other.starts_with(path)))
        };
        for table in self.config.agents() {
            if let Source::Plugin(config) = &table.source
                && is_here(&config.path.path())
                && let Some(sandbox) = external::sandbox(config)?
            {
                return Ok(Plugin::new(path).with_sandbox(sandbox));
            }
        }
        Ok(Plugin::new(path))
    }

    /// Whether the configuration has a plugin with `isolation = "none"`, which prints where this program does.
    pub fn shares_process(&self) -> bool {
        self.config.agents().iter().any(|table| match &table.source {
            Source::Plugin(plugin) => matches!(external::isolation(plugin), Ok(Isolation::None)),
            _ => false,
        })
    }

    /// The built-in agents, with their default options.
    pub fn built_in(&self) -> &[Agent] {
        &self.built_in
    }

    /// The names of the built-in agents and then the configured ones, each once.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = self.built_in.iter().map(Agent::name).filter(|name| self.table(name).is_none());
        built_in.chain(
            self.config
                .agents()
                .iter()
                .filter(|table| !solvers::is_solver(table))
                .map(|table| table.name.text()),
        )
    }

    /// The agent for `name`, `name:option=value,...` or a plugin's path, as text or as a configuration's setting.
    ///
    /// Its [`Agent::name`] is again such a text, and gives the same agent.
    ///
    /// # Errors
    /// If there is no such agent or option, or the agent's code does not load.
    pub fn agent(&self, name: impl Into<Setting>) -> Result<Agent> {
        book::Books::default().open(self.look_up(&name.into())?)
    }

    /// The program and arguments of a configured external engine, and else nothing.
    fn command_of(&self, name: &Setting) -> Vec<String> {
        let Some(Source::Command(command)) = self.table(name.text()).map(|table| &table.source) else {
            return Vec::new();
        };
        std::iter::once(&command.program)
            .chain(&command.arguments)
            .map(|word| word.text().to_owned())
            .collect()
    }

    fn table(&self, name: &str) -> Option<&AgentConfig> {
        self.config.agents().iter().find(|table| same_name(table.name.text(), name))
    }
}

/// The configuration that applies when none is named.
fn usual_config() -> Option<&'static Path> {
    ["config.toml", "config/config.toml"]
        .into_iter()
        .map(Path::new)
        .find(|path| path.symlink_metadata().is_ok())
}

fn read_config(path: &Path) -> Result<Config> {
    let text =
        reversi_formats::text::read(path, CONFIG_LIMIT).map_err(|error| Error::reading(path, error))?;
    let config = Config::parse(path, &text)?;
    crate::tournament::check_keys(&config)?;
    Ok(config)
}

/// Refuses an agent that does not play one of `sizes`.
pub fn check_sizes(agent: &Agent, sizes: &[Size]) -> Result {
    let own = agent.info().sizes();
    let Some(size) = sizes.iter().find(|size| !own.contains(size)) else { return Ok(()) };
    let own: Vec<String> = own.iter().map(|size| size.get().to_string()).collect();
    let (name, size, own) = (agent.name(), size.get(), own.join(", "));
    Err(Error::unsuitable(format_args!("{name} does not play on size {size}; choose from its sizes: {own}")))
}
