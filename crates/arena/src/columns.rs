//! Tables for a terminal. A cell is as wide as it shows there: a Chinese letter takes two places, an accent none.

use unicode_width::UnicodeWidthStr;

/// Lines of a table, with the first column to the left and the others to the right.
pub fn columns<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    columns_within(usize::MAX, header, rows)
}

/// The same in lines of at most `limit` places. Long names in the first column cost the other columns a space each,
/// and then get lines of their own.
pub(crate) fn columns_within<const N: usize>(
    limit: usize,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    let rows: Vec<[String; N]> = std::iter::once(header.map(String::from)).chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let room = |gap: usize| limit.saturating_sub(widths[1..].iter().map(|width| gap + width).sum());
    let is_tight = widths[0] > room(2) && (widths[0] <= room(1) || room(2) < header[0].width());
    let gap = if is_tight { 1 } else { 2 };
    let first = widths[0].min(room(gap));

    let mut table = String::new();
    for row in &rows {
        table += &row[0];
        table += &match first.checked_sub(row[0].width()) {
            Some(spare) => " ".repeat(spare),
            None => format!("\n{:first$}", ""),
        };
        for (cell, width) in row.iter().zip(widths).skip(1) {
            table += &" ".repeat(gap + width - cell.width());
            table += cell;
        }
        table.push('\n');
    }
    table
}

#[cfg(test)]
mod tests {
    use super::columns;

    #[test]
    fn wide_letters_and_accents_keep_the_columns_straight() {
        let rows = [["山田", "1"], ["Zoe\u{308}", "22"]].map(|row| row.map(String::from));
        assert_eq!(
            columns(["Agent", "Won"], rows.into_iter()),
            "Agent  Won\n山田     1\nZoe\u{308}     22\n"
        );
    }
}
