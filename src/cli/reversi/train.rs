use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use reversi_engine::Size;
use reversi_expert::{Trainer, Weights};
use reversi_jobs::would_replace;

use crate::cli::{AtomicFile, Error, Progress, Result, SeedFlag, ThreadsFlag};
use crate::cli::{counted, remark, shell_word, stop_on_interrupt};

const USUAL_OUTPUT: &str = "weights.bin";

/// Learn an evaluation for the expert from games against itself
///
/// An evaluation is pattern tables, and from 8x8 up a network that corrects them. Train the tables first.
///
/// Each round plays more games, fits the weights to them and saves the file, so an interrupted run keeps its last
/// round. The errors are in discs; the held-out one is on games that the fit never saw. The same size, games, depth
/// and seed give the same file, with any number of threads.
#[derive(clap::Args)]
#[command(after_help = "Example:
  reversi train --size 8 --games 20000 --seed 1 --output tables.bin
  reversi train --from tables.bin --network --games 100000 --seed 2 --output mine.bin
  reversi tournament expert:weights=mine.bin,depth=4 expert:depth=4")]
pub(super) struct Train {
    /// The board size [default: 8, or that of --from]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// How many games to play. For tables alone, each takes about 1 KB of memory on 8x8, and 6 KB on 16x16
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(100..=10_000_000))]
    games: u64,
    /// How many moves ahead they look [default: 4 for the tables up to 8x8, else 2]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=8))]
    depth: Option<u32>,
    /// Start from this weights file, and not from zero. From 10x10 up, --size may name another such board
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Add a network that corrects the tables of --from. If the file has one, it learns without this flag
    #[arg(long, requires = "from")]
    network: bool,
    /// Where to save the weights [default: weights.bin, which is replaced only if --from names it]
    #[arg(short, long, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Train {
    pub(super) fn run(self) -> Result {
        let seed = self.seed.or(None);
        let mut trainer = self.trainer(seed)?;
        let output = self.output.as_deref().unwrap_or(Path::new(USUAL_OUTPUT));
        let (is_named, mut written) = (self.output.is_some() || would_replace(output, &self.from), None);
        // Another run may save there at any time, so this is asked again before each round is saved.
        let check_output = |written: &Option<Vec<u8>>| {
            if is_named || !output.exists() || written.is_some() && fs::read(output).ok() == *written {
                return Ok(());
            }
            Err(Error::failed(format_args!(
                "{USUAL_OUTPUT} holds other weights; name another file with --output, go on from them with --from \
                 {USUAL_OUTPUT}, or replace them with --output {USUAL_OUTPUT}"
            )))
        };
        check_output(&written)?;
        drop(AtomicFile::create(output)?);
        let (stop, start, size) = (stop_on_interrupt()?, Instant::now(), trainer.weights().size());
        remark!("Training for {size}x{size} on {}, seed {seed}", counted(self.games, "game"))?;
        remark!("    games   positions  error  held out  seconds")?;
        let progress = Progress::new(0, self.games, "games");
        let (mut shown, mut saved) = (0, 0);
        let mut show = |games| progress.advance(games - std::mem::replace(&mut shown, games));
        while let Some(round) = trainer.round(&|| stop.is_requested(), &mut show) {
            check_output(&written)?;
            AtomicFile::save(output, written.insert(trainer.weights().to_bytes()))?;
            saved = round.games;
            let (positions, seconds) = (round.positions, start.elapsed().as_secs_f64());
            let errors = format!("{:5.2}  {:8.2}", round.error, round.held_out_error);
            progress.suspend(|| remark!("{saved:9}  {positions:10}  {errors}  {seconds:7.1}"))?;
        }
        drop(progress);
        let file = output.to_string_lossy();
        match saved {
            0 => Err(Error::Interrupted("no round was finished, so nothing was saved".into())),
            _ if saved < self.games => Err(Error::Interrupted(format!(
                "{file} holds the weights after {saved} games; to go on from them, add --from {}",
                shell_word(&file)
            ))),
            _ => remark!("Wrote {file}. Play it as {}", shell_word(&format!("expert:weights={file}"))),
        }
    }

    fn trainer(&self, seed: u64) -> Result<Trainer> {
        let mut trainer = match &self.from {
            None => Trainer::new(self.size.unwrap_or(Size::STANDARD), seed, self.games),
            Some(path) => {
                let weights = Weights::read(path).map_err(Error::failed)?;
                let (file, own) = (path.display(), weights.size());
                let size = self.size.unwrap_or(own);
                let weights = weights.resized(size).ok_or_else(|| {
                    Error::bad_call(format_args!(
                        "{file} is for size {own}, not {size}, and weights carry over only among the sizes from \
                         10 up; leave out --size"
                    ))
                })?;
                Trainer::continuing(weights, seed, self.games)
            }
        };
        if self.network {
            let size = trainer.weights().size();
            trainer = trainer.for_network().ok_or_else(|| {
                Error::bad_call(format_args!(
                    "a network needs a board from 8x8 up, not {size}x{size}; leave out --network"
                ))
            })?;
        }
        if let Some(depth) = self.depth {
            trainer = trainer.with_depth(depth);
        }
        Ok(trainer.with_threads(self.threads.get().get()))
    }
}
