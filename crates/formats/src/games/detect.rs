//! Knows a file's format by its first bytes.

use super::format::Format;
use super::{pgn, transcript, wthor};
use crate::text::{Cursor, Lines, Lookahead, fold, is_blank, is_padding, quote};
use crate::{ParseError, ReadError};

/// How many bytes are enough to know a format.
pub(super) const HEAD: usize = 1 << 14;

/// Every line of `head` has a say, so that a damaged first line costs one game and not the file.
pub(super) fn detect(head: &[u8]) -> Result<Format, ReadError> {
    if wthor::is_header(head) {
        return Ok(Format::Wthor);
    }
    let lines = || Lines::tolerant(head, usize::MAX);
    let (mut reader, mut content) = (lines()?, Vec::new());
    // The head may end in half a character.
    while let Ok(Some(line)) = reader.next_line() {
        if !is_blank(line.text) {
            content.push((line.number, line.text.trim_start_matches(|c| fold(c).is_whitespace()).to_owned()));
        }
    }
    let Some((number, first)) = content.first() else {
        return match reader.count() {
            _ if head.len() == HEAD => Ok(Format::Transcript),
            _ if head.contains(&b'#') || head.contains(&b'%') => {
                Err(unsuitable("the file is empty but for comments"))
            }
            _ => Err(unsuitable("the file is empty")),
        };
    };
    let text = content.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
    refuse_binary(head, &text)?;
    let starts_with_moves =
        first.bytes().all(|byte| byte.is_ascii_alphanumeric()) && transcript::has_square(first);
    if is_json(&text) {
        return Ok(Format::Json);
    }
    if let Some(format) =
        content.iter().filter(|_| !starts_with_moves).find_map(|(_, line)| format_of(line, &text))
    {
        return Ok(format);
    }
    // Numbered moves without headers. A semicolon starts a comment in PGN, but may be meant to part two moves.
    let hides_moves = text
        .lines()
        .any(|line| line.split_once(';').is_some_and(|(_, comment)| transcript::has_square(comment)));
    if first.starts_with("1.") && !hides_moves {
        let game = pgn::Parser::default().next_game(&mut Cursor::new(lines()?), None);
        if matches!(game, Ok(Some(Ok(_)))) {
            return Ok(Format::Pgn);
        }
    }
    if matches!(transcript::Parser::default().next_game(&mut Lookahead::new(lines()?), None), Ok(Some(_))) {
        return Ok(Format::Transcript);
    }
    if first.to_ascii_lowercase().replace(' ', "").starts_with("size=") {
        return Ok(Format::Results);
    }
    let known = "moves such as f5d6c3, a board, or a results.txt, PGN, GGF, SGF, JSON or WTHOR file";
    let message =
        format!("this file holds no game: it starts with {}; expected {known}", quote(first.trim_end()));
    Err(ParseError::new(*number, 1, message).into())
}

fn unsuitable(reason: &str) -> ReadError {
    ReadError::Unsuitable(reason.into())
}

fn refuse_binary(head: &[u8], text: &str) -> Result<(), ReadError> {
    // A crash can leave zeros at the end of a text.
    let text = text.trim_end_matches('\0');
    let controls = text.chars().filter(|c| c.is_ascii_control() && !c.is_whitespace()).count();
    match head {
        [b'P', b'K', 3, 4, ..] => {
            Err(unsuitable("this is a ZIP archive or a spreadsheet; unpack it, or save it as CSV"))
        }
        [0x1f, 0x8b, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..]
        | [0xfd, b'7', b'z', ..]
        | [b'7', b'z', 0xbc, ..] => Err(unsuitable("this file is compressed; unpack it first")),
        _ if text.is_empty() || (controls > 2 && controls * 16 > text.len()) => {
            Err(unsuitable("this is not a text file, nor a WTHOR database; export the games as text"))
        }
        _ => Ok(()),
    }
}

fn is_json(text: &str) -> bool {
    let object = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    object.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

/// The format that `line` belongs to, if it is one with a syntax of its own. `text` has all the lines.
fn format_of(line: &str, text: &str) -> Option<Format> {
    let line = line.trim_start_matches(is_padding);
    let lower = line.to_ascii_lowercase();
    // A smiley has no items after it.
    let opens_tree =
        line.split_once("(;").is_some_and(|(before, after)| before.is_empty() || after.contains('['));
    if pgn::is_header(line) {
        Some(Format::Pgn)
    } else if line.starts_with("{\"") {
        Some(Format::Json)
    } else if opens_tree {
        let has = |item| text.to_ascii_uppercase().contains(item);
        Some(if !has("BO[") && ["FF[", "SZ[", "GM[2]", "GM[1]", ";B["].into_iter().any(has) {
            Format::Sgf
        } else {
            Format::Ggf
        })
    } else {
        let is_move = matches!(lower.as_bytes(), [b'r', b'0'..=b'9', ..])
            && (lower.contains("alg1") || lower.contains("alg2"));
        is_move.then_some(Format::Results)
    }
}
