//! The AVX-512 kernel. Over AVX2 it gains a count of leading zeros, mask registers and twice the width.

use std::arch::x86_64::*;

use super::avx2::{self, Avx2};
use super::kernel::{Cpu, Kernel, Width};
use super::lines::{self, Lines};
use super::narrow;
use super::wide::{self, Grid};
use crate::SquareSet;

#[derive(Clone, Copy)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    /// VPOPCNTDQ also leaves out the first AVX-512 CPUs, which lower their clock for wide vectors.
    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && Avx2::is_available()
    }

    /// # Safety
    /// [`Avx512::is_available`] must hold.
    #[inline(always)]
    pub(super) const unsafe fn assume() -> Avx512 {
        // SAFETY: `Avx512::is_available` includes `Avx2::is_available`.
        Avx512(unsafe { Avx2::assume() })
    }

    #[inline(always)]
    fn both_ways(self, set: SquareSet) -> BothWays {
        // SAFETY: `self` proves AVX-512.
        BothWays(unsafe { _mm512_broadcast_i64x4(self.0.vector(set.words())) })
    }
}

impl Cpu for Avx512 {
    const KERNEL: Kernel = Kernel::Avx512;

    #[inline(always)]
    fn enter<T>(self, body: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512cd,avx512dq,avx512vpopcntdq")]
        fn with_features<T>(body: impl FnOnce() -> T) -> T {
            body()
        }
        // SAFETY: `self` proves these features.
        unsafe { with_features(body) }
    }
}

impl Width<u64> for Avx512 {
    #[inline(always)]
    fn run_ends(self, own: u64, other: u64) -> u64 {
        self.0.run_ends(own, other)
    }

    #[inline(always)]
    fn run_ends_in_bulk(self, own: u64, other: u64) -> u64 {
        narrow::run_ends(own, other)
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, cell: usize) -> u64 {
        let (avx2, rays) = (self.0, narrow::rays(cell));
        let (own, other) = (avx2.vector([own; 4]), avx2.vector([other; 4]));
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let ones = _mm256_set1_epi64x(-1);
            let ray = avx2.vector(rays.falling);
            let gap = _mm256_lzcnt_epi64(_mm256_andnot_si256(other, ray));
            let end = _mm256_and_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), gap), own);
            let above_end = _mm256_xor_si256(_mm256_sub_epi64(_mm256_setzero_si256(), end), end);
            let falling = _mm256_and_si256(above_end, ray);

            let ray = avx2.vector(rays.rising);
            let stops = _mm256_andnot_si256(other, ray);
            let through_stop = _mm256_and_si256(_mm256_xor_si256(_mm256_add_epi64(stops, ones), stops), ray);
            let closed = _mm256_test_epi64_mask(through_stop, own);
            avx2.merge(_mm256_mask_or_epi64(falling, closed, falling, _mm256_and_si256(through_stop, other)))
        }
    }
}

impl Width<SquareSet> for Avx512 {
    #[inline(always)]
    fn run_ends(self, own: SquareSet, other: SquareSet) -> SquareSet {
        let across = wide::run_ends_across_rows(self.both_ways(own), self.both_ways(other), 1);
        across.merge() | wide::run_ends_within_rows(self.0.rows(own), self.0.rows(other)).to_set()
    }

    #[inline(always)]
    fn flips(self, own: SquareSet, other: SquareSet, cell: usize) -> SquareSet {
        let [own_rows, other_rows] = [own, other].map(|set| MaskedRows(self.0.vector(set.words())));
        let across = lines::flips_across_rows(own_rows, other_rows, cell / 16 % 16, cell % 16);
        let within = lines::add_flips_within_row(self.0.rows(SquareSet::EMPTY), own, other, cell);
        avx2::set_of(across.0) | within.to_set()
    }
}

/// Two copies of a wide board: a shift moves one down and the other up. A value proves AVX-512.
#[derive(Clone, Copy)]
struct BothWays(__m512i);

impl BothWays {
    #[inline(always)]
    fn merge(self) -> SquareSet {
        // SAFETY: `self` proves AVX-512.
        avx2::set_of(unsafe {
            _mm256_or_si256(_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0))
        })
    }
}

impl Grid for BothWays {
    #[inline(always)]
    fn and(self, other: BothWays) -> BothWays {
        // SAFETY: `self` proves AVX-512.
        BothWays(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: BothWays) -> BothWays {
        // SAFETY: `self` proves AVX-512.
        BothWays(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn shift(self, down: i32, right: i32) -> BothWays {
        let mut sources = [0_i16; 32];
        for (lane, source) in (0..).zip(&mut sources) {
            *source = if lane < 16 { lane - down as i16 } else { lane + down as i16 };
        }
        let kept = (0xFFFF << down & 0xFFFF) | (0xFFFF >> down) << 16;
        // SAFETY: `self` proves AVX-512, and `sources` is 64 readable bytes.
        unsafe {
            let rows = _mm512_maskz_permutexvar_epi16(kept, _mm512_loadu_epi16(sources.as_ptr()), self.0);
            let count = _mm_cvtsi32_si128(right.abs());
            BothWays(if right >= 0 { _mm512_sll_epi16(rows, count) } else { _mm512_srl_epi16(rows, count) })
        }
    }
}

/// A wide board, a row to a lane, whose lines pass through mask registers. A value proves AVX-512.
#[derive(Clone, Copy)]
struct MaskedRows(__m256i);

impl Lines for MaskedRows {
    #[inline(always)]
    fn load(self, rows: &[u16; 16]) -> MaskedRows {
        // SAFETY: `self` proves AVX-512, and `rows` is 32 readable bytes.
        MaskedRows(unsafe { _mm256_loadu_epi16(rows.as_ptr().cast()) })
    }

    #[inline(always)]
    fn gather(self, line: MaskedRows) -> u32 {
        // SAFETY: `self` proves AVX-512.
        u32::from(unsafe { _mm256_test_epi16_mask(self.0, line.0) })
    }

    #[inline(always)]
    fn scatter(self, line: MaskedRows, rows: u32) -> MaskedRows {
        // SAFETY: `self` proves AVX-512.
        MaskedRows(unsafe { _mm256_or_si256(self.0, _mm256_maskz_mov_epi16(rows as u16, line.0)) })
    }

    #[inline(always)]
    fn cleared(self) -> MaskedRows {
        self.load(&[0; 16])
    }
}
