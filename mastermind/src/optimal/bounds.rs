//! Lower bounds on the total of a set of candidates, from its size alone.

/// The most parts, not counting a win, into which a guess can split a set. No subset of it has more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branching {
    pub(super) by_candidate: u32,
    pub(super) by_any: u32,
}

impl Branching {
    /// A guess with `p` parts has a total of at least `3n - p`, or 2 less if it may win. This is the most
    /// that is taken off.
    pub(super) fn saving(self) -> u32 {
        (self.by_candidate + 2).max(self.by_any)
    }

    pub(super) fn bounds(self) -> Bounds {
        // If no set saves more than `s` on d guesses a candidate, then a guess with `p` parts saves no more
        // than `p * s` on d + 1, and another d if it may win.
        let mut savings = [1; DEPTHS];
        for depth in 1..DEPTHS {
            let below = savings[depth - 1];
            savings[depth] = (depth as u32 + 1 + self.by_candidate * below).max(self.by_any * below);
        }
        Bounds { savings }
    }
}

const DEPTHS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The most that a set saves on 2, 3, 4 ... guesses for each candidate.
    savings: [u32; DEPTHS],
}

impl Bounds {
    /// No set of this size has a smaller total.
    #[inline]
    pub(super) fn of(self, size: u32) -> u32 {
        self.savings
            .iter()
            .zip(2..)
            .map(|(&saving, guesses)| (guesses * size).saturating_sub(saving))
            .fold(0, u32::max)
    }
}
