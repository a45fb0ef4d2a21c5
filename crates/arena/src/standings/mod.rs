//! What a set of games shows. A `tally` counts each game's `outcome`, and gives the `model` by way of `table`.

mod clusters;
mod comparison;
mod model;
mod outcome;
mod table;
mod tally;
mod verdict;

pub use comparison::Comparison;
pub use model::{Pairing, Row, SprtState, Standings, Table};
pub(crate) use outcome::Outcome;
pub use tally::Tally;
pub use verdict::percent;
