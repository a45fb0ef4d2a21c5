use std::{fmt::Debug, hash::Hash, num::NonZero, ops};

use super::private::Sealed;
use super::{Rules, narrow, packing, wide};
use crate::select::select;
use crate::{Rng, Square, SquareSet};

/// A bitboard: `u64` for boards up to 8x8, and [`SquareSet`] for larger ones.
///
/// A *cell* is a bit's number, `STRIDE * row + column`. A board sits in the top left of its bitboard.
pub trait Bits:
    Sealed
    + Copy
    + Debug
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + ops::BitAnd<Output = Self>
    + ops::BitOr<Output = Self>
    + ops::BitXor<Output = Self>
    + ops::Not<Output = Self>
    + ops::BitAndAssign
    + ops::BitOrAssign
    + ops::BitXorAssign
{
    /// No cells.
    const EMPTY: Self;

    /// The cells in a row of the bitboard: 8 or 16.
    const STRIDE: usize;

    /// The bitboard of one cell.
    fn bit(cell: usize) -> Self;

    /// The number of cells that are set.
    fn count(self) -> u32;

    /// Clears the lowest cell and returns it.
    fn pop(&mut self) -> Option<usize>;

    /// The cells that touch a set cell, diagonals included. They may lie off a small board.
    fn neighbours(self) -> Self;

    /// The squares of `set` that fit this width.
    fn from_set(set: SquareSet) -> Self;

    /// The cells as squares.
    fn to_set(self) -> SquareSet;

    /// One of the cells, each as likely as any other. At least one must be set.
    fn random_cell<R: Rules>(self, rules: R, rng: &mut Rng) -> usize;

    /// Whether no cell is set.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether `cell` is set.
    #[inline(always)]
    fn has(self, cell: usize) -> bool {
        !(self & Self::bit(cell)).is_empty()
    }

    /// The cells that are set, lowest first.
    #[inline(always)]
    fn cells(self) -> Cells<Self> {
        Cells(self)
    }

    /// The cell of a square.
    #[inline(always)]
    fn cell(square: Square) -> usize {
        square.row() * Self::STRIDE + square.column()
    }

    /// The square of a cell.
    #[inline(always)]
    fn square(cell: usize) -> Square {
        Square::from_index((cell / Self::STRIDE * 16 + cell % Self::STRIDE) as u8)
    }
}

/// The cells of a bitboard, lowest first.
#[derive(Clone, Debug)]
pub struct Cells<B>(B);

impl<B: Bits> Iterator for Cells<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.0.pop()
    }
}

impl Sealed for u64 {}

impl Bits for u64 {
    const EMPTY: u64 = 0;
    const STRIDE: usize = 8;

    #[inline(always)]
    fn bit(cell: usize) -> u64 {
        1 << (cell % 64)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let bits = NonZero::new(*self)?;
        *self &= *self - 1;
        Some(bits.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn neighbours(self) -> u64 {
        narrow::neighbours(self)
    }

    #[inline(always)]
    fn from_set(set: SquareSet) -> u64 {
        packing::pack(set)
    }

    #[inline(always)]
    fn to_set(self) -> SquareSet {
        packing::unpack(self)
    }

    #[inline(always)]
    fn random_cell<R: Rules>(self, _: R, rng: &mut Rng) -> usize {
        select(R::KERNEL, [self], rng)
    }
}

impl Sealed for SquareSet {}

impl Bits for SquareSet {
    const EMPTY: SquareSet = SquareSet::EMPTY;
    const STRIDE: usize = 16;

    #[inline(always)]
    fn bit(cell: usize) -> SquareSet {
        Square::from_index(cell as u8).into()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.len() as u32
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let cell = self.first()?.index();
        *self ^= SquareSet::bit(cell);
        Some(cell)
    }

    #[inline(always)]
    fn neighbours(self) -> SquareSet {
        wide::neighbours(self)
    }

    #[inline(always)]
    fn from_set(set: SquareSet) -> SquareSet {
        set
    }

    #[inline(always)]
    fn to_set(self) -> SquareSet {
        self
    }

    #[inline(always)]
    fn random_cell<R: Rules>(self, _: R, rng: &mut Rng) -> usize {
        select(R::KERNEL, self.words(), rng)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        SquareSet::is_empty(self)
    }

    #[inline(always)]
    fn has(self, cell: usize) -> bool {
        self.contains(Square::from_index(cell as u8))
    }
}
