use std::{cmp::Ordering, error::Error, fmt, hash};

use crate::bitboard::{self, Bits, Board, Kernel, Rules, Search};
use crate::{Side, Size, Square, SquareSet};

/// The discs on a board, and the side to move.
///
/// A position is a small `Copy` value. It reads and prints as a board string: the cells row by row (`X` for
/// Black, `O` for White, `-` for empty), a space, and the side to move.
///
/// ```
/// use reversi_engine::{Position, Side, Size};
///
/// let start = Position::start(Size::new(4)?);
/// let next = start.after("b1".parse()?);
/// assert_eq!(next.to_string(), "-X---XX--XO----- O");
/// assert_eq!(next.count(Side::Black), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    board: Board<SquareSet>,
    empties: u16,
    size: Size,
    side: Side,
    kernel: Kernel,
}

impl Position {
    /// The standard start: four discs in the centre, and Black to move.
    pub fn start(size: Size) -> Position {
        let corner = (size.get() / 2 - 1) as u8 * 17;
        let pair =
            |offsets: [u8; 2]| offsets.into_iter().map(|step| Square::from_index(corner + step)).collect();
        Position::assemble(size, pair([1, 16]), pair([0, 17]), Side::Black)
    }

    /// Any arrangement of discs, or `None` if the sets overlap or leave the board.
    #[inline]
    pub fn new(size: Size, black: SquareSet, white: SquareSet, to_move: Side) -> Option<Position> {
        let fits = (black & white).is_empty() && ((black | white) & !size.squares()).is_empty();
        fits.then(|| Position::assemble(size, black, white, to_move))
    }

    #[inline]
    pub(crate) fn assemble(size: Size, black: SquareSet, white: SquareSet, side: Side) -> Position {
        let board = Board { own: black, other: white };
        Position {
            board: if side == Side::Black { board } else { board.swapped() },
            empties: (size.cells() - (black | white).len()) as u16,
            size,
            side,
            kernel: Kernel::best(),
        }
    }

    /// The board's size.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The side to move.
    #[inline]
    pub const fn to_move(&self) -> Side {
        self.side
    }

    /// The discs of `side`.
    #[inline]
    pub fn discs(&self, side: Side) -> SquareSet {
        if side == self.side { self.board.own } else { self.board.other }
    }

    /// The number of discs of `side`.
    #[inline]
    pub fn count(&self, side: Side) -> usize {
        self.discs(side).len()
    }

    /// The number of empty squares.
    #[inline]
    pub const fn empties(&self) -> usize {
        self.empties as usize
    }

    /// Whose disc is on `square`, if anyone's.
    #[inline]
    pub fn at(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.discs(side).contains(square))
    }

    /// Where the side to move may play. It is empty when that side must pass, and when the game is over.
    #[inline]
    pub fn legal_moves(&self) -> SquareSet {
        self.specialize(LegalMoves)
    }

    /// The discs that a move on `square` would flip: none if the move is not legal.
    #[inline]
    pub fn flips(&self, square: Square) -> SquareSet {
        let free = self.size.squares() & !(self.board.own | self.board.other);
        if free.contains(square) { self.specialize(Flips(square)) } else { SquareSet::EMPTY }
    }

    /// The position after a move, with the opponent to move even if it must [`pass`](Position::pass).
    ///
    /// # Panics
    /// If the move is not legal. [`try_after`](Position::try_after) returns an error instead.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn after(&self, square: Square) -> Position {
        match self.try_after(square) {
            Ok(position) => position,
            Err(error) => panic!("{error} in {self}"),
        }
    }

    /// The position after a move that may be illegal.
    ///
    /// # Errors
    /// If the square is off the board or occupied, or the move flips nothing.
    #[inline]
    pub fn try_after(&self, square: Square) -> Result<Position, MoveError> {
        let flips = self.flips(square);
        if flips.is_empty() {
            return Err(self.refusal(square));
        }
        Ok(self.with_board(self.board.after(square.index(), flips), self.side.opponent()))
    }

    /// Makes the legal move on `square`, and finds the opponent's `replies` in the same visit to the kernel.
    #[inline(always)]
    pub(crate) fn advance(&mut self, square: Square, replies: &mut SquareSet) {
        let before = self.board;
        (self.side, self.empties) = (self.side.opponent(), self.empties - 1);
        let search = Advance { square, after: &mut self.board, replies };
        bitboard::dispatch(self.kernel, self.size, &before, search);
    }

    /// The position one disc later, given its board from the view of `side`.
    #[inline(always)]
    pub(crate) fn with_board(&self, board: Board<SquareSet>, side: Side) -> Position {
        Position { board, side, empties: self.empties - 1, ..*self }
    }

    /// Why `square`, which is not a legal move, is not.
    #[cold]
    pub(crate) fn refusal(&self, square: Square) -> MoveError {
        if self.is_over() {
            MoveError::GameOver(square)
        } else if !self.size.squares().contains(square) {
            MoveError::OffBoard(square)
        } else if self.at(square).is_some() {
            MoveError::Occupied(square)
        } else {
            MoveError::NoFlips(square)
        }
    }

    /// The same discs with the other side to move.
    #[inline]
    #[must_use]
    pub fn pass(&self) -> Position {
        Position { board: self.board.swapped(), side: self.side.opponent(), ..*self }
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty() && self.pass().legal_moves().is_empty()
    }

    /// The side with more discs, or `None` if they are level.
    pub fn leader(&self) -> Option<Side> {
        match self.count(Side::Black).cmp(&self.count(Side::White)) {
            Ordering::Greater => Some(Side::Black),
            Ordering::Less => Some(Side::White),
            Ordering::Equal => None,
        }
    }

    /// The discs of `side` less its opponent's. Empty squares go to nobody, as in results.txt.
    pub fn margin(&self, side: Side) -> i32 {
        self.count(side) as i32 - self.count(side.opponent()) as i32
    }

    /// The margin by Othello's tournament rule, which gives the empty squares to the winner.
    pub fn official_margin(&self, side: Side) -> i32 {
        let margin = self.margin(side);
        margin + margin.signum() * i32::from(self.empties)
    }

    /// Runs `search` on the fastest rules for this board's width and this CPU.
    #[inline(always)]
    pub fn specialize<S: Search>(&self, search: S) -> S::Output {
        bitboard::dispatch(self.kernel, self.size, &self.board, search)
    }

    /// The same position, played from here on with `kernel`; `None` if this CPU lacks it.
    pub fn with_kernel(&self, kernel: Kernel) -> Option<Position> {
        kernel.is_available().then_some(Position { kernel, ..*self })
    }

    /// The kernel is left out: it changes no result.
    fn identity(&self) -> (Board<SquareSet>, Size, Side) {
        (self.board, self.size, self.side)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl hash::Hash for Position {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

struct LegalMoves;

impl Search for LegalMoves {
    type Output = SquareSet;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> SquareSet {
        rules.moves(board).to_set()
    }
}

struct Flips(Square);

impl Search for Flips {
    type Output = SquareSet;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> SquareSet {
        rules.flips(board, R::Bits::cell(self.0)).to_set()
    }
}

struct Advance<'a> {
    square: Square,
    after: &'a mut Board<SquareSet>,
    replies: &'a mut SquareSet,
}

impl Search for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) {
        let board = rules.play(board, R::Bits::cell(self.square));
        *self.after = Board { own: board.own.to_set(), other: board.other.to_set() };
        *self.replies = rules.moves(board).to_set();
    }
}

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The square lies outside the board.
    OffBoard(Square),
    /// The square already holds a disc.
    Occupied(Square),
    /// A disc there would flip nothing.
    NoFlips(Square),
    /// Neither side can move.
    GameOver(Square),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (square, reason) = match self {
            MoveError::OffBoard(square) => (square, "is off the board"),
            MoveError::Occupied(square) => (square, "is occupied"),
            MoveError::NoFlips(square) => (square, "flips nothing"),
            MoveError::GameOver(square) => (square, "comes after the end of the game"),
        };
        write!(f, "{square} ({}) {reason}", square.algebraic())
    }
}

impl Error for MoveError {}
