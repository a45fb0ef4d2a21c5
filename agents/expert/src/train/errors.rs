//! What a fit is given, and how well it did.

use super::selfplay::Game;

/// One game in this many is held out of the fit.
const HELD_OUT: u64 = 32;

/// The games of a fit.
#[derive(Default)]
pub(super) struct Split<'a> {
    pub(super) fitted: Vec<&'a Game>,
    /// No fit sees these, so they show whether it has only learned the others by heart.
    pub(super) held_out: Vec<&'a Game>,
}

impl<'a> Split<'a> {
    /// Parts `games`, which are numbered from `first`.
    pub(super) fn new(first: u64, games: impl IntoIterator<Item = &'a Game>) -> Split<'a> {
        let mut split = Split::default();
        for (number, game) in (first..).zip(games) {
            if number % HELD_OUT == 1 { &mut split.held_out } else { &mut split.fitted }.push(game);
        }
        split
    }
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
