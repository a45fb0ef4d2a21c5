//! The AVX2 kernel. Narrow boards take a direction in each lane, and wide boards a row.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::kernel::{Cpu, Kernel, Width};
use super::lines::{self, Lines};
use super::narrow::{self, INNER_COLUMNS, STEPS};
use super::wide::{self, Grid};
use crate::SquareSet;

#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }

    /// # Safety
    /// [`Avx2::is_available`] must hold.
    #[inline(always)]
    pub(super) const unsafe fn assume() -> Avx2 {
        Avx2(())
    }

    #[inline(always)]
    pub(super) fn vector(self, words: [u64; 4]) -> __m256i {
        // SAFETY: both are 32 bytes for which any bits are valid.
        unsafe { transmute(words) }
    }

    #[inline(always)]
    pub(super) fn rows(self, set: SquareSet) -> Rows {
        Rows(self.vector(set.words()))
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn merge(self, lanes: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let pair = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        }
    }
}

impl Cpu for Avx2 {
    const KERNEL: Kernel = Kernel::Avx2;

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves these features.
        unsafe { with_features(body) }
    }
}

impl Width<u64> for Avx2 {
    /// [`narrow::run_ends`], with the four steps side by side.
    #[inline(always)]
    fn run_ends(self, own: u64, other: u64) -> u64 {
        let (step, own) = (self.vector(STEPS), self.vector([own; 4]));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let columns = self.vector([INNER_COLUMNS, INNER_COLUMNS, u64::MAX, INNER_COLUMNS]);
            let through = _mm256_and_si256(self.vector([other; 4]), columns);
            let double = _mm256_add_epi64(step, step);
            let rising_pairs = _mm256_and_si256(through, _mm256_sllv_epi64(through, step));
            let falling_pairs = _mm256_srlv_epi64(rising_pairs, step);
            let mut rising = _mm256_and_si256(through, _mm256_sllv_epi64(own, step));
            let mut falling = _mm256_and_si256(through, _mm256_srlv_epi64(own, step));
            let twice = (rising_pairs, falling_pairs, double);
            for (up, down, step) in [(through, through, step), twice, twice] {
                rising = _mm256_or_si256(rising, _mm256_and_si256(up, _mm256_sllv_epi64(rising, step)));
                falling = _mm256_or_si256(falling, _mm256_and_si256(down, _mm256_srlv_epi64(falling, step)));
            }
            self.merge(_mm256_or_si256(_mm256_sllv_epi64(rising, step), _mm256_srlv_epi64(falling, step)))
        }
    }

    #[inline(always)]
    fn run_ends_in_bulk(self, own: u64, other: u64) -> u64 {
        narrow::run_ends(own, other)
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, cell: usize) -> u64 {
        let rays = narrow::rays(cell);
        let (own, other) = (self.vector([own; 4]), self.vector([other; 4]));
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let ray = self.vector(rays.rising);
            let stops = _mm256_andnot_si256(other, ray);
            let end = _mm256_and_si256(_mm256_and_si256(stops, own), _mm256_sub_epi64(zero, stops));
            let run = _mm256_and_si256(_mm256_add_epi64(end, _mm256_set1_epi64x(-1)), ray);
            let rising = _mm256_andnot_si256(_mm256_cmpeq_epi64(end, zero), run);

            // AVX2 cannot find a highest bit, so each stop is smeared over the rest of its ray.
            let (ray, step) = (self.vector(rays.falling), self.vector(STEPS));
            let stops = _mm256_andnot_si256(other, ray);
            let mut beyond = stops;
            for distance in [step, _mm256_slli_epi64::<1>(step), _mm256_slli_epi64::<2>(step)] {
                beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, distance));
            }
            // The nearest stop is the highest, and a falling ray never holds the sign bit.
            let closed = _mm256_cmpgt_epi64(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, stops));
            let falling = _mm256_andnot_si256(beyond, _mm256_and_si256(closed, ray));
            self.merge(_mm256_or_si256(rising, falling))
        }
    }
}

impl Width<SquareSet> for Avx2 {
    #[inline(always)]
    fn run_ends(self, own: SquareSet, other: SquareSet) -> SquareSet {
        wide::run_ends(self.rows(own), self.rows(other)).to_set()
    }

    #[inline(always)]
    fn flips(self, own: SquareSet, other: SquareSet, cell: usize) -> SquareSet {
        let across = lines::flips_across_rows(self.rows(own), self.rows(other), cell / 16 % 16, cell % 16);
        lines::add_flips_within_row(across, own, other, cell).to_set()
    }
}

/// A wide board, a row to a lane. Only [`Avx2::rows`] makes one, so a value proves AVX2.
#[derive(Clone, Copy)]
pub(super) struct Rows(__m256i);

impl Rows {
    #[inline(always)]
    pub(super) fn to_set(self) -> SquareSet {
        set_of(self.0)
    }
}

#[inline(always)]
pub(super) fn set_of(rows: __m256i) -> SquareSet {
    // SAFETY: both are 32 bytes for which any bits are valid.
    SquareSet::from_words(unsafe { transmute::<__m256i, [u64; 4]>(rows) })
}

impl Grid for Rows {
    #[inline(always)]
    fn and(self, other: Rows) -> Rows {
        // SAFETY: `self` proves AVX2.
        Rows(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Rows) -> Rows {
        // SAFETY: `self` proves AVX2.
        Rows(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn shift(self, down: i32, right: i32) -> Rows {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let count = _mm_cvtsi32_si128(right.abs());
            let rows =
                if right >= 0 { _mm256_sll_epi16(self.0, count) } else { _mm256_srl_epi16(self.0, count) };
            // Byte shifts stay within a half, so the rows that cross over come from a copy moved by a half.
            let lowered = _mm256_permute2x128_si256::<0x08>(rows, rows);
            let raised = _mm256_permute2x128_si256::<0x81>(rows, rows);
            Rows(match down {
                1 => _mm256_alignr_epi8::<14>(rows, lowered),
                2 => _mm256_alignr_epi8::<12>(rows, lowered),
                4 => _mm256_alignr_epi8::<8>(rows, lowered),
                8 => lowered,
                -1 => _mm256_alignr_epi8::<2>(raised, rows),
                -2 => _mm256_alignr_epi8::<4>(raised, rows),
                -4 => _mm256_alignr_epi8::<8>(raised, rows),
                -8 => raised,
                _ => rows,
            })
        }
    }
}

impl Lines for Rows {
    #[inline(always)]
    fn load(self, rows: &[u16; 16]) -> Rows {
        // SAFETY: `self` proves AVX2, and `rows` is 32 readable bytes.
        Rows(unsafe { _mm256_loadu_si256(rows.as_ptr().cast()) })
    }

    #[inline(always)]
    fn gather(self, line: Rows) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let clear = _mm256_cmpeq_epi16(self.and(line).0, _mm256_setzero_si256());
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(clear), _mm256_extracti128_si256::<1>(clear));
            _mm_movemask_epi8(bytes) as u32 ^ 0xFFFF
        }
    }

    #[inline(always)]
    fn scatter(self, line: Rows, rows: u32) -> Rows {
        let row_bits = self.load(&std::array::from_fn(|row| 1 << row));
        let wanted = self.load(&[rows as u16; 16]).and(row_bits);
        // SAFETY: `self` proves AVX2.
        self.or(line.and(Rows(unsafe { _mm256_cmpeq_epi16(wanted.0, row_bits.0) })))
    }

    #[inline(always)]
    fn cleared(self) -> Rows {
        self.load(&[0; 16])
    }
}
