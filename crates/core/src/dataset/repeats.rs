use std::collections::HashSet;

use reversi_engine::{Position, Rng};

/// The positions seen so far, as Zobrist hashes. Among 100 million, two share one with a chance of 1 in 500.
#[derive(Default)]
pub(super) struct Repeats(HashSet<u64>);

impl Repeats {
    /// Whether the position is new, whichever way it is turned or mirrored and whichever colour the mover has.
    pub(super) fn insert(&mut self, position: &Position) -> bool {
        let (last, mover) = (position.size().get() - 1, position.to_move());
        let mut hashes = [Rng::derive(u64::MAX, last as u64); 8];
        for (owner, side) in [(0, mover), (1, mover.opponent())] {
            for square in position.discs(side) {
                for (symmetry, hash) in hashes.iter_mut().enumerate() {
                    let mirrored =
                        |index: usize, bit: usize| if symmetry & bit == 0 { index } else { last - index };
                    let (row, column) = (mirrored(square.row(), 1), mirrored(square.column(), 2));
                    let image = if symmetry & 4 == 0 { 16 * row + column } else { 16 * column + row };
                    *hash ^= Rng::derive(owner, image as u64);
                }
            }
        }
        // The eight images of a position have the same eight hashes, in another order.
        self.0.insert(hashes.into_iter().fold(u64::MAX, u64::min))
    }
}
