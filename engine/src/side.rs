use std::fmt;

/// One of the two players. Black moves first, and is `alg1` in results.txt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Side {
    /// Moves first; `alg1`; `X` in a board string.
    Black,
    /// Moves second; `alg2`; `O` in a board string.
    White,
}

impl Side {
    /// Black, then White.
    pub const BOTH: [Side; 2] = [Side::Black, Side::White];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Side {
        match self {
            Side::Black => Side::White,
            Side::White => Side::Black,
        }
    }

    /// 0 for Black and 1 for White, to index a pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The side's name in results.txt: `alg1` or `alg2`.
    #[inline]
    pub const fn label(self) -> &'static str {
        match self {
            Side::Black => "alg1",
            Side::White => "alg2",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::Black => "Black",
            Side::White => "White",
        })
    }
}
