//! A number that stands for a position and all its mirror images.

use reversi_engine::{Position, Rng, Side, Square};

/// The same for positions that differ only by turning or mirroring the board, or by swapping the colours together
/// with the turn. Any other two share it by a chance of about 1 in 2^64.
///
/// It is Zobrist hashing: each disc adds a random number for its square. That is done for all eight images of the
/// board, and the least sum stands for them.
pub(super) fn fingerprint(position: &Position) -> u64 {
    let last = position.size().get() - 1;
    let mut sums = [last as u64; 8];
    for side in Side::BOTH {
        for square in position.discs(side) {
            for (sum, image) in sums.iter_mut().zip(images(square, last)) {
                *sum = sum.wrapping_add(Rng::derive(u64::from(side == position.to_move()), image as u64));
            }
        }
    }
    sums.into_iter().fold(u64::MAX, u64::min)
}

/// A number for the place of `square` in each image of a board whose rows and columns end at `last`.
fn images(square: Square, last: usize) -> [usize; 8] {
    std::array::from_fn(|image| {
        let row = if image & 1 == 0 { square.row() } else { last - square.row() };
        let column = if image & 2 == 0 { square.column() } else { last - square.column() };
        if image & 4 == 0 { 16 * row + column } else { 16 * column + row }
    })
}
