//! Characters that mean the same, and those that mean nothing.

use std::borrow::Cow;

/// The ASCII character that `c` stands for: full-width letters, typographic dashes and quotes, and odd spaces.
pub(crate) fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        // The full-width block repeats ASCII in order.
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '、' => ',',
        '。' => '.',
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Whether `c` is a space, or what a spreadsheet puts around a cell.
pub(crate) fn is_padding(c: char) -> bool {
    let c = fold(c);
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'')
}

/// Whether a line is a comment, or holds only what a spreadsheet leaves in an empty row.
pub(crate) fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(is_padding);
    text.is_empty() || text.starts_with(['#', '%'])
}

/// `text` with every character [folded](fold).
pub(crate) fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(fold).collect() }
}

/// Where `part`, a slice of `line`, begins: in characters, from 1.
pub(crate) fn column(line: &str, part: &str) -> usize {
    line[..offset(line, part)].chars().count() + 1
}

/// The same in bytes, from 0.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The place of the first byte that `is_wanted`. Whole blocks are tested without a branch, which the compiler
/// turns into SIMD.
pub(super) fn position(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    const BLOCK: usize = 16;
    let has_none = |block: &&[u8; BLOCK]| !block.iter().fold(false, |found, &byte| found | is_wanted(byte));
    let skipped = BLOCK * bytes.as_chunks().0.iter().take_while(has_none).count();
    bytes[skipped..].iter().position(|&byte| is_wanted(byte)).map(|at| skipped + at)
}
