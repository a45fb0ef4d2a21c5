//! Multi-ProbCut: a shallow search that lands far outside the window stands in for the deep one.
//!
//! Futility pruning is the same bet on a single move, from the value that it got in move ordering.

use reversi_engine::bitboard::Rules;

use super::{CERTAIN, Worker, step};
use crate::eval::{DISC, Node};

/// How many standard deviations count as far: before the end is in sight, then at each level short of certain.
const MIDGAME_CONFIDENCE: f32 = 1.0;
const SOLVING_CONFIDENCE: [f32; CERTAIN as usize] = [1.0, 1.6, 2.4];
/// How many more the evaluation needs to cut with no search at all, as in reverse futility pruning.
const BLIND_SURCHARGE: f32 = 0.4;
/// How many times as far a single move must be. Each position makes that bet on many moves.
const FUTILITY_FACTOR: f32 = 1.35;

/// How many standard deviations count as far in this search, if it may cut at all.
#[inline(always)]
fn confidence(empties: u32, depth: u32, alpha: i32, beta: i32) -> Option<f32> {
    let confidence = match depth.checked_sub(empties) {
        Some(level) => *SOLVING_CONFIDENCE.get(level as usize)?,
        None => MIDGAME_CONFIDENCE,
    };
    (beta - alpha == step(depth, empties)).then_some(confidence)
}

impl<R: Rules> Worker<'_, R> {
    /// The value at depth `shallow` below which a move is very unlikely to beat `alpha` at `depth`.
    #[inline(always)]
    pub(super) fn futile_below(&self, empties: u32, depth: u32, shallow: u32, alpha: i32, beta: i32) -> i32 {
        let Some(confidence) = confidence(empties, depth, alpha, beta) else { return i32::MIN };
        let error = self.plain.evaluator.model.error(empties, depth.min(empties), shallow);
        alpha - (FUTILITY_FACTOR * confidence * error) as i32
    }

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
        let (confidence, deep) = (confidence(node.empties, depth, alpha, beta)?, depth.min(node.empties));
        // Depths of one parity agree best, since the same side moves last in both.
        let shallow = (deep - if depth >= node.empties { 6 } else { 1 }) / 4 * 2 + deep % 2;
        let model = self.plain.evaluator.model;
        let margin = (confidence * model.error(node.empties, deep, shallow)) as i32;
        let blind_margin = ((confidence + BLIND_SURCHARGE) * model.error(node.empties, deep, 0)) as i32;
        // Beyond these margins the guess alone cuts, so a rough one will do there.
        let window = Some((alpha - blind_margin, beta + blind_margin));
        let guess = self.plain.evaluator.value(node, moves, window);
        let limit = self.rules.size().cells() as i32 * DISC;
        let (high, low) = (beta + margin, alpha - margin);
        // A search to depth 0 would only repeat the guess.
        let mut probe =
            |alpha| if shallow == 0 { guess } else { self.search(node, shallow, alpha, alpha + 1) };
        if guess >= beta && high < limit {
            let is_cut = guess >= beta + blind_margin || probe(high - 1) >= high;
            is_cut.then_some(beta)
        } else if guess <= alpha && low > -limit {
            let is_cut = guess <= alpha - blind_margin || probe(low) <= low;
            is_cut.then_some(alpha)
        } else {
            None
        }
    }
}
