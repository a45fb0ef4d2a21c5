//! Principal-variation search (also called NegaScout): fail-soft alpha-beta that gives only the first move a full
//! window.

use reversi_engine::bitboard::{Bits, Rules};

use super::team::{Question, Retreat};
use super::{FINAL_STEP, Worker};
use crate::eval::{DISC, INFINITY, Node, final_margin};
use crate::key::key;

/// Up to this depth the table and ProbCut cost more than they save.
pub(super) const PLAIN_DEPTH: u32 = 1;
/// Up to this many empty squares, so does the evaluation.
pub(super) const ENDGAME_EMPTIES: u32 = 11;
/// From this depth, and this many empty squares in a solve, threads share out the moves of a position.
const SHARED_DEPTH: u32 = 6;
const SHARED_EMPTIES: u32 = 14;

/// The outcome of trying a position's moves.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: i32,
    pub(super) cell: usize,
}

impl<R: Rules> Worker<'_, R> {
    /// The value of `node` if it lies between `alpha` and `beta`, or else a bound beyond them.
    ///
    /// It means nothing once [`Worker::retreat`] is set. In a search to the end, the window's ends are final scores.
    #[inline(always)]
    pub(super) fn search(&mut self, node: &Node<R::Bits>, depth: u32, alpha: i32, beta: i32) -> i32 {
        self.rules.enter(
            #[inline(always)]
            move || {
                if depth >= node.empties && node.empties <= ENDGAME_EMPTIES {
                    return DISC * self.endgame.solve(node.board, alpha / DISC, beta / DISC);
                }
                if depth <= PLAIN_DEPTH {
                    return self.plain.search(node, depth, alpha, beta);
                }
                self.plain.nodes += 1;
                self.poll();
                if self.retreat.is_some() {
                    return 0;
                }
                let moves = self.rules.moves(node.board);
                if !moves.is_empty() {
                    self.search_moves(node, moves, depth, alpha, beta)
                } else if self.rules.moves(node.board.swapped()).is_empty() {
                    DISC * final_margin(node.board, node.empties)
                } else {
                    -self.search(&self.plain.evaluator.pass(node), depth, -beta, -alpha)
                }
            },
        )
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node<R::Bits>,
        moves: R::Bits,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let (key, table) = (key(node.board), self.team.table);
        let known = table.probe(key);
        if let Some(score) = known.and_then(|entry| entry.decides(depth, alpha, beta)) {
            return score;
        }
        let wipeout = self.rules.size().cells() as i32 * DISC;
        if alpha >= wipeout || beta <= -wipeout {
            return alpha.clamp(-wipeout, wipeout);
        }
        if depth >= node.empties
            && let Some(bound) = self.endgame.stability_bound(node.board, alpha / DISC, node.empties)
        {
            return DISC * bound;
        }
        if let Some(bound) = self.probcut(node, moves, depth, alpha, beta) {
            return bound;
        }
        let hint = known.map(|entry| entry.cell).filter(|&cell| moves.has(cell));
        let (is_shared, level) = (self.is_shared(node, depth), self.path.len());
        if is_shared {
            self.path.push(Question { key, depth, alpha, beta });
        }
        let best = self.try_moves(node, moves, hint, depth, alpha, beta);
        self.path.truncate(level);
        match self.retreat {
            None => table.store(key, depth, (alpha, beta), best.score, best.cell),
            Some(Retreat::Answered { level: answered, score }) if is_shared && answered == level => {
                self.retreat = None;
                return score;
            }
            Some(_) => {}
        }
        best.score
    }

    #[inline(always)]
    fn is_shared(&self, node: &Node<R::Bits>, depth: u32) -> bool {
        self.team.is_parallel()
            && if depth >= node.empties { node.empties >= SHARED_EMPTIES } else { depth >= SHARED_DEPTH }
    }

    /// Searches `moves`, `hint` (the hash move) first. After a retreat, the result covers the moves that were finished.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        node: &Node<R::Bits>,
        moves: R::Bits,
        hint: Option<usize>,
        depth: u32,
        mut alpha: i32,
        beta: i32,
    ) -> Best {
        self.rules.enter(
            #[inline(always)]
            move || {
                if let Some(best) = self.refutation_in_table(node, moves, depth, beta) {
                    return best;
                }
                let (base, is_shared) = (self.pending.len(), self.is_shared(node, depth));
                let mut best = Best { score: -INFINITY, cell: 0 };
                let (mut unranked, mut put_off, mut has_pruned) = (moves, R::Bits::EMPTY, false);
                while best.score < beta && self.retreat.is_none() {
                    let is_first = best.score == -INFINITY;
                    let (cell, may_wait) = if let (true, Some(cell)) = (is_first, hint) {
                        unranked ^= R::Bits::bit(cell);
                        (cell, false)
                    } else if !unranked.is_empty() {
                        has_pruned = self.rank(node, unranked, depth, alpha, beta);
                        unranked = R::Bits::EMPTY;
                        continue;
                    } else if let Some(cell) = self.take_best(base) {
                        (cell, !is_first)
                    } else if let Some(cell) = put_off.pop() {
                        (cell, false)
                    } else {
                        break;
                    };
                    let child = self.plain.evaluator.play(node, cell);
                    let claim = is_shared.then(|| key(child.board));
                    if claim.is_some_and(|key| !self.team.claim(key)) && may_wait {
                        put_off |= R::Bits::bit(cell);
                        continue;
                    }
                    let score = self.score_child(&child, depth - 1, alpha, beta, is_first);
                    if let Some(key) = claim {
                        self.team.release(key);
                    }
                    if self.retreat.is_none() && score > best.score {
                        // Bounds below the window say little about which move is best.
                        best = Best { score, cell: if is_first || score > alpha { cell } else { best.cell } };
                        alpha = alpha.max(score);
                    }
                }
                self.pending.truncate(base);
                // All that is known of a pruned move is that it is unlikely to beat `alpha`.
                if has_pruned {
                    best.score = best.score.max(alpha);
                }
                best
            },
        )
    }

    /// Every move but the first is expected to be worse, which a null window shows more cheaply. One that is not gets
    /// a re-search with the full window.
    #[inline(always)]
    fn score_child(
        &mut self,
        child: &Node<R::Bits>,
        depth: u32,
        alpha: i32,
        beta: i32,
        is_first: bool,
    ) -> i32 {
        let narrow = alpha + if depth >= child.empties { FINAL_STEP } else { 1 };
        if !is_first && narrow < beta {
            let score = -self.search(child, depth, -narrow, -alpha);
            if score <= alpha || score >= beta || self.retreat.is_some() {
                return score;
            }
        }
        -self.search(child, depth, -beta, -alpha)
    }
}
