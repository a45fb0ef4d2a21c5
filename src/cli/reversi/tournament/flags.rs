//! The flags that can also be keys of `[tournament]`.

use std::path::PathBuf;

use reversi_config::Config;

use crate::Tournament;
use crate::cli::{Result, SeedFlag, ThreadsFlag};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// The board sizes [default: 8]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// Games for each pairing and size, an even number [default: 100; with --sprt, at most 20000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    /// Play only the first agent against each of the others
    #[arg(long)]
    gauntlet: bool,
    /// Where games start: seeded, none, or a file of openings such as an XOT list [default: seeded]
    #[arg(long, value_name = "FILE")]
    openings: Option<String>,
    /// The time for each move, such as 100ms
    #[arg(long, value_name = "TIME", conflicts_with = "clock")]
    move_time: Option<String>,
    /// Each side's time for a game, and what it gains with each move, such as 10s+0.1s
    #[arg(long, value_name = "TIME[+TIME]")]
    clock: Option<String>,
    /// Stop once it is clear whether the first of two agents leads by ELO1, or only by ELO0
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// The kind of Elo in --sprt: logistic, as in the table, or normalized [default: logistic]
    #[arg(long, value_name = "MODEL")]
    sprt_model: Option<String>,
    /// A file or folder beside an agent that may change, such as trace.txt or '*.csv'
    #[arg(long, value_name = "FILE")]
    ignore: Vec<String>,
    /// Whose score, depth, nodes, line and time to keep for each move: plugins (with engines), all, or off [default: plugins]
    #[arg(long, value_name = "WHOSE")]
    reports: Option<String>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Keep the games in this folder. Running the same command again resumes
    #[arg(long, short, alias = "output", value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Flags {
    /// The flags that are plain text, by name.
    pub(super) fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let flags = [
            ("sizes", &self.sizes),
            ("games", &self.games),
            ("openings", &self.openings),
            ("move-time", &self.move_time),
            ("clock", &self.clock),
            ("sprt", &self.sprt),
            ("sprt-model", &self.sprt_model),
            ("reports", &self.reports),
        ];
        flags
            .into_iter()
            .filter_map(|(name, value)| Some((name, value.as_deref()?)))
            .chain(self.gauntlet.then_some(("gauntlet", "true")))
            .chain(self.ignore.iter().map(|file| ("ignore", &**file)))
    }

    /// A tournament with these settings, and no entrant yet.
    pub(super) fn tournament(&self, config: &Config) -> Result<Tournament> {
        let tournament = Tournament::configured(config, &Vec::from_iter(self.given()))?;
        let tournament = self.seed.seed.into_iter().fold(tournament, Tournament::with_seed);
        let tournament = self.threads.threads.into_iter().fold(tournament, Tournament::with_threads);
        Ok(self.out.iter().fold(tournament, Tournament::with_folder))
    }
}
