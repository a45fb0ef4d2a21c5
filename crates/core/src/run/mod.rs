//! The main job: input.txt and config.toml in, results.txt out.

mod games;
mod output;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use games::Games;
pub(crate) use output::Output;
use reversi_arena::Entrant;
use reversi_engine::{Agent, FaultKind, Size, TimeControl};
use reversi_formats::{parse_sizes, text};
use reversi_jobs::{Runner, cores, fresh_seed};

use crate::registry::check_sizes;
use crate::{Error, ErrorKind, Registry, Result};

const INPUT_LIMIT: u64 = 64 << 20;

/// One game for each of some board sizes between two agents, written as results.txt.
///
/// ```no_run
/// use reversi_lab::{Registry, Run};
///
/// let registry = Registry::open("config.toml")?;
/// Run::configured(&registry, "input.txt")?.write("results.txt")?;
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Debug)]
pub struct Run<'a> {
    registry: &'a Registry,
    games: Games,
    threads: NonZeroUsize,
    append: bool,
    /// The file that the sizes came from, which the results must not replace.
    input: Option<PathBuf>,
}

impl<'a> Run<'a> {
    /// Games between `agents`, of which the first is alg1 and plays Black. They use every core, and the seed of
    /// the registry's configuration or else a fresh one.
    ///
    /// # Errors
    /// If an agent does not play one of the sizes.
    pub fn new(registry: &'a Registry, agents: [Agent; 2], sizes: Vec<Size>) -> Result<Run<'a>> {
        agents.iter().try_for_each(|agent| check_sizes(agent, &sizes))?;
        let games = Games {
            agents,
            sizes,
            seed: registry.config().seed().unwrap_or_else(fresh_seed),
            time: TimeControl::Unlimited,
        };
        Ok(Run { registry, games, threads: cores(), append: false, input: None })
    }

    /// Games between the configured alg1 and alg2, on the sizes in the file `input`.
    ///
    /// # Errors
    /// If the file cannot be read, or an agent does not load or does not play one of the sizes.
    pub fn configured(registry: &'a Registry, input: impl AsRef<Path>) -> Result<Run<'a>> {
        let (sizes, config) = (read_sizes(&input)?, registry.config());
        let agents = [registry.agent(config.alg1())?, registry.agent(config.alg2())?];
        Ok(Run::new(registry, agents, sizes)?.with_input(Some(input.as_ref())))
    }

    #[doc(hidden)]
    pub fn with_input(self, input: Option<&Path>) -> Run<'a> {
        Run { input: input.map(Path::to_owned), ..self }
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Run<'a> {
        self.games.seed = seed;
        self
    }

    /// Sets the time that each agent has. Running out of it is a fault.
    #[must_use]
    pub fn with_time(mut self, time: TimeControl) -> Run<'a> {
        self.games.time = time;
        self
    }

    /// Sets how many games are played at once. That changes no game.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Run<'a> {
        Run { threads, ..self }
    }

    /// Whether to add to the results file instead of replacing it.
    #[must_use]
    pub fn with_append(self, append: bool) -> Run<'a> {
        Run { append, ..self }
    }

    /// The seed that repeats this run.
    pub fn seed(&self) -> u64 {
        self.games.seed
    }

    /// Plays the games, and then puts the results file in place.
    ///
    /// # Errors
    /// If the file cannot be written, an agent fails, or the registry's stop is requested. An earlier file then
    /// stays as it was, and the finished games are kept beside it.
    pub fn write(self, path: impl AsRef<Path>) -> Result {
        self.write_with(path, |_, _| ())
    }

    /// As [`write`](Run::write), and tells `progress` how many games are done, of how many.
    ///
    /// # Errors
    /// The same.
    pub fn write_with(self, path: impl AsRef<Path>, mut progress: impl FnMut(u64, u64)) -> Result {
        let output = self.open(path.as_ref())?;
        self.play(output, &mut progress)
    }

    #[doc(hidden)]
    pub fn open(&self, path: &Path) -> Result<Output> {
        let sources = [self.registry.config_path(), self.input.as_deref()];
        let agents =
            Vec::from_iter(self.games.agents.iter().flat_map(|agent| Entrant::new(agent.clone()).files()));
        Output::create(
            path,
            self.append,
            sources.into_iter().flatten().chain(agents.iter().map(|file| &**file)),
        )
    }

    #[doc(hidden)]
    pub fn play(self, mut output: Output, progress: &mut dyn FnMut(u64, u64)) -> Result {
        let Run { registry, games, threads, .. } = self;
        let (agents, seed, total) = (games.agents.clone(), games.seed, games.sizes.len() as u64);
        let time = games.time;
        progress(0, total);
        let ending = Runner::new(threads, registry.stop()).run(games, total, |batch| {
            let added = output.add(&batch.text, batch.games);
            progress(output.games(), total);
            match (added, batch.fault) {
                (Ok(()), None) => ControlFlow::Continue(()),
                (Ok(()), Some(fault)) => ControlFlow::Break(Ok(fault)),
                (Err(error), _) => ControlFlow::Break(Err(error)),
            }
        });
        match ending.map_err(Error::system("start a thread"))?.transpose()? {
            None if output.games() == total => output.commit(),
            Some(fault) if fault.kind() != FaultKind::Stopped => {
                let size = fault.position().size();
                let game = format!("game {} (size {size}, run seed {seed})", output.games() + 1);
                let story = registry.explain(&fault, &agents[fault.side().index()], &game, time);
                let message = format!("{story}\n  {}", output.keep_partial());
                Err(Error::new(ErrorKind::Fault, message).caused_by(fault))
            }
            _ => Err(Error::new(ErrorKind::Stopped, output.keep_partial())),
        }
    }
}

/// The board sizes in an input.txt, one for each game.
///
/// # Errors
/// If the file cannot be read, or holds something else.
pub fn read_sizes(path: impl AsRef<Path>) -> Result<Vec<Size>> {
    let path = path.as_ref();
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Err(missing_input(path));
    }
    let text = text::read(path, INPUT_LIMIT).map_err(|error| Error::reading(path, error))?;
    parse_sizes(&text).map_err(|error| Error::reading(path, error))
}

fn missing_input(path: &Path) -> Error {
    // Windows hides the extension that Notepad adds.
    let doubled = path.with_added_extension("txt");
    let way_out = if doubled.exists() {
        format!("rename {} to it", doubled.display())
    } else {
        "make it with board sizes such as 4,8,16, or run `reversi init`; `reversi --sizes 4,8,16` needs none"
            .into()
    };
    Error::new(ErrorKind::Read, format_args!("{}: there is no such file; {way_out}", path.display()))
}
