//! Mirror images of squares and of moves.

use reversi_engine::Size;
use reversi_engine::bitboard::{Bits, Board};

/// A row and a column.
pub(crate) type Spot = (usize, usize);

/// `moves`, less those that mirror an earlier one on a symmetric board, as three of the four first moves do.
pub(crate) fn distinct_moves<B: Bits>(board: Board<B>, moves: B, size: Size) -> B {
    let mut distinct = moves;
    for symmetry in 1..8 {
        let image = |cell: usize| {
            let (row, column) = size.moved((cell / B::STRIDE, cell % B::STRIDE), symmetry);
            row * B::STRIDE + column
        };
        if [board.own, board.other].iter().all(|discs| discs.cells().all(|cell| discs.has(image(cell)))) {
            moves.cells().filter(|&cell| image(cell) < cell).for_each(|cell| distinct &= !B::bit(cell));
        }
    }
    distinct
}
