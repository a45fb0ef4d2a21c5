//! Many games between many agents.

mod flags;
mod slurm;

use std::ffi::OsString;
use std::path::PathBuf;

use flags::Flags;
use reversi_arena::{Shard, Stored};

use crate::cli::{
    ConfigFlag, Error, InTerminal, Progress, Result, counted, note, say, say_json, unheard, warn,
};
use crate::{FirstFault, Tournament};

/// Find out which agent is stronger, from pairs of games with swapped colours
///
/// Every flag from --sizes to --out can also be a key of [tournament] in config.toml.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi tournament                                       alg1 against alg2
  reversi tournament random greedy-flip minimax --sizes 6,8 --games 200 --out cup
  reversi tournament minimax:depth=1..6                    Six depths, all against all
  reversi tournament ./new ./old --sprt 0,20 --move-time 50ms
  reversi tournament random minimax ./late --out cup --extend
  reversi tournament ./submissions --out class --slurm 20 -- --time 2:00:00")]
pub(super) struct Play {
    /// NAME, NAME:OPTION=VALUE,..., a sweep such as minimax:depth=1..6, a plugin, or a folder of plugins
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    #[command(flatten)]
    flags: Flags,
    /// Let the tournament in --out take more games, late entrants, or changed agents, whose games are set aside and played again
    #[arg(long)]
    extend: bool,
    /// Play only share I of N, into a folder of its own; `reversi standings` merges them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Submit N shards as a Slurm job array
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..=Shard::MOST.into()))]
    slurm: Option<u32>,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Show what agents print
    #[arg(short, long)]
    verbose: bool,
    /// More options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION", requires = "slurm")]
    sbatch: Vec<OsString>,
}

impl Play {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(self.verbose)?;
        let tournament = Tournament::configured(registry.config(), &self.flags.options())?
            .with_shard(self.shard.unwrap_or(Shard::WHOLE));
        let tournament =
            tournament.with_entrants(registry.field(&self.agents)?).without_games().on_warning(warn);
        let tournament = match tournament.folder() {
            Some(_) if self.extend => tournament.extending(),
            None if self.extend => {
                return Err(Error::bad_call("--extend needs a stored tournament; add --out DIR"));
            }
            _ => tournament,
        };
        let stop = registry.stop_on_interrupt()?;
        if let Some(shards) = self.slurm {
            return slurm::submit(&self, &registry, &tournament, shards);
        }

        let tournament = tournament.with_stop(stop.clone());
        let (mut progress, mut is_first) = (Progress::follow("games"), true);
        let quiet = registry.silence_plugins()?;
        let outcome = tournament.play_with(move |done, total| {
            if std::mem::take(&mut is_first) && done > 0 {
                note!("Resuming after {}.", counted(done, "game"));
            }
            progress(done, total);
        })?;
        drop(quiet);
        for FirstFault { game, agent, fault, .. } in &outcome.faults {
            let (game, time) = (format!("game {}", game + 1), tournament.settings().time);
            note!("{}\n", registry.explain(fault, agent, &game, time));
        }
        // Ctrl-C also ends the other programs of a pipeline, and must still show in our exit status.
        unheard(print(&outcome.standings, self.json))?;
        match tournament.folder() {
            _ if !stop.is_requested() => Ok(()),
            Some(out) => Err(Error::Interrupted(format!(
                "the finished games are in {}; run the same command to resume",
                out.display()
            ))),
            None => {
                Err(Error::Interrupted("with --out DIR, a tournament keeps its games and can resume".into()))
            }
        }
    }
}

/// Print the table of a stored tournament, merging its shards
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi standings cup\n  reversi standings shard-1 shard-2 shard-3 --json"
)]
pub(super) struct Standings {
    /// Folders that `reversi tournament --out` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
}

impl Standings {
    pub(super) fn run(self) -> Result {
        let standings = Stored::open(&self.folders).and_then(|stored| stored.standings(drop));
        print(&standings.map_err(Error::failed)?, self.json)
    }
}

fn print(standings: &reversi_arena::Standings, as_json: bool) -> Result {
    if as_json { say_json(standings) } else { say!("{standings:#}") }
}
