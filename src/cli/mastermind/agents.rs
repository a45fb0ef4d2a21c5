use reversi_mastermind::{SolverAgent, built_in};

use crate::cli::{ConfigFlag, Result, agents, say};

/// List the solvers, with their options and defaults
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mastermind agents\n  mastermind agents ./mine      Load a plugin and describe it"
)]
pub(super) struct Agents {
    /// Describe only these
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    #[command(flatten)]
    config: ConfigFlag,
}

impl Agents {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(false)?;
        if !self.solvers.is_empty() {
            return self.solvers.iter().try_for_each(|name| describe(&registry.solver(name)?));
        }
        built_in().iter().try_for_each(describe)?;
        agents::list_tables(&registry, &Vec::from_iter(registry.solver_tables()))?;
        say!("The solver is {}.", registry.config().solver().map_or("knuth", |solver| solver.text()))
    }
}

fn describe(solver: &SolverAgent) -> Result {
    agents::describe(solver.name(), solver.info(), solver.options())
}
