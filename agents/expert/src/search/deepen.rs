//! The root: iterative deepening with aspiration windows.

use std::time::Instant;

use reversi_engine::Square;
use reversi_engine::bitboard::{Bits, Board, Rules};

use super::{CERTAIN, FINAL_STEP, Worker, pvs::Best, step};
use crate::eval::{DISC, INFINITY, Node};
use crate::key::key;
use crate::symmetry::distinct_moves;

/// A search to the end takes about as long as one that stops this many moves short of it.
const LAST_STRETCH: u32 = 10;

/// The searches to run, one after another.
pub(crate) struct Plan {
    depths: Vec<u32>,
    /// No further search starts after this.
    last_start: Option<Instant>,
    /// Whether every move gets a value, or only the best.
    every_move: bool,
}

impl Plan {
    /// Deepens to `depth`, and solves if that reaches the end. Under a time limit, any search may be the last.
    pub(crate) fn new(empties: u32, depth: u32, last_start: Option<Instant>, every_move: bool) -> Plan {
        let (horizon, levels) = match (depth >= empties, last_start) {
            (false, _) => (depth, &[][..]),
            (true, Some(_)) if empties > 12 => (empties - LAST_STRETCH, &[0, 1, 2, CERTAIN][..]),
            (true, _) if empties > 21 => (empties - LAST_STRETCH - 2, &[0, 1, CERTAIN][..]),
            (true, _) if empties > 16 => (empties - LAST_STRETCH - 2, &[0, CERTAIN][..]),
            (true, _) => (empties.saturating_sub(LAST_STRETCH + 2), &[CERTAIN][..]),
        };
        let is_wanted = |depth: &u32| *depth == 1 || last_start.is_some() || depth % 2 == horizon % 2;
        let first = (empties > 1).then_some(1);
        let depths = first.into_iter().chain((2..=horizon).filter(is_wanted));
        Plan {
            depths: depths.chain(levels.iter().map(|level| empties + level)).collect(),
            last_start,
            every_move,
        }
    }
}

/// A move with its value.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) score: i32,
    pub(crate) depth: u32,
    pub(crate) exact: bool,
    /// The move and those expected after it.
    pub(crate) line: Vec<Square>,
}

impl<R: Rules> Worker<'_, R> {
    /// Follows `plan` on a board that has a move, and tells `progress` of each result.
    pub(crate) fn deepen(
        &mut self,
        board: Board<R::Bits>,
        plan: &Plan,
        progress: &mut dyn FnMut(&Found),
    ) -> Vec<Found> {
        let (root, moves) = (self.plain.evaluator.node(board), self.rules.moves(board));
        let choices = if plan.every_move {
            moves.cells().map(R::Bits::bit).collect()
        } else {
            vec![distinct_moves(board, moves, self.rules.size())]
        };
        let mut results: Vec<Option<Found>> = vec![None; choices.len()];
        for &depth in &plan.depths {
            for (&choice, result) in choices.iter().zip(&mut results) {
                if self.retreat.is_none() {
                    self.improve(&root, choice, depth, result);
                }
            }
            self.report_nodes();
            self.may_stop = true;
            if self.retreat.is_some() || plan.last_start.is_some_and(|last| Instant::now() >= last) {
                break;
            }
            results.iter().flatten().take(1).for_each(&mut *progress);
        }
        results.into_iter().flatten().collect()
    }

    /// Finds the best of `moves` at `depth`, starting from an aspiration window: a narrow one round the last result.
    fn improve(&mut self, root: &Node<R::Bits>, moves: R::Bits, depth: u32, result: &mut Option<Found>) {
        let step = step(depth, root.empties);
        let mut width = if step == FINAL_STEP { step } else { DISC * self.rules.size().get() as i32 / 4 };
        let (mut alpha, mut beta) = match result {
            Some(last) if depth > 3 => {
                let centre = (last.score + step / 2).div_euclid(step) * step;
                (centre - width, centre + width)
            }
            _ => (-INFINITY, INFINITY),
        };
        let (mut has_risen, mut has_fallen) = (false, false);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let hint = result.as_ref().map(|last| R::Bits::cell(last.line[0]));
            let Best { score, cell } = self.try_moves(root, moves, hint, depth, alpha, beta);
            let is_settled = self.retreat.is_none() && alpha < score && score < beta;
            // A move that rose above `alpha` beat all before it, so it stands even if time runs out.
            if score > alpha {
                let exact = is_settled && depth >= root.empties + CERTAIN;
                let line = self.line(root, cell, depth, exact.then_some(score));
                *result = Some(Found { score, depth: depth.min(root.empties), exact, line });
            }
            if is_settled || self.retreat.is_some() {
                return;
            }
            // Selective searches can contradict each other. After that the window only grows, so the loop ends.
            if score >= beta {
                (alpha, beta, has_risen) =
                    (if has_fallen { alpha } else { score - step }, score + width, true);
            } else {
                (alpha, beta, has_fallen) =
                    (score - width, if has_risen { beta } else { score + step }, true);
            }
            width = if step == FINAL_STEP { width } else { (2 * width).min(INFINITY) };
        }
    }

    /// The principal variation: the move on `cell` and the table's replies.
    ///
    /// After an `exact` score, only moves proven to keep it.
    fn line(&self, root: &Node<R::Bits>, cell: usize, depth: u32, mut exact: Option<i32>) -> Vec<Square> {
        let (mut line, mut board) = (vec![R::Bits::square(cell)], self.rules.play(root.board, cell));
        for depth in (1..depth).rev() {
            if self.rules.moves(board).is_empty() {
                board = board.swapped();
            } else {
                exact = exact.map(|score| -score);
            }
            let Some(entry) = self.team.table.probe(key(board)) else { break };
            let is_proven = |score| entry.depth >= depth && entry.lower == score;
            if !self.rules.moves(board).has(entry.cell) || !exact.is_none_or(is_proven) {
                break;
            }
            line.push(R::Bits::square(entry.cell));
            board = self.rules.play(board, entry.cell);
        }
        line
    }
}
