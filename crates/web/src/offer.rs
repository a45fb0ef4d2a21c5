use std::collections::HashSet;

use reversi_config::Setting;
use reversi_core::{Registry, Result};
use reversi_engine::Agent;

/// Each of the expert's levels as an agent, and what the page's lists call it.
pub(crate) fn levels() -> impl Iterator<Item = (String, String)> {
    reversi_expert::levels()
        .map(|(number, name)| (format!("expert:level={number}"), format!("Level {number}: {name}")))
}

/// The agents that a page may choose from. A request names one of them, and never a path or an option.
pub struct Offer {
    registry: Registry,
    /// The usual opponent comes first.
    agents: Vec<Setting>,
}

impl Offer {
    /// The agents in `arguments`, and then the configured ones, the built-in ones and the levels.
    ///
    /// # Errors
    /// If one of `arguments` does not load. The others are loaded when a page asks for them.
    pub fn new(registry: Registry, arguments: &[String]) -> Result<Offer> {
        let mut agents: Vec<Setting> = arguments.iter().map(Setting::typed).collect();
        agents.iter().try_for_each(|agent| registry.agent(agent).map(drop))?;
        agents.extend([registry.config().alg2().clone(), registry.config().alg1().clone()]);
        agents.extend(registry.names().map(Setting::typed));
        agents.extend(levels().map(|(agent, _)| Setting::typed(agent)));
        let mut seen = HashSet::new();
        agents.retain(|agent| seen.insert(agent.text().to_owned()));
        Ok(Offer { registry, agents })
    }

    /// Where the agents come from.
    pub const fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn agents(&self) -> impl Iterator<Item = &str> {
        self.agents.iter().map(Setting::text)
    }

    /// The place of the agent of this name.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.agents().position(|known| known == name)
    }

    pub(crate) fn load(&self, place: usize) -> Result<Agent> {
        self.registry.agent(&self.agents[place])
    }
}
