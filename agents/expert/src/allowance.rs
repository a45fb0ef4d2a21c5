//! Time management: how long one move may take.

use std::time::Duration;

/// The game is solved with about this many squares empty, and needs no time after that.
const FREE_EMPTIES: usize = 14;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// After this, no deeper search starts.
    pub(crate) patience: Duration,
    /// After this, a search is broken off.
    pub(crate) most: Duration,
}

impl Allowance {
    /// All of a `time` that is lost if the move does not use it.
    pub(crate) fn whole(time: Duration) -> Allowance {
        Allowance { patience: time, most: time }
    }

    /// A share of a clock. Time saved there is kept, so it pays to finish searches and not to start hopeless ones.
    pub(crate) fn share(remaining: Duration, increment: Duration, empties: usize) -> Allowance {
        let moves_left = empties.saturating_sub(FREE_EMPTIES) as u32 / 2 + 2;
        let share = (remaining / moves_left).saturating_add(increment);
        let most = share.saturating_mul(2).min(remaining / 2);
        Allowance { patience: (share / 3 * 2).min(most), most }
    }

    /// What both allow.
    pub(crate) fn within(self, other: Allowance) -> Allowance {
        Allowance { patience: self.patience.min(other.patience), most: self.most.min(other.most) }
    }
}
