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
    if let Some(error) = line.split(|c| is_spacer(c) || ":=[]()".contains(c)).find_map(mistyped) {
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
    let mut groups = run.split(is_spacer).filter(|group| !group.is_empty());
    let first_group = groups.next()?;
    // One symbol before a whole board is the side to move, or a bullet.
    let is_board = |group: &str| Size::ALL.iter().any(|size| size.cells() == group.chars().count());
    if first_group.chars().count() == 1 && groups.next().is_some_and(is_board) {
        let skip = |text: &'_ str| text.len() - text[first_group.len()..].trim_start_matches(is_spacer).len();
        return read_run(first_group, &text[skip(run)..], &run[skip(run)..]);
    }
    let symbols: Vec<(usize, char)> = run.char_indices().filter(|&(_, c)| is_cell(c)).collect();
    let cells = |count: usize| symbols[..count].iter().map(|&(_, symbol)| symbol);
    let wrong_length = || {
        let error = cells(symbols.len()).filter_map(plain).collect::<String>().parse::<Position>().err();
        let is_ambiguous = Size::ALL.iter().any(|size| size.cells() == symbols.len());
        Some(Err(error.filter(|_| !is_ambiguous).map_or(UNEVEN.into(), |error| error.to_string())))
    };
    let Some(size) = Size::ALL.into_iter().rfind(|size| size.cells() <= symbols.len()) else {
        let is_alone = label.chars().all(is_spacer) && run.len() == text.len() && symbols.len() > 2;
        return if is_alone && run.contains(['X', 'O']) && run.contains(['-', '.']) {
            wrong_length()
        } else {
            None
        };
    };
    let (last, last_symbol) = symbols[size.cells() - 1];
    let after = &text[last + last_symbol.len_utf8()..];
    let side = side::leading(after);
    let is_rule = |length| cells(length).all(|symbol| symbol == symbols[0].1 && !symbol.is_alphabetic());
    if (side.is_none() && is_rule(symbols.len() - SPARE))
        || (is_rule(size.cells()) && after.starts_with(last_symbol))
    {
        return None;
    }
    let rest = side.map_or(after, |(_, rest)| rest);
    // With a cell missing, the side's letter would pass for the last cell.
    let ends_in_side = first_group.chars().count() > 1 && text[..last].ends_with(is_spacer);
    let is_cut =
        side.is_none() && (ends_in_side || after.starts_with(|c: char| c.is_alphanumeric() || is_cell(c)));
    let is_used = |c: char| "XO-".contains(c) || cells(size.cells()).any(|symbol| symbol == c);
    if is_cut || has_more_cells(rest, is_used) {
        return wrong_length();
    }
    let side =
        side.map(|(side, _)| side).or_else(|| side::stated(rest)).or_else(|| Some(side::of_line(label)?.0));
    Some(board(cells(size.cells())).map(|discs| Found { discs, side, rest }))
}

/// Whether cells follow what looked like the board's end, so that it has too many or a wrong symbol in its midst.
fn has_more_cells(rest: &str, is_used: impl Fn(char) -> bool) -> bool {
    let words = || rest.split(is_spacer).filter(|word| !word.is_empty() && *word != "--");
    let is_cells = |word: &str| word.chars().all(&is_used);
    // One dash may lead to a name.
    let goes_on = words()
        .enumerate()
        .take(2)
        .take_while(|(_, word)| is_cells(word))
        .any(|(at, word)| at == 1 || word != "-");
    goes_on || words().filter(|word| is_cells(word)).map(str::len).sum::<usize>() > FEWEST
}

const UNEVEN: &str = "the board has a cell too few or too many, or a wrong symbol; \
                      write X, O or - for each square, then X or O for the side to move";

/// The fault of a word that is a board but for a few symbols, or that has digits for discs.
fn mistyped(word: &str) -> Option<String> {
    // Moves or a score may follow the last cell at once.
    let size = Size::ALL
        .into_iter()
        .rfind(|size| size.cells() <= word.len() && size.cells() <= word.chars().count())?;
    let cells = || word.chars().take(size.cells());
    let count = |test: fn(char) -> bool| cells().filter(|&c| test(c)).count();
    let (symbols, digits) = (count(is_cell), count(|c| matches!(c, '0' | '1')));
    let has_discs = digits + count(|c| matches!(plain(c), Some('X' | 'O'))) > 1;
    let is_board = symbols >= FEWEST / 2 && 4 * (symbols + digits) >= 3 * size.cells();
    if is_board && has_discs { board(cells()).err() } else { None }
}
