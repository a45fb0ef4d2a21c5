//! Second looks at a file's text. A pipe cannot be read again, and so has none.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use reversi_formats::ParseError;
use reversi_formats::results::is_tie;
use reversi_formats::text::Lines;
use sha2::{Digest, Sha256};

use crate::submission::hexadecimal;

pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
    is_ended: bool,
}

/// The lines up to the first that cannot be read.
pub(super) fn lines(file: &Path) -> impl Iterator<Item = Line> {
    let file = file.is_file().then(|| File::open(file).ok()).flatten();
    let mut lines = file.and_then(|file| Lines::new(BufReader::new(file), 1 << 16).ok());
    std::iter::from_fn(move || {
        let line = lines.as_mut()?.next_line().ok()??;
        Some(Line { number: line.number, text: line.text.into(), is_ended: !line.ending.is_empty() })
    })
}

/// A digest of the words, if there are any.
pub(super) fn digest(file: &Path) -> Option<String> {
    let mut hasher = None;
    for line in lines(file) {
        line.text.split_whitespace().for_each(|word| hasher.get_or_insert_with(Sha256::new).update(word));
    }
    hasher.map(hexadecimal)
}

/// Whether all that is wrong is that the file ends too soon: between two lines, or in the middle of a game's line.
pub(super) fn breaks_off(file: &Path, error: &ParseError) -> bool {
    let is_cut = |line: Line| {
        let is_whole = ["win = alg1", "win = alg2"].contains(&line.text.trim_end()) || is_tie(&line.text);
        // The column is that of the first wrong character, unless the line is too short to have a square or a size.
        let is_short = !line.text.contains(' ') || "size = 1".starts_with(&line.text);
        let is_right_so_far = is_short || error.column() > line.text.trim_end().len();
        !line.is_ended && line.number > 1 && !is_whole && is_right_so_far
    };
    let is_at_end =
        ["found the end of the file", "the file is empty"].iter().any(|end| error.message().ends_with(end));
    is_at_end && error.column() == 1
        || lines(file).find(|line| line.number == error.line()).is_some_and(is_cut)
}

/// The line on which a game begins, counting games from 0.
pub(super) fn line_of_game(file: &Path, game: usize) -> Option<u64> {
    lines(file).filter(|line| line.text.starts_with("size")).nth(game).map(|line| line.number)
}
