//! The library through its public interface.

mod number_game;
mod referee;
mod rules;
mod slips;
mod solvers;

use std::num::NonZeroUsize;

use reversi_mastermind::{Codebreaker, Knowledge, Rules, Tally, play_many};

fn classic(pegs: usize, colors: usize) -> Rules {
    Rules::classic(pegs, colors).unwrap()
}

fn numbers(digits: usize) -> Rules {
    Rules::numbers(digits).unwrap()
}

fn bulls_and_cows(digits: usize) -> Rules {
    Rules::bulls_and_cows(digits).unwrap()
}

fn play_all(breaker: &dyn Codebreaker, rules: Rules) -> Tally {
    let start = Knowledge::new(rules);
    play_many(breaker, &start, start.codes(), NonZeroUsize::MIN, &|_| ()).unwrap()
}
