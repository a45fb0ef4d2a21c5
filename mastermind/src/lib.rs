//! Mastermind rules and solvers.
//!
//! [`Rules`] say which [`Code`]s are valid. A [`Codebreaker`] picks a guess from its [`Knowledge`], which
//! holds the hints so far and never the secret. [`play`] referees one game and [`play_many`] many.
//!
//! ```
//! use reversi_mastermind::{Knowledge, Rules, Solver, Strategy, play};
//!
//! let rules = Rules::classic(4, 6)?;
//! let game = play(&Solver::new(Strategy::Knuth), &Knowledge::new(rules), rules.parse("3632")?)?;
//! let guesses: Vec<String> = game.iter().map(|turn| turn.guess.to_string()).collect();
//! assert_eq!(guesses, ["1122", "1344", "3526", "1462", "3632"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`SolverAgent`] is a solver with a name and options, [`built_in`] or from a plugin. It may fail, so it plays
//! through [`try_play`] and [`try_play_many`]. A [`Comparison`] gives several the same secrets.

mod agent;
mod batch;
mod built_in;
mod check;
mod code;
mod codebreaker;
mod comparison;
mod conditions;
mod difference;
mod knowledge;
mod notation;
pub mod number_game;
mod optimal;
mod partition;
mod referee;
mod reruns;
mod results;
mod rules;
mod slips;
mod solver;
mod tally;

pub use agent::{Guesser, GuesserFactory, SolverAgent};
pub use batch::{play_many, try_play_many};
pub use built_in::built_in;
pub use check::Check;
pub use code::{Clue, Code, Hint};
pub use codebreaker::{Choice, Codebreaker};
pub use comparison::{Comparison, Entry};
pub use conditions::{Conditions, Event};
pub use difference::Difference;
pub use knowledge::Knowledge;
pub use notation::Color;
pub use referee::{MAX_TURNS, PlayError, Turn, play, try_guess, try_play};
pub use results::{Loss, Results};
pub use rules::{CodeError, Rules, RulesError};
pub use slips::{Slip, likely_slips};
pub use solver::{Solver, Strategy};
pub use tally::Tally;
