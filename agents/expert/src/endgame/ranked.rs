//! The solver's middle stage: fastest-first ordering, in which moves that leave the opponent fewest replies go
//! first, and a small transposition table.

use reversi_engine::bitboard::{Bits, Board, Rules};

use super::{Endgame, MOST_EMPTIES, UNRANKED_EMPTIES, WORST};
use crate::key::{as_word, key};

const MEMO_BITS: u32 = 12;

/// One thread's recent results. It is small enough to stay in the cache, and holds whole boards.
pub(super) struct Memo<B>(Box<[Known<B>; 1 << MEMO_BITS]>);

#[derive(Clone, Copy)]
struct Known<B> {
    board: Board<B>,
    lower: i16,
    upper: i16,
}

impl<B: Bits> Memo<B> {
    pub(super) fn new() -> Memo<B> {
        let nothing = Known { board: Board { own: !B::EMPTY, other: !B::EMPTY }, lower: 0, upper: 0 };
        Memo(vec![nothing; 1 << MEMO_BITS].try_into().ok().expect("the length is right"))
    }

    #[inline(always)]
    fn slot(board: Board<B>) -> usize {
        // The whole board is compared, so a quick hash will do.
        let hash = match (as_word(board.own), as_word(board.other)) {
            (Some(own), Some(other)) => {
                own.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ other.wrapping_mul(0xBF58_476D_1CE4_E5B9)
            }
            _ => key(board),
        };
        (hash >> (64 - MEMO_BITS)) as usize
    }
}

impl<R: Rules> Endgame<R> {
    #[inline(always)]
    pub(super) fn ranked(
        &mut self,
        board: Board<R::Bits>,
        moves: R::Bits,
        alpha: i32,
        empties: u32,
        odd: R::Bits,
    ) -> i32 {
        self.rules.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves.is_empty() {
                    return self.pass(board, alpha, empties, odd);
                }
                if let Some(bound) = self.stability_bound(board, alpha, empties) {
                    return bound;
                }
                let slot = Memo::slot(board);
                let mut known = self.memo.0[slot];
                if known.board != board {
                    known = Known { board, lower: WORST as i16, upper: -WORST as i16 };
                } else if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                let best = self.best_ranked(board, moves, alpha, empties, odd);
                *(if best > alpha { &mut known.lower } else { &mut known.upper }) = best as i16;
                self.memo.0[slot] = known;
                best
            },
        )
    }

    #[inline(always)]
    fn best_ranked(
        &mut self,
        board: Board<R::Bits>,
        moves: R::Bits,
        alpha: i32,
        empties: u32,
        odd: R::Bits,
    ) -> i32 {
        const SLOTS: usize = MOST_EMPTIES as usize + 1;
        // A cost carries its move's slot and cell in its low bits, so the least is found without a branch.
        let mut costs = [u32::MAX; SLOTS];
        let mut outcomes = [(R::Bits::EMPTY, R::Bits::EMPTY); SLOTS];
        for (slot, cell) in moves.cells().enumerate() {
            let flips = self.rules.flips(board, cell);
            let child = board.after(cell, flips);
            // The enhanced transposition cut-off.
            if empties > UNRANKED_EMPTIES + 1 {
                let known = &self.memo.0[Memo::slot(child)];
                if (known.board == child) & (-i32::from(known.upper) > alpha) {
                    return -i32::from(known.upper);
                }
            }
            let replies = self.rules.moves(child);
            outcomes[slot % SLOTS] = (flips, replies);
            costs[slot % SLOTS] = self.cost(cell, replies, odd) << 12 | (slot << 8 | cell) as u32;
        }
        let mut best = WORST;
        for _ in 0..moves.count() {
            let least = costs.into_iter().fold(u32::MAX, u32::min) as usize;
            let (slot, cell) = ((least >> 8) % SLOTS, least % 256);
            costs[slot] = u32::MAX;
            let (flips, replies) = outcomes[slot];
            let odd = odd ^ self.zones.quadrant(cell);
            best = best.max(-self.test(board.after(cell, flips), replies, -alpha - 2, empties - 1, odd));
            if best > alpha {
                break;
            }
        }
        best
    }

    /// How unpromising the move on `cell` is, in quarters of a reply. A reply in a corner counts twice, and an even
    /// quadrant counts as half of one.
    #[inline(always)]
    fn cost(&self, cell: usize, replies: R::Bits, odd: R::Bits) -> u32 {
        4 * (replies.count() + (replies & self.zones.corners).count())
            + 2 * u32::from(!odd.has(cell))
            + u32::from(self.cell_costs[cell % 256])
    }
}
