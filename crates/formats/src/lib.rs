//! The files that Reversi Lab reads and writes.
//!
//! Readers are forgiving about how a file was saved (see [`text`]) and exact about what it says: every game is
//! replayed by the rules. A fault is a [`ParseError`] that names its place.

mod board;
mod error;
pub mod games;
pub mod obf;
mod position;
pub mod results;
mod sizes;
pub mod text;

pub use error::{ParseError, ReadError};
pub use position::parse_position;
pub use sizes::parse_sizes;
