//! Picks a random square of a set without a branch, which the processor could not guess.

use crate::bitboard::{Bits, Board, Kernel, Rules, Search};
use crate::{Rng, Square, SquareSet};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A random one of `squares`, of which there is at least one.
pub(crate) struct Pick<'a> {
    pub(crate) squares: &'a SquareSet,
    pub(crate) rng: &'a mut Rng,
}

impl Search for Pick<'_> {
    type Output = Square;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, _: Board<R::Bits>) -> Square {
        R::Bits::square(R::Bits::from_set(*self.squares).random_cell(rules, self.rng))
    }
}

/// A random set bit of `words`.
#[inline(always)]
pub(crate) fn select<const N: usize>(kernel: Kernel, words: [u64; N], rng: &mut Rng) -> usize {
    let mut count = 0;
    let before = words.map(|word| {
        count += word.count_ones();
        count - word.count_ones()
    });
    let place = rng.below(count as usize) as u32;
    let word = before[1..].iter().filter(|&&before| before <= place).count() % N;
    let place = u64::from(place - before[word]);
    let bit = match kernel {
        // Some processors that have only AVX2 take hundreds of cycles for this instruction.
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => {
            // SAFETY: `kernel` is that of the rules in use, and this one runs only with BMI2.
            unsafe { std::arch::x86_64::_pdep_u64(1 << place, words[word]) }.trailing_zeros() as usize
        }
        _ => nth_bit(words[word], place),
    };
    64 * word + bit
}

/// The set bit that has `place` set bits below it.
#[inline(always)]
fn nth_bit(word: u64, place: u64) -> usize {
    let totals = running_totals(word);
    // A byte keeps its top bit if its running total is at most `place`. Those bytes come first.
    let passed = ((place | 0x80) * EACH_BYTE) - totals;
    let shift = (!passed & (0x80 * EACH_BYTE)).trailing_zeros() as usize & 56;
    let place = place - u64::from(((totals << 8) >> shift) as u8);
    shift + usize::from(NTH_BIT[usize::from((word >> shift) as u8)][place as usize % 8])
}

/// In each byte, the number of bits that are set in it and the bytes below.
#[inline(always)]
const fn running_totals(word: u64) -> u64 {
    let pairs = word - (word >> 1 & (0x55 * EACH_BYTE));
    let nibbles = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
    ((nibbles + (nibbles >> 4)) & (0x0F * EACH_BYTE)).wrapping_mul(EACH_BYTE)
}

/// For each byte, the places of its set bits.
const NTH_BIT: &[[u8; 8]; 256] = &{
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut place) = (byte, 0);
        while bits != 0 {
            table[byte][place] = bits.trailing_zeros() as u8;
            (bits, place) = (bits & (bits - 1), place + 1);
        }
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Position, Size};

    #[test]
    fn it_picks_what_counting_would() {
        let mut rng = Rng::new(1);
        for kernel in Kernel::available() {
            for (size, thinning) in Size::ALL.into_iter().cycle().zip((0..6).cycle()).take(5000) {
                let words = [(); 4].map(|()| (0..thinning).fold(u64::MAX, |word, _| word & rng.next_u64()));
                let squares = &(SquareSet::from_words(words) & size.squares());
                if let Some(expected) = squares.iter().nth(rng.clone().below(squares.len())) {
                    let position = Position::start(size).with_kernel(kernel).unwrap();
                    assert_eq!(position.specialize(Pick { squares, rng: &mut rng }), expected, "{kernel}");
                }
            }
        }
    }
}
