//! Knows a text's format by the first line that has the mark of one. A text with no such line is a transcript.

use super::format::Format;
use super::moves::{Kind, words};
use super::{pgn, tree};
use crate::text::{fold, is_blank, is_padding, not_text};

/// `head` is the start of the text. Any of its lines may decide, so that a damaged first line costs one game only.
pub(super) fn detect(head: &str) -> Format {
    let mut lines = head.split(['\n', '\r']).filter(|line| !is_blank(line)).peekable();
    let first = lines.peek().map_or("", |line| line.trim());
    if matches!(words(first)[..], [only] if only.kind == Kind::Joined && only.text == first) {
        return Format::Transcript;
    }
    let marked = lines.find_map(|line| {
        let line = line.trim_start_matches(is_padding);
        format_of(line, &head[line.as_ptr().addr() - head.as_ptr().addr()..])
    });
    marked.unwrap_or(if first.starts_with("1.") && has_annotations(head) {
        Format::Pgn
    } else {
        Format::Transcript
    })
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
    let is_variation = |inside: &str| {
        let dots = inside.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or_default();
        let square =
            dots.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.').unwrap_or_default();
        square.trim_start_matches(['.', ' ']).starts_with(|c| fold(c).is_ascii_alphabetic())
    };
    text.contains('{') || text.split('(').skip(1).any(is_variation)
}

/// Why a file that begins with `bytes`, which decode to `text`, is no text.
pub(super) fn why_not_text(bytes: &[u8], text: &str) -> Option<String> {
    // A crash can leave zeros at the end of a text.
    let content = Some(text.trim_end_matches('\0')).filter(|content| !content.is_empty()).unwrap_or(text);
    let mut controls = content.bytes().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let count = controls.clone().count();
    match bytes {
        [b'P', b'K', 3, 4, ..] => {
            Some("this is a ZIP archive or a spreadsheet; unpack it, or save it as CSV".into())
        }
        [0x1f, 0x8b, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', ..]
        | [0xfd, b'7', b'z', ..]
        | [b'7', b'z', 0xbc, ..] => Some("this file is compressed; unpack it first".into()),
        _ => controls.next().filter(|_| count > 2 && count * 16 > content.len()).map(not_text),
    }
}
