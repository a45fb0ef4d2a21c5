//! The syntax that GGF and SGF share: a game runs from `(;` to `)`, and holds items of the form `NAME[value]`.

use super::draft::{Draft, Parsed};
use crate::text::{is_blank, offset, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// It ends in `;)`, and has no escapes and no branches.
    Ggf,
    Sgf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name and a value. A name with several values comes once for each.
    Item(&'a str, &'a str),
    /// The brackets around a branch.
    Open,
    Close,
}

/// The first game of `text`, as `draft` makes it of the tokens.
pub(super) fn parse(
    text: &str,
    dialect: Dialect,
    draft: fn(&[Token<'_>]) -> Result<Draft, String>,
) -> Parsed {
    let start = text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(&text[at..]));
    let before = &text[..start.unwrap_or(text.len())];
    // Titles and a server's count of games are skipped. Items outside any game are a game whose start is damaged.
    let has_items =
        |line: &&str| !is_blank(line) && ["B[", "W[", "BO["].iter().any(|item| line.contains(item));
    if let Some(line) = before.lines().find(has_items) {
        let reason = format!("expected a game that starts with \"(;\", found {}", quote(line.trim()));
        return (offset(text, line)..before.len(), vec![Draft::faulty(reason)]);
    }
    let Some(start) = start else { return (text.len()..text.len(), Vec::new()) };
    let (tokens, end) = read_tokens(text, start + 1, dialect);
    (start..end, vec![tokens.and_then(|tokens| draft(&tokens)).unwrap_or_else(Draft::faulty)])
}

pub(super) fn opens_game(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// The tokens from `at` on, or the first fault among them, and where the game ends.
fn read_tokens(text: &str, mut at: usize, dialect: Dialect) -> (Result<Vec<Token<'_>>, String>, usize) {
    let bytes = text.as_bytes();
    let (mut tokens, mut fault, mut name, mut depth) = (Vec::with_capacity(128), None, "", 0_usize);
    while at < bytes.len() && !is_next_game(&bytes[at..]) {
        // Most of a file is moves such as `B[f5]`, which need no second look.
        if let [b'B' | b'W', b'[', b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9', b']', ..] = bytes[at..] {
            name = &text[at..at + 1];
            tokens.push(Token::Item(name, &text[at + 2..at + 4]));
            at += 5;
            continue;
        }
        let start = at;
        at += 1;
        match (bytes[start], dialect) {
            (b';', _) => name = "",
            (b'[', _) if !name.is_empty() => {
                at = end_of_value(bytes, at, dialect);
                if bytes.get(at) == Some(&b']') {
                    tokens.push(Token::Item(name, text[start + 1..at].trim()));
                    at += 1;
                }
            }
            (b'A'..=b'Z' | b'a'..=b'z' | b'0'..=b'9', _) => {
                at += bytes[at..]
                    .iter()
                    .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'\n')
                    .count();
                name = text[start..at].trim_ascii_end();
                if !bytes[at..].trim_ascii_start().starts_with(b"[") {
                    fault.get_or_insert(start);
                }
            }
            (b'(', Dialect::Ggf) if opens_game(&text[start..]) => {
                at = start;
                break;
            }
            (b'(', Dialect::Sgf) => {
                tokens.push(Token::Open);
                depth += 1;
            }
            (b')', Dialect::Sgf) if depth > 0 => {
                tokens.push(Token::Close);
                depth -= 1;
            }
            (b')', _) if dialect == Dialect::Sgf || bytes[..start].trim_ascii_end().ends_with(b";") => {
                let refuse = |from| Err(format!("expected NAME[value], found {}", quote(&text[from..at])));
                return (fault.map_or(Ok(tokens), refuse), at);
            }
            (byte, _) if byte.is_ascii_whitespace() => {}
            // The later bytes of a character.
            _ if !text.is_char_boundary(start) => {}
            _ if text[start..].starts_with(char::is_whitespace) => {}
            _ => drop(fault.get_or_insert(start)),
        }
    }
    let closing = if dialect == Dialect::Ggf { ";)" } else { ")" };
    (Err(format!("the game is cut short: it has no closing {closing:?}")), at)
}

/// Whether another game plainly begins here, so that the one in hand was cut short, even inside a value.
fn is_next_game(bytes: &[u8]) -> bool {
    matches!(bytes, [b'(', b';', b'G', b'M', b'[', ..] | [b'(', b';', b'F', b'F', b'[', ..])
}

fn end_of_value(bytes: &[u8], mut at: usize, dialect: Dialect) -> usize {
    while at < bytes.len() && bytes[at] != b']' && !is_next_game(&bytes[at..]) {
        at += if bytes[at] == b'\\' && dialect == Dialect::Sgf { 2 } else { 1 };
    }
    at.min(bytes.len())
}
