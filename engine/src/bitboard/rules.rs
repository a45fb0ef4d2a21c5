use super::private::Sealed;
use super::{Bits, Kernel};
use crate::Size;

/// The discs, from the view of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<B> {
    /// The discs of the side to move.
    pub own: B,
    /// Its opponent's.
    pub other: B,
}

impl<B: Bits> Board<B> {
    /// The board after a pass.
    #[inline(always)]
    #[must_use]
    pub fn swapped(self) -> Board<B> {
        Board { own: self.other, other: self.own }
    }

    /// The board, from the opponent's view, after a move on `cell` that flips `flips`.
    #[inline(always)]
    #[must_use]
    pub fn after(self, cell: usize, flips: B) -> Board<B> {
        Board { own: self.other ^ flips, other: self.own ^ flips ^ B::bit(cell) }
    }
}

/// The rules for one board size on one [`Kernel`].
pub trait Rules: Sealed + Copy + Send + Sync + 'static {
    /// The bitboard that is wide enough.
    type Bits: Bits;

    /// The kernel in use. A value of this type exists only on a CPU that has it.
    const KERNEL: Kernel;

    /// The board's size.
    fn size(self) -> Size;

    /// Every cell of the board.
    fn cells(self) -> Self::Bits;

    /// The legal moves of the side to move.
    fn moves(self, board: Board<Self::Bits>) -> Self::Bits;

    /// The legal moves on each of `N` boards. Up to 8x8 it takes four or eight boards in one vector.
    fn moves_of_each<const N: usize>(self, own: &[Self::Bits; N], other: &[Self::Bits; N])
    -> [Self::Bits; N];

    /// The discs that a move on the empty `cell` flips.
    fn flips(self, board: Board<Self::Bits>, cell: usize) -> Self::Bits;

    /// Runs `body` with the kernel's instructions enabled.
    ///
    /// They reach only code that is inlined into `body`. So each function of a search that is not inlined, as a
    /// recursive one cannot be, wraps its own code in `enter` and marks the closure `#[inline(always)]`.
    /// Leaving that out costs speed and changes no result.
    fn enter<T>(self, body: impl FnOnce() -> T) -> T;

    /// The board, from the opponent's view, after the legal move on `cell`.
    #[inline(always)]
    fn play(self, board: Board<Self::Bits>, cell: usize) -> Board<Self::Bits> {
        board.after(cell, self.flips(board, cell))
    }

    /// The empty cells.
    #[inline(always)]
    fn empties(self, board: Board<Self::Bits>) -> Self::Bits {
        self.cells() & !(board.own | board.other)
    }
}

/// Work that is generic over [`Rules`], for [`Position::specialize`](crate::Position::specialize).
pub trait Search {
    /// What the work finds.
    type Output;

    /// Whether it is compiled for AVX-512 too. Work that gains little from that runs on AVX2, and is quicker to build.
    const USES_AVX512: bool = true;

    /// Does the work. It is called inside [`Rules::enter`].
    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> Self::Output;
}
