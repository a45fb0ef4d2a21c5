use serde::{Deserialize, Serialize};

use super::likelihood::{Distribution, SCORES};
use super::rating::{ELO_PER_LOGIT, logistic};
use super::sample::Sample;
use crate::TournamentError;

/// A sequential test of whether an agent leads by `elo1` or only by `elo0`, wrong at most 5% of the time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lead under the null hypothesis.
    pub elo0: f64,
    /// The lead under the alternative.
    pub elo1: f64,
    /// Which kind of Elo they are.
    pub model: EloModel,
}

/// A scale of strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EloModel {
    /// Ordinary Elo, which follows from the score.
    #[default]
    Logistic,
    /// The score's lead in standard deviations, which makes a test's length independent of the openings.
    Normalized,
}

/// The answer of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lead is nearer to `elo0`, or below it.
    H0,
    /// The lead is nearer to `elo1`, or above it.
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero: ln(0.95 / 0.05).
    pub(crate) const BOUND: f64 = 2.944_438_979_166_44;

    /// A test between two leads.
    ///
    /// # Errors
    /// Unless `elo0` is below `elo1`, and both are within 1,000 of zero (200 if normalized).
    pub fn new(elo0: f64, elo1: f64, model: EloModel) -> Result<Sprt, TournamentError> {
        let limit = if model == EloModel::Logistic { 1000.0 } else { 200.0 };
        if -limit <= elo0 && elo0 < elo1 && elo1 <= limit {
            return Ok(Sprt { elo0, elo1, model });
        }
        Err(TournamentError::settings(format_args!(
            "an SPRT cannot test {elo0},{elo1}; give two Elo leads from -{limit} to {limit}, the lower first, such as 0,10"
        )))
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(&self, sample: &Sample) -> f64 {
        let Some(seen) = sample.distribution() else { return 0.0 };
        let counts = seen.0.map(|share| if share > 0.0 { share * sample.weight() } else { 0.001 });
        let seen = Distribution::of(counts);
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => seen.with_mean(logistic(elo / ELO_PER_LOGIT)),
            EloModel::Normalized => {
                with_lead(&seen, sample.games_each().sqrt() * elo / (2.0 * ELO_PER_LOGIT))
            }
        });
        counts.iter().sum::<f64>() * seen.log_ratio(&alternative, &null)
    }

    /// The answer, once the results give one.
    pub fn decide(&self, sample: &Sample) -> Option<Hypothesis> {
        let llr = self.llr(sample);
        (llr.abs() >= Sprt::BOUND).then_some(if llr > 0.0 { Hypothesis::H1 } else { Hypothesis::H0 })
    }
}

/// The likeliest distribution whose mean is `lead` standard deviations above one half.
fn with_lead(seen: &Distribution, lead: f64) -> Distribution {
    let mut guess = Distribution([0.2; 5]);
    for _ in 0..10 {
        let (mean, deviation) = (guess.mean(), guess.variance().sqrt());
        let d = SCORES.map(|a| a - 0.5 - lead * deviation / 2.0 * (1.0 + ((a - mean) / deviation).powi(2)));
        if d.iter().all(|&d| d >= 0.0) || d.iter().all(|&d| d <= 0.0) {
            break;
        }
        let earlier = std::mem::replace(&mut guess, seen.tilted(d));
        if earlier.0.iter().zip(guess.0).all(|(before, after)| (before - after).abs() < 1e-4) {
            break;
        }
    }
    guess
}
