use crate::bitboard::Board;
use crate::{MoveError, Position, Side, Size, Square, SquareSet};

/// A disc that was placed. Passes are not moves: one side's moves then follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Move {
    /// Who placed it.
    pub side: Side,
    /// Where.
    pub square: Square,
}

/// A game, finished or not: a starting position and the legal moves made from it.
///
/// Forced passes happen by themselves, so the side to move always has a move until the game is over.
///
/// ```
/// use reversi_engine::{GameRecord, Side, Size};
///
/// let mut game = GameRecord::new(Size::STANDARD);
/// game.play("f5".parse()?)?;
/// game.play("d6".parse()?)?;
/// assert_eq!(game.transcript(), "f5d6");
/// assert_eq!(game.position().to_move(), Side::Black);
/// assert!(game.play("a1".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameRecord {
    start: Position,
    moves: Vec<Move>,
    position: Position,
    legal: SquareSet,
}

impl GameRecord {
    /// A game at the standard start.
    pub fn new(size: Size) -> GameRecord {
        GameRecord::from_position(Position::start(size))
    }

    /// A game that begins at any position.
    pub fn from_position(start: Position) -> GameRecord {
        let mut game = GameRecord { start, moves: Vec::new(), position: start, legal: start.legal_moves() };
        game.pass_if_forced();
        game
    }

    /// The board's size.
    #[inline]
    pub const fn size(&self) -> Size {
        self.start.size()
    }

    /// The position before the first move.
    #[inline]
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The moves so far.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position now, after any forced pass.
    #[inline]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// Where the side to move may play. It is empty only when the game is over.
    #[inline]
    pub const fn legal_moves(&self) -> SquareSet {
        self.legal
    }

    /// Whether neither side can move.
    #[inline]
    pub const fn is_over(&self) -> bool {
        self.legal.is_empty()
    }

    /// The number of discs that `side` has now.
    pub fn count(&self, side: Side) -> usize {
        self.position.count(side)
    }

    /// The winner, or `None` for a draw or an unfinished game.
    pub fn winner(&self) -> Option<Side> {
        self.position.leader().filter(|_| self.is_over())
    }

    /// Plays a move for the side to move.
    ///
    /// # Errors
    /// If the move is not legal. The game is then unchanged.
    #[inline(always)]
    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        if !self.legal.contains(square) {
            return Err(self.position.refusal(square));
        }
        if self.moves.len() == self.moves.capacity() {
            self.moves.reserve_exact(self.position.empties());
        }
        let side = self.position.to_move();
        self.moves.push(Move { side, square });
        self.position.advance(square, &mut self.legal);
        self.pass_if_forced();
        Ok(())
    }

    #[inline(always)]
    fn pass_if_forced(&mut self) {
        if self.legal.is_empty() {
            self.legal = self.position.pass().legal_moves();
            if !self.legal.is_empty() {
                self.position = self.position.pass();
            }
        }
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = *self.moves.last()?;
        self.truncate(self.moves.len() - 1);
        Some(last)
    }

    /// Takes back every move after the first `moves`.
    pub fn truncate(&mut self, moves: usize) {
        let Some(first_undone) = self.replay().nth(moves) else { return };
        self.position = first_undone.before;
        self.legal = self.position.legal_moves();
        self.moves.truncate(moves);
    }

    /// Each move with what it did, from the first.
    #[inline]
    pub fn replay(&self) -> impl ExactSizeIterator<Item = Ply> + '_ {
        let mut position = self.start;
        self.moves.iter().map(move |&Move { side, square }| {
            let after_pass = position.to_move() != side;
            let before = if after_pass { position.pass() } else { position };
            let flips = before.flips(square);
            let board = Board { own: before.discs(side), other: before.discs(side.opponent()) };
            position = before.with_board(board.after(square.index(), flips), side.opponent());
            Ply { side, square, flips, after_pass, before, after: position }
        })
    }
}

/// One step of [`GameRecord::replay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// Who moved.
    pub side: Side,
    /// Where the disc was placed.
    pub square: Square,
    /// The discs that it flipped.
    pub flips: SquareSet,
    /// Whether the opponent had to pass just before.
    pub after_pass: bool,
    /// The position that the mover saw.
    pub before: Position,
    /// The position after the move, with the opponent to move even if it must pass.
    pub after: Position,
}
