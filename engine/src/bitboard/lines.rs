//! Flips on a wide board, line by line: a vector instruction reads a whole column or diagonal as sixteen bits.

use crate::SquareSet;

/// A grid from which a line of cells, at most one in each row, can be lifted out and put back.
pub(super) trait Lines: Copy {
    fn load(self, rows: &[u16; 16]) -> Self;

    /// Bit `r` says whether the cell of `line` in row `r` is set.
    fn gather(self, line: Self) -> u32;

    /// Adds the cells of `line` in the rows whose bits are set in `rows`.
    fn scatter(self, line: Self, rows: u32) -> Self;

    /// The grid with no cells.
    fn cleared(self) -> Self;
}

/// The flips along the column and both diagonals through `row` and `column`.
#[inline(always)]
pub(super) fn flips_across_rows<L: Lines>(own: L, other: L, row: usize, column: usize) -> L {
    // Any diagonal is a window of sixteen rows onto one long staircase.
    const DESCENDING: &[u16; 46] = &staircase(false);
    const ASCENDING: &[u16; 46] = &staircase(true);
    let window = |stairs: &'static [u16; 46], start: usize| stairs[start..].first_chunk().unwrap_or(&[0; 16]);
    let lines = [
        own.load(&[1 << column; 16]),
        own.load(window(DESCENDING, 15 + column - row)),
        own.load(window(ASCENDING, 30 - column - row)),
    ];
    let mut flips = own.cleared();
    for line in lines {
        flips = flips.scatter(line, flips_in_line(own.gather(line), other.gather(line), row));
    }
    flips
}

/// Adds to `flips` those within the row of `cell`.
#[inline(always)]
pub(super) fn add_flips_within_row<L: Lines>(flips: L, own: SquareSet, other: SquareSet, cell: usize) -> L {
    let (row, column) = (cell / 16 % 16, cell % 16);
    let line = |set: SquareSet| u32::from((set.words()[row / 4] >> (row % 4 * 16)) as u16);
    flips.scatter(flips.load(&[flips_in_line(line(own), line(other), column) as u16; 16]), 1 << row)
}

const fn staircase(mirrored: bool) -> [u16; 46] {
    let mut stairs = [0; 46];
    let mut step = 0;
    while step < 16 {
        stairs[15 + step] = if mirrored { 0x8000 >> step } else { 1 << step };
        step += 1;
    }
    stairs
}

/// The flips in both directions from bit `at` of one line.
#[inline(always)]
fn flips_in_line(own: u32, other: u32, at: usize) -> u32 {
    let (above, below) = (!1 << at, (1 << at) - 1);
    // The carry runs through the opponent's discs and stops on the first other cell.
    let upper_end = (other | !above).wrapping_add(1) & own;
    let lower_end = (0x8000_0000_u64 >> (!other & below).leading_zeros()) as u32 & own;
    (upper_end.saturating_sub(1) & above) | (lower_end.wrapping_neg() << 1 & below)
}
