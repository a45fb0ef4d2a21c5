//! Hashes of boards.

use std::any::Any;

use reversi_engine::bitboard::{Bits, Board};

/// The bitboard as a word, if it is one. The test costs nothing at run time.
#[inline(always)]
pub(crate) fn as_word<B: Bits>(bits: B) -> Option<u64> {
    (&bits as &dyn Any).downcast_ref().copied()
}

/// 64 well-mixed bits that stand for a board.
#[inline(always)]
pub(crate) fn key<B: Bits>(board: Board<B>) -> u64 {
    let mut key = 0x243F_6A88_85A3_08D3;
    if let (Some(own), Some(other)) = (as_word(board.own), as_word(board.other)) {
        return mix(mix(key ^ own) ^ other);
    }
    for (own, other) in board.own.to_set().words().into_iter().zip(board.other.to_set().words()) {
        key = mix(mix(key ^ own) ^ other);
    }
    key
}

/// A bijection, so boards that differ in one word never share a key.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (bits ^ bits >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}
