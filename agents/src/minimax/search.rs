//! Alpha-beta in its negamax form: a value is for the side to move, so a child's value is negated.

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{SquareSet, Turn};

use super::eval::{Eval, Evaluator, final_value};

const INFINITY: i32 = i32::MAX / 2;

pub(super) struct Found {
    /// Every move that has the best value.
    pub(super) moves: SquareSet,
    pub(super) value: i32,
    pub(super) nodes: u64,
}

/// The best moves at `depth`, or `None` if the turn ends first.
pub(super) fn best_moves(turn: &Turn<'_>, eval: Eval, depth: u32) -> Option<Found> {
    turn.position().specialize(Root { turn, eval, depth })
}

struct Root<'a> {
    turn: &'a Turn<'a>,
    eval: Eval,
    depth: u32,
}

impl Search for Root<'_> {
    type Output = Option<Found>;

    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> Option<Found> {
        let mut tree = Tree { rules, evaluator: Evaluator::new(rules, self.eval), turn: self.turn, nodes: 0 };
        let (mut best, mut moves) = (-INFINITY, SquareSet::EMPTY);
        for cell in rules.moves(board).cells() {
            // Alpha sits one below the best value, so that a tie is told apart from a worse move.
            let value = -tree.alpha_beta(rules.play(board, cell), self.depth - 1, -INFINITY, 1 - best)?;
            if value > best {
                (best, moves) = (value, SquareSet::EMPTY);
            }
            if value == best {
                moves.insert(R::Bits::square(cell));
            }
        }
        Some(Found { moves, value: best, nodes: tree.nodes })
    }
}

struct Tree<'a, R: Rules> {
    rules: R,
    evaluator: Evaluator<R>,
    turn: &'a Turn<'a>,
    nodes: u64,
}

impl<R: Rules> Tree<'_, R> {
    /// The value of `board` if it lies between `alpha` and `beta`, and otherwise a bound on that side.
    fn alpha_beta(&mut self, board: Board<R::Bits>, depth: u32, mut alpha: i32, beta: i32) -> Option<i32> {
        let rules = self.rules;
        rules.enter(
            #[inline(always)]
            || {
                self.nodes += 1;
                if self.nodes.is_multiple_of(1024) && self.turn.should_stop() {
                    return None;
                }
                let moves = rules.moves(board);
                if depth == 0 {
                    return Some(self.evaluator.value(board, moves));
                }
                if moves.is_empty() {
                    if rules.moves(board.swapped()).is_empty() {
                        return Some(final_value(board));
                    }
                    return Some(-self.alpha_beta(board.swapped(), depth, -beta, -alpha)?);
                }
                let mut best = -INFINITY;
                for cell in moves.cells() {
                    best = best.max(-self.alpha_beta(rules.play(board, cell), depth - 1, -beta, -alpha)?);
                    alpha = alpha.max(best);
                    if alpha >= beta {
                        // The opponent has a better line already, and will not let the game come here.
                        break;
                    }
                }
                Some(best)
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use reversi_engine::{GameRecord, Position, Size};

    use super::*;

    struct Leaf(Eval);

    impl Search for Leaf {
        type Output = i32;

        fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> i32 {
            Evaluator::new(rules, self.0).value(board, rules.moves(board))
        }
    }

    fn plain_minimax(position: Position, eval: Eval, depth: u32) -> i32 {
        if depth == 0 || position.is_over() {
            return position.specialize(Leaf(eval));
        }
        let children = position.legal_moves().iter().map(|square| position.after(square));
        let best = children.map(|child| -plain_minimax(child, eval, depth - 1)).max();
        best.unwrap_or_else(|| -plain_minimax(position.pass(), eval, depth))
    }

    #[test]
    fn alpha_beta_finds_the_value_and_the_ties_of_plain_minimax() {
        for (size, depth) in [(4, 6), (6, 3), (8, 2), (10, 2), (16, 1)] {
            for (seed, eval) in (0..).zip([Eval::Mixed, Eval::Discs, Eval::Weights, Eval::Mobility]) {
                let mut game = GameRecord::new(Size::new(size).unwrap());
                while !game.is_over() {
                    let position = *game.position();
                    let mut turn = Turn::new(&position, seed).unwrap();
                    let found = best_moves(&turn, eval, depth).unwrap();
                    assert_eq!(found.value, plain_minimax(position, eval, depth), "{position}");
                    let ties = turn
                        .all_best_by_key(|square| -plain_minimax(position.after(square), eval, depth - 1));
                    assert_eq!(found.moves, ties, "{position}");
                    game.play(turn.random_move()).unwrap();
                }
            }
        }
    }
}
