//! Plays many games and says what they show.

mod players;
mod runner;

pub use players::Players;
pub use runner::{Job, Runner};
