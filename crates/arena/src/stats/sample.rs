use serde::Serialize;

use super::likelihood::{Distribution, bisect};
use super::quantiles::{TAIL, Z, phi};
use super::rating::{ELO_PER_LOGIT, Rating, elo};

/// One agent's results against another, as counts of games or of colour-swapped pairs.
///
/// ```
/// let estimate = reversi_arena::Sample::pairs([34, 54, 63, 64, 75]).estimate().unwrap();
/// assert_eq!(estimate.rating.to_string(), "+56 (+28 to +84)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// By score in quarters.
    counts: [u64; 5],
    /// Games whose partner is missing, in the same way. Each counts as half a pair, so that the estimate comes from
    /// the same games as the score.
    halves: [u64; 5],
    is_paired: bool,
    /// The sum, over the distinct results, of the square of how often each occurs.
    squares: u64,
    /// Whether the results themselves decided when to stop.
    is_sequential: bool,
}

/// What a [`Sample`] says about the true strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean score, from 0 to 1.
    pub score: f64,
    /// The lower end of the score's 95% interval.
    pub score_low: f64,
    /// The upper end.
    pub score_high: f64,
    /// The same in Elo.
    #[serde(flatten)]
    pub rating: Rating,
    /// Normalized Elo, unless the results do not vary.
    pub nelo: Option<f64>,
    /// Half the width of its 95% interval.
    pub nelo_margin: f64,
    /// The likelihood of superiority, from 0 to 1, unless the results do not vary.
    pub los: Option<f64>,
}

/// ln(1 / [`TAIL`]). The likelihood of results that are all alike falls by exactly this much at the interval's end. It
/// is also what an early stop needs: a likelihood ratio is a fair bet, so at most one in 40 ever gets as high as 40.
const WIDEST_FALL: f64 = 3.688_879_454_113_936;
/// The normal approximation holds once this many results differ from the commonest.
const ENOUGH_VARIETY: f64 = 30.0;

impl Sample {
    /// Pairs of games, by points out of two: 0, 1/2, 1, 3/2 and 2.
    pub fn pairs(counts: [u64; 5]) -> Sample {
        Sample { counts, halves: [0; 5], is_paired: true, squares: counts.iter().sum(), is_sequential: false }
    }

    /// Single games.
    pub fn games(losses: u64, draws: u64, wins: u64) -> Sample {
        Sample { is_paired: false, ..Sample::pairs([losses, 0, draws, 0, wins]) }
    }

    /// The same results from a sequential test, whose intervals must allow for its choice of when to stop.
    #[must_use]
    pub fn sequential(self) -> Sample {
        Sample { is_sequential: true, ..self }
    }

    pub(crate) fn empty(is_paired: bool) -> Sample {
        Sample { is_paired, ..Sample::pairs([0; 5]) }
    }

    /// Adds a result with a score in quarters, after `copies` others with the very same moves.
    pub(crate) fn add(&mut self, quarters: usize, copies: u64) {
        self.counts[quarters] += 1;
        self.squares += 2 * copies + 1;
    }

    pub(crate) fn add_half(&mut self, half_points: usize) {
        self.halves[2 * half_points] += 1;
    }

    pub(crate) fn merge(&mut self, other: &Sample) {
        self.halves = std::array::from_fn(|outcome| self.halves[outcome] + other.halves[outcome]);
        self.counts = std::array::from_fn(|outcome| self.counts[outcome] + other.counts[outcome]);
        self.squares += other.squares;
        self.is_sequential |= other.is_sequential;
    }

    /// The same games as the opponent sees them.
    pub(crate) fn reversed(mut self) -> Sample {
        self.counts.reverse();
        self.halves.reverse();
        self
    }

    pub(crate) fn counts(&self) -> [u64; 5] {
        self.counts
    }

    fn amounts(&self) -> [f64; 5] {
        std::array::from_fn(|outcome| self.counts[outcome] as f64 + self.halves[outcome] as f64 / 2.0)
    }

    /// How many results there are.
    pub(super) fn size(&self) -> f64 {
        self.amounts().iter().sum()
    }

    /// The mean score, or 0 if there are no results.
    pub(super) fn mean(&self) -> f64 {
        self.distribution().map_or(0.0, |seen| seen.mean())
    }

    /// How many independent results these are worth (Kish's effective size): never more than are distinct.
    pub(crate) fn weight(&self) -> f64 {
        let squares = self.squares as f64 + self.halves.iter().sum::<u64>() as f64 / 2.0;
        self.size().powi(2) / squares.max(0.5)
    }

    pub(super) fn games_each(&self) -> f64 {
        if self.is_paired { 2.0 } else { 1.0 }
    }

    pub(super) fn distribution(&self) -> Option<Distribution> {
        (self.size() > 0.0).then(|| Distribution::of(self.amounts()))
    }

    /// Whether the agent is the stronger, by a test that equals pass in a share `tail` of the cases: 2.5% or less.
    pub(crate) fn is_ahead(&self, tail: f64) -> bool {
        self.estimate().is_some_and(|estimate| {
            // Results that do not vary get a sign test.
            let chance = estimate.los.map_or(0.5_f64.powf(self.weight()), |los| 1.0 - los);
            estimate.rating.is_positive() && (tail >= TAIL || chance < tail)
        })
    }

    /// The estimate, unless there are no results.
    pub fn estimate(&self) -> Option<Estimate> {
        let seen = self.distribution()?;
        let (size, score, variance) = (self.weight(), seen.mean(), seen.variance());
        let error = (variance / size).sqrt();
        let variety = size * (1.0 - seen.0.iter().copied().fold(0.0, f64::max));
        // The fall in log-likelihood tends to the chi-squared one as the results vary more.
        let (fall, z) = if self.is_sequential {
            (WIDEST_FALL, (2.0 * WIDEST_FALL).sqrt())
        } else {
            (Z * Z / 2.0 + (WIDEST_FALL - Z * Z / 2.0) / (1.0 + variety), Z)
        };
        let [score_low, score_high] = if variety >= ENOUGH_VARIETY && !self.is_sequential {
            [score - Z * error, score + Z * error]
        } else {
            [0.0, 1.0].map(|limit| likelihood_bound(&seen, size, fall, limit))
        };
        let (low, high) = (elo(score_low), elo(score_high));
        // A sweep has no Elo of its own. One imagined draw gives it a finite one on the right side of zero.
        let games = size * self.games_each();
        let lead = elo(score).or(elo((games * score + 0.5) / (games + 1.0)))?;
        let scale = 2.0 * ELO_PER_LOGIT / self.games_each().sqrt();
        Some(Estimate {
            score,
            score_low,
            score_high,
            rating: Rating { elo: lead, low, high },
            nelo: (variance > 0.0).then(|| scale * (score - 0.5) / variance.sqrt()),
            nelo_margin: scale * z / size.sqrt(),
            los: (variance > 0.0).then(|| phi((score - 0.5) / error)),
        })
    }
}

/// The score nearest to `limit` whose best log-likelihood is within `fall` of the top.
fn likelihood_bound(seen: &Distribution, size: f64, fall: f64, limit: f64) -> f64 {
    if seen.mean() == limit {
        return limit;
    }
    bisect(seen.mean(), limit, |score| size * seen.log_ratio(seen, &seen.with_mean(score)) < fall)
}
