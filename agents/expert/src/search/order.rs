//! Which move to try next.

use reversi_engine::bitboard::{Bits, Rules};

use super::{Worker, pvs::Best};
use crate::eval::{DISC, INFINITY, Node};
use crate::key::key;

impl<R: Rules> Worker<'_, R> {
    /// A move that the table already knows to reach `beta`.
    #[inline(always)]
    pub(super) fn refutation_in_table(
        &mut self,
        node: &Node<R::Bits>,
        moves: R::Bits,
        depth: u32,
        beta: i32,
    ) -> Option<Best> {
        if if depth >= node.empties { node.empties < 13 } else { depth < 6 } {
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
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        node: &Node<R::Bits>,
        mut moves: R::Bits,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) {
        if moves.count() == 1 {
            return self.pending.extend(moves.pop().map(|cell| cell as i32));
        }
        let is_solving = depth >= node.empties;
        let look_ahead =
            if is_solving { node.empties.saturating_sub(14) / 3 } else { depth.saturating_sub(5) / 3 };
        for cell in moves.cells() {
            let child = self.plain.judge.play(node, cell);
            self.team.table.prefetch(key(child.board));
            let replies = self.rules.moves(child.board);
            let value = if look_ahead == 0 {
                self.plain.nodes += 1;
                -self.plain.judge.value_with(&child, replies)
            } else {
                let (low, high) = ((alpha - 12 * DISC).max(-INFINITY), (beta + 16 * DISC).min(INFINITY));
                -self.search(&child, look_ahead, -high, -low)
            };
            if self.retreat.is_some() {
                return;
            }
            // Once a move is well above `beta`, more does not make a cut-off likelier.
            let (shortfall, softness) = ((beta - value) as f32, (8 * DISC) as f32);
            let risk = shortfall + (shortfall * shortfall + softness * softness).sqrt();
            let work = ((replies.count() + (replies & self.plain.judge.zones.corners).count()) as f32).sqrt();
            let price = if is_solving { 12 * DISC } else { 4 * DISC };
            self.pending.push(-((risk + work * price as f32) as i32) << 8 | cell as i32);
        }
    }

    /// Removes the best of the pending moves from `base` on.
    #[inline(always)]
    pub(super) fn take_best(&mut self, base: usize) -> Option<usize> {
        let (index, rank) = self.pending[base..].iter().copied().enumerate().max_by_key(|&(_, rank)| rank)?;
        self.pending.swap_remove(base + index);
        Some(rank as u8 as usize)
    }
}
