use reversi_engine::Size;

use crate::ParseError;

/// Reads the board sizes of an `input.txt`, in order.
///
/// Commas, semicolons, white space and quotes all separate sizes. `#` starts a comment. Rows above the first
/// size that begin with a letter and hold no size are titles.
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
            let size = cell.parse().map_err(|error| ParseError::new(number, column(line, cell), error))?;
            sizes.push(size);
        }
    }
    if sizes.is_empty() {
        let (line, found) = first_title.map_or((1, String::new()), |(number, title)| {
            (number, format!(", only {}", crate::text::quote(title.trim())))
        });
        let message = format!("there are no board sizes{found}; write one for each game, such as 4,8,16");
        return Err(ParseError::new(line, 1, message));
    }
    Ok(sizes)
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;\"'\u{201c}\u{201d}\u{feff}\u{200b}".contains(c);
    line.split(separates).filter(|cell| !cell.is_empty())
}

fn is_title(line: &str) -> bool {
    cells(line).next().is_some_and(|cell| cell.starts_with(char::is_alphabetic))
        && cells(line).all(|cell| cell.parse::<Size>().is_err())
}

/// Where `cell`, a slice of `line`, begins.
fn column(line: &str, cell: &str) -> usize {
    line[..cell.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}
