//! OBF: one position to a line, with any answers after it.
//!
//! ```text
//! % A comment
//! ---- -OX- -XO- ---- X; b1:-10; a2:-10;
//! ```
//!
//! A score is the final margin under perfect play for the side to move, with empty squares given to the winner.

use reversi_engine::{Position, Square};

use crate::games::{GameError, Reader, is_pass};
use crate::text::{column, folded, is_padding, quote};
use crate::{ParseError, ReadError, board};

/// Edax's score, of either sign, for what it has not solved. A real one is even.
const NO_SCORE: u32 = 127;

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
    /// What the reader had to guess or to skip.
    pub warnings: Vec<GameError>,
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

/// Reads the positions of a text: OBF problems, boards in any other form, or games, each of which stands for its
/// last position.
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
    let lines: Vec<&str> = text.lines().collect();
    let line_at = |number: u64| lines.get(number as usize - 1).copied().unwrap_or_default();
    let no_positions = |reason| ParseError::new(1, 1, format!("there are no positions: {reason}"));
    let games = Reader::of_text(text).map_err(|error| match error {
        ReadError::Parse(error) => error,
        other => no_positions(other.to_string()),
    })?;
    let mut problems = Vec::new();
    for game in games {
        let game = game.map_err(|error| {
            let (number, text) = (error.line().unwrap_or(1), line_at(error.line().unwrap_or(1)));
            let column = error.column.unwrap_or_else(|| column(text, text.trim_start()));
            ParseError::new(number, column, error.reason())
        })?;
        let (line, record) = (game.line.unwrap_or(1), game.record());
        let (position, answers) = match record.moves() {
            [] => (*record.start(), answers(line, line_at(line), record.start())?),
            _ => (*record.position(), Vec::new()),
        };
        problems.push(Problem { line, position, answers, warnings: game.warnings() });
    }
    if problems.is_empty() { Err(no_positions("write one board on each line".into())) } else { Ok(problems) }
}

/// The claims after the board on a line.
fn answers(number: u64, line: &str, position: &Position) -> Result<Vec<Answer>, ParseError> {
    let line = folded(line);
    let Some(Ok(found)) = board::find_in_line(&line) else { return Ok(Vec::new()) };
    let rest = found.rest.split(['%', '#']).next().unwrap_or_default();
    let (columns, items) = rest.split_once(';').unwrap_or((rest, ""));
    // A column may hold anything, so it is a claim only if it plainly is one.
    let is_score = |word: &str| {
        score(word).is_some_and(|score| score.unsigned_abs() as usize <= position.size().cells())
    };
    let words: Vec<&str> =
        columns.split(|c| is_padding(c) || c == ':').filter(|word| !word.is_empty()).collect();
    let in_columns = match words[..] {
        [only] if is_score(only) => answer(only, position).ok(),
        [square, score] | [score, square] if is_score(score) => {
            answer(&format!("{square}:{score}"), position).ok()
        }
        _ => None,
    };
    let items = items.split(';').map(|item| item.trim_matches(is_padding));
    let is_claim = |item: &&str| {
        item.contains(':') || item.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
    };
    let in_items = items.filter(is_claim).map(|item| {
        answer(item, position).map_err(|message| ParseError::new(number, column(&line, item), message))
    });
    let all = in_columns.map(Ok).into_iter().chain(in_items);
    all.filter(|answer| !matches!(answer, Ok(answer) if answer.score.unsigned_abs() == NO_SCORE)).collect()
}

/// A whole number, which a spreadsheet may have given decimals.
fn score(text: &str) -> Option<i32> {
    let whole = text.trim().split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
    whole.map_or(text.trim(), |(whole, _)| whole).parse().ok()
}

fn answer(item: &str, position: &Position) -> Result<Answer, String> {
    let (name, value) = item.split_once(':').map_or((None, item), |(name, value)| (Some(name.trim()), value));
    let score = score(value).ok_or_else(|| {
        format!("{} is not an answer; write a move and a whole score, such as g8:+18", quote(item))
    })?;
    let square = match name {
        // Edax writes `--` for no move.
        None | Some("--") => None,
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
