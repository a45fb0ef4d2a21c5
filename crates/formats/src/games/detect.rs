//! Knows a text's format by the first line that has the mark of one. A text with no such line is a transcript.

use super::format::Format;
use super::moves::{Kind, Word, words};
use super::{pgn, tree, wthor};
use crate::text::{is_blank, is_padding, not_text, offset};

/// The format of a file that begins with `bytes`, which decode to `text`, or why it has none. Any line may decide,
/// so that a damaged first line costs one game only.
pub(super) fn detect(bytes: &[u8], text: &str) -> Result<Format, String> {
    if wthor::is_header(bytes) {
        return Ok(Format::Wthor);
    }
    refuse_binary(bytes, text)?;
    let mut lines = text.split(['\n', '\r']).filter(|line| !is_blank(line)).peekable();
    let first = lines.peek().map_or("", |line| line.trim());
    if matches!(words(first)[..], [only] if only.kind == Kind::Joined && only.text == first) {
        return Ok(Format::Transcript);
    }
    let mut starts = lines.map(|line| line.trim_start_matches(is_padding));
    let marked = starts.find_map(|line| format_of(line, &text[offset(text, line)..]));
    let is_pgn = first.starts_with("1.") && has_annotations(text);
    Ok(marked.unwrap_or(if is_pgn { Format::Pgn } else { Format::Transcript }))
}

/// The format that `line` has the mark of. `text` begins with that line.
fn format_of(line: &str, text: &str) -> Option<Format> {
    let object = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).strip_prefix('{');
    // A smiley has no items after it.
    let opens_tree =
        tree::opens_game(text) || line.split_once("(;").is_some_and(|(_, after)| after.contains('['));
    if object.is_some_and(|inside| inside.trim_start().starts_with(['"', '}'])) {
        Some(Format::Json)
    } else if pgn::is_header(line) {
        Some(Format::Pgn)
    } else if opens_tree {
        let text = text.to_ascii_uppercase();
        let is_sgf = ["FF[", "SZ[", "GM[2]", "GM[1]", ";B["].iter().any(|item| text.contains(item));
        Some(if is_sgf && !text.contains("BO[") { Format::Sgf } else { Format::Ggf })
    } else {
        let names_side = || ["alg1", "alg2"].iter().any(|label| line.to_ascii_lowercase().contains(label));
        (matches!(line.as_bytes(), [b'r' | b'R', b'0'..=b'9', ..]) && names_side()).then_some(Format::Results)
    }
}

/// Whether numbered moves have what only PGN has: a `{comment}`, or a variation such as `(2. c4` or `(2... c4`.
fn has_annotations(text: &str) -> bool {
    let opens_variation = |pair: &[Word<'_>]| {
        let is_numbered = pair[0].kind == Kind::Number && pair[1].gap.starts_with('.');
        pair[0].gap.ends_with('(') && is_numbered && pair[1].has_squares()
    };
    text.contains('{') || words(text).windows(2).any(opens_variation)
}

fn refuse_binary(bytes: &[u8], text: &str) -> Result<(), String> {
    // A crash can leave zeros at the end of a text.
    let content = Some(text.trim_end_matches('\0')).filter(|content| !content.is_empty()).unwrap_or(text);
    let controls = content.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let controls: Vec<u8> = controls.collect();
    let is_packed =
        [&b"\x1f\x8b"[..], b"BZh9", b"\xfd7z", b"7z\xbc"].iter().any(|mark| bytes.starts_with(mark));
    match bytes {
        [b'P', b'K', 3, 4, ..] => {
            Err("this is a ZIP archive or a spreadsheet; unpack it, or save it as CSV".into())
        }
        _ if is_packed => Err("this file is compressed; unpack it first".into()),
        _ if controls.len() > 2 && controls.len() * 16 > content.len() => Err(not_text(controls[0])),
        _ => Ok(()),
    }
}
