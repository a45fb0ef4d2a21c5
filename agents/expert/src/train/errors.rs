//! What a fit is given, and how well it did.

use super::selfplay::Game;

/// One game in 32 is held out of the fit.
pub(super) fn is_held_out(number: u64) -> bool {
    number % 32 == 1
}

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
            if is_held_out(number) { &mut split.held_out } else { &mut split.fitted }.push(game);
        }
        split
    }
}

/// A fit's errors.
#[derive(Default)]
pub(super) struct Errors {
    pub(super) fitted: Squares,
    pub(super) held_out: Squares,
}

/// A running sum of squares of scores. Whole numbers add up alike in any order.
#[derive(Clone, Copy, Default)]
pub(super) struct Squares {
    sum: u64,
    pub(super) count: u64,
}

impl Squares {
    #[inline(always)]
    pub(super) fn add(&mut self, score: i32) {
        (self.sum, self.count) = (self.sum + i64::from(score).pow(2) as u64, self.count + 1);
    }

    /// Moves what `other` holds to these.
    pub(super) fn take_from(&mut self, other: &mut Squares) {
        let Squares { sum, count } = std::mem::take(other);
        (self.sum, self.count) = (self.sum + sum, self.count + count);
    }

    pub(super) fn root_mean(self) -> f64 {
        (self.sum as f64 / self.count.max(1) as f64).sqrt()
    }
}
