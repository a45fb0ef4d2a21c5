use std::fmt;

use super::{pgn, transcript, wthor};
use crate::text::{Lines, is_blank, quote};
use crate::{ParseError, ReadError};

/// How many bytes are enough to know a format.
pub(super) const HEAD: u64 = 1 << 14;

/// A kind of game file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `results.txt`.
    Results,
    /// One game a line, such as `f5d6c3`.
    Transcript,
    /// `[Name "value"]` headers, then numbered moves.
    Pgn,
    /// The Generic Game Format of the GGS server and NBoard.
    Ggf,
    /// The binary database of the Fédération Française d'Othello.
    Wthor,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Format::Results => "results.txt",
            Format::Transcript => "transcript",
            Format::Pgn => "PGN",
            Format::Ggf => "GGF",
            Format::Wthor => "WTHOR",
        })
    }
}

/// The format of the first line that has one, so that a damaged first line costs one game and not the file.
pub(super) fn detect(head: &[u8]) -> Result<Format, ReadError> {
    if wthor::is_header(head) {
        return Ok(Format::Wthor);
    }
    let mut lines = Lines::new(head, usize::MAX)?;
    let mut first = None;
    while let Some(line) = lines.next_line()? {
        let text = line.text.trim();
        if is_blank(text) {
            continue;
        }
        if let Some(format) = format_of(text) {
            return Ok(format);
        }
        first.get_or_insert_with(|| (line.number, quote(line.text.trim_end())));
    }
    // What is no other format is taken for a results.txt, and gets the message that checking one gives.
    let Some((number, found)) = first else { return Ok(Format::Results) };
    let others = "nor is this a transcript such as f5d6c3, or a PGN, GGF or WTHOR file";
    Err(ParseError::new(number, 1, format!("expected \"size = N\", found {found}; {others}")).into())
}

fn format_of(line: &str) -> Option<Format> {
    let lower = line.to_ascii_lowercase();
    let is_size = lower.strip_prefix("size").is_some_and(|rest| rest.trim_start().starts_with('='));
    if pgn::starts_game(line) {
        Some(Format::Pgn)
    } else if line.contains("(;") {
        Some(Format::Ggf)
    } else if is_size || lower.contains("alg1,") || lower.contains("alg2,") {
        Some(Format::Results)
    } else {
        transcript::starts_game(line).then_some(Format::Transcript)
    }
}
