//! The eight ways to turn or mirror a board.

use reversi_engine::Size;
use reversi_engine::bitboard::{Bits, Board};

/// A row and a column.
pub(crate) type Spot = (usize, usize);

/// Symmetries 0 to 3 are the rotations, and 4 to 7 the rotations of the mirror image.
pub(crate) const fn moved((row, column): Spot, symmetry: usize, size: Size) -> Spot {
    let (row, column) = if symmetry < 4 { (row, column) } else { (column, row) };
    let (from_bottom, from_right) = (size.get() - 1 - row, size.get() - 1 - column);
    [(row, column), (column, from_bottom), (from_bottom, from_right), (from_right, row)][symmetry % 4]
}

/// `moves`, less those that mirror an earlier one on a symmetric board, as three of the four first moves do.
pub(crate) fn distinct_moves<B: Bits>(board: Board<B>, moves: B, size: Size) -> B {
    let mut distinct = moves;
    for symmetry in 1..8 {
        let image = |cell: usize| {
            let (row, column) = moved((cell / B::STRIDE, cell % B::STRIDE), symmetry, size);
            row * B::STRIDE + column
        };
        if [board.own, board.other].iter().all(|discs| discs.cells().all(|cell| discs.has(image(cell)))) {
            moves.cells().filter(|&cell| image(cell) < cell).for_each(|cell| distinct &= !B::bit(cell));
        }
    }
    distinct
}
