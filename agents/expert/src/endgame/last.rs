//! The last three empty squares, tried one by one with no list of moves.

use reversi_engine::bitboard::{Bits, Board, Rules};

use super::{Endgame, WORST, count};
use crate::eval::final_margin;
use crate::key::as_word;

impl<R: Rules> Endgame<R> {
    #[inline(always)]
    pub(super) fn last_three(&mut self, board: Board<R::Bits>, alpha: i32, odd: R::Bits) -> i32 {
        let mut empties = self.rules.empties(board);
        // A square alone in its quadrant goes first.
        let first = (empties & odd).pop().unwrap_or(0);
        empties ^= R::Bits::bit(first);
        let cells = [first, empties.pop().unwrap_or(0), empties.pop().unwrap_or(0)];
        self.nodes += 1;
        let best = self.best_of_three(board, alpha, cells);
        if best > WORST { best } else { self.pass_with_three(board, alpha, cells) }
    }

    #[inline(always)]
    fn pass_with_three(&mut self, board: Board<R::Bits>, alpha: i32, cells: [usize; 3]) -> i32 {
        self.rules.enter(
            #[inline(always)]
            move || match self.best_of_three(board.swapped(), -alpha - 2, cells) {
                WORST => final_margin(board, 3),
                reply => -reply,
            },
        )
    }

    /// [`WORST`] if there is no move.
    #[inline(always)]
    fn best_of_three(&mut self, board: Board<R::Bits>, alpha: i32, [a, b, c]: [usize; 3]) -> i32 {
        let mut best = WORST;
        for [cell, b, c] in [[a, b, c], [b, a, c], [c, a, b]] {
            let flips = self.rules.flips(board, cell);
            if !flips.is_empty() {
                best = best.max(-self.last_two(board.after(cell, flips), -alpha - 2, b, c));
                if best > alpha {
                    break;
                }
            }
        }
        best
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board<R::Bits>, alpha: i32, a: usize, b: usize) -> i32 {
        self.nodes += 1;
        match self.best_of_two(board, alpha, a, b) {
            WORST => match self.best_of_two(board.swapped(), -alpha - 2, a, b) {
                WORST => final_margin(board, 2),
                reply => -reply,
            },
            best => best,
        }
    }

    #[inline(always)]
    fn best_of_two(&mut self, board: Board<R::Bits>, alpha: i32, a: usize, b: usize) -> i32 {
        let mut best = WORST;
        let flips = self.rules.flips(board, a);
        if !flips.is_empty() {
            best = -self.last_one(board.after(a, flips), -alpha - 2, b);
            if best > alpha {
                return best;
            }
        }
        let flips = self.rules.flips(board, b);
        if !flips.is_empty() {
            best = best.max(-self.last_one(board.after(b, flips), -alpha - 2, a));
        }
        best
    }

    #[inline(always)]
    fn last_flips(&self, board: Board<R::Bits>, cell: usize) -> i32 {
        match as_word(board.own) {
            Some(discs) => count::last_flips(discs, cell) as i32,
            None => self.rules.flips(board, cell).count() as i32,
        }
    }

    /// The last move is only counted.
    #[inline(always)]
    fn last_one(&mut self, board: Board<R::Bits>, alpha: i32, cell: usize) -> i32 {
        self.nodes += 1;
        let with_cell = 2 * board.own.count() as i32 + 2 - self.cells;
        let flips = self.last_flips(board, cell);
        if flips > 0 {
            return with_cell + 2 * flips;
        }
        let unplayed = if with_cell > 0 { with_cell } else { with_cell - 2 };
        if unplayed <= alpha {
            return unplayed;
        }
        match self.last_flips(board.swapped(), cell) {
            0 => unplayed,
            flips => with_cell - 2 - 2 * flips,
        }
    }
}
