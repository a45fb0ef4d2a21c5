//! A table, and its forms: text for people, and plain numbers for programs.

mod latex;

pub(crate) use latex::{escape as latex_text, latex_warning};

use crate::spreadsheet::{csv, inert};

/// A value as people read it, and as the fields that CSV gives it.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) shown: String,
    fields: Vec<String>,
}

impl Cell {
    /// Text that may be a user's.
    pub(crate) fn text(text: &str) -> Cell {
        Cell { shown: text.to_owned(), fields: vec![inert(text)] }
    }

    pub(crate) fn count(count: u64) -> Cell {
        Cell { shown: crate::words::grouped(count), fields: vec![count.to_string()] }
    }

    /// One number for each of its column's keys. A missing one is an empty field.
    pub(crate) fn numbers(shown: String, numbers: &[Option<f64>]) -> Cell {
        let field = |number: f64| ((number * 1e9).round() / 1e9 + 0.0).to_string();
        Cell { shown, fields: numbers.iter().map(|number| number.map(field).unwrap_or_default()).collect() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) heading: String,
    /// The names of its fields in CSV.
    keys: Vec<String>,
    pub(crate) is_text: bool,
    /// What stands before each of its values on a phone, where a table has no row of headings.
    pub(crate) label: String,
}

impl Column {
    pub(crate) fn text(heading: &str, key: &str) -> Column {
        Column { is_text: true, ..Column::numbers(heading, &[key]) }
    }

    pub(crate) fn numbers(heading: &str, keys: &[&str]) -> Column {
        Column {
            heading: heading.to_owned(),
            keys: keys.iter().map(|key| inert(key)).collect(),
            is_text: false,
            label: heading.to_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The stem of its files.
    pub(crate) name: &'static str,
    pub(crate) caption: String,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn csv(&self) -> String {
        let header = self.columns.iter().flat_map(|column| &column.keys).collect();
        let rows = self.rows.iter().map(|row| Vec::from_iter(row.iter().flat_map(|cell| &cell.fields)));
        csv(std::iter::once(header).chain(rows))
    }

    pub(crate) fn markdown(&self) -> String {
        let headings = self.columns.iter().map(|column| markdown(&column.heading)).collect();
        let mut rows: Vec<Vec<String>> = vec![headings];
        rows.extend(self.rows.iter().map(|row| row.iter().map(|cell| markdown(&cell.shown)).collect()));
        let width = |index: usize| rows.iter().map(|row| row[index].chars().count()).fold(3, usize::max);
        let layout: Vec<(usize, bool)> =
            self.columns.iter().enumerate().map(|(index, c)| (width(index), c.is_text)).collect();
        let rule =
            |&(width, is_text): &(usize, bool)| "-".repeat(width - 1) + if is_text { "-" } else { ":" };
        rows.insert(1, layout.iter().map(rule).collect());
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&layout).map(|(cell, &(width, is_text))| {
                if is_text { format!("| {cell:width$} ") } else { format!("| {cell:>width$} ") }
            });
            cells.collect::<String>() + "|\n"
        };
        format!("{}\n\n{}", markdown(&self.caption), rows.iter().map(line).collect::<String>())
    }
}

fn markdown(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '^' | '#' | '@' => format!("\\{c}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
