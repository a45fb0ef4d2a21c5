//! The NEON kernel, for 64-bit ARM. Narrow boards take a direction in each lane, and wide boards a row.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::kernel::{Cpu, Kernel, Width};
use super::lines::{self, Lines};
use super::narrow::{self, INNER_COLUMNS, STEPS};
use super::wide::{self, Grid};
use crate::SquareSet;

/// Every 64-bit ARM processor has NEON, so there is nothing to detect.
#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Cpu for Neon {
    const KERNEL: Kernel = Kernel::Neon;

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

impl Width<u64> for Neon {
    /// [`narrow::run_ends`], with each step beside its opposite: a negative count shifts the other way.
    #[inline(always)]
    fn run_ends(self, own: u64, other: u64) -> u64 {
        // SAFETY: this module is compiled only for processors with NEON.
        unsafe {
            let (own, mut ends) = (vdupq_n_u64(own), vdupq_n_u64(0));
            for step in STEPS {
                let through = vdupq_n_u64(if step == 8 { other } else { other & INNER_COLUMNS });
                let step = vld1q_s64([step as i64, -(step as i64)].as_ptr());
                let twice = (vandq_u64(through, vshlq_u64(through, step)), vaddq_s64(step, step));
                let mut run = vandq_u64(through, vshlq_u64(own, step));
                for (through, step) in [(through, step), twice, twice] {
                    run = vorrq_u64(run, vandq_u64(through, vshlq_u64(run, step)));
                }
                ends = vorrq_u64(ends, vshlq_u64(run, step));
            }
            vgetq_lane_u64::<0>(ends) | vgetq_lane_u64::<1>(ends)
        }
    }

    #[inline(always)]
    fn run_ends_in_bulk(self, own: u64, other: u64) -> u64 {
        narrow::run_ends(own, other)
    }

    /// A carry finds the end of a rising ray. The falling rays are the rising ones of the board turned half
    /// round, which is its bits in reverse, and ARM reverses bits in one instruction.
    #[inline(always)]
    fn flips(self, own: u64, other: u64, cell: usize) -> u64 {
        let turned = rising_flips(own.reverse_bits(), other.reverse_bits(), 63 - cell % 64);
        rising_flips(own, other, cell) | turned.reverse_bits()
    }
}

#[inline(always)]
fn rising_flips(own: u64, other: u64, cell: usize) -> u64 {
    // SAFETY: this module is compiled only for processors with NEON, and `rising` is two vectors long.
    unsafe {
        let rays = vld1q_u64_x2(narrow::rays(cell).rising.as_ptr());
        let (own, other, one) = (vdupq_n_u64(own), vdupq_n_u64(other), vdupq_n_u64(1));
        let run = |ray| {
            // The carry passes the opponent's discs and the cells off the ray, and stops on the first other cell.
            let end = vandq_u64(vaddq_u64(vornq_u64(other, ray), one), vandq_u64(own, ray));
            vandq_u64(vqsubq_u64(end, one), ray)
        };
        let both = vorrq_u64(run(rays.0), run(rays.1));
        vgetq_lane_u64::<0>(both) | vgetq_lane_u64::<1>(both)
    }
}

impl Width<SquareSet> for Neon {
    #[inline(always)]
    fn run_ends(self, own: SquareSet, other: SquareSet) -> SquareSet {
        wide::run_ends(Rows::of(own), Rows::of(other)).to_set()
    }

    #[inline(always)]
    fn flips(self, own: SquareSet, other: SquareSet, cell: usize) -> SquareSet {
        let across = lines::flips_across_rows(Rows::of(own), Rows::of(other), cell / 16 % 16, cell % 16);
        lines::add_flips_within_row(across, own, other, cell).to_set()
    }
}

/// A wide board, a row to a lane: the upper eight rows, and the lower eight.
#[derive(Clone, Copy)]
struct Rows([uint16x8_t; 2]);

impl Rows {
    /// Lane `r` has bit `r`.
    // SAFETY: both are 32 bytes for which any bits are valid.
    const ROW_BITS: Rows = unsafe {
        transmute::<[u16; 16], Rows>([
            1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
        ])
    };

    #[inline(always)]
    fn of(set: SquareSet) -> Rows {
        // SAFETY: both are 32 bytes for which any bits are valid.
        unsafe { transmute(set.words()) }
    }

    #[inline(always)]
    fn to_set(self) -> SquareSet {
        // SAFETY: both are 32 bytes for which any bits are valid.
        SquareSet::from_words(unsafe { transmute::<Rows, [u64; 4]>(self) })
    }

    #[inline(always)]
    fn zip(self, other: Rows, operation: impl Fn(uint16x8_t, uint16x8_t) -> uint16x8_t) -> Rows {
        Rows([operation(self.0[0], other.0[0]), operation(self.0[1], other.0[1])])
    }

    /// Fills each row that has a cell in common with `other`, and clears the rest.
    #[inline(always)]
    fn meeting(self, other: Rows) -> Rows {
        // SAFETY: this module is compiled only for processors with NEON.
        self.zip(other, |a, b| unsafe { vtstq_u16(a, b) })
    }
}

impl Grid for Rows {
    #[inline(always)]
    fn and(self, other: Rows) -> Rows {
        // SAFETY: this module is compiled only for processors with NEON.
        self.zip(other, |a, b| unsafe { vandq_u16(a, b) })
    }

    #[inline(always)]
    fn or(self, other: Rows) -> Rows {
        // SAFETY: this module is compiled only for processors with NEON.
        self.zip(other, |a, b| unsafe { vorrq_u16(a, b) })
    }

    #[inline(always)]
    fn shift(self, down: i32, right: i32) -> Rows {
        // SAFETY: this module is compiled only for processors with NEON.
        unsafe {
            let (count, none) = (vdupq_n_s16(right as i16), vdupq_n_u16(0));
            let (upper, lower) = (vshlq_u16(self.0[0], count), vshlq_u16(self.0[1], count));
            // `vextq::<N>(a, b)` is the eight lanes from lane N on, of `a` followed by `b`.
            Rows(match down {
                1 => [vextq_u16::<7>(none, upper), vextq_u16::<7>(upper, lower)],
                2 => [vextq_u16::<6>(none, upper), vextq_u16::<6>(upper, lower)],
                4 => [vextq_u16::<4>(none, upper), vextq_u16::<4>(upper, lower)],
                8 => [none, upper],
                -1 => [vextq_u16::<1>(upper, lower), vextq_u16::<1>(lower, none)],
                -2 => [vextq_u16::<2>(upper, lower), vextq_u16::<2>(lower, none)],
                -4 => [vextq_u16::<4>(upper, lower), vextq_u16::<4>(lower, none)],
                -8 => [lower, none],
                _ => [upper, lower],
            })
        }
    }
}

impl Lines for Rows {
    #[inline(always)]
    fn load(self, rows: &[u16; 16]) -> Rows {
        // SAFETY: both are 32 bytes for which any bits are valid.
        unsafe { transmute(*rows) }
    }

    #[inline(always)]
    fn gather(self, line: Rows) -> u32 {
        let Rows([upper, lower]) = self.meeting(line).and(Rows::ROW_BITS);
        // SAFETY: this module is compiled only for processors with NEON.
        unsafe { vaddvq_u16(vorrq_u16(upper, lower)).into() }
    }

    #[inline(always)]
    fn scatter(self, line: Rows, rows: u32) -> Rows {
        self.or(line.and(self.load(&[rows as u16; 16]).meeting(Rows::ROW_BITS)))
    }

    #[inline(always)]
    fn cleared(self) -> Rows {
        self.load(&[0; 16])
    }
}
