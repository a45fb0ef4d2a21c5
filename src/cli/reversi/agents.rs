use reversi_engine::Agent;

use crate::cli::{ConfigFlag, Result, agents, say};

/// List the agents, with their options and defaults
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi agents\n  reversi agents ./mine      Load a plugin and describe it"
)]
pub(super) struct Agents {
    /// Describe only these
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    #[command(flatten)]
    config: ConfigFlag,
}

impl Agents {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(false)?;
        if !self.agents.is_empty() {
            return self.agents.iter().try_for_each(|name| describe(&registry.agent(name)?));
        }
        registry.built_in().iter().try_for_each(describe)?;
        let config = registry.config();
        agents::list_tables(&registry, &Vec::from_iter(config.agents()))?;
        say!("alg1 is {}, and alg2 is {}.", config.alg1().text(), config.alg2().text())
    }
}

fn describe(agent: &Agent) -> Result {
    agents::describe(agent.name(), agent.info(), agent.options())
}
