//! A vector of 512 bits, written so that the compiler maps it onto whatever SIMD registers it may use.

use std::ops::{BitAnd, BitOr, BitXor, Not};

const WORDS: usize = 8;

/// One bit for each code of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Lanes([u64; WORDS]);

impl Lanes {
    pub(crate) const COUNT: usize = 64 * WORDS;
    pub(crate) const NONE: Self = Self([0; WORDS]);
    pub(crate) const ALL: Self = Self([u64::MAX; WORDS]);

    /// Sets the 64 lanes from `64 * index` on.
    pub(super) fn set_word(&mut self, index: usize, bits: u64) {
        self.0[index] = bits;
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lanes that are set, in ascending order.
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(index, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(64 * index + bit)
            })
        })
    }

    /// Treats `self` as eight running sums, and adds to each the number of set bits in a word of `lanes`.
    #[cfg(not(target_arch = "aarch64"))]
    #[inline(always)]
    pub(super) fn plus_ones_of(self, lanes: Self) -> Self {
        self.zip(lanes, |sum, word| sum.wrapping_add(word.count_ones().into()))
    }

    /// NEON counts bits by the byte. Adding all the bytes to one sum is cheaper than widening them to eight.
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    pub(super) fn plus_ones_of(mut self, lanes: Self) -> Self {
        use std::arch::aarch64::{uint8x16_t, vaddlvq_u8, vaddq_u8, vcntq_u8};

        // SAFETY: every 64-bit ARM processor has NEON, and any 64 bytes are four valid vectors.
        let ones = unsafe {
            let [a, b, c, d] = std::mem::transmute::<Self, [uint8x16_t; 4]>(lanes);
            vaddlvq_u8(vaddq_u8(vaddq_u8(vcntq_u8(a), vcntq_u8(b)), vaddq_u8(vcntq_u8(c), vcntq_u8(d))))
        };
        self.0[0] = self.0[0].wrapping_add(ones.into());
        self
    }

    /// The total of the running sums of [`Lanes::plus_ones_of`].
    #[inline(always)]
    pub(super) fn total(self) -> u32 {
        self.0.into_iter().fold(0, u64::wrapping_add) as u32
    }

    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        // Spelled out, because a loop here tempts the compiler to vectorise the caller's loop instead.
        let word = |index: usize| operation(self.0[index], other.0[index]);
        Self([word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7)])
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
