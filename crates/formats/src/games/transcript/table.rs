//! A table whose first row names its columns, as a spreadsheet or a data set has it.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::line::Moves;
use crate::games::draft::Draft;
use crate::games::field::{Field, plain};
use crate::text::{Below, folded};

/// What a column of moves is called.
const MOVES: [&str; 7] = ["moves", "gamemoves", "movelist", "movesequence", "transcript", "kifu", "棋譜"];
/// What it may be called too, though such a column may as well hold a name or a number, such as `G1`.
const MAYBE_MOVES: [&str; 5] = ["record", "sequence", "line", "game", "opening"];
/// How many lines a row may take. A quote that stays open for longer is a stray one.
const MOST_LINES: usize = 100;

#[derive(Debug)]
pub(super) struct CsvTable {
    delimiter: char,
    csv: csv_core::Reader,
    /// Each column's heading, and the field that it names.
    columns: Vec<(String, Option<Field>)>,
    /// The columns that are named for moves, the surest first.
    moves: Vec<usize>,
}

impl CsvTable {
    /// The table that `line` heads, if it names a column for the moves, a player or the result.
    pub(super) fn from_header(line: &str) -> Option<CsvTable> {
        let delimiter = [',', ';', '|', '\t'].into_iter().max_by_key(|&mark| line.matches(mark).count())?;
        let is_known = |heading: &str| {
            MOVES.iter().chain(&MAYBE_MOVES).any(|name| *name == plain(heading))
                || matches!(Field::named(heading), Some(Field::Name(_) | Field::Result | Field::Winner))
        };
        let is_number = |heading: &str| plain(heading).parse::<u64>().is_ok();
        if !line.split(delimiter).any(is_known) || line.split(delimiter).any(is_number) {
            return None;
        }
        let mut csv = ReaderBuilder::new().delimiter(delimiter as u8).build();
        let (headings, _) = read_record(&mut csv, &format!("{line}\n"))?;
        let column = |name: &&str| headings.iter().position(|heading| plain(heading) == *name);
        let moves = MOVES.iter().chain(&MAYBE_MOVES).filter_map(column).collect();
        let columns = headings.iter().map(|heading| (heading.clone(), Field::named(heading))).collect();
        Some(CsvTable { delimiter, csv, columns, moves })
    }

    pub(super) const fn width(&self) -> usize {
        self.columns.len()
    }

    pub(super) const fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The warning for a `line` whose moves are not in their cell, if it is a row that has more to say.
    pub(super) fn misfit(&self, line: &str) -> Option<String> {
        let has_fields =
            self.columns.iter().any(|(_, field)| field.is_some_and(|field| field != Field::Note));
        let doubt =
            format!("the row does not fit the header's {} columns, so only its moves are read", self.width());
        (has_fields && line.contains(self.delimiter)).then_some(doubt)
    }

    /// The cells of the row that begins with `line`, if they fit the header. A cell may go on `below`.
    pub(super) fn cells(&mut self, line: &str, below: &mut Below<'_>) -> Option<Vec<String>> {
        let width = self.width();
        let fits = |cells: &[String]| cells.iter().skip(width).all(String::is_empty);
        if let Some((cells, _)) = read_record(&mut self.csv, &format!("{line}\n")) {
            return Some(cells).filter(|cells| fits(cells));
        }
        let text = format!("{line}\n{}", String::from_iter(below.0.split_inclusive('\n').take(MOST_LINES)));
        let (cells, length) =
            read_record(&mut self.csv, &text).filter(|(cells, _)| cells.len() >= width && fits(cells))?;
        below.skip(text[..length].lines().count() - 1);
        Some(cells)
    }

    /// The moves in the column that is named for them, or else in the only other cell that begins a game.
    pub(super) fn moves(&self, cells: &[String]) -> Option<Moves> {
        let find = |cell: &String| Moves::of_word(cell).or_else(|| Moves::find(&folded(cell)));
        let named = self.moves.iter().find_map(|&column| {
            let is_sure = || MOVES.contains(&&*plain(&self.columns[column].0));
            find(cells.get(column)?).filter(|moves| moves.steps.len() > 1 || is_sure())
        });
        let others = cells.iter().zip(&self.columns).filter(|(_, (_, field))| field.is_none());
        let mut games = others.filter_map(|(cell, _)| find(cell)).filter(Moves::begins_game);
        named.or_else(|| games.next().filter(|_| games.next().is_none()))
    }

    pub(super) fn set_fields(&self, cells: &[String], draft: &mut Draft) {
        for (cell, (heading, field)) in cells.iter().zip(&self.columns) {
            if let Some(field) = *field {
                draft.set(field, heading, cell);
            }
        }
    }
}

/// The cells of the first row of `text`, and its length, if it ends there.
fn read_record(csv: &mut csv_core::Reader, text: &str) -> Option<(Vec<String>, usize)> {
    let (mut cells, mut cell, mut length) = (Vec::new(), vec![0; text.len()], 0);
    csv.reset();
    loop {
        let (result, read, written) = csv.read_field(&text.as_bytes()[length..], &mut cell);
        let ReadFieldResult::Field { record_end } = result else { return None };
        cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned());
        length += read;
        if record_end {
            return Some((cells, length));
        }
    }
}
