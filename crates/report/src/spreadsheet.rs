//! CSV files that are safe to open in a spreadsheet.

use std::io::{self, BufRead};

/// Text as a CSV field that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// What to write before this CSV. Excel takes letters beyond ASCII for UTF-8 only after a byte-order mark. Plain
/// ASCII gets none, since simple readers would take the mark for part of the first heading.
///
/// # Errors
/// If `csv` cannot be read.
pub fn excel_mark(mut csv: impl BufRead) -> io::Result<&'static [u8]> {
    loop {
        let length = match csv.fill_buf()? {
            [] => return Ok(b""),
            chunk if chunk.is_ascii() => chunk.len(),
            _ => return Ok("\u{feff}".as_bytes()),
        };
        csv.consume(length);
    }
}

/// A whole CSV file, whose rows are equally long.
pub fn csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>) -> String {
    let write = || {
        let mut writer = csv::Writer::from_writer(Vec::new());
        rows.into_iter().try_for_each(|row| writer.write_record(row))?;
        let text = writer.into_inner().map_err(|error| error.into_error())?;
        io::Result::Ok([excel_mark(&text[..])?, &text].concat())
    };
    String::from_utf8_lossy(&write().expect("memory takes any bytes")).into_owned()
}
