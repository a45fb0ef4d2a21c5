//! The squares that a board draws attention to: after a move, or at a wrong line of a results.txt.

use reversi_engine::{Position, Side, Square, SquareSet};

use crate::TerminalBoard;

/// The marked squares of one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marks {
    pub(crate) placed: Option<Square>,
    pub(crate) flips: SquareSet,
    pub(crate) legal: SquareSet,
    /// Discs that the move flips, and that its line leaves out.
    pub(crate) missed: SquareSet,
    /// Squares that the line names against the rules, as its move or as flips.
    pub(crate) wrong: SquareSet,
}

impl Marks {
    pub(crate) const NONE: Marks = Marks::of_move(None, SquareSet::EMPTY);

    pub(crate) const fn of_move(placed: Option<Square>, flips: SquareSet) -> Marks {
        let none = SquareSet::EMPTY;
        Marks { placed, flips, legal: none, missed: none, wrong: none }
    }
}

/// The board at a wrong line of a results.txt, marked with how the line differs from the rules.
///
/// No disc has turned yet, so that a reader can follow each run from the new disc to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misplay {
    pub(crate) position: Position,
    pub(crate) marks: Marks,
}

impl Misplay {
    /// A line that plays `square` in `position`, and lists these flips.
    pub fn of_move(position: Position, square: Square, listed: SquareSet) -> Misplay {
        let (flips, mover) = (position.flips(square), position.to_move());
        if flips.is_empty() {
            let Misplay { marks, .. } = Misplay::without_move(position);
            return Misplay { position, marks: Marks { wrong: square.into(), ..marks } };
        }
        let mut discs = Side::BOTH.map(|side| position.discs(side));
        discs[mover.index()].insert(square);
        let rightly = Marks::of_move(Some(square), flips & listed);
        Misplay {
            position: Position::new(position.size(), discs[0], discs[1], mover).unwrap_or(position),
            marks: Marks { missed: flips & !listed, wrong: listed & !flips, ..rightly },
        }
    }

    /// A line that is no move by the side to move. The legal moves are marked, if the game has any left.
    pub fn without_move(position: Position) -> Misplay {
        Misplay { position, marks: Marks { legal: position.legal_moves(), ..Marks::NONE } }
    }

    /// The board as lines with ANSI colours, and under it what its marks mean.
    pub fn text(&self) -> String {
        format!("{}X alg1   O alg2{}\n", TerminalBoard::new(self.position).with_marks(self.marks), self.key())
    }

    /// The marks that are in use, each after a gap.
    pub(crate) fn key(&self) -> String {
        let Marks { placed, flips, legal, missed, wrong } = self.marks;
        let keys = [
            (placed.is_some(), "   [ ] the move"),
            (!flips.is_empty(), "   ( ) right flip"),
            (!missed.is_empty(), "   ! ! missed flip"),
            (!wrong.is_empty(), if placed.is_some() { "   ? ? wrong flip" } else { "   ? ? illegal move" }),
            (!legal.is_empty(), "   + legal move"),
        ];
        keys.into_iter().filter_map(|(is_used, key)| is_used.then_some(key)).collect()
    }
}
