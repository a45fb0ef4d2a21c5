//! Many games between many agents.

mod entrants;
mod faults;
mod settings;
mod slurm;
mod table;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use faults::FirstFaults;
use reversi_arena::{Shard, Stored, Tournament};
use settings::Flags;

use crate::cli::{ConfigFlag, Error, Progress, Result, counted, note};
use crate::registry::Registry;

/// Find out which agent is stronger, from pairs of games with swapped colours
///
/// Every flag from --sizes to --out can also be a key of [tournament] in config.toml.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi tournament                                       alg1 against alg2
  reversi tournament random greedy-flip minimax --sizes 6,8 --games 200 --out cup
  reversi tournament minimax:depth=1..6                    Six depths, all against all
  reversi tournament ./new ./old --sprt 0,20 --move-time 50ms
  reversi tournament ./submissions --out class --slurm 20 -- --time 2:00:00")]
pub(super) struct Play {
    /// NAME, NAME:OPTION=VALUE,..., a sweep such as minimax:depth=1..6, a plugin, or a folder of plugins
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    #[command(flatten)]
    flags: Flags,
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
        let registry = Registry::load(&self.config)?.verbose(self.verbose);
        let mut plan = self.flags.plan(registry.config())?;
        plan.settings.shard = self.shard.unwrap_or(Shard::WHOLE);
        if plan.out.is_none() && (self.shard.is_some() || self.slurm.is_some()) {
            return Err(Error::bad_call("shards are merged from their folders; add --out DIR"));
        }
        if plan.is_seed_fresh && plan.settings.shard.count() > 1 {
            return Err(Error::bad_call("shards must share a seed; give each the same --seed N"));
        }
        let entrants = entrants::gather(&registry, &self.agents, &plan.settings.sizes)?;
        let (seed, time) = (plan.settings.seed, plan.settings.time);
        let tournament = Tournament::new(entrants, plan.settings, plan.openings).map_err(Error::bad_call)?;
        if let (Some(shards), Some(out)) = (self.slurm, &plan.out) {
            tournament.split(out, shards).map_err(Error::failed)?;
            return slurm::submit(&self, out, shards, seed, plan.threads.threads);
        }

        let stop = registry.stop_on_interrupt()?;
        let session = tournament.start(plan.out.as_deref()).map_err(Error::failed)?;
        if session.played() > 0 {
            note!("Resuming after {}.", counted(session.played(), "game"));
        }
        let progress = Progress::new(session.played(), session.games(), "games");
        let faults = Arc::new(FirstFaults::default());
        let watcher = Arc::clone(&faults);
        let session = session.on_fault(move |game, agent, fault| watcher.add(game, agent, fault));
        let quiet = registry.hush()?;
        let standings = session.play(plan.threads.get(), &stop, |games| progress.advance(games));
        drop((progress, quiet));
        faults.print(&registry, time);
        table::print(&standings.map_err(Error::failed)?, self.json)?;
        match plan.out {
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
        table::print(&standings.map_err(Error::failed)?, self.json)
    }
}
