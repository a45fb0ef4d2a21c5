//! What differs between Reversi's agents and Mastermind's solvers when a name is looked up.

use reversi_config::{CommandConfig, Setting, same_name};
use reversi_engine::{Agent, AgentHandle, GameFactory, PlayerFactory};
use reversi_host::{Host, LoadError, Plugin};
use reversi_mastermind::{GuesserFactory, SolverAgent};

use super::{Registry, book, external};
use crate::Result;

pub(super) trait Kind: GameFactory {
    const NOUN: &str;
    /// A built-in one.
    const EXAMPLE: &str;
    /// How a person plays.
    const PLAY: &str;
    /// Whether a table of the configuration replaces the built-in one of its name.
    const TABLE_WINS: bool;

    fn built_in(registry: &Registry) -> Vec<AgentHandle<Self>>;
    fn names(registry: &Registry) -> Vec<String>;
    fn load(plugin: &Plugin, host: &Host) -> Result<Vec<AgentHandle<Self>>, LoadError>;
    fn of_command(name: &str, command: &CommandConfig, host: &Host) -> Result<AgentHandle<Self>>;
    /// The configured agent that `name` stands for, if it is such a name.
    fn stand_in<'a>(_registry: &'a Registry, _name: &Setting) -> Option<&'a Setting> {
        None
    }
    /// Makes room for an option that the registry offers to every agent of the game, if `key` is one.
    fn admit(_agent: &mut AgentHandle<Self>, _key: &str) {}
}

impl Kind for dyn PlayerFactory {
    const NOUN: &str = "agent";
    const EXAMPLE: &str = "minimax";
    const PLAY: &str = "`reversi play` or `reversi serve`";
    const TABLE_WINS: bool = true;

    fn built_in(registry: &Registry) -> Vec<Agent> {
        registry.built_in().to_vec()
    }

    fn names(registry: &Registry) -> Vec<String> {
        registry.names().map(String::from).collect()
    }

    fn load(plugin: &Plugin, host: &Host) -> Result<Vec<Agent>, LoadError> {
        Ok(plugin.load(host)?.into_iter().map(Agent::new).collect())
    }

    fn of_command(name: &str, command: &CommandConfig, host: &Host) -> Result<Agent> {
        external::command(name, command, host)
    }

    fn stand_in<'a>(registry: &'a Registry, name: &Setting) -> Option<&'a Setting> {
        let pair = [("alg1", registry.config.alg1()), ("alg2", registry.config.alg2())];
        let found =
            pair.into_iter().find(|(key, _)| same_name(key, name.text()) && registry.table(key).is_none());
        found.map(|(_, configured)| configured)
    }

    fn admit(agent: &mut Agent, key: &str) {
        book::admit(agent, key);
    }
}

impl Kind for dyn GuesserFactory {
    const NOUN: &str = "solver";
    const EXAMPLE: &str = "knuth";
    const PLAY: &str = "`mastermind play`";
    /// The built-in solvers have no options to set, so a table of such a name is for Reversi.
    const TABLE_WINS: bool = false;

    fn built_in(_: &Registry) -> Vec<SolverAgent> {
        reversi_mastermind::built_in()
    }

    fn names(registry: &Registry) -> Vec<String> {
        let built_in = Self::built_in(registry).into_iter().map(|solver| solver.name().to_owned());
        built_in.chain(registry.solver_tables().map(|table| table.name.text().to_owned())).collect()
    }

    fn load(plugin: &Plugin, host: &Host) -> Result<Vec<SolverAgent>, LoadError> {
        plugin.load_solvers(host)
    }

    fn of_command(name: &str, command: &CommandConfig, _: &Host) -> Result<SolverAgent> {
        let title = format_args!("{name} is a Reversi engine, not a Mastermind solver");
        Err(command.program.error(title, "start a solver with `mastermind plugin new NAME`").into())
    }
}
