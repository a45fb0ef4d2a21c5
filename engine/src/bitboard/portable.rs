//! The kernel for any CPU.

use super::kernel::{Cpu, Kernel, Width};
use super::{narrow, wide};
use crate::{Square, SquareSet};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Cpu for Portable {
    const KERNEL: Kernel = Kernel::Portable;

    #[inline]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

impl Width<u64> for Portable {
    #[inline]
    fn run_ends(self, own: u64, other: u64) -> u64 {
        narrow::run_ends(own, other)
    }

    #[inline]
    fn flips(self, own: u64, other: u64, cell: usize) -> u64 {
        let rays = narrow::rays(cell);
        let mut flips = 0;
        // A ray flips up to its first cell that is not the opponent's, if that cell is the mover's.
        for (rising, falling) in rays.rising.into_iter().zip(rays.falling) {
            let stops = rising & !other;
            let end = stops & stops.wrapping_neg() & own;
            flips |= end.saturating_sub(1) & rising;
            let end = 1 << (falling & !other | 1).ilog2() & own & falling;
            flips |= end.wrapping_neg() << 1 & falling;
        }
        flips
    }
}

impl Width<SquareSet> for Portable {
    fn run_ends(self, own: SquareSet, other: SquareSet) -> SquareSet {
        wide::run_ends(own, other)
    }

    fn flips(self, own: SquareSet, other: SquareSet, cell: usize) -> SquareSet {
        let mut flips = SquareSet::EMPTY;
        for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
            let next = |square: Square| {
                Square::new(
                    square.row().wrapping_add_signed(down),
                    square.column().wrapping_add_signed(right),
                )
            };
            let mut run = SquareSet::EMPTY;
            let mut end = next(Square::from_index(cell as u8));
            while let Some(square) = end.filter(|&square| other.contains(square)) {
                run.insert(square);
                end = next(square);
            }
            if end.is_some_and(|square| own.contains(square)) {
                flips |= run;
            }
        }
        flips
    }
}
