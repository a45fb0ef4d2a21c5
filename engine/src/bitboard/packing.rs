//! Between a set's sixteen bits a row and a narrow board's eight.

#[cfg(not(target_arch = "x86_64"))]
pub(super) use portable::{pack, unpack};
#[cfg(target_arch = "x86_64")]
pub(super) use sse2::{pack, unpack};

/// Left to itself, the compiler moves the rows one by one.
#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    use crate::SquareSet;

    #[inline(always)]
    pub(crate) fn pack(set: SquareSet) -> u64 {
        let [upper, lower, ..] = set.words();
        // SAFETY: every x86-64 processor has SSE2.
        unsafe {
            let rows = _mm_and_si128(_mm_set_epi64x(lower as i64, upper as i64), _mm_set1_epi16(0xFF));
            _mm_cvtsi128_si64(_mm_packus_epi16(rows, rows)) as u64
        }
    }

    #[inline(always)]
    pub(crate) fn unpack(bits: u64) -> SquareSet {
        // SAFETY: every x86-64 processor has SSE2, and any 16 bytes are two valid words.
        let [upper, lower]: [u64; 2] = unsafe {
            std::mem::transmute(_mm_unpacklo_epi8(_mm_cvtsi64_si128(bits as i64), _mm_setzero_si128()))
        };
        SquareSet::from_words([upper, lower, 0, 0])
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use crate::SquareSet;

    #[inline(always)]
    pub(crate) fn pack(set: SquareSet) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|row| (set.words()[row / 4] >> (row % 4 * 16)) as u8))
    }

    #[inline(always)]
    pub(crate) fn unpack(bits: u64) -> SquareSet {
        let word = |half: u64| (0..4).fold(0, |word, row| word | (half >> (8 * row) & 0xFF) << (16 * row));
        SquareSet::from_words([word(bits), word(bits >> 32), 0, 0])
    }
}

#[cfg(test)]
mod tests {
    use crate::{Rng, Size, SquareSet};

    #[test]
    fn both_ways_keep_the_top_left_eight_by_eight() {
        let mut rng = Rng::new(1);
        for _ in 0..100 {
            let set = SquareSet::from_words([(); 4].map(|()| rng.next_u64()));
            let (bits, kept) = (super::pack(set), set & Size::STANDARD.squares());
            assert_eq!(
                (super::portable::pack(set), super::portable::unpack(bits), super::unpack(bits)),
                (bits, kept, kept)
            );
        }
    }
}
