//! A board on one line: its cells row by row, or Edax's FEN.

use reversi_engine::{Position, Size};

use super::cells::{Found, board, is_cell, plain};
use super::{fen, side};

/// The cells of the smallest board.
const FEWEST: usize = 16;
/// The side to move, a pass, or the first letters of a word can lengthen a run of cells by this much.
const SPARE: usize = 4;

/// What may stand between cells or rows.
fn is_spacer(c: char) -> bool {
    c.is_whitespace() || ",;|/\"'".contains(c)
}

/// The board in `line`, which may have a label before it. An error if it holds a damaged one.
pub(crate) fn find(line: &str) -> Option<Result<Found<'_>, String>> {
    if let Some((board, rest)) = fen::find(line) {
        return Some(fen::read(board).map(|discs| Found { discs, side: Some(discs.to_move()), rest }));
    }
    if let Some(error) = mistyped(line) {
        return Some(Err(error));
    }
    let mut start = 0;
    while let Some(skipped) = line[start..].find(is_cell) {
        start += skipped;
        let text = &line[start..];
        let run = &text[..text.find(|c| !is_cell(c) && !is_spacer(c)).unwrap_or(text.len())];
        if line[..start].ends_with(char::is_alphanumeric) {
            start += run.find(is_spacer).unwrap_or(run.len());
        } else if let Some(found) = read_run(&line[..start], text, run) {
            return Some(found);
        } else {
            start += run.len();
        }
    }
    None
}

/// Reads `run`, the cells and spacers with which `text` begins.
fn read_run<'a>(label: &str, text: &'a str, run: &str) -> Option<Result<Found<'a>, String>> {
    let symbols: Vec<(usize, char)> = run.char_indices().filter(|&(_, c)| is_cell(c)).collect();
    let cells = |range: std::ops::Range<usize>| symbols[range].iter().map(|&(_, symbol)| symbol);
    let wrong_length = |count| {
        let text: String = cells(0..count).filter_map(plain).collect();
        Some(Err(text.parse::<Position>().err().map_or(UNEVEN.into(), |error| error.to_string())))
    };
    let Some(size) = Size::ALL.into_iter().rfind(|size| size.cells() <= symbols.len()) else {
        let is_alone = label.chars().all(is_spacer) && run.len() == text.len();
        let has = |wanted: &str| run.contains(|c| wanted.contains(c));
        return if is_alone && symbols.len() > 2 && has("XO") && has("-.") {
            wrong_length(symbols.len())
        } else {
            None
        };
    };
    let groups: Vec<usize> =
        run.split(is_spacer).map(|group| group.chars().count()).filter(|&n| n > 0).collect();
    if let [1, count, ..] = groups[..]
        && count == size.cells()
        && groups.iter().sum::<usize>() == count + 1
        && let Some((side, _)) = side::leading(run)
    {
        let discs = board(cells(1..count + 1));
        return Some(discs.map(|discs| Found {
            discs,
            side: Some(side),
            rest: &text[run.trim_end_matches(is_spacer).len()..],
        }));
    }
    let (last, last_symbol) = symbols[size.cells() - 1];
    let after = &text[last + last_symbol.len_utf8()..];
    let side = side::leading(after);
    let is_rule = cells(0..symbols.len() - SPARE).all(|symbol| symbol == symbols[0].1);
    if is_rule && side.is_none_or(|(_, rest)| after.starts_with(symbols[0].1) || rest.contains(is_cell)) {
        return None;
    }
    let rest = side.map_or(after, |(_, rest)| rest);
    // More cells after the board's end mean that it has too many, or a wrong symbol in its midst.
    let strays = || rest.split(is_spacer).filter(|word| word.chars().all(is_cell) && *word != "--");
    let goes_on = rest
        .split(is_spacer)
        .find(|word| !word.is_empty())
        .is_some_and(|word| word.chars().all(is_cell) && !["-", "--"].contains(&word));
    let has_stray_cells =
        strays().any(|word| word.len() > 3) || strays().filter(|word| !word.is_empty()).count() > 2 * SPARE;
    // With a cell missing, the side's letter would pass for the last cell.
    let ends_in_side = groups[0] > 1 && text[..last].ends_with(is_spacer);
    let is_cut =
        side.is_none() && (ends_in_side || after.starts_with(|c: char| c.is_alphanumeric() || is_cell(c)));
    if symbols.len() > size.cells() + SPARE || goes_on || has_stray_cells || is_cut {
        return if symbols.len() == size.cells() {
            Some(Err(UNEVEN.into()))
        } else {
            wrong_length(symbols.len())
        };
    }
    let side =
        side.map(|(side, _)| side).or_else(|| side::stated(rest)).or_else(|| Some(side::of_line(label)?.0));
    Some(board(cells(0..size.cells())).map(|discs| Found { discs, side, rest }))
}

const UNEVEN: &str = "the board has a cell too few or too many, or a wrong symbol; \
                      write X, O or - for each square, then X or O for the side to move";

/// The fault of a long word that is a board but for a few symbols, or that has digits for discs.
fn mistyped(line: &str) -> Option<String> {
    line.split(|c| is_spacer(c) || ":=[]()".contains(c)).filter(|word| word.len() >= FEWEST).find_map(
        |word| {
            // Moves or a score may follow the last cell at once.
            let size = Size::ALL.into_iter().rfind(|size| size.cells() <= word.chars().count())?;
            let cells = || word.chars().take(size.cells());
            let fitting = cells().filter(|&c| is_cell(c) || matches!(c, '0' | '1')).count();
            let is_board = 4 * fitting >= 3 * size.cells() && cells().any(is_cell);
            let has_discs = cells()
                .filter(|&c| plain(c) == Some('X') || plain(c) == Some('O') || c.is_ascii_digit())
                .count()
                > 1;
            let is_date = word.bytes().filter(|byte| matches!(byte, b'2'..=b'9')).count() > 1
                && cells().filter(|&c| is_cell(c)).count() < FEWEST / 2;
            if is_board && has_discs && !is_date { board(cells()).err() } else { None }
        },
    )
}
