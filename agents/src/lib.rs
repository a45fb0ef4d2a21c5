//! The textbook Reversi agents. Each plays on every board size and is short enough to learn from.
//!
//! ```
//! use reversi_agents::{GreedyFlip, Minimax};
//! use reversi_engine::{Side, Size, play_game};
//!
//! let game = play_game(Size::STANDARD, 1, &mut Minimax::new(4), &mut GreedyFlip::default())?;
//! assert_eq!(game.winner(), Some(Side::Black));
//! # Ok::<(), reversi_engine::Fault>(())
//! ```

mod corner_weighted;
mod greedy_flip;
mod minimax;
mod random;
mod ties;
mod weights;

pub use corner_weighted::CornerWeighted;
pub use greedy_flip::GreedyFlip;
pub use minimax::{Eval, Minimax};
pub use random::Random;
pub use ties::Ties;

use reversi_engine::Factory;

/// A factory for each of the four agents, weakest first.
pub fn factories() -> Vec<Factory> {
    vec![Random::factory(), GreedyFlip::factory(), CornerWeighted::factory(), Minimax::factory()]
}
