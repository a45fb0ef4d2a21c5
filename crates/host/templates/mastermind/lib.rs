//! A Mastermind solver. To make it yours, change `guess`.

use std::collections::HashSet;

use reversi_plugin::mastermind::{Code, Solver, SolverFactory, Turn};
use reversi_plugin::{AgentInfo, OptionSpec, PlayerError};

struct MostHints {
    sample: usize,
}

impl Solver for MostHints {
    fn guess(&mut self, turn: &mut Turn<'_>) -> Result<Code, PlayerError> {
        // There may be millions of candidates, so look at a few that are evenly spread.
        let few = || turn.candidates().iter().copied().step_by(turn.candidates().len().div_ceil(self.sample));
        let hints = |guess| few().map(|secret| turn.score(secret, guess)).collect::<HashSet<_>>().len();
        Ok(few().rev().max_by_key(|&guess| hints(guess)).ok_or("there is no candidate")?)
    }
}

fn factory() -> SolverFactory {
    let info = AgentInfo::new("{{name}}", "Guesses the candidate that can get the most different hints")
        .with_option(OptionSpec::integer("sample", 1..=2000, "Candidates to look at").with_default(100));
    SolverFactory::new(info, |options| Ok(MostHints { sample: options.get("sample")? }))
}

reversi_plugin::export_solvers!(factory());
