//! A board drawn row by row, with or without labels, a frame and remarks at its side.

use reversi_engine::{Position, Side, Size};

use super::cells::{Found, board, is_cell, plain};
use super::side;
use crate::text::{Below, folded};

/// A line that may be a row of a diagram.
struct Row {
    label: Option<usize>,
    cells: Vec<char>,
    /// Whether the last cell stands apart from others that are written together.
    ends_apart: bool,
}

/// What is drawn between cells, or around one to mark it.
fn is_grid(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '|' | ',' | ';' | '"' | '[' | ']' | '(' | ')' | '\u{2500}'..='\u{257f}' | '\u{fe0f}')
}

/// The number before a row, and the rest.
fn split_label(line: &str) -> (Option<usize>, &str) {
    let text = line.trim_start_matches(is_grid);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().ok(), rest.trim_start_matches(':'))
}

impl Row {
    fn read(line: &str) -> Option<Row> {
        let (label, text) = split_label(line);
        let mut row = Row { label, cells: Vec::new(), ends_apart: false };
        let mut has_remark = false;
        for word in text.split(is_grid).filter(|word| !word.is_empty()) {
            // A plus sign marks a legal move. The row's number may be repeated right after its last cell.
            let cells = word.trim_end_matches(|c: char| c.is_ascii_digit());
            if !cells.chars().all(|c| is_cell(c) || c == '+') || row.cells.len() > 16 {
                has_remark = true;
                break;
            }
            row.ends_apart = cells.len() == 1 && text.split(is_grid).any(|word| word.len() > 3);
            row.cells.extend(cells.chars().map(|c| if c == '+' { '-' } else { c }));
            if cells.len() < word.len() {
                break;
            }
        }
        // In `X to move`, the first word is no cell.
        if has_remark && row.cells.len() % 2 == 1 && side::stated(text).is_some() {
            row.cells.pop();
        }
        // Sixteen cells and a word are a whole 4x4 board.
        let is_board = row.cells.len() > 16 || (row.cells.len() == 16 && has_remark && text.contains("--"));
        (!is_board && row.cells.len() >= 3).then_some(row)
    }
}

/// Where the letters of a line such as `a b c d` stand, in characters.
fn columns(line: &str) -> Option<Vec<usize>> {
    let letters = line.chars().enumerate().filter(|&(_, c)| !is_grid(c));
    let in_order =
        letters.zip('a'..='p').take_while(|((_, found), wanted)| found.eq_ignore_ascii_case(wanted));
    let places: Vec<usize> = in_order.map(|((place, _), _)| place).collect();
    Size::new(places.len()).is_ok().then_some(places)
}

/// Whether a line is empty, a rule, or the labels of the columns.
pub(super) fn is_frame(line: &str) -> bool {
    let marks = line.trim_matches(is_grid);
    let is_rule = marks.chars().all(|c| is_grid(c) || "+-=".contains(c))
        && (marks.contains("+-") || marks.contains("=="));
    marks.is_empty()
        || (is_rule && (marks.starts_with(['+', '=']) || marks.contains("-+-")))
        || columns(line).is_some()
}

/// The diagram that begins on `line`, if one does. Its other lines are taken from `input`.
pub(super) fn read(line: &str, input: &mut Below<'_>) -> Option<Result<Found<'static>, String>> {
    if let Some(places) = columns(line) {
        return read_by_place(&places, input).map(Ok);
    }
    let first = Row::read(line).filter(|row| row.cells.len() > 3 && !is_frame(line))?;
    let (mut side, mut rows, mut taken) = (side::stated(line), vec![first], 0);
    // A rule and an empty line may stand between two rows.
    for skipped in 0..3 * 16 {
        let width = rows.iter().map(|row| row.cells.len() / 2 * 2).max().unwrap_or_default();
        let Some(line) = input.peek(skipped).filter(|_| rows.len() < width).map(folded) else { break };
        let is_long_rule = line.trim().len() > width && line.trim().bytes().all(|byte| byte == b'-');
        if is_frame(&line) || is_long_rule {
            continue;
        }
        let Some(row) = Row::read(&line) else { break };
        side = side.or_else(|| side::stated(&line));
        rows.push(row);
        taken = skipped + 1;
    }
    // One or two lines of dashes are rules, and so is a longer or shorter one above a diagram.
    let is_rule =
        line.trim().bytes().all(|byte| byte == b'-') && rows.get(1)?.cells.len() != rows[0].cells.len();
    let is_title = rows[0].label.is_none() && rows.get(1)?.label.is_some();
    if rows.len() < 3
        || is_rule
        || is_title
        || rows.iter().flat_map(|row| &row.cells).all(|&c| c == rows[0].cells[0])
    {
        return None;
    }
    input.skip(taken);
    // The side's letter may follow the last row.
    let height = rows.len();
    if let [.., last] = &mut rows[..]
        && side.is_none()
        && last.cells.len() == height + 1
        && last.ends_apart
    {
        side = last.cells.pop().and_then(|letter| side::leading(&letter.to_string()).map(|(side, _)| side));
    }
    let discs = assemble(rows);
    Some(discs.map(|discs| Found { discs, side: side.or(discs.is_over().then_some(Side::Black)), rest: "" }))
}

fn assemble(mut rows: Vec<Row>) -> Result<Position, String> {
    let height = rows.len();
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.cells.len() != height) {
        let cells = row.cells.len();
        return Err(format!(
            "the diagram has {height} rows, but row {number} has {cells} cells; \
             look for a row with a wrong symbol, and use X, O and -"
        ));
    }
    Size::new(height).map_err(|error| format!("the diagram's size {error}"))?;
    if rows[0].label > rows[1].label {
        rows.reverse();
    }
    if rows.windows(2).any(|pair| pair[0].label.map(|label| label.saturating_add(1)) != pair[1].label) {
        return Err("the diagram's rows are not numbered in order".into());
    }
    let cells = || rows.iter().flat_map(|row| row.cells.iter().copied());
    if cells().any(|c| c == '*') && cells().any(|c| c != '*' && plain(c) == Some('X')) {
        return Err("the diagram has two symbols for Black, so * may be a disc or may mark a legal move; \
                    write X for a disc and - for an empty square"
            .into());
    }
    board(cells())
}

/// Reads a diagram that leaves its empty squares blank, as Zebra's does, by the places of the columns' letters.
fn read_by_place(places: &[usize], input: &mut Below<'_>) -> Option<Found<'static>> {
    let (mut cells, mut side) = (Vec::new(), None);
    for skipped in 0..3 * places.len() {
        let line = folded(input.peek(skipped)?);
        if is_frame(&line) {
            continue;
        }
        split_label(&line).0.filter(|&label| label == cells.len() / places.len() + 1)?;
        let mut symbols = line.chars().chain(std::iter::repeat(' ')).enumerate().skip(places[0]);
        for (place, symbol) in symbols.by_ref().take(places[places.len() - 1] + 1 - places[0]) {
            match (places.contains(&place), plain(symbol)) {
                (true, Some(disc @ ('X' | 'O'))) => cells.push(disc),
                (true, None) if symbol == ' ' => cells.push('-'),
                (false, None) if is_grid(symbol) => {}
                _ => return None,
            }
        }
        let marked = [(" (*) ", Side::Black), (" (O) ", Side::White)]
            .into_iter()
            .find(|(mark, _)| line.contains(mark));
        side = side.or(side::stated(&line)).or(marked.map(|(_, side)| side));
        if cells.len() == places.len().pow(2) {
            input.skip(skipped + 1);
            return board(cells).ok().map(|discs| Found { discs, side, rest: "" });
        }
    }
    None
}
