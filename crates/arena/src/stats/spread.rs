//! The uncertainty of one estimate, from results that come in clusters.

use super::quantiles::student;

/// A few clusters can all look alike by chance. So the variance is at least that of one imagined surprise: some game
/// that was played goes another way, with every copy of it. This is its size as a score, which simulations chose.
const SURPRISE: f64 = 0.4;

/// Sums over the clusters that an agent has games in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spread {
    /// Of the weight that it has in each, and of the squares of that.
    weights: [f64; 2],
    /// Of the second and fourth powers of how far a surprise in each game would move the estimate.
    surprises: [f64; 2],
}

impl Spread {
    pub(super) fn add_cluster(&mut self, weight: f64) {
        self.weights = [self.weights[0] + weight, self.weights[1] + weight * weight];
    }

    /// `influence` is how far the estimate moves for each point that the copies of some game give.
    pub(super) fn add_game(&mut self, influence: f64) {
        let square = (SURPRISE * influence).powi(2);
        self.surprises = [self.surprises[0] + square, self.surprises[1] + square * square];
    }

    /// How many clusters of equal weight these are worth (Kish's effective size).
    pub(super) fn clusters(&self) -> f64 {
        self.weights[0].powi(2) / self.weights[1].max(f64::MIN_POSITIVE)
    }

    /// The variance of a typical surprise. Weighting each by itself leaves out the games that do not matter.
    pub(super) fn surprise(&self) -> f64 {
        self.surprises[1] / self.surprises[0].max(f64::MIN_POSITIVE)
    }
}

/// Half the width of an interval that misses in a share `tail` of the cases on each side. `scatter` is the sum of the
/// squares of the clusters' residuals.
pub(super) fn margin(scatter: f64, surprise: f64, clusters: f64, tail: f64) -> f64 {
    // The residuals are measured from an estimate that was fitted to them, which costs one degree of freedom.
    let freedom = clusters - 1.0;
    if freedom < 0.5 {
        return f64::INFINITY;
    }
    student(tail, freedom) * (scatter * clusters / freedom).max(surprise).sqrt()
}
