use reversi_engine::Size;

use crate::ParseError;
use crate::text::{column, folded, is_padding, quote};

/// Reads the board sizes of an `input.txt`, in order.
///
/// Commas, semicolons, white space and quotes all separate sizes. `#` starts a comment. Rows above the first
/// size that begin with a letter and hold no size are titles, unless they stand for one as `size=8` or `n/a` do.
///
/// ```
/// let sizes = reversi_formats::parse_sizes("Board sizes\n4, 8x8; \"16\" # the largest\n")?;
/// assert_eq!(sizes.iter().map(|size| size.get()).collect::<Vec<_>>(), [4, 8, 16]);
/// # Ok::<(), reversi_formats::ParseError>(())
/// ```
///
/// # Errors
/// At the first thing that is not a size, or if there is no size at all.
pub fn parse_sizes(text: &str) -> Result<Vec<Size>, ParseError> {
    let mut sizes = Vec::new();
    let mut first_title = None;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or_default();
        if sizes.is_empty() && is_title(line) {
            first_title.get_or_insert((number, line));
            continue;
        }
        for cell in cells(line) {
            let size =
                folded(cell).parse().map_err(|error| ParseError::new(number, column(line, cell), error))?;
            sizes.push(size);
        }
    }
    if sizes.is_empty() {
        let empty = if text.trim().is_empty() { ", as it is empty" } else { "" };
        let (line, found) = first_title.map_or((1, empty.to_owned()), |(number, title)| {
            (number, format!(", only {}", quote(title.trim())))
        });
        let message = format!("there are no board sizes{found}; write one for each game, such as 4,8,16");
        return Err(ParseError::new(line, 1, message));
    }
    Ok(sizes)
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_padding).filter(|cell| !cell.is_empty())
}

fn is_title(line: &str) -> bool {
    cells(line).next().is_some_and(|cell| cell.starts_with(char::is_alphabetic))
        && cells(line).all(|cell| cell.parse::<Size>().is_err())
        && !cells(line).any(is_labelled_size)
        && !is_labelled_size(&line.replace(is_padding, ""))
        && !cells(line).all(stands_for_size)
}

/// Whether `text` is like `size=8`, `n:7` or `size8`.
fn is_labelled_size(text: &str) -> bool {
    let (label, value) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let is_name = ["size", "sizes", "board"].iter().any(|name| label.eq_ignore_ascii_case(name));
    let is_small = |number: &str| number.parse::<u8>().is_ok_and(|number| number <= 32);
    (is_name || label.len() == 1 || label.ends_with(['=', ':', '(']))
        && value.trim_end_matches(')').split(['x', '.']).all(is_small)
}

/// Whether a cell is a size in words, or what a spreadsheet has in place of a missing one.
fn stands_for_size(cell: &str) -> bool {
    let missing = ["n/a", "n.a.", "na", "nan", "null", "none", "nil", "tbd", "unknown", "missing", "error"];
    let numbers = ["four", "six", "eight", "ten", "twelve", "fourteen", "sixteen"];
    missing.iter().chain(&numbers).any(|word| cell.eq_ignore_ascii_case(word))
}
