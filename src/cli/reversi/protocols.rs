//! `reversi gtp` and `reversi nboard`.

use std::io::{self, BufReader};
use std::path::Path;

use reversi_engine::{Agent, Fault, Thought, TimeControl};
use reversi_host::{serve_gtp, serve_nboard};

use crate::Registry;
use crate::cli::{ConfigFlag, Error, InTerminal, Result, SeedFlag, note};

#[derive(clap::Args)]
pub(super) struct Served {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path
    agent: String,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what the agent prints, on stderr, and over GTP also its reports
    #[arg(short, long)]
    verbose: bool,
}

impl Served {
    pub(super) fn gtp(self) -> Result {
        let (registry, agent, seed) = self.load()?;
        let report = |fault: &Fault| _ = failure(&registry, &agent, fault).report();
        let output = registry.divert()?;
        let show = |thought: &Thought| {
            if self.verbose {
                note!("{thought}");
            }
        };
        serve_gtp(agent.clone(), seed, io::stdin().lock(), output.original(), &report, &show).map_err(broken)
    }

    pub(super) fn nboard(self) -> Result {
        let (registry, agent, seed) = self.load()?;
        let output = registry.divert()?;
        let fault = serve_nboard(agent.clone(), seed, BufReader::new(io::stdin()), output.original())
            .map_err(broken)?;
        fault.map_or(Ok(()), |fault| Err(failure(&registry, &agent, &fault)))
    }

    fn load(&self) -> Result<(Registry, Agent, u64)> {
        let registry = self.config.registry(self.verbose)?;
        let agent = registry.agent(&self.agent)?;
        let seed = self.seed.or(registry.config().seed());
        Ok((registry, agent, seed))
    }
}

fn failure(registry: &Registry, agent: &Agent, fault: &Fault) -> Error {
    registry.explain(fault, agent, "the game", TimeControl::Unlimited).into()
}

fn broken(error: io::Error) -> Error {
    Error::writing(Path::new("to the other program"), error)
}
