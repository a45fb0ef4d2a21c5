//! The main job: input.txt and config.toml in, results.txt out.

mod games;
mod output;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use games::Games;
use output::Output;
use reversi_arena::Runner;
use reversi_config::Setting;
use reversi_engine::{Agent, FaultKind, Size};
use reversi_formats::{parse_sizes, text};

use crate::cli::{ConfigFlag, Error, Progress, Result, SeedFlag, ThreadsFlag, note, parse_sizes_flag};
use crate::registry::{Registry, check_sizes};

/// Play alg1 against alg2 once for each board size, and write results.txt (the default)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi run --seed 42
  reversi run --sizes 4,8 --alg1 minimax:depth=6,eval=discs --alg2 random --output discs.txt")]
pub(super) struct Run {
    #[command(flatten)]
    config: ConfigFlag,
    /// The board sizes, one for each game
    #[arg(long, value_name = "FILE", default_value = "input.txt")]
    input: PathBuf,
    /// Board sizes to play instead of the input file's
    #[arg(
        long,
        alias = "size",
        value_name = "N,...",
        conflicts_with = "input",
        allow_negative_numbers = true
    )]
    sizes: Option<String>,
    /// Where the games go, or - for the standard output
    #[arg(long, short, alias = "out", value_name = "FILE", default_value = "results.txt")]
    output: PathBuf,
    /// Add to the output file instead of replacing it
    #[arg(long)]
    append: bool,
    /// The agent that plays Black and moves first: NAME, NAME:OPTION=VALUE,... or a plugin's path
    #[arg(long, value_name = "AGENT")]
    alg1: Option<String>,
    /// The agent that plays White
    #[arg(long, value_name = "AGENT")]
    alg2: Option<String>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Show the configuration used, the seed, progress, and what agents print
    #[arg(short, long)]
    verbose: bool,
}

const INPUT_LIMIT: u64 = 64 << 20;

impl Run {
    pub(super) fn run(self) -> Result {
        let registry = Registry::load(&self.config)?.silent_unless(self.verbose);
        let sizes = self.read_sizes()?;
        let agent = |flag: &Option<String>, configured: &Setting| -> Result<Agent> {
            let agent = registry.agent(&flag.as_ref().map_or_else(|| configured.clone(), Setting::typed))?;
            check_sizes(&agent, &sizes).map(|()| agent)
        };
        let config = registry.config();
        let agents = [agent(&self.alg1, config.alg1())?, agent(&self.alg2, config.alg2())?];
        let seed = self.seed.or(config.seed())?;
        if self.verbose {
            let file =
                self.config.path().map_or("built-in defaults".into(), |path| path.display().to_string());
            note!("config: {file}\nalg1: {}\nalg2: {}\nseed: {seed}", agents[0].name(), agents[1].name());
        }
        self.play(&registry, Games { agents, sizes, seed })
    }

    fn read_sizes(&self) -> Result<Vec<Size>> {
        if let Some(sizes) = &self.sizes {
            return parse_sizes_flag(sizes);
        }
        let path = &self.input;
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Err(missing_input(path));
        }
        let text = text::read(path, INPUT_LIMIT).map_err(|error| Error::reading(path, error))?;
        parse_sizes(&text).map_err(|error| Error::reading(path, error))
    }

    fn play(&self, registry: &Registry, games: Games) -> Result {
        let sources = [self.config.path(), self.sizes.is_none().then_some(&*self.input)];
        let stop = registry.stop_on_interrupt()?;
        let mut output = Output::create(&self.output, self.append, sources.into_iter().flatten())?;
        let (agents, seed, total) = (games.agents.clone(), games.seed, games.sizes.len() as u64);
        let progress = self.verbose.then(|| Progress::new(0, total, "games"));
        let quiet = registry.hush()?;
        let ending = Runner::new(self.threads.get(), &stop).run(games, total, |batch| {
            progress.iter().for_each(|progress| progress.advance(batch.games));
            match (output.add(&batch.text, batch.games), batch.fault) {
                (Ok(()), None) => ControlFlow::Continue(()),
                (Ok(()), Some(fault)) => ControlFlow::Break(Ok(fault)),
                (Err(error), _) => ControlFlow::Break(Err(error)),
            }
        });
        drop((progress, quiet));
        match ending.map_err(Error::failed)?.transpose()? {
            None if output.games() == total => output.commit(),
            Some(fault) if fault.kind() != FaultKind::Stopped => {
                let game = format!(
                    "game {} (size {}, run seed {seed})",
                    output.games() + 1,
                    fault.position().size().get()
                );
                let story = registry.explain(&fault, &agents[fault.side().index()], &game);
                Err(Error::failed(format_args!("{story}\n  {}", output.keep_partial())))
            }
            _ => Err(Error::Interrupted(output.keep_partial())),
        }
    }
}

fn missing_input(path: &Path) -> Error {
    // Windows hides the extension that Notepad adds.
    let doubled = path.with_added_extension("txt");
    let way_out = if doubled.exists() {
        format!("rename {} to it", doubled.display())
    } else {
        "make it with board sizes such as 4,8,16, or run `reversi init`, or pass --sizes 4,8,16".into()
    };
    Error::failed(format_args!("{}: there is no such file; {way_out}", path.display()))
}
