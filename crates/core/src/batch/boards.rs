//! The bitboards of a batch, as a structure of arrays, so that one vector instruction works on several games.

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Position, Rng, Side, Turn};

use super::planes::{write_board, write_plane};
use super::{Child, action};

/// How many boards get their legal moves at once.
const LANES: usize = 8;

/// Hides the bitboards' width and the kernel, which are chosen once for a whole batch.
pub(super) trait Boards: Send + Sync {
    fn are_legal(&self, actions: &[u8]) -> bool;

    /// Plays legal actions. Returns the games that ended and started again, each with its last mover's reward.
    fn play(&mut self, actions: &[u8]) -> Vec<(usize, i8)>;

    fn write_observations(&self, out: &mut [u8]);

    fn write_legal(&self, out: &mut [u8]);

    fn children(&self) -> usize;

    fn write_children(&self, out: &mut [u8]) -> Vec<Child>;

    fn random_actions(&self, rng: Rng) -> Vec<u8>;

    fn to_move(&self) -> &[Side];

    fn position(&self, game: usize) -> Position;

    /// `position` has a legal move.
    fn set(&mut self, game: usize, position: &Position);

    fn duplicate(&self) -> Box<dyn Boards>;
}

impl Clone for Box<dyn Boards> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

pub(super) fn board_of<B: Bits>(position: &Position) -> Board<B> {
    let mover = position.to_move();
    Board { own: B::from_set(position.discs(mover)), other: B::from_set(position.discs(mover.opponent())) }
}

/// `start` must have Black to move.
pub(super) fn new(start: Position, games: usize) -> Box<dyn Boards> {
    struct New(usize);

    impl Search for New {
        type Output = Box<dyn Boards>;

        fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) -> Box<dyn Boards> {
            let mut squares = rules.cells().cells();
            Box::new(Arrays {
                rules,
                start,
                cells: std::array::from_fn(|_| squares.next().unwrap_or(0) as u8),
                own: vec![start.own; self.0],
                other: vec![start.other; self.0],
                legal: vec![rules.moves(start); self.0],
                to_move: vec![Side::Black; self.0],
            })
        }
    }

    start.specialize(New(games))
}

#[derive(Clone)]
struct Arrays<R: Rules> {
    rules: R,
    start: Board<R::Bits>,
    /// Each action's cell in a bitboard. A table spares a division by the size.
    cells: [u8; 256],
    own: Vec<R::Bits>,
    other: Vec<R::Bits>,
    legal: Vec<R::Bits>,
    to_move: Vec<Side>,
}

impl<R: Rules> Arrays<R> {
    #[inline(always)]
    fn boards(&self) -> impl Iterator<Item = Board<R::Bits>> {
        self.own.iter().zip(&self.other).map(|(&own, &other)| Board { own, other })
    }

    #[inline(always)]
    fn place_discs(&mut self, actions: &[u8]) {
        let (rules, cells) = (self.rules, &self.cells);
        for ((own, other), &action) in self.own.iter_mut().zip(&mut self.other).zip(actions) {
            let cell = cells[usize::from(action)].into();
            Board { own: *own, other: *other } = rules.play(Board { own: *own, other: *other }, cell);
        }
        for side in &mut self.to_move {
            *side = side.opponent();
        }
    }

    #[inline(always)]
    fn find_legal_moves(&mut self) {
        let (own, last_own) = self.own.as_chunks::<LANES>();
        let (other, last_other) = self.other.as_chunks();
        let (legal, last_legal) = self.legal.as_chunks_mut();
        for ((legal, own), other) in legal.iter_mut().zip(own).zip(other) {
            *legal = self.rules.moves_of_each(own, other);
        }
        for ((legal, &own), &other) in last_legal.iter_mut().zip(last_own).zip(last_other) {
            *legal = self.rules.moves(Board { own, other });
        }
    }

    /// For a game whose mover has no move. If the game is over, returns the reward of the side that moved last.
    #[inline(always)]
    fn pass_or_restart(&mut self, game: usize) -> Option<i8> {
        let passed = Board { own: self.other[game], other: self.own[game] };
        let is_over = self.rules.moves(passed).is_empty();
        let (board, side) =
            if is_over { (self.start, Side::Black) } else { (passed, self.to_move[game].opponent()) };
        (self.own[game], self.other[game]) = (board.own, board.other);
        (self.legal[game], self.to_move[game]) = (self.rules.moves(board), side);
        is_over.then_some(passed.own.count().cmp(&passed.other.count()) as i8)
    }
}

impl<R: Rules> Boards for Arrays<R> {
    fn are_legal(&self, actions: &[u8]) -> bool {
        let count = self.rules.size().cells();
        self.rules.enter(
            #[inline(always)]
            || {
                // Without an early exit the loop has no branch.
                let mut all = actions.iter().fold(0, |most, &action| action.max(most)) <= (count - 1) as u8;
                for (legal, &action) in self.legal.iter().zip(actions) {
                    all &= legal.has(self.cells[usize::from(action)].into());
                }
                all
            },
        )
    }

    fn play(&mut self, actions: &[u8]) -> Vec<(usize, i8)> {
        self.rules.enter(
            #[inline(always)]
            || {
                self.place_discs(actions);
                self.find_legal_moves();
                let mut ended = Vec::new();
                for game in 0..self.legal.len() {
                    if self.legal[game].is_empty() {
                        ended.extend(self.pass_or_restart(game).map(|reward| (game, reward)));
                    }
                }
                ended
            },
        )
    }

    fn write_observations(&self, out: &mut [u8]) {
        let size = self.rules.size();
        self.rules.enter(
            #[inline(always)]
            || {
                for (board, out) in self.boards().zip(out.chunks_exact_mut(2 * size.cells())) {
                    write_board(self.rules, board, out);
                }
            },
        );
    }

    fn write_legal(&self, out: &mut [u8]) {
        let size = self.rules.size();
        self.rules.enter(
            #[inline(always)]
            || {
                for (&legal, out) in self.legal.iter().zip(out.chunks_exact_mut(size.cells())) {
                    write_plane(self.rules, legal, out);
                }
            },
        );
    }

    fn children(&self) -> usize {
        self.legal.iter().map(|legal| legal.count() as usize).sum()
    }

    fn write_children(&self, out: &mut [u8]) -> Vec<Child> {
        let rules = self.rules;
        let mut outs = out.chunks_exact_mut(2 * rules.size().cells());
        let mut children = Vec::with_capacity(outs.len());
        rules.enter(
            #[inline(always)]
            || {
                for (board, legal) in self.boards().zip(&self.legal) {
                    for (cell, out) in legal.cells().zip(&mut outs) {
                        let after = rules.play(board, cell);
                        write_board(rules, after, out);
                        let mut child = Child::default();
                        if rules.moves(after).is_empty() {
                            child.done = rules.moves(after.swapped()).is_empty();
                            child.passes = !child.done;
                            child.reward =
                                i8::from(child.done) * after.other.count().cmp(&after.own.count()) as i8;
                        }
                        children.push(child);
                    }
                }
            },
        );
        children
    }

    fn random_actions(&self, mut rng: Rng) -> Vec<u8> {
        let (size, mut actions) = (self.rules.size(), vec![0; self.legal.len()]);
        // A turn draws without a branch, and needs only the size of its position to do so.
        let any = Position::start(size);
        self.rules.enter(
            #[inline(always)]
            || {
                for (legal, out) in self.legal.iter().zip(&mut actions) {
                    if let Some(mut turn) = Turn::with_moves(&any, legal.to_set(), rng.next_u64()) {
                        *out = action(turn.random_move(), size) as u8;
                    }
                }
            },
        );
        actions
    }

    fn to_move(&self) -> &[Side] {
        &self.to_move
    }

    fn position(&self, game: usize) -> Position {
        let (own, other, side) = (self.own[game].to_set(), self.other[game].to_set(), self.to_move[game]);
        let (black, white) = if side == Side::Black { (own, other) } else { (other, own) };
        Position::new(self.rules.size(), black, white, side).expect("legal moves lead to a position")
    }

    fn set(&mut self, game: usize, position: &Position) {
        let Board { own, other } = board_of(position);
        (self.own[game], self.other[game]) = (own, other);
        (self.legal[game], self.to_move[game]) = (self.rules.moves(Board { own, other }), position.to_move());
    }

    fn duplicate(&self) -> Box<dyn Boards> {
        Box::new(self.clone())
    }
}
