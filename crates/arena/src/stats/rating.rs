//! The Elo scale.

use serde::Serialize;

/// Elo for one unit of log odds.
pub(super) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A strength in Elo with its 95% interval. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The estimate. After a clean sweep it allows for one imagined draw, and only the bound means much.
    pub elo: f64,
    /// The lower end, unless every game was lost or the games are too few.
    #[serde(rename = "elo_low")]
    pub low: Option<f64>,
    /// The upper end, unless every game was won or the games are too few.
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

    /// Whether there are games enough to say anything. "-636 or more" for the winner of every game says nothing.
    pub fn is_known(&self) -> bool {
        match (self.low, self.high) {
            (Some(_), Some(_)) => true,
            (_, None) => self.is_positive(),
            (None, Some(high)) => high < 0.0,
        }
    }
}

/// `+56 (+28 to +84)`, `+276 or more`, `-276 or less`, or `too few games`.
impl std::fmt::Display for Rating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let whole = |elo: f64| elo.round() as i64;
        f.pad(&match (self.low.map(whole), self.high.map(whole)) {
            (Some(low), Some(high)) => format!("{:+} ({low:+} to {high:+})", whole(self.elo)),
            (Some(low), None) if self.is_known() => format!("{low:+} or more"),
            (None, Some(high)) if self.is_known() => format!("{high:+} or less"),
            _ => "too few games".into(),
        })
    }
}

/// The Elo lead that gives an expected score. A perfect score has none.
pub(super) fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_LOGIT * logit(score))
}

/// The log odds of a score.
pub(super) fn logit(score: f64) -> f64 {
    (score / (1.0 - score)).ln()
}

pub(super) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}
