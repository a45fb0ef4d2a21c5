//! Games of a model against itself, with a label for every position.
//!
//! The tables' games use plain alpha-beta, so that tuning the main search changes none of them. A network's use the
//! main search, which sees several moves further for the same time.

use std::sync::Arc;

use reversi_engine::Rng;
use reversi_engine::bitboard::{Bits, Board, Rules};

use super::recipe::{Recipe, SOLVED_EMPTIES, Style};
use crate::eval::{DISC, INFINITY, Model, Node, final_margin};
use crate::search::{Plan, Team, Worker};

/// A move, and what the position before it is worth to its player.
#[derive(Clone, Copy)]
pub(super) struct Step {
    cell: u8,
    label: i16,
}

/// The moves from the standard start, without passes.
pub(super) type Game = Arc<[Step]>;

/// Calls `visit` with the number, the board and the label of each of a game's `steps`.
#[inline(always)]
pub(super) fn replay<R: Rules>(
    rules: R,
    mut board: Board<R::Bits>,
    steps: &[Step],
    mut visit: impl FnMut(usize, Board<R::Bits>, i16),
) {
    for (index, step) in steps.iter().enumerate() {
        if rules.moves(board).is_empty() {
            board = board.swapped();
        }
        visit(index, board, step.label);
        board = rules.play(board, step.cell.into());
    }
}

pub(super) struct SelfPlay<'a, R: Rules> {
    worker: Worker<'a, R>,
    recipe: Recipe,
}

/// A position as it was played. Values are for the side that began the game.
struct Visit {
    cell: usize,
    sign: i32,
    value: i32,
    is_exact: bool,
    is_random: bool,
}

impl<'a, R: Rules> SelfPlay<'a, R> {
    pub(super) fn new(rules: R, model: &'a Model, team: &'a Team<'a>, recipe: Recipe) -> SelfPlay<'a, R> {
        SelfPlay { worker: Worker::new(rules, model, team), recipe }
    }

    #[inline(always)]
    pub(super) fn play(mut self, start: Board<R::Bits>, mut rng: Rng) -> Game {
        let rules = self.worker.plain.evaluator.rules;
        let cells = rules.size().cells();
        let style = self.recipe.style(&mut rng);
        let opening = 4 + rng.below(cells / 6);
        let (mut node, mut sign) = (self.worker.plain.evaluator.node(start), 1);
        let mut visits = Vec::with_capacity(cells);
        loop {
            if rules.moves(node.board).is_empty() {
                (node, sign) = (self.worker.plain.evaluator.pass(&node), -sign);
            }
            let moves = rules.moves(node.board);
            if moves.is_empty() {
                return label(
                    &visits,
                    sign * DISC * final_margin(node.board, node.empties),
                    cells,
                    self.recipe.lambda,
                );
            }
            let (best, value) = self.best(&node, moves);
            let is_random =
                visits.len() < opening || rng.below(cells) < style.blunder_odds(value, rules.size());
            let random = is_random.then(|| moves.cells().nth(rng.below(moves.count() as usize)));
            let child = |cell: usize| rules.play(node.board, cell);
            let simple = || match style {
                Style::Cramping(side) if side == sign => {
                    moves.cells().min_by_key(|&cell| rules.moves(child(cell)).count())
                }
                Style::Greedy(side) if side == sign => {
                    moves.cells().min_by_key(|&cell| child(cell).own.count())
                }
                _ => None,
            };
            let cell = random.unwrap_or_else(simple).unwrap_or(best);
            let is_exact = node.empties <= SOLVED_EMPTIES;
            visits.push(Visit { cell, sign, value: sign * value, is_exact, is_random: cell != best });
            (node, sign) = (self.worker.plain.evaluator.play(&node, cell), -sign);
        }
    }

    #[inline(always)]
    fn best(&mut self, node: &Node<R::Bits>, moves: R::Bits) -> (usize, i32) {
        if self.recipe.is_for_network && node.empties > SOLVED_EMPTIES {
            let plan = Plan::new(node.empties, self.recipe.depth_at(node.empties), None, false);
            let found = &self.worker.deepen(node.board, &plan, &mut |_| {})[0];
            return (R::Bits::cell(found.line[0]), found.score);
        }
        let (Worker { plain, endgame, .. }, mut best) = (&mut self.worker, (0, -INFINITY));
        for cell in plain.worst_first(node, moves).into_iter().rev() {
            let (child, alpha) = (plain.evaluator.play(node, cell), best.1);
            let value = if node.empties > SOLVED_EMPTIES {
                -plain.search(&child, self.recipe.depth - 1, -INFINITY, -alpha)
            } else if alpha > -INFINITY
                && endgame.solve(child.board, -alpha / DISC - 2, -alpha / DISC) >= -alpha / DISC
            {
                continue;
            } else {
                -DISC * endgame.solve(child.board, -INFINITY / DISC, -alpha / DISC)
            };
            if value > alpha {
                best = (cell, value);
            }
        }
        best
    }
}

/// TD(lambda): a label is the search's value, moved toward what the next few searches found.
fn label(visits: &[Visit], outcome: i32, cells: usize, lambda: f32) -> Game {
    let (mut next_value, mut next_label) = (outcome as f32, outcome as f32);
    let mut steps = Vec::with_capacity(visits.len());
    for visit in visits.iter().rev() {
        let value = visit.value as f32;
        // What a random move throws away is no fault of the position.
        let surprise = next_label - if visit.is_random { next_value } else { value };
        (next_value, next_label) = (value, if visit.is_exact { value } else { value + lambda * surprise });
        let label = (next_label.round() as i32 * visit.sign).clamp(-DISC * cells as i32, DISC * cells as i32);
        steps.push(Step { cell: visit.cell as u8, label: label as i16 });
    }
    steps.reverse();
    steps.into()
}
