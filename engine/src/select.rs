//! Picks the n-th set bit without a branch. A random choice would defeat the branch predictor.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The set bit at the place that `choose` picks below the number of set bits, counted from the lowest.
#[inline(always)]
pub(crate) fn select<const N: usize>(words: [u64; N], choose: impl FnOnce(usize) -> usize) -> usize {
    let totals = words.map(running_totals);
    let mut count = 0;
    let before = totals.map(|totals| {
        count += totals >> 56;
        count - (totals >> 56)
    });
    let place = choose(count as usize) as u64;
    let word = before[1..].iter().filter(|&&before| before <= place).count() % N;
    let place = place - before[word];
    // A byte keeps its top bit if its running total is at most `place`. Those bytes come first.
    let passed = ((place | 0x80) * EACH_BYTE) - totals[word];
    let shift = (!passed & (0x80 * EACH_BYTE)).trailing_zeros() as usize & 56;
    let place = place - u64::from(((totals[word] << 8) >> shift) as u8);
    64 * word + shift + usize::from(NTH_BIT[usize::from((words[word] >> shift) as u8)][place as usize % 8])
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
    use crate::{Rng, SquareSet};

    #[test]
    fn it_picks_what_counting_would() {
        let mut rng = Rng::new(1);
        for thinning in (0..7).cycle().take(700) {
            let set = SquareSet::from_words(
                [(); 4].map(|()| (0..thinning).fold(u64::MAX, |word, _| word & rng.next_u64())),
            );
            for (place, square) in set.iter().enumerate() {
                let choose = |count| if count == set.len() { place } else { panic!("{count}") };
                assert_eq!(super::select(set.words(), choose), square.index());
            }
        }
    }
}
