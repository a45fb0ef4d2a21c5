//! A table whose first row names its columns, as a spreadsheet or a data set has it.

use super::find::{Moves, find};
use super::words::starts_game;

/// What a column of moves may be called, the surest name first.
const MOVES: &[&str] = &[
    "moves",
    "gamemoves",
    "movelist",
    "movesequence",
    "transcript",
    "kifu",
    "棋譜",
    "record",
    "sequence",
    "line",
    "game",
    "opening",
];
const NAMES: [&[&str]; 2] = [
    &["black", "blackname", "blackplayer", "blackplayername", "playerblack", "pb", "黒"],
    &["white", "whitename", "whiteplayer", "whiteplayername", "playerwhite", "pw", "白"],
];
const RESULT: &[&str] = &["result", "outcome", "winner"];

#[derive(Debug)]
pub(super) struct Table {
    delimiter: char,
    /// In lower case, without spaces and punctuation.
    headings: Vec<String>,
}

/// What a row says about its game.
pub(super) struct Row {
    pub(super) moves: Moves,
    pub(super) names: [String; 2],
    /// Its cells for the result and for the winner.
    pub(super) results: Vec<String>,
}

impl Table {
    /// The table that `line` heads, if it names a column that we know.
    pub(super) fn from_header(line: &str) -> Option<Table> {
        let delimiter =
            [',', ';', '|', '\t'].into_iter().max_by_key(|&delimiter| line.matches(delimiter).count())?;
        let plain = |cell: String| cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        let table = Table { delimiter, headings: cells(line, delimiter).into_iter().map(plain).collect() };
        if table.headings.iter().any(|heading| heading.parse::<u64>().is_ok()) {
            return None;
        }
        [MOVES, NAMES[0], RESULT].iter().any(|names| table.columns(names).next().is_some()).then_some(table)
    }

    /// The columns that have one of `names`, in the order of the names.
    fn columns(&self, names: &[&str]) -> impl Iterator<Item = usize> {
        names.iter().filter_map(|name| self.headings.iter().position(|heading| heading == name))
    }

    /// The game in the column that is named for moves, or else in the only cell that begins one.
    pub(super) fn read(&self, line: &str) -> Option<Row> {
        let cells = Some(cells(line, self.delimiter)).filter(|cells| cells.len() == self.headings.len())?;
        let is_game = |moves: &Moves| moves.text.len() > 3;
        let named = || self.columns(MOVES).find_map(|column| find(&cells[column]).filter(is_game));
        let moves = named().or_else(|| {
            let mut games =
                cells.iter().filter_map(|cell| find(cell)).filter(|moves| starts_game(&moves.text));
            games.next().filter(|_| games.next().is_none())
        })?;
        let cell = |names| self.columns(names).next().map(|column| cells[column].trim().to_owned());
        let results = self.columns(RESULT).map(|column| cells[column].clone()).collect();
        Some(Row { moves, results, names: NAMES.map(|names| cell(names).unwrap_or_default()) })
    }

    /// Whether `line` is a row, under a heading that promises moves.
    pub(super) fn expects_moves(&self, line: &str) -> bool {
        let cells = cells(line, self.delimiter);
        let is_summary =
            ["total", "sum", "mean", "average"].iter().any(|word| cells[0].to_lowercase().contains(word));
        let has_content = line.contains(char::is_alphanumeric) && !is_summary;
        has_content && cells.len() == self.headings.len() && self.columns(MOVES).next().is_some()
    }
}

/// The cells of a row. Quotes protect a delimiter, and two of them stand for one.
fn cells(line: &str, delimiter: char) -> Vec<String> {
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut characters = line.chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '"' if is_quoted && characters.next_if_eq(&'"').is_some() => cell.push('"'),
            '"' if is_quoted || cell.trim().is_empty() => is_quoted = !is_quoted,
            _ if c == delimiter && !is_quoted => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(c),
        }
    }
    cells.push(cell);
    cells
}
