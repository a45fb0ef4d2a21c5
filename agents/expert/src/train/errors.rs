//! What a fit is given, and how well it did.

use super::selfplay::Game;

/// The games of a round's fit.
#[derive(Default)]
pub(super) struct Split<'a> {
    pub(super) fitted: Vec<&'a Game>,
    /// No fit sees these, so they show whether it has only learned the others by heart.
    pub(super) held_out: Vec<&'a Game>,
}

/// A fit's errors in discs.
#[derive(Default)]
pub(super) struct Errors {
    pub(super) fitted: Squares,
    pub(super) held_out: Squares,
}

/// A running sum of squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares {
    sum: f64,
    pub(super) count: u64,
}

impl Squares {
    #[inline(always)]
    pub(super) fn add(&mut self, number: f64) {
        (self.sum, self.count) = (self.sum + number * number, self.count + 1);
    }

    pub(super) fn root_mean(self) -> f64 {
        (self.sum / self.count.max(1) as f64).sqrt()
    }
}
