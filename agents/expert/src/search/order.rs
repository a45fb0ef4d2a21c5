//! Move ordering: alpha-beta is fastest when the first move tried is the one that causes the cut-off.

use reversi_engine::bitboard::{Bits, Board, Rules};

use super::Worker;
use super::pvs::{Best, ENDGAME_EMPTIES, PLAIN_DEPTH};
use crate::eval::{DISC, INFINITY, Node};
use crate::key::key;

/// From this depth it pays to look up every child before searching any.
const LOOK_UP_DEPTH: u32 = 6;
/// A look ahead need not tell apart values that are further than this outside the window.
const INTEREST: i32 = 12 * DISC;
/// A move is taken to be safe once it is about this far above `beta`.
const SAFETY: i32 = 4 * DISC;
/// How gradually more value stops mattering, in a search to the end and in any other.
const SOLVING_SOFTNESS: f32 = 24.0 * DISC as f32;
const MIDGAME_SOFTNESS: f32 = 16.0 * DISC as f32;
/// What the square root of the opponent's replies costs a move.
const SOLVING_PRICE: f32 = 8.0 * DISC as f32;
const MIDGAME_PRICE: f32 = 3.0 * DISC as f32;

impl<R: Rules> Worker<'_, R> {
    /// The enhanced transposition cut-off (ETC): a move that the table already knows to reach `beta`.
    #[inline(always)]
    pub(super) fn refutation_in_table(
        &mut self,
        node: &Node<R::Bits>,
        moves: R::Bits,
        depth: u32,
        beta: i32,
    ) -> Option<Best> {
        let is_worthwhile =
            if depth >= node.empties { node.empties > ENDGAME_EMPTIES + 1 } else { depth >= LOOK_UP_DEPTH };
        if !is_worthwhile {
            return None;
        }
        let table = self.team.table;
        for cell in moves.cells() {
            table.prefetch(key(self.rules.play(node.board, cell)));
        }
        for cell in moves.cells() {
            if let Some(entry) = table.probe(key(self.rules.play(node.board, cell)))
                && entry.depth + 1 >= depth
                && -entry.upper >= beta
            {
                return Some(Best { score: -entry.upper, cell });
            }
        }
        None
    }

    /// Adds `moves` to the pending ones. A high rank is a good chance of a cut-off for little work.
    ///
    /// Futile moves are left out, and the result says whether there were any.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        node: &Node<R::Bits>,
        mut moves: R::Bits,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> bool {
        if moves.count() == 1 {
            self.pending.extend(moves.pop().map(|cell| cell as i32));
            return false;
        }
        let is_solving = depth >= node.empties;
        // Moves are ordered by a shallow search, one move deeper for every three of the real one, or five in a
        // solve. Below depth 9, or 18 empty squares in a solve, the tables alone do it.
        let look_ahead =
            if is_solving { node.empties.saturating_sub(13) / 5 } else { depth.saturating_sub(6) / 3 };
        let (softness, price) =
            if is_solving { (SOLVING_SOFTNESS, SOLVING_PRICE) } else { (MIDGAME_SOFTNESS, MIDGAME_PRICE) };
        let has_entries =
            if is_solving { node.empties > ENDGAME_EMPTIES + 1 } else { depth > PLAIN_DEPTH + 1 };
        let (floor, mut has_pruned) =
            (self.futile_below(node.empties, depth, look_ahead + 1, alpha, beta), false);
        for cell in moves.cells() {
            let child = self.plain.evaluator.play(node, cell);
            if has_entries {
                self.team.table.prefetch(key(child.board));
            }
            let replies = self.rules.moves(child.board);
            let value = if look_ahead == 0 {
                self.plain.nodes += 1;
                -self.plain.evaluator.value(&child, replies, None)
            } else {
                let (low, high) = ((alpha - INTEREST).max(-INFINITY), (beta + INTEREST).min(INFINITY));
                -self.search(&child, look_ahead, -high, -low)
            };
            if self.retreat.is_some() {
                return false;
            }
            if value < floor {
                has_pruned = true;
                continue;
            }
            // Once a move is well above `beta`, more does not make a cut-off likelier. So the risk is a hyperbola:
            // twice the shortfall for a poor move, and falling smoothly toward 0 for a good one.
            let shortfall = (beta + SAFETY - value) as f32;
            let risk = shortfall + (shortfall * shortfall + softness * softness).sqrt();
            // Fastest-first: few replies make a small tree. A reply in a corner counts twice.
            let work =
                ((replies.count() + (replies & self.plain.evaluator.zones.corners).count()) as f32).sqrt();
            let shape = if is_solving { self.price_of_shape(child.board, replies) } else { 0 };
            // The cell rides in the low 8 bits, so that one comparison of numbers picks a move.
            self.pending.push(-((risk + work * price) as i32 + shape) << 8 | cell as i32);
        }
        has_pruned
    }

    /// A solve is also quicker after a move that leaves the mover few discs, with few empty squares beside them,
    /// and many of them on edges.
    #[inline(always)]
    fn price_of_shape(&self, after: Board<R::Bits>, replies: R::Bits) -> i32 {
        let (discs, empties) = (after.other, self.rules.empties(after));
        let exposure = (discs.neighbours() & empties).count() + discs.count() + replies.count();
        DISC / 2 * (exposure as i32 - (discs & self.plain.evaluator.zones.edges).count() as i32)
    }

    /// Removes the best of the pending moves from `base` on.
    #[inline(always)]
    pub(super) fn take_best(&mut self, base: usize) -> Option<usize> {
        let (index, rank) = self.pending[base..].iter().copied().enumerate().max_by_key(|&(_, rank)| rank)?;
        self.pending.swap_remove(base + index);
        Some(rank as u8 as usize)
    }
}
