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
pub mod mcts;
mod minimax;
mod random;
mod ties;
mod weights;

pub use corner_weighted::CornerWeighted;
pub use greedy_flip::GreedyFlip;
pub use mcts::Mcts;
pub use minimax::Minimax;
pub use random::Random;

use reversi_engine::Factory;
use ties::Ties;

/// A factory for each of the agents.
pub fn factories() -> Vec<Factory> {
    vec![
        Random::factory(),
        GreedyFlip::factory(),
        CornerWeighted::factory(),
        Minimax::factory(),
        Mcts::factory(),
    ]
}
