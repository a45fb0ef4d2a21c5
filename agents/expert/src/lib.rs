//! A strong Reversi engine for every board size, with an exact solver and the training of its evaluation.
//!
//! [`factory`] makes the agent `expert`. [`Expert`] answers questions about any position:
//!
//! ```
//! use reversi_engine::{Position, Size};
//! use reversi_expert::{Expert, Limits};
//!
//! let start = Position::start(Size::new(4)?);
//! let values = Expert::new().rate_moves(&start, Limits::default(), &|| false);
//! assert_eq!(values.len(), 4);
//! assert!(values[0].exact);
//! assert_eq!(values[0].score, -10.0);
//! # Ok::<(), reversi_engine::SizeError>(())
//! ```
//!
//! [`Trainer`] learns new [`Weights`] from games against itself.

mod agent;
mod allowance;
mod endgame;
mod eval;
mod expert;
mod key;
mod level;
mod limits;
mod search;
mod symmetry;
mod train;
mod zones;

pub use agent::factory;
pub use eval::{Weights, WeightsError, WeightsErrorKind};
pub use expert::{Expert, MoveValue};
pub use level::levels;
pub use limits::Limits;
pub use train::{Round, Trainer};
