//! How the crates of Reversi Lab compare names and word their messages. It is no part of the public API.

use std::borrow::Cow;
use std::fmt::Display;

/// A name as it is compared: in lower case, with `-` for `_`, and without spaces around it.
pub fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

/// Whether two names are the same but for case, and for `_` in place of `-`.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || plain_name(a) == plain_name(b)
}

/// `1 game` or `2 games`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Text that cannot steer a terminal or turn its line around: each such character is spelt out, like `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spell = |c: char| if steers(c) { c.escape_default().to_string() } else { c.into() };
    if text.contains(steers) { text.chars().map(spell).collect::<String>().into() } else { text.into() }
}

/// The same for text of several lines, whose line ends and tabs stay.
pub fn printable_lines(text: &str) -> String {
    let line = |line: &str| Vec::from_iter(line.trim_end_matches('\r').split('\t').map(printable)).join("\t");
    Vec::from_iter(text.split('\n').map(line)).join("\n")
}
