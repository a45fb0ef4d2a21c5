//! What the kernels share for boards from 10x10: sixteen rows of sixteen bits.

use crate::SquareSet;

/// Sixteen rows in whatever registers a kernel has.
pub(super) trait Grid: Copy {
    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// Moves every cell by 0, 1, 2, 4 or 8 rows and columns, either way. Cells that leave the grid are lost.
    fn shift(self, down: i32, right: i32) -> Self;
}

/// Grows runs of up to fifteen discs from `own` in one direction, doubling the stride each time.
#[inline(always)]
pub(super) fn run_ends_along<G: Grid>(own: G, other: G, down: i32, right: i32) -> G {
    let twos = other.and(other.shift(down, right));
    let fours = twos.and(twos.shift(2 * down, 2 * right));
    let eights = fours.and(fours.shift(4 * down, 4 * right));
    let reach = own.or(other.and(own.shift(down, right)));
    let reach = reach.or(twos.and(reach.shift(2 * down, 2 * right)));
    let reach = reach.or(fours.and(reach.shift(4 * down, 4 * right)));
    let reach = reach.or(eights.and(reach.shift(8 * down, 8 * right)));
    reach.and(other).shift(down, right)
}

/// The three directions that lead one row `down`.
#[inline(always)]
pub(super) fn run_ends_across_rows<G: Grid>(own: G, other: G, down: i32) -> G {
    let slanted = run_ends_along(own, other, down, -1).or(run_ends_along(own, other, down, 1));
    slanted.or(run_ends_along(own, other, down, 0))
}

#[inline(always)]
pub(super) fn run_ends_within_rows<G: Grid>(own: G, other: G) -> G {
    run_ends_along(own, other, 0, -1).or(run_ends_along(own, other, 0, 1))
}

#[inline(always)]
pub(super) fn run_ends<G: Grid>(own: G, other: G) -> G {
    let across = run_ends_across_rows(own, other, 1).or(run_ends_across_rows(own, other, -1));
    across.or(run_ends_within_rows(own, other))
}

#[inline(always)]
pub(super) fn neighbours(cells: SquareSet) -> SquareSet {
    let beside = cells.shift(0, 1) | cells.shift(0, -1);
    beside | (beside | cells).shift(1, 0) | (beside | cells).shift(-1, 0)
}

impl Grid for SquareSet {
    #[inline(always)]
    fn and(self, other: SquareSet) -> SquareSet {
        self & other
    }

    #[inline(always)]
    fn or(self, other: SquareSet) -> SquareSet {
        self | other
    }

    #[inline(always)]
    fn shift(self, down: i32, right: i32) -> SquareSet {
        let words = self.words();
        let surviving = if right >= 0 { u16::MAX >> right } else { u16::MAX << -right };
        let surviving = u64::from(surviving) * 0x0001_0001_0001_0001;
        let word = |index: i32| if (0..4).contains(&index) { words[index as usize] & surviving } else { 0 };
        let (whole, part) = ((16 * down + right).div_euclid(64), (16 * down + right).rem_euclid(64));
        let moved = |index: i32| word(index - whole) << part | word(index - whole - 1) >> 1 >> (63 - part);
        SquareSet::from_words([moved(0), moved(1), moved(2), moved(3)])
    }
}
