//! The solvers that come with the program, as agents.

use reversi_engine::{AgentInfo, Options, PlayerError};

use crate::optimal::Optimal;
use crate::{
    Choice, Codebreaker, Conditions, Guesser, GuesserFactory, Knowledge, Solver, SolverAgent, Strategy,
};

/// Every built-in solver, the default first.
pub fn built_in() -> Vec<SolverAgent> {
    let of_strategy = |&strategy: &Strategy| {
        SolverAgent::new(StrategyFactory {
            info: AgentInfo::new(strategy.name(), summary(strategy)),
            strategy,
        })
    };
    Strategy::ALL.iter().map(of_strategy).chain([SolverAgent::new(Optimal::new())]).collect()
}

fn summary(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Knuth => "Leaves the fewest candidates in the worst case",
        Strategy::Entropy => "Asks for the hint that tells most",
        Strategy::MostParts => "Splits the candidates into the most classes",
        Strategy::Consistent => "Guesses the lowest candidate",
        Strategy::Random => "Guesses any candidate: a baseline",
    }
}

struct StrategyFactory {
    info: AgentInfo,
    strategy: Strategy,
}

impl GuesserFactory for StrategyFactory {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn is_stateless(&self) -> bool {
        true
    }

    fn may_use_seed(&self) -> bool {
        self.strategy == Strategy::Random
    }

    fn create(&self, _: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        Ok(Box::new(Seeded(self.strategy)))
    }
}

/// A [`Solver`] that takes its seed from the run.
struct Seeded(Strategy);

impl Guesser for Seeded {
    fn guess(&mut self, knowledge: &Knowledge, conditions: &Conditions) -> Result<Choice, PlayerError> {
        Ok(Solver::new(self.0).with_seed(conditions.seed()).guess(knowledge))
    }
}
