//! From bitboards to *planes*, which have a byte for each square, row by row.

#[cfg(target_arch = "x86_64")]
use reversi_engine::bitboard::Kernel;
use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Position, SquareSet};

/// Writes what a network sees of a position: a plane of the mover's discs, and then one of its opponent's. A
/// plane has a byte for each square, row by row: 1 for a disc, and else 0.
///
/// ```
/// use reversi_lab::{Position, Size, write_observation};
///
/// let mut planes = [0; 2 * 16];
/// write_observation(&Position::start(Size::new(4)?), &mut planes);
/// assert_eq!(planes[..16], [0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// If `out` does not have two bytes for each square.
pub fn write_observation(position: &Position, out: &mut [u8]) {
    struct Observe<'a>(&'a mut [u8]);

    impl Search for Observe<'_> {
        type Output = ();

        #[inline(always)]
        fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) {
            write_board(rules, board, self.0);
        }
    }

    assert_eq!(out.len(), 2 * position.size().cells(), "the length of an observation");
    position.specialize(Observe(out));
}

/// Writes a byte for each action of a position: 1 if it is legal, and else 0.
///
/// # Panics
/// If `out` does not have a byte for each square.
pub fn write_legal(position: &Position, out: &mut [u8]) {
    assert_eq!(out.len(), position.size().cells(), "the length of a mask");
    out.fill(0);
    for square in position.legal_moves() {
        out[super::action(square, position.size())] = 1;
    }
}

#[inline(always)]
pub(super) fn write_board<R: Rules>(rules: R, board: Board<R::Bits>, out: &mut [u8]) {
    let (own, other) = out.split_at_mut(rules.size().cells());
    write_plane(rules, board.own, own);
    write_plane(rules, board.other, other);
}

#[inline(always)]
pub(super) fn write_plane<R: Rules>(rules: R, bits: R::Bits, out: &mut [u8]) {
    let (set, size) = (bits.to_set(), rules.size().get());
    // On 8x8 and 16x16 the bitboard has no gap between its rows.
    #[cfg(target_arch = "x86_64")]
    if size == R::Bits::STRIDE && matches!(R::KERNEL, Kernel::Avx2 | Kernel::Avx512) {
        let words = if size == 8 { &[u64::from_set(set)][..] } else { &set.words() };
        for (&word, out) in words.iter().zip(out.as_chunks_mut().0) {
            // SAFETY: `rules` exists only on a processor with its kernel, and both kernels include AVX2.
            *out = unsafe { spread_avx2(word) };
        }
        return;
    }
    match size {
        4 => write_rows::<4>(set, out),
        6 => write_rows::<6>(set, out),
        8 => write_rows::<8>(set, out),
        10 => write_rows::<10>(set, out),
        12 => write_rows::<12>(set, out),
        14 => write_rows::<14>(set, out),
        _ => write_rows::<16>(set, out),
    }
}

/// A word's 64 bits as 64 bytes. Each byte gets a copy of the eight bits that hold its own, and masks out the rest.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn spread_avx2(word: u64) -> [u8; 64] {
    use std::arch::x86_64::*;

    const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
    let (word, own_bit) =
        (_mm256_set1_epi64x(word as i64), _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64));
    let half = |first: i64| {
        let from = |byte: i64| (first + byte) * EACH_BYTE;
        let copies = _mm256_shuffle_epi8(word, _mm256_setr_epi64x(from(0), from(1), from(2), from(3)));
        _mm256_min_epu8(_mm256_and_si256(copies, own_bit), _mm256_set1_epi8(1))
    };
    // SAFETY: two vectors are 64 bytes, and any bytes are valid.
    unsafe { std::mem::transmute([half(0), half(4)]) }
}

/// With the size a constant, a row is one or two table look-ups and stores.
#[inline]
fn write_rows<const SIZE: usize>(set: SquareSet, out: &mut [u8]) {
    /// Each byte's eight bits as eight bytes.
    const SPREAD: &[[u8; 8]; 256] = &{
        let mut table = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let (byte, bit) = (index / 8, index % 8);
            table[byte][bit] = (byte >> bit & 1) as u8;
            index += 1;
        }
        table
    };
    for (row, out) in out.as_chunks_mut::<SIZE>().0[..SIZE].iter_mut().enumerate() {
        let bits = (set.words()[row / 4] >> (row % 4 * 16)) as u16;
        let halves = bits.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
        out.copy_from_slice(&halves.as_flattened()[..SIZE]);
    }
}
