//! One thread's recent results in the last few squares: a transposition table that holds whole boards.

use reversi_engine::bitboard::{Bits, Board};

use crate::key::{as_word, key};

/// It starts so small that clearing it costs a short search nothing, and grows with the work.
const FIRST_LENGTH: usize = 1 << 10;
/// A longer one saves few positions, and leaves the processor's cache.
const GREATEST_LENGTH: usize = 1 << 14;

pub(super) struct Memo<B> {
    /// Its length is a power of two.
    slots: Box<[Known<B>]>,
    stored: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Known<B> {
    pub(super) board: Board<B>,
    pub(super) lower: i16,
    pub(super) upper: i16,
}

impl<B: Bits> Memo<B> {
    pub(super) fn new() -> Memo<B> {
        Memo::of_length(FIRST_LENGTH)
    }

    #[cold]
    fn of_length(length: usize) -> Memo<B> {
        let nothing = Known { board: Board { own: !B::EMPTY, other: !B::EMPTY }, lower: 0, upper: 0 };
        Memo { slots: vec![nothing; length].into(), stored: 0 }
    }

    /// Starts afresh with more room, if it has been filled. No slot may be in hand.
    #[inline(always)]
    pub(super) fn make_room(&mut self) {
        if self.stored > self.slots.len() && self.slots.len() < GREATEST_LENGTH {
            *self = Memo::of_length(4 * self.slots.len());
        }
    }

    #[inline(always)]
    pub(super) fn slot(&self, board: Board<B>) -> usize {
        // The whole board is compared, so a quick hash will do.
        let hash = match (as_word(board.own), as_word(board.other)) {
            (Some(own), Some(other)) => {
                own.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ other.wrapping_mul(0xBF58_476D_1CE4_E5B9)
            }
            _ => key(board),
        };
        (hash >> (64 - GREATEST_LENGTH.ilog2())) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub(super) fn at(&self, slot: usize) -> &Known<B> {
        &self.slots[slot]
    }

    #[inline(always)]
    pub(super) fn store(&mut self, slot: usize, known: Known<B>) {
        self.slots[slot] = known;
        self.stored += 1;
    }
}
