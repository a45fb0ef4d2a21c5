//! Tells a results.txt from other texts.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::names::{extension, name_of};

/// Whether `file` is meant as a results.txt: it has that name, or is a .txt file that begins with a size and a move.
pub(crate) fn is_results(file: &Path) -> bool {
    let name = name_of(file).to_lowercase();
    let begins_right = || {
        let text = beginning(file, 256).to_lowercase();
        let is_square = |(at, _): (usize, &str)| {
            let rest = &text[at + 1..];
            let after_row = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            after_row.len() < rest.len() && after_row.starts_with('c')
        };
        let rest = text.trim_start().strip_prefix("size");
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
            && (text.contains("alg1") || text.match_indices('r').any(is_square))
    };
    name == "results.txt" || extension(file) == "txt" && name != "results.partial.txt" && begins_right()
}

/// The ASCII in a file's first bytes, which reads the same in UTF-16.
fn beginning(file: &Path, length: u64) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read is no evidence.
    let _ = File::open(file).and_then(|file| file.take(length).read_to_end(&mut bytes));
    bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from).collect()
}
