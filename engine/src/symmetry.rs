//! The eight ways to turn or mirror a board.

use crate::{Position, Rng, Side, Size};

impl Size {
    /// Where a row and a column land. Symmetries 0 to 3 are the clockwise rotations, and 4 to 7 those of the mirror
    /// image.
    #[doc(hidden)]
    #[inline]
    pub const fn moved(self, (row, column): (usize, usize), symmetry: usize) -> (usize, usize) {
        let (row, column) = if symmetry < 4 { (row, column) } else { (column, row) };
        let (from_bottom, from_right) = (self.get() - 1 - row, self.get() - 1 - column);
        [(row, column), (column, from_bottom), (from_bottom, from_right), (from_right, row)][symmetry % 4]
    }
}

impl Position {
    /// A number that is the same for positions that differ only by turning or mirroring the board, or by swapping the
    /// colours together with the turn. Any other two share it by a chance of about 1 in 2^61.
    ///
    /// It is Zobrist hashing: each disc adds a random number for its square. That is done for all eight images of the
    /// board, and the least sum stands for them.
    #[doc(hidden)]
    pub fn fingerprint(&self) -> u64 {
        let mut sums = [self.size().get() as u64; 8];
        for side in Side::BOTH {
            for square in self.discs(side) {
                for (symmetry, sum) in sums.iter_mut().enumerate() {
                    let (row, column) = self.size().moved((square.row(), square.column()), symmetry);
                    let random = Rng::derive(u64::from(side == self.to_move()), (16 * row + column) as u64);
                    *sum = sum.wrapping_add(random);
                }
            }
        }
        sums.into_iter().fold(u64::MAX, u64::min)
    }
}
