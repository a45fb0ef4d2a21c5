//! Multi-ProbCut: a shallow search that lands far outside the window stands in for the deep one.

use reversi_engine::bitboard::Rules;

use super::{CERTAIN, Worker};
use crate::eval::{DISC, Node};

/// How many standard deviations count as far: before the end is in sight, then at each level short of certain.
const MIDGAME_CONFIDENCE: f32 = 1.0;
const SOLVING_CONFIDENCE: [f32; CERTAIN as usize] = [1.0, 1.6, 2.4];
/// How many more the evaluation needs to cut with no search at all, as in reverse futility pruning.
const BLIND_SURCHARGE: f32 = 0.4;

impl<R: Rules> Worker<'_, R> {
    /// The end of the null window that a search to `depth` would very likely pass, if either.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node<R::Bits>,
        moves: R::Bits,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let deep = depth.min(node.empties);
        // Depths of one parity agree best, since the same side moves last in both.
        let (confidence, shallow) = match depth.checked_sub(node.empties) {
            Some(level) => (SOLVING_CONFIDENCE[level as usize], (deep - 6) / 4 * 2 + deep % 2),
            None => (MIDGAME_CONFIDENCE, (deep - 1) / 4 * 2 + deep % 2),
        };
        let (model, guess) = (self.plain.evaluator.model, self.plain.evaluator.value_with(node, moves));
        let margin = (confidence * model.error(node.empties, deep, shallow)) as i32;
        let blind_margin = ((confidence + BLIND_SURCHARGE) * model.error(node.empties, deep, 0)) as i32;
        let limit = self.rules.size().cells() as i32 * DISC;
        let (high, low) = (beta + margin, alpha - margin);
        if guess >= beta && high < limit {
            let is_cut = guess >= beta + blind_margin || self.search(node, shallow, high - 1, high) >= high;
            is_cut.then_some(beta)
        } else if guess <= alpha && low > -limit {
            let is_cut = guess <= alpha - blind_margin || self.search(node, shallow, low, low + 1) <= low;
            is_cut.then_some(alpha)
        } else {
            None
        }
    }
}
