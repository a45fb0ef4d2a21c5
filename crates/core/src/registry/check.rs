//! The check of an agent, which is the same for its author and for a teacher.

use std::path::Path;
use std::time::Duration;

use reversi_engine::{Agent, Fault, Size, TimeControl};
use reversi_host::{Check, Failure, Findings, Limits, LoadError, Plugin, Sandbox};

use super::{Registry, check_sizes};
use crate::Error;

/// What an agent is checked on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckTerms {
    /// The board sizes. With none, it is all that the agent plays.
    pub sizes: Vec<Size>,
    /// The games on each size. With none, it is 10 up to size 8, and 2 above.
    pub games: Option<u32>,
    /// How long it may think.
    pub time: TimeControl,
    /// The seed of the games and positions.
    pub seed: u64,
}

/// Why an agent did not pass its check.
#[derive(Debug)]
pub enum Rejection {
    /// It did not build or load.
    Load(LoadError),
    /// It does not play one of the sizes.
    Size(Error),
    /// It broke a rule.
    Fault {
        /// Where, such as `game 2 on size 8`.
        game: String,
        /// What happened.
        fault: Fault,
    },
}

impl Default for CheckTerms {
    fn default() -> CheckTerms {
        CheckTerms { sizes: Vec::new(), games: None, time: TimeControl::Unlimited, seed: 1 }
    }
}

impl CheckTerms {
    /// The time for a move in a class, unless the teacher sets another.
    const CLASS_MOVE_TIME: Duration = Duration::from_millis(100);
    /// The time for a build in a class, unless the teacher sets another.
    pub const CLASS_BUILD_TIME: Duration = Duration::from_secs(60);
    /// Enough to import a large library, and little enough that an endless loop there holds nobody up for long.
    pub const CLASS_START_TIME: Duration = Duration::from_secs(20);

    /// Those of a class whose teacher sets none: one game with each colour on the standard board.
    pub fn of_class() -> CheckTerms {
        let time = TimeControl::PerMove(CheckTerms::CLASS_MOVE_TIME);
        CheckTerms { sizes: vec![Size::STANDARD], games: Some(2), time, ..CheckTerms::default() }
    }

    /// The sizes to check an agent on.
    ///
    /// # Errors
    /// If it does not play one of them.
    pub fn sizes_of<'a>(&'a self, agent: &'a Agent) -> Result<&'a [Size], Error> {
        let sizes = if self.sizes.is_empty() { agent.info().sizes() } else { &self.sizes };
        check_sizes(agent, sizes).map(|()| sizes)
    }

    /// The plugin at `path` as a class runs it. It may read all of `root`, which is what was handed in.
    pub fn plugin(path: &Path, root: &Path, sandbox: Option<&Sandbox>) -> Plugin {
        let mut limits = Limits::default();
        limits.start_time = Some(CheckTerms::CLASS_START_TIME);
        let plugin = Plugin::new(path).with_limits(limits);
        match sandbox {
            Some(sandbox) => plugin.with_sandbox(sandbox.clone().reading(root)),
            None => plugin,
        }
    }
}

impl Registry {
    /// Builds a plugin if need be, loads its first agent under `name`, and [checks](Registry::check) that.
    ///
    /// # Errors
    /// If it does not pass, or the stop is requested.
    #[allow(clippy::result_large_err, reason = "a check is far from any hot loop")]
    pub fn check_plugin(
        &self,
        plugin: &Plugin,
        name: &str,
        terms: &CheckTerms,
    ) -> Result<Vec<(Size, Findings)>, Rejection> {
        let agent = Agent::new(plugin.load(&self.host).map_err(Rejection::Load)?.swap_remove(0)).named(name);
        let sizes = terms.sizes_of(&agent).map_err(Rejection::Size)?;
        let check = |size| {
            let rejection = |Failure { part, fault, .. }| Rejection::Fault {
                game: format!("{part} on size {size}"),
                fault,
            };
            self.check(&agent, terms, size).map_err(rejection)
        };
        sizes.iter().map(|&size| check(size).map(|findings| (size, findings))).collect()
    }

    /// Plays `random` with each colour, answers awkward positions, and plays a game again.
    ///
    /// # Errors
    /// At the first fault, or when the stop is requested.
    #[allow(clippy::result_large_err, reason = "a check is far from any hot loop")]
    pub fn check(&self, agent: &Agent, terms: &CheckTerms, size: Size) -> Result<Findings, Failure> {
        let random = Agent::new(reversi_agents::Random::factory());
        let games = terms.games.unwrap_or(if size <= Size::STANDARD { 10 } else { 2 });
        Check::new(agent.clone(), random, games, terms.seed, self.stop.clone())
            .with_time(terms.time)
            .run(size)
    }
}
