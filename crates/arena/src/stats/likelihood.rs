//! How well results fit a claim about the true score.

/// Shares of the outcomes with score 0, 1/4, 1/2, 3/4 and 1. Unpaired games have no quarters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Distribution(pub(super) [f64; 5]);

pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

impl Distribution {
    pub(super) fn of(counts: [f64; 5]) -> Distribution {
        let total: f64 = counts.iter().sum();
        Distribution(counts.map(|count| count / total))
    }

    fn expect(&self, value: impl Fn(usize) -> f64) -> f64 {
        (0..5).filter(|&outcome| self.0[outcome] > 0.0).map(|outcome| self.0[outcome] * value(outcome)).sum()
    }

    pub(super) fn mean(&self) -> f64 {
        self.expect(|outcome| SCORES[outcome])
    }

    pub(super) fn variance(&self) -> f64 {
        let mean = self.mean();
        self.expect(|outcome| (SCORES[outcome] - mean).powi(2))
    }

    /// The likeliest distribution for these results, among those under which `d` has mean zero.
    pub(super) fn tilted(&self, d: [f64; 5]) -> Distribution {
        let (least, most) =
            d.iter().fold((f64::MAX, f64::MIN), |(least, most), &d| (least.min(d), most.max(d)));
        let is_below = |theta: f64| self.expect(|outcome| d[outcome] / (1.0 + theta * d[outcome])) > 0.0;
        let theta = bisect(-1.0 / most, -1.0 / least, is_below);
        let share = |outcome: usize| self.0[outcome] / (1.0 + theta * d[outcome]).max(f64::MIN_POSITIVE);
        Distribution(std::array::from_fn(share))
    }

    /// The likeliest distribution for these results with a given mean score.
    pub(super) fn with_mean(&self, score: f64) -> Distribution {
        self.tilted(SCORES.map(|outcome| outcome - score))
    }

    /// The mean log-likelihood ratio of `a` to `b` for these results.
    pub(super) fn log_ratio(&self, a: &Distribution, b: &Distribution) -> f64 {
        self.expect(|outcome| (a.0[outcome] / b.0[outcome]).ln())
    }
}

/// The point between `from` and `to` where `holds` stops being true.
pub fn bisect(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = from.midpoint(to);
        if holds(middle) { from = middle } else { to = middle }
    }
    from.midpoint(to)
}
