//! The one reader of boards, as programs print them and people type them.

mod cells;
mod diagram;
pub(crate) mod fen;
mod side;
mod string;

use std::io::BufRead;

use reversi_engine::{Position, Side};

pub(crate) use self::string::find as find_in_line;
use crate::text::{Lookahead, folded};

/// A board, and what follows it on its last line: perhaps moves, a score or a name.
pub(crate) struct Board {
    pub(crate) position: Position,
    pub(crate) rest: String,
}

/// Reads the board that begins on `line`, if one does, and takes its other lines from `input`.
///
/// `announced` is the side that the text above it said is to move.
pub(crate) fn read(
    line: &str,
    input: &mut Lookahead<impl BufRead>,
    announced: Option<Side>,
) -> Option<Result<Board, String>> {
    let found = diagram::read(line, input).or_else(|| string::find(line))?;
    Some(found.and_then(|found| {
        let (side, rest) = match found.side {
            Some(side) => (side, found.rest.to_owned()),
            None => {
                announced.map(|side| (side, String::new())).or_else(|| side_below(input)).ok_or(NO_SIDE)?
            }
        };
        Ok(Board { position: found.with_side(side), rest })
    }))
}

/// The board in a text of one line, if it has one.
pub(crate) fn parse_line(line: &str) -> Option<Result<Position, String>> {
    Some(string::find(line)?.and_then(|found| Ok(found.with_side(found.side.ok_or(NO_SIDE)?))))
}

/// The side that a line without a board says is to move.
pub(crate) fn side_of_line(line: &str) -> Option<Side> {
    side::of_line(line).map(|(side, _)| side)
}

const NO_SIDE: &str = "the board does not say who moves; end it with X for Black or O for White";

/// Takes the side to move from the next line that says anything, with what follows it there.
fn side_below(input: &mut Lookahead<impl BufRead>) -> Option<(Side, String)> {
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
