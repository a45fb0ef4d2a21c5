use crate::bitboard::{Bits, Board, Rules, Search};
use crate::{Position, Stop};

/// Counts the leaves of the game tree at `depth`, the usual test of a move generator.
///
/// A pass uses up a ply, and a game that ends sooner is one leaf. Returns `None` if `stop` is requested first.
///
/// ```
/// use reversi_engine::{Position, Size, Stop, perft};
///
/// assert_eq!(perft(&Position::start(Size::STANDARD), 6, &Stop::new()), Some(8200));
/// ```
pub fn perft(position: &Position, depth: u32, stop: &Stop) -> Option<u64> {
    let leaves = position.specialize(Perft { depth, stop });
    (!stop.is_requested()).then_some(leaves)
}

struct Perft<'a> {
    depth: u32,
    stop: &'a Stop,
}

impl Search for Perft<'_> {
    type Output = u64;

    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> u64 {
        let empty = [R::Bits::EMPTY; BATCH];
        let mut walk = Walk { rules, stop: self.stop, own: empty, other: empty, waiting: 0, leaves: 0 };
        match self.depth {
            0 => return 1,
            1 => walk.queue(board),
            depth => walk.descend(board, rules.moves(board), depth),
        }
        walk.count_waiting();
        walk.leaves
    }
}

const BATCH: usize = 128;

/// Boards one ply above the leaves wait in a batch, so that their moves are found a vector at a time.
struct Walk<'a, R: Rules> {
    rules: R,
    stop: &'a Stop,
    own: [R::Bits; BATCH],
    other: [R::Bits; BATCH],
    waiting: usize,
    leaves: u64,
}

impl<R: Rules> Walk<'_, R> {
    fn descend(&mut self, board: Board<R::Bits>, moves: R::Bits, depth: u32) {
        let rules = self.rules;
        rules.enter(
            #[inline(always)]
            || {
                if moves.is_empty() {
                    return self.pass(board, depth);
                }
                if depth > 5 && self.stop.is_requested() {
                    return;
                }
                for cell in moves.cells() {
                    let child = rules.play(board, cell);
                    if depth == 2 {
                        self.queue(child);
                    } else {
                        self.descend(child, rules.moves(child), depth - 1);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<R::Bits>, depth: u32) {
        let replies = self.rules.moves(board.swapped());
        if replies.is_empty() || depth == 2 {
            self.leaves += u64::from(replies.count().max(1));
        } else {
            self.descend(board.swapped(), replies, depth - 1);
        }
    }

    #[inline(always)]
    fn queue(&mut self, board: Board<R::Bits>) {
        (self.own[self.waiting], self.other[self.waiting]) = (board.own, board.other);
        self.waiting += 1;
        if self.waiting == BATCH {
            self.count_waiting();
        }
    }

    fn count_waiting(&mut self) {
        let rules = self.rules;
        rules.enter(
            #[inline(always)]
            || {
                let moves = rules.moves_of_each(&self.own, &self.other);
                // A board with no move is one leaf, whether it passes or the game is over.
                self.leaves +=
                    moves[..self.waiting].iter().map(|moves| u64::from(moves.count().max(1))).sum::<u64>();
                self.waiting = 0;
            },
        );
    }
}
