//! The exact solver for the last dozen empty squares, where nearly all of a solve's time goes.
//!
//! Scores here are whole discs, and always even. Every function is a null-window search. It asks whether the score is above
//! the even number `alpha`: a result above it is a lower bound, and any other is an upper bound.
//!
//! "Is my score above `alpha`?" is "at least `alpha + 2`", so for the opponent it is "not above `-alpha - 2`?".
//! That is why each move passes on `-alpha - 2`, where the textbook has `-beta`.

mod count;
mod last;
mod memo;
mod ranked;
mod stability;

use reversi_engine::bitboard::{Bits, Board, Rules};

use self::{memo::Memo, stability::Stability};
use crate::eval::final_margin;
use crate::key::as_word;
use crate::zones::{Zones, preferred};

/// The most empty squares that [`Endgame`] can take.
const MOST_EMPTIES: u32 = 15;
/// Up to this many, ranking the moves costs more than it saves.
const UNRANKED_EMPTIES: u32 = 5;
/// Below every score.
const WORST: i32 = -1000;

pub(crate) struct Endgame<R: Rules> {
    rules: R,
    cells: i32,
    zones: Zones<R::Bits>,
    /// What counts against a move on each cell, in eighths of a reply.
    cell_costs: [u8; 256],
    stability: Stability,
    memo: Memo<R::Bits>,
    pub(crate) nodes: u64,
}

impl<R: Rules> Endgame<R> {
    pub(crate) fn new(rules: R) -> Endgame<R> {
        let size = rules.size();
        let (zones, stability) = (Zones::new(size), Stability::new(size));
        // Corners are tried first, and then the edges away from them.
        let mut cell_costs = [9; 256];
        for (zone, cost) in [(zones.edges, 7), (zones.beside_corners, 9), (zones.corners, 0)] {
            R::Bits::cells(zone).for_each(|cell| cell_costs[cell] = cost);
        }
        Endgame {
            rules,
            cells: size.cells() as i32,
            zones,
            cell_costs,
            stability,
            memo: Memo::new(),
            nodes: 0,
        }
    }

    /// The score if it lies between the even numbers `alpha` and `beta`, or else a bound beyond them.
    ///
    /// This is MTD(f): null-window searches, each at the bound that the last one gave, until the bounds meet.
    pub(crate) fn solve(&mut self, board: Board<R::Bits>, alpha: i32, beta: i32) -> i32 {
        self.rules.enter(
            #[inline(always)]
            move || {
                self.memo.make_room();
                let (moves, empties) = (self.rules.moves(board), self.rules.empties(board));
                let odd = self.zones.odd_quadrants(empties);
                let (mut lower, mut upper) = (-self.cells, self.cells);
                // The first question is at the middle of the window, rounded down to an even number below `beta`.
                let mut question = (alpha.max(lower) + beta.min(upper) - 2) >> 2 << 1;
                while lower < upper && lower < beta && upper > alpha {
                    let bound = self.test(board, moves, question, empties.count(), odd);
                    (lower, upper) = if bound > question { (bound, upper) } else { (lower, bound) };
                    question = if bound > question { bound } else { bound - 2 };
                }
                if upper <= alpha { upper } else { lower }
            },
        )
    }

    /// The stability cut-off: an upper bound of at most `alpha`, if the opponent's stable discs prove one.
    #[inline(always)]
    pub(crate) fn stability_bound(&self, board: Board<R::Bits>, alpha: i32, empties: u32) -> Option<i32> {
        let (other, open) = (as_word(board.other)?, as_word(self.rules.empties(board))?);
        // If `n` of the opponent's discs are stable, the score is at most `cells - 2 * n`. Finding them takes time,
        // so first guess that all are stable but two for each empty square, and see if that would do.
        if self.cells - 2 * other.count() as i32 + 4 * empties as i32 > alpha {
            return None;
        }
        let bound = self.cells - 2 * self.stability.stable(other, open).count() as i32;
        (bound <= alpha).then_some(bound)
    }

    #[inline(always)]
    fn test(&mut self, board: Board<R::Bits>, moves: R::Bits, alpha: i32, empties: u32, odd: R::Bits) -> i32 {
        if empties > UNRANKED_EMPTIES {
            self.ranked(board, moves, alpha, empties, odd)
        } else {
            self.unranked(board, moves, alpha, empties, odd)
        }
    }

    /// Parity ordering: a square that touches no other empty one goes first, and then those in `odd`, the quadrants
    /// with an odd number of them.
    #[inline(always)]
    fn unranked(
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
                let (mut best, mut left) = (WORST, moves);
                let zones = [!self.zones.beside_corners, odd, !self.rules.empties(board).neighbours()];
                while let Some(cell) = preferred(left, zones) {
                    left ^= R::Bits::bit(cell);
                    let (child, odd) = (self.rules.play(board, cell), odd ^ self.zones.quadrant(cell));
                    let reply = if empties == 4 {
                        self.last_three(child, -alpha - 2, odd)
                    } else {
                        self.unranked(child, self.rules.moves(child), -alpha - 2, empties - 1, odd)
                    };
                    best = best.max(-reply);
                    if best > alpha {
                        break;
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<R::Bits>, alpha: i32, empties: u32, odd: R::Bits) -> i32 {
        let replies = self.rules.moves(board.swapped());
        if replies.is_empty() {
            return final_margin(board, empties);
        }
        -self.test(board.swapped(), replies, -alpha - 2, empties, odd)
    }
}
