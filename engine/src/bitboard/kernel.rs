//! Chooses an instruction set and a width, and joins them into [`Rules`].

use std::fmt;

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
use super::portable::Portable;
use super::private::Sealed;
use super::{Bits, Board, Rules, Search};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::{Size, SquareSet};

/// An implementation of the rules. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain Rust, for any CPU.
    Portable,
    /// x86-64 with AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// The same with AVX-512 F, VL, BW, CD, DQ and VPOPCNTDQ: Intel from Ice Lake, AMD from Zen 4.
    Avx512,
    /// 64-bit ARM, such as Apple's processors.
    Neon,
}

impl Kernel {
    /// The kernels that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Kernel> {
        [Kernel::Portable, Kernel::Neon, Kernel::Avx2, Kernel::Avx512]
            .into_iter()
            .filter(|kernel| kernel.is_available())
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Kernel {
        [Kernel::Avx512, Kernel::Avx2, Kernel::Neon]
            .into_iter()
            .find(|kernel| kernel.is_available())
            .unwrap_or(Kernel::Portable)
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            Kernel::Portable => true,
            Kernel::Neon => cfg!(target_arch = "aarch64"),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => Avx2::is_available(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => Avx512::is_available(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Kernel::Portable => "portable",
            Kernel::Avx2 => "avx2",
            Kernel::Avx512 => "avx512",
            Kernel::Neon => "neon",
        })
    }
}

/// An instruction set. A value is proof that the CPU has it.
pub(super) trait Cpu: Copy + Send + Sync + 'static {
    const KERNEL: Kernel;

    fn enter<T>(self, body: impl FnOnce() -> T) -> T;
}

/// The rules on a whole bitboard of one width, whatever part of it the board covers.
pub(super) trait Width<B: Bits>: Cpu {
    /// The cells just past a run of `other` that starts next to `own`, empty or not.
    fn run_ends(self, own: B, other: B) -> B;

    /// The same, in a form that the compiler can vectorise across boards.
    #[inline(always)]
    fn run_ends_in_bulk(self, own: B, other: B) -> B {
        self.run_ends(own, other)
    }

    fn flips(self, own: B, other: B, cell: usize) -> B;
}

/// `kernel` must be available: a `Position` holds no other.
#[inline(always)]
pub(crate) fn dispatch<S: Search>(
    kernel: Kernel,
    size: Size,
    board: &Board<SquareSet>,
    search: S,
) -> S::Output {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 if const { S::USES_AVX512 } => {
            // SAFETY: a position takes a kernel only from `Kernel::best` or after `is_available`.
            by_width(unsafe { Avx512::assume() }, size, board, search)
        }
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above, and a processor with AVX-512 has AVX2.
        Kernel::Avx2 | Kernel::Avx512 => by_width(unsafe { Avx2::assume() }, size, board, search),
        #[cfg(target_arch = "aarch64")]
        Kernel::Neon => by_width(Neon, size, board, search),
        _ => by_width(Portable, size, board, search),
    }
}

#[inline(always)]
fn by_width<C, S>(cpu: C, size: Size, board: &Board<SquareSet>, search: S) -> S::Output
where
    C: Width<u64> + Width<SquareSet>,
    S: Search,
{
    if size <= Size::STANDARD {
        launch::<C, u64, S>(cpu, size, board, search)
    } else {
        launch::<C, SquareSet, S>(cpu, size, board, search)
    }
}

#[inline(always)]
fn launch<C: Width<B>, B: Bits, S: Search>(
    cpu: C,
    size: Size,
    board: &Board<SquareSet>,
    search: S,
) -> S::Output {
    cpu.enter(
        #[inline(always)]
        move || {
            let rules = Specialized { cpu, size, cells: B::from_set(size.squares()) };
            search.run(rules, Board { own: B::from_set(board.own), other: B::from_set(board.other) })
        },
    )
}

#[derive(Clone, Copy)]
struct Specialized<C, B> {
    cpu: C,
    size: Size,
    cells: B,
}

impl<C, B> Sealed for Specialized<C, B> {}

impl<C: Width<B>, B: Bits> Rules for Specialized<C, B> {
    type Bits = B;

    const KERNEL: Kernel = C::KERNEL;

    #[inline(always)]
    fn size(self) -> Size {
        self.size
    }

    #[inline(always)]
    fn cells(self) -> B {
        self.cells
    }

    #[inline(always)]
    fn moves(self, board: Board<B>) -> B {
        self.cpu.run_ends(board.own, board.other) & self.empties(board)
    }

    #[inline(always)]
    fn moves_of_each<const N: usize>(self, own: &[B; N], other: &[B; N]) -> [B; N] {
        let mut moves = [B::EMPTY; N];
        for index in 0..N {
            let board = Board { own: own[index], other: other[index] };
            moves[index] = self.cpu.run_ends_in_bulk(board.own, board.other) & self.empties(board);
        }
        moves
    }

    #[inline(always)]
    fn flips(self, board: Board<B>, cell: usize) -> B {
        self.cpu.flips(board.own, board.other, cell)
    }

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        self.cpu.enter(body)
    }
}
