use std::path::PathBuf;

use reversi_engine::Size;

use crate::cli::{
    ExpertFlags, Progress, Result, SeedFlag, ThreadsFlag, counted, note, stop_on_interrupt, warn,
};

/// Write positions with the expert's move and score, to train an agent on
///
/// The positions come from the games of a file or a tournament, or from games that the expert plays against
/// itself. It looks 6 moves ahead unless --depth says otherwise.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi dataset results.txt --output positions.csv
  reversi dataset --size 8 --games 1000 --depth 4 --seed 1 --distinct --output positions.obf")]
pub(super) struct Dataset {
    /// A game file of any format, or a tournament's folder
    #[arg(required_unless_present = "games", conflicts_with = "games")]
    file: Option<PathBuf>,
    /// The board size for self-play, or of the file's games to take [default: 8, or every size]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// Play this many games instead of reading a file
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,
    #[command(flatten)]
    expert: ExpertFlags,
    /// Drop a position that came before, however it is turned or mirrored
    #[arg(long, alias = "unique")]
    distinct: bool,
    /// Where the positions go: NAME.csv, NAME.obf, or - for CSV on the standard output
    #[arg(long, short, alias = "out", value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
}

impl Dataset {
    pub(super) fn run(self) -> Result {
        let seed = self.seed.or(None);
        let dataset = match self.file {
            Some(file) => crate::Dataset::from_path(file, self.size),
            None => crate::Dataset::self_play(self.size.unwrap_or(Size::STANDARD), self.games.unwrap_or(0)),
        };
        let dataset = self.expert.onto(dataset, crate::Dataset::with_depth, crate::Dataset::with_exact);
        let dataset = dataset.with_seed(seed).with_distinct(self.distinct).with_threads(self.threads.get());
        let progress =
            self.games.map_or_else(|| Progress::counter("games"), |games| Progress::new(0, games, "games"));
        let mut last_game = 0;
        let summary = dataset.with_stop(stop_on_interrupt()?).write_with(&self.output, move |example| {
            if std::mem::replace(&mut last_game, example.game) != example.game {
                progress.advance(1);
            }
        })?;
        summary.warnings.into_iter().for_each(warn);
        let remarks = [
            self.games.map(|_| format!(" with seed {seed}")),
            self.distinct.then(|| format!(", without {}", counted(summary.repeats, "repeat"))),
            (summary.left_out > 0)
                .then(|| format!("; {} could not be read", counted(summary.left_out, "game"))),
        ];
        let (positions, games) = (counted(summary.positions, "position"), counted(summary.games, "game"));
        note!("Wrote {positions} of {games}{}.", String::from_iter(remarks.into_iter().flatten()));
        Ok(())
    }
}
