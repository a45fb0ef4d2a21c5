//! The library through its public interface.

mod agents;
mod comparison;
mod notation;
mod number_game;
mod optimal;
mod referee;
mod rules;
mod slips;
mod solvers;

use std::num::NonZeroUsize;

use reversi_mastermind::{Codebreaker, Knowledge, Rules, SolverAgent, Tally, built_in, play_many};

fn classic(pegs: usize, colors: usize) -> Rules {
    Rules::classic(pegs, colors).unwrap()
}

fn numbers(digits: usize) -> Rules {
    Rules::numbers(digits).unwrap()
}

fn bulls_and_cows(digits: usize) -> Rules {
    Rules::bulls_and_cows(digits).unwrap()
}

fn solver(name: &str) -> SolverAgent {
    built_in().into_iter().find(|solver| solver.name() == name).unwrap()
}

fn play_all(breaker: &dyn Codebreaker, rules: Rules) -> Tally {
    let start = Knowledge::new(rules);
    play_many(breaker, &start, start.codes(), NonZeroUsize::MIN, &|_| ()).unwrap()
}
