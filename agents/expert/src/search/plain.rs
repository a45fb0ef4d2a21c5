//! Alpha-beta with no table and no guesses. It serves the tips of the main search, and labels the tables' games.

use reversi_engine::bitboard::{Bits, Rules};

use crate::eval::{DISC, Evaluator, INFINITY, Model, Node, final_margin};
use crate::zones::preferred;

/// From this depth it pays to evaluate the moves before searching them.
const SORTED_DEPTH: u32 = 3;

pub(crate) struct Plain<'a, R: Rules> {
    pub(crate) evaluator: Evaluator<'a, R>,
    /// By empty squares, the last move that caused a cut-off: the killer heuristic.
    killers: [u8; 256],
    pub(crate) nodes: u64,
}

impl<'a, R: Rules> Plain<'a, R> {
    pub(crate) fn new(rules: R, model: &'a Model) -> Plain<'a, R> {
        Plain { evaluator: Evaluator::new(rules, model), killers: [0; 256], nodes: 0 }
    }

    /// The minimax value at `depth` if it lies between `alpha` and `beta`, or else a bound beyond them.
    #[inline(always)]
    pub(crate) fn search(&mut self, node: &Node<R::Bits>, depth: u32, alpha: i32, beta: i32) -> i32 {
        if depth == 0 {
            self.nodes += 1;
            return self.evaluator.value(node, self.evaluator.rules.moves(node.board), Some((alpha, beta)));
        }
        self.branch(node, depth, alpha, beta)
    }

    #[inline(always)]
    fn branch(&mut self, node: &Node<R::Bits>, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        let rules = self.evaluator.rules;
        rules.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let mut moves = rules.moves(node.board);
                if moves.is_empty() {
                    if rules.moves(node.board.swapped()).is_empty() {
                        return DISC * final_margin(node.board, node.empties);
                    }
                    return -self.branch(&self.evaluator.pass(node), depth, -beta, -alpha);
                }
                let mut sorted =
                    if depth >= SORTED_DEPTH { self.worst_first(node, moves) } else { Vec::new() };
                let mut best = -INFINITY;
                while let Some(cell) = sorted.pop().or_else(|| self.likeliest(node, moves)) {
                    moves ^= R::Bits::bit(cell);
                    best = best.max(-self.search(&self.evaluator.play(node, cell), depth - 1, -beta, -alpha));
                    if best >= beta {
                        self.killers[node.empties as usize % 256] = cell as u8;
                        break;
                    }
                    alpha = alpha.max(best);
                }
                best
            },
        )
    }

    /// The killer move, or else a corner, or else a square that touches no corner.
    #[inline(always)]
    fn likeliest(&self, node: &Node<R::Bits>, moves: R::Bits) -> Option<usize> {
        let zones = &self.evaluator.zones;
        let killer = R::Bits::bit(self.killers[node.empties as usize % 256].into());
        preferred(moves, [!zones.beside_corners, zones.corners, killer])
    }

    /// The cells of `moves` by the tables' value of where they lead, then by cell.
    pub(crate) fn worst_first(&mut self, node: &Node<R::Bits>, moves: R::Bits) -> Vec<usize> {
        self.evaluator.rules.enter(
            #[inline(always)]
            move || {
                let mut ranked = Vec::with_capacity(moves.count() as usize);
                for cell in moves.cells() {
                    let child = self.evaluator.play(node, cell);
                    let value = -self.evaluator.value(&child, self.evaluator.rules.moves(child.board), None);
                    ranked.push(((value + INFINITY) as usize) << 8 | cell);
                }
                ranked.sort_unstable();
                ranked.iter_mut().for_each(|rank| *rank %= 256);
                ranked
            },
        )
    }
}
