//! The square-weight table, for any size. On 8x8 its top left quarter is:
//!
//! ```text
//! 100 -25  10  10
//! -25 -25  -2  -2
//!  10  -2   1   1
//!  10  -2   1   1
//! ```

use reversi_engine::{Size, Square, SquareSet};

/// The kinds of square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    /// Never flipped.
    Corner,
    /// Gives the opponent a way into the corner.
    NextToCorner,
    /// Flipped only along the edge.
    Edge,
    /// Gives the opponent a way onto the edge.
    NextToEdge,
    Middle,
}

impl Zone {
    pub(crate) const ALL: [Zone; 5] =
        [Zone::Corner, Zone::NextToCorner, Zone::Edge, Zone::NextToEdge, Zone::Middle];

    pub(crate) fn of(size: Size, square: Square) -> Zone {
        let from_edge = |index: usize| index.min(size.get() - 1 - index);
        match (from_edge(square.row()), from_edge(square.column())) {
            (0, 0) => Zone::Corner,
            (0 | 1, 0 | 1) => Zone::NextToCorner,
            (0, _) | (_, 0) => Zone::Edge,
            (1, _) | (_, 1) => Zone::NextToEdge,
            _ => Zone::Middle,
        }
    }

    pub(crate) fn squares(self, size: Size) -> SquareSet {
        size.squares().iter().filter(|&square| Zone::of(size, square) == self).collect()
    }
}

/// What a disc in each [`Zone`] is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights {
    pub(crate) corner: i32,
    pub(crate) edge: i32,
    pub(crate) next_to_corner: i32,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { corner: 100, edge: 10, next_to_corner: -25 }
    }
}

impl Weights {
    pub(crate) fn of(self, zone: Zone) -> i32 {
        match zone {
            Zone::Corner => self.corner,
            Zone::NextToCorner => self.next_to_corner,
            Zone::Edge => self.edge,
            Zone::NextToEdge => -2,
            Zone::Middle => 1,
        }
    }
}
