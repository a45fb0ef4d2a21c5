//! Parts of a board that the evaluation and the move ordering treat alike.

use reversi_engine::bitboard::Bits;
use reversi_engine::{Size, Square};

pub(crate) struct Zones<B> {
    pub(crate) corners: B,
    /// The three squares that touch each corner.
    pub(crate) beside_corners: B,
    pub(crate) edges: B,
    quadrants: [B; 4],
    quadrant_of: Box<[B; 256]>,
}

impl<B: Bits> Zones<B> {
    pub(crate) fn new(size: Size) -> Zones<B> {
        let zone = |belongs: &dyn Fn(Square) -> bool| {
            B::from_set(size.squares().iter().filter(|&square| belongs(square)).collect())
        };
        let is_rim = |line: usize| line == 0 || line == size.get() - 1;
        let quadrant = |square: Square| square.row() * 2 / size.get() * 2 + square.column() * 2 / size.get();
        let corners = zone(&|square| is_rim(square.row()) && is_rim(square.column()));
        let quadrants = [0, 1, 2, 3].map(|index| zone(&|square| quadrant(square) == index));
        let mut quadrant_of = Box::new([B::EMPTY; 256]);
        for square in size.squares() {
            quadrant_of[B::cell(square)] = quadrants[quadrant(square)];
        }
        Zones {
            corners,
            beside_corners: corners.neighbours() & B::from_set(size.squares()),
            edges: zone(&|square| is_rim(square.row()) || is_rim(square.column())),
            quadrants,
            quadrant_of,
        }
    }

    /// The quarter of the board that holds `cell`.
    #[inline(always)]
    pub(crate) fn quadrant(&self, cell: usize) -> B {
        self.quadrant_of[cell % 256]
    }

    /// The quarters with an odd number of `empties`. Whoever moves first in one tends to move last in it too.
    #[inline(always)]
    pub(crate) fn odd_quadrants(&self, empties: B) -> B {
        let mut odd = B::EMPTY;
        for quadrant in self.quadrants {
            odd |= if (quadrant & empties).count() % 2 == 1 { quadrant } else { B::EMPTY };
        }
        odd
    }
}

/// One of `moves`, from the last of the `zones` that has any.
#[inline(always)]
pub(crate) fn preferred<B: Bits>(moves: B, zones: [B; 3]) -> Option<usize> {
    let mut choice = moves;
    for zone in zones {
        choice = if (moves & zone).is_empty() { choice } else { moves & zone };
    }
    choice.pop()
}
