//! The solver's middle stage: fastest-first ordering, in which moves that leave the opponent fewest replies go
//! first, and a small transposition table.

use std::hint::select_unpredictable;

use reversi_engine::bitboard::{Bits, Board, Rules};

use super::memo::Known;
use super::{Endgame, MOST_EMPTIES, UNRANKED_EMPTIES, WORST};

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
                let slot = self.memo.slot(board);
                let mut known = *self.memo.at(slot);
                if known.board != board {
                    known = Known { board, lower: WORST as i16, upper: -WORST as i16 };
                } else if i32::from(known.lower) > alpha {
                    return known.lower.into();
                } else if i32::from(known.upper) <= alpha {
                    return known.upper.into();
                }
                let best = self.best_ranked(board, moves, alpha, empties, odd);
                *(if best > alpha { &mut known.lower } else { &mut known.upper }) = best as i16;
                self.memo.store(slot, known);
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
        let (mut costs, mut least) = ([u32::MAX; SLOTS], u32::MAX);
        let mut outcomes = [(R::Bits::EMPTY, R::Bits::EMPTY); SLOTS];
        let lonely = !self.rules.empties(board).neighbours();
        let mut proven = WORST;
        for (slot, cell) in moves.cells().enumerate() {
            let flips = self.rules.flips(board, cell);
            let child = board.after(cell, flips);
            if empties > UNRANKED_EMPTIES + 1 {
                let known = self.memo.at(self.memo.slot(child));
                let is_known = (known.board.own == child.own) & (known.board.other == child.other);
                proven = proven.max(select_unpredictable(is_known, -i32::from(known.upper), WORST));
            }
            let replies = self.rules.moves(child);
            outcomes[slot % SLOTS] = (flips, replies);
            costs[slot % SLOTS] = self.cost(cell, replies, odd, lonely) << 12 | (slot << 8 | cell) as u32;
            least = least.min(costs[slot % SLOTS]);
        }
        // The enhanced transposition cut-off. Asking only now lets the memo's loads overlap.
        if proven > alpha {
            return proven;
        }
        let mut best = WORST;
        while least < u32::MAX {
            let (slot, cell) = ((least >> 8) as usize % SLOTS, least as usize % 256);
            costs[slot] = u32::MAX;
            let (flips, replies) = outcomes[slot];
            let odd = odd ^ self.zones.quadrant(cell);
            best = best.max(-self.test(board.after(cell, flips), replies, -alpha - 2, empties - 1, odd));
            if best > alpha {
                break;
            }
            least = costs.into_iter().fold(u32::MAX, u32::min);
        }
        best
    }

    /// How unpromising the move on `cell` is, in eighths of a reply. A square is `lonely` if no empty one touches it.
    #[inline(always)]
    fn cost(&self, cell: usize, replies: R::Bits, odd: R::Bits, lonely: R::Bits) -> u32 {
        let of_replies =
            8 * replies.count() + 6 * (replies & self.zones.corners).count() + 2 * (replies & lonely).count();
        of_replies
            + 2 * u32::from(!odd.has(cell))
            + 3 * u32::from(!lonely.has(cell))
            + u32::from(self.cell_costs[cell % 256])
    }
}
