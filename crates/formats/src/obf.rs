//! OBF: one position to a line, with any answers after it.
//!
//! ```text
//! % A comment
//! ---- -OX- -XO- ---- X; b1:-10; a2:-10;
//! ```
//!
//! A score is the final margin under perfect play for the side to move, with empty squares given to the winner.

use reversi_engine::{Position, Square};

use crate::{ParseError, text::quote};

/// A position and what its line claims about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The line's number, from 1.
    pub line: u64,
    /// The position.
    pub position: Position,
    /// The claims, in the order written.
    pub answers: Vec<Answer>,
}

/// A claimed score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The legal move that leads to it. With none, it is the score of the position itself.
    pub square: Option<Square>,
    /// The score.
    pub score: i32,
}

/// Reads the problems of an OBF text, on boards of any size. `%` and `#` start comments.
///
/// ```
/// let problems = reversi_formats::obf::parse("---- -OX- -XO- ---- X; B1:-10;\n")?;
/// assert_eq!(problems[0].answers[0].score, -10);
/// # Ok::<(), reversi_formats::ParseError>(())
/// ```
///
/// # Errors
/// At the first board or answer that cannot be read, or move that is not legal, or if there is no position at all.
pub fn parse(text: &str) -> Result<Vec<Problem>, ParseError> {
    let mut problems = Vec::new();
    for (number, whole) in (1..).zip(text.lines()) {
        let content = whole.split(['%', '#']).next().unwrap_or_default();
        let mut items =
            content.split(';').map(|item| item.trim_matches(is_padding)).filter(|item| !item.is_empty());
        let fault = |item: &str, message: String| {
            let before = &whole[..item.as_ptr().addr() - whole.as_ptr().addr()];
            ParseError::new(number, before.chars().count() + 1, message)
        };
        let Some(board) = items.next() else { continue };
        let position = board.parse::<Position>().map_err(|error| fault(board, error.to_string()))?;
        let answers = items.map(|item| answer(item, &position).map_err(|message| fault(item, message)));
        problems.push(Problem { line: number, position, answers: answers.collect::<Result<_, _>>()? });
    }
    if problems.is_empty() {
        return Err(ParseError::new(1, 1, "there are no positions; write one board string on each line"));
    }
    Ok(problems)
}

/// Spaces, the quotes that a spreadsheet adds, and the marks left where files were joined.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || "\"\u{feff}\u{200b}".contains(c)
}

fn answer(item: &str, position: &Position) -> Result<Answer, String> {
    let (name, score) = item.split_once(':').map_or((None, item), |(name, score)| (Some(name.trim()), score));
    let digits = score.trim().replace('\u{2212}', "-");
    let whole = digits.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    let score = whole.map_or(digits.as_str(), |(whole, _)| whole).parse().map_err(|_| {
        format!("{} is not an answer; write a move and a whole score, such as g8:+18", quote(item))
    })?;
    let is_pass = |name: &str| ["ps", "pa", "pass", "--"].contains(&name.to_ascii_lowercase().as_str());
    let square = match name {
        None => None,
        Some(name) if is_pass(name) && position.legal_moves().is_empty() => None,
        Some(name) if is_pass(name) => {
            return Err("the answer is a pass, but the side to move has a move".into());
        }
        Some(name) => {
            let square = name.parse::<Square>().map_err(|error| error.to_string())?;
            position
                .try_after(square)
                .map_err(|error| format!("the answer {error}; check the side to move"))?;
            Some(square)
        }
    };
    Ok(Answer { square, score })
}
