//! The main job: input.txt and config.toml in, results.txt out.

use std::path::PathBuf;

use reversi_config::Setting;

use crate::cli::{
    ConfigFlag, InTerminal, Progress, Result, SeedFlag, ThreadsFlag, TimeFlags, note, parse_sizes_flag,
};
use crate::read_sizes;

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
    time: TimeFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Show the configuration used, the seed, progress, and what agents print
    #[arg(short, long)]
    verbose: bool,
}

impl Run {
    pub(super) fn run(self) -> Result {
        let registry = self.config.silent_registry(self.verbose)?;
        let sizes = match &self.sizes {
            Some(sizes) => parse_sizes_flag(sizes)?,
            None => read_sizes(&self.input)?,
        };
        let agent = |flag: &Option<String>, configured: &Setting| {
            registry.agent(flag.as_ref().map_or_else(|| configured.clone(), Setting::typed))
        };
        let config = registry.config();
        let agents = [agent(&self.alg1, config.alg1())?, agent(&self.alg2, config.alg2())?];
        let [alg1, alg2] = agents.each_ref().map(|agent| agent.name().to_owned());
        let run = crate::Run::new(&registry, agents, sizes)?
            .with_input(self.sizes.is_none().then_some(&self.input))
            .with_seed(self.seed.or(config.seed()))
            .with_time(self.time.get()?)
            .with_threads(self.threads.get())
            .with_append(self.append);
        if self.verbose {
            let file =
                registry.config_path().map_or("built-in defaults".into(), |path| path.display().to_string());
            note!("config: {file}\nalg1: {alg1}\nalg2: {alg2}\nseed: {}", run.seed());
        }
        registry.stop_on_interrupt()?;
        // The output may be stdout, so it is opened before that is hushed.
        let output = run.open(&self.output)?;
        let _quiet = registry.silence_plugins()?;
        let mut progress = self.verbose.then(|| Progress::follow("games"));
        Ok(run.play(output, &mut |done, total| progress.iter_mut().for_each(|show| show(done, total)))?)
    }
}
