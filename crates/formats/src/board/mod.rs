//! The one reader of boards, as programs print them and people type them.

mod cells;
mod diagram;
pub(crate) mod fen;
mod side;
mod string;

use reversi_engine::{Position, Side};

pub(crate) use self::string::find as find_in_line;
use crate::text::{Below, folded};

/// A board, and what follows it on its last line: perhaps moves, a score or a name.
pub(crate) struct Board {
    pub(crate) position: Position,
    pub(crate) rest: String,
}

/// Reads the boards of one text, in which the side to move may stand on a line above or below each.
#[derive(Debug, Default)]
pub(crate) struct Boards {
    /// The side that the text since the last game or board says is to move.
    side_above: Option<Side>,
    /// Whether a board came without that, so that a side between two boards belongs to the upper one.
    has_sides_below: bool,
}

impl Boards {
    /// Reads the board that begins on `line`, if one does, and takes its other lines from `below`.
    pub(crate) fn read(&mut self, line: &str, below: &mut Below<'_>) -> Option<Result<Board, String>> {
        let found = diagram::read(line, below).or_else(|| string::find(line))?;
        self.has_sides_below |= self.side_above.is_none();
        let above = self.side_above.take().filter(|_| !self.has_sides_below);
        Some(found.and_then(|found| {
            let beside = found.side.map(|side| (side, found.rest.to_owned()));
            let stated = beside.or(above.map(|side| (side, String::new()))).or_else(|| side_below(below));
            let (side, rest) = stated.ok_or(NO_SIDE)?;
            Ok(Board { position: found.with_side(side), rest })
        }))
    }

    /// Takes note of a line of text. `None` stands for a game, past which no side is carried.
    pub(crate) fn pass(&mut self, text: Option<&str>) {
        self.side_above = text.and_then(|line| side::of_line(line).map(|(side, _)| side).or(self.side_above));
    }
}

/// The board in a text of one line, if it has one.
pub(crate) fn parse_line(line: &str) -> Option<Result<Position, String>> {
    Some(string::find(line)?.and_then(|found| Ok(found.with_side(found.side.ok_or(NO_SIDE)?))))
}

const NO_SIDE: &str = "the board does not say who moves; end it with X for Black or O for White";

/// Takes the side to move from the next line that says anything, with what follows it there.
fn side_below(input: &mut Below<'_>) -> Option<(Side, String)> {
    /// GGS has a row of letters and an empty line in between.
    const FURTHEST: usize = 6;
    for skipped in 0..FURTHEST {
        let line = folded(input.peek(skipped)?);
        if !diagram::is_frame(&line) {
            let found = side::of_line(&line).map(|(side, rest)| (side, rest.to_owned()))?;
            input.skip(skipped + 1);
            return Some(found);
        }
    }
    None
}
