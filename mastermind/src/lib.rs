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

mod code;
mod codebreaker;
mod knowledge;
pub mod number_game;
mod partition;
mod referee;
mod rules;
mod slips;
mod solver;
mod tally;

pub use code::{Clue, Code, Hint};
pub use codebreaker::{Choice, Codebreaker};
pub use knowledge::Knowledge;
pub use referee::{MAX_TURNS, PlayError, Turn, play, play_many};
pub use rules::{CodeError, Rules, RulesError};
pub use slips::{Slip, likely_slips};
pub use solver::{Solver, Strategy};
pub use tally::Tally;
