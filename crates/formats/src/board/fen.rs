//! Edax's FEN: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`. As in chess, the last row comes first and `p` is Black.

use reversi_engine::{Position, Side, Size, Square};

use crate::text::{offset, quote};

pub(crate) fn read(text: &str) -> Result<Position, String> {
    let mut words = text.split_whitespace();
    let rows: Vec<&str> = words.next().unwrap_or_default().rsplit('/').take(17).collect();
    let size = Size::new(rows.len()).map_err(|_| {
        format!("{} has {} rows; a board has 4, 6, 8, 10, 12, 14 or 16", quote(text), rows.len())
    })?;
    let mut cells = String::new();
    for (number, row) in (1..).zip(rows) {
        let row_cells = read_row(row).filter(|cells| cells.len() == size.get());
        cells += &row_cells.ok_or_else(|| {
            let legend = "p for Black, P for White and a number for empty squares";
            format!("row {number} is {}; it needs {size} cells, with {legend}", quote(row))
        })?;
    }
    cells += words.next().unwrap_or_default();
    cells.parse().map_err(|_| "the board does not say who moves; follow it with b or w".to_owned())
}

fn read_row(mut row: &str) -> Option<String> {
    let mut cells = String::new();
    while let Some(first) = row.chars().next() {
        let digits = row.bytes().take_while(u8::is_ascii_digit).count();
        match first {
            'p' => cells.push('X'),
            'P' => cells.push('O'),
            _ => cells += &"-".repeat(row[..digits].parse::<u8>().ok()?.into()),
        }
        row = &row[digits.max(1)..];
    }
    Some(cells)
}

pub(crate) fn write(position: &Position) -> String {
    let size = position.size().get();
    let write_row = |row| {
        let cells: Vec<_> =
            (0..size).filter_map(|column| Square::new(row, column)).map(|at| position.at(at)).collect();
        let runs = cells.chunk_by(|left, right| left == right).map(|run| match run[0] {
            Some(Side::Black) => "p".repeat(run.len()),
            Some(Side::White) => "P".repeat(run.len()),
            None => run.len().to_string(),
        });
        runs.collect::<String>()
    };
    let rows: Vec<String> = (0..size).rev().map(write_row).collect();
    format!("{} {} - - 0 1", rows.join("/"), if position.to_move() == Side::Black { 'b' } else { 'w' })
}

/// The FEN in a line, and what follows it.
pub(super) fn find(line: &str) -> Option<(&str, &str)> {
    let is_rows = |word: &&str| {
        word.matches('/').count() >= 3
            && word.contains(['p', 'P'])
            && word.chars().all(|c| "pP/0123456789".contains(c))
    };
    let is_end = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '/' | '-');
    let mut words = line.split(is_end).filter(|word| !word.is_empty());
    let rows = words.find(is_rows)?;
    // The side to move, then four fields that only chess has a use for.
    let is_field = |word: &&str| word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit());
    let last = words.take(5).take_while(is_field).last().unwrap_or(rows);
    Some(line[offset(line, rows)..].split_at(offset(rows, last) + last.len()))
}
