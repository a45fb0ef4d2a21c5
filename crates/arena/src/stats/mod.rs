//! From counts of results to Elo, intervals and tests. `docs/statistics.md` gives the formulas.

mod fit;
mod league;
mod likelihood;
mod quantiles;
mod rating;
mod sample;
mod spread;
mod sprt;

pub(crate) use league::{League, Observation, Strength};
pub use likelihood::bisect;
pub(crate) use quantiles::TAIL;
pub use rating::Rating;
pub use sample::{Estimate, Sample};
pub use sprt::{EloModel, Hypothesis, Sprt};
