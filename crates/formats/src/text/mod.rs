//! Text as editors, shells and spreadsheets save it.
//!
//! UTF-8, UTF-16 with its byte-order mark, and the older encodings that a web browser knows all read alike, and so
//! do LF, CRLF and CR line ends.

mod encoding;
mod limited;
mod lines;
mod symbols;
mod window;

use std::io::Read;
use std::path::Path;

pub(crate) use encoding::{Head, Whole};
pub(crate) use limited::{Limited, open};
pub(crate) use lines::not_text;
pub use lines::{Line, Lines};
pub(crate) use symbols::{column, fold, folded, is_blank, is_padding, offset};
pub(crate) use window::{Below, Window};

use crate::ReadError;

/// Reads a whole text file of at most `limit` bytes. Every line of the result ends in LF.
///
/// # Errors
/// If the file cannot be read, is larger than `limit`, or is not text.
pub fn read(path: &Path, limit: u64) -> Result<String, ReadError> {
    join(Lines::new(Limited::new(open(path, limit)?, limit), usize::MAX)?)
}

/// Decodes text that is already in memory. Every line of the result ends in LF.
///
/// ```
/// assert_eq!(reversi_formats::text::decode(b"\xff\xfe4\0\r\0\n\08\0")?, "4\n8\n");
/// # Ok::<(), reversi_formats::ReadError>(())
/// ```
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    join(Lines::new(bytes, usize::MAX)?)
}

fn join(mut lines: Lines<impl Read>) -> Result<String, ReadError> {
    let mut text = String::new();
    while let Some(line) = lines.next_line()? {
        text.push_str(line.text);
        text.push('\n');
    }
    Ok(text)
}

/// A piece of a user's file in quotes, fit for a message: short, with invisible characters spelled out.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 100;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
