//! Whether one solver needs more guesses than another, or only had worse luck.

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// How many more guesses a game one solver needs than another, over all the secrets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The mean over the secrets that both played.
    pub mean: f64,
    /// Half the width of the 95% interval: 0 if the difference is exact, and `None` if too few games were played.
    pub margin: Option<f64>,
}

impl Difference {
    /// The estimate from the differences on a random sample of secrets. It is one of `comparisons`, whose
    /// intervals all hold together in 95% of samples.
    ///
    /// The interval is that of the score test, which unlike Student's does not shrink to nothing when a few
    /// games happen to agree. It allows for one more difference, and for the differences being whole.
    pub fn of_sample(differences: impl IntoIterator<Item = i32>, comparisons: usize) -> Self {
        let (mut games, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for difference in differences.into_iter().map(f64::from) {
            (games, sum, squares) = (games + 1.0, sum + difference, squares + difference * difference);
        }
        let mean = sum / f64::max(games, 1.0);
        // Bonferroni's correction, a little on the safe side: the normal tail falls at least this fast.
        let z_squared = Z * Z + 2.0 * (comparisons.max(1) as f64).ln();
        let spread = squares - sum * mean + 1.0;
        let margin = (games > z_squared)
            .then(|| (z_squared * spread / (games * (games - z_squared))).sqrt() + 1.0 / games);
        Self { mean, margin }
    }

    /// The same mean, with an interval that also holds `other`'s.
    pub(crate) fn widened_to(self, other: Self) -> Self {
        let reach = other.margin.map(|margin| margin + (other.mean - self.mean).abs());
        Self { margin: self.margin.zip(reach).map(|(own, reach)| own.max(reach)), ..self }
    }

    /// Whether every secret was played, by solvers that do the same with any seed.
    pub fn is_exact(&self) -> bool {
        self.margin == Some(0.0)
    }

    /// Whether it is more than luck.
    pub fn is_significant(&self) -> bool {
        self.margin.is_some_and(|margin| self.mean.abs() > margin)
    }
}
