//! From counts of results to Elo, intervals and tests. `docs/tournaments.md` gives the formulas.

mod fit;
mod likelihood;
mod sample;
mod sprt;

pub(crate) use fit::Fit;
pub use sample::{Estimate, Sample};
use serde::Serialize;
pub use sprt::{EloModel, Hypothesis, Sprt};

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;
/// Elo for one unit of log odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A strength in Elo with its 95% interval. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The estimate. After a clean sweep it allows for one imagined draw, and only the bound means much.
    pub elo: f64,
    /// The lower end, unless every game was lost.
    #[serde(rename = "elo_low")]
    pub low: Option<f64>,
    /// The upper end, unless every game was won.
    #[serde(rename = "elo_high")]
    pub high: Option<f64>,
}

impl Rating {
    /// The rating of an agent that has no results.
    pub(crate) const UNKNOWN: Rating = Rating { elo: 0.0, low: None, high: None };

    /// Whether the whole interval is above zero.
    pub fn is_positive(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0)
    }
}

/// `+56 (+28 to +84)`, `+276 or more`, `-276 or less`, or `unknown`.
impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whole = |elo: f64| elo.round() as i64;
        f.pad(&match (self.low.map(whole), self.high.map(whole)) {
            (Some(low), Some(high)) => format!("{:+} ({low:+} to {high:+})", whole(self.elo)),
            (Some(low), None) => format!("{low:+} or more"),
            (None, Some(high)) => format!("{high:+} or less"),
            (None, None) => "unknown".into(),
        })
    }
}

/// The Elo lead that gives an expected score. A perfect score has none.
fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_LOGIT * (score / (1.0 - score)).ln())
}

fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// The standard normal distribution function, by its Taylor series.
fn phi(x: f64) -> f64 {
    let x = x.clamp(-8.0, 8.0);
    let terms =
        (1..200).scan(x, |term, n| Some(std::mem::replace(term, *term * x * x / f64::from(2 * n + 1))));
    (0.5 + terms.sum::<f64>() * (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt()).clamp(0.0, 1.0)
}
