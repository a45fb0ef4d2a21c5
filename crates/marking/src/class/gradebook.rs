//! marks.csv, with the columns that the teacher has added to it.

use std::path::Path;

use reversi_arena::Row;
use reversi_engine::words::printable;
use reversi_report::spreadsheet::inert;

use super::marks::Mark;
use super::request::Assignment;

/// New columns go at the end, where they move no formula's cells.
const REVERSI: [&str; 16] = [
    "student",
    "agent",
    "results",
    "rank",
    "score",
    "elo",
    "forfeits",
    "games",
    "elo_low",
    "elo_high",
    "same_results_as",
    "alias",
    "note",
    "id",
    "program",
    "broken_rules",
];
const MASTERMIND: [&str; 4] = ["student", "id", "program", "note"];
const LONGEST: u64 = 256 << 20;

fn headings(assignment: Assignment) -> &'static [&'static str] {
    match assignment {
        Assignment::Reversi => &REVERSI,
        Assignment::Mastermind => &MASTERMIND,
    }
}

fn cell(mark: &Mark, heading: &str) -> String {
    let number = |of: fn(&Row) -> Option<f64>| {
        mark.standing
            .as_ref()
            .and_then(|(_, row)| of(row))
            .map(|number| (number + 0.0).to_string())
            .unwrap_or_default()
    };
    match heading {
        "student" => text(&mark.student),
        "id" => text(&mark.id),
        "alias" => mark.alias.clone(),
        "agent" => mark.agent.to_string(),
        "results" => mark.results.to_string(),
        "program" => mark.program.clone().unwrap_or_default(),
        "broken_rules" => mark.broken_rules.join("; "),
        "rank" => mark.standing.as_ref().map(|(rank, _)| rank.to_string()).unwrap_or_default(),
        "score" => number(|row| Some((row.score * 1e4).round() / 1e4)),
        "elo" => number(|row| Some(row.rating.elo.round())),
        "elo_low" => number(|row| row.rating.low.map(f64::round)),
        "elo_high" => number(|row| row.rating.high.map(f64::round)),
        "forfeits" => number(|row| Some(row.forfeits as f64)),
        "games" => number(|row| Some(row.games as f64)),
        "same_results_as" => text(&mark.same_results_as.join("; ")),
        _ => text(&mark.note),
    }
}

/// A spreadsheet would show `076557` as 76557, and `12E345` or a long number in powers of ten. A formula that is
/// only a quoted text keeps them as they are.
fn text(text: &str) -> String {
    let is_number = text.starts_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let survives = text.len() <= 11 && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    if is_number && !survives { format!("=\"{text}\"") } else { inert(&printable(text)) }
}

/// The columns of an earlier marks.csv that are not ours.
#[derive(Default)]
pub(super) struct OwnColumns {
    headings: Vec<String>,
    /// For each of the marks.
    cells: Vec<Vec<String>>,
    /// Whether some of their cells are in a row that is no student's, or the file could not be read.
    pub(super) has_leftovers: bool,
}

impl OwnColumns {
    /// Reads a file as a spreadsheet may have saved it: in any order, and with semicolons or tabs for commas.
    pub(super) fn read(file: &Path, assignment: Assignment, marks: &[&Mark]) -> OwnColumns {
        let unread = OwnColumns { has_leftovers: file.exists(), ..OwnColumns::default() };
        let Ok(content) = reversi_formats::text::read(file, LONGEST) else { return unread };
        let table = |delimiter: u8| {
            let mut reader = csv::ReaderBuilder::new();
            let reader =
                reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(content.as_bytes());
            let mut rows = reader.into_records().collect::<Result<Vec<_>, _>>().ok()?;
            let header = rows.drain(..rows.len().min(1)).next()?;
            header.iter().any(|heading| heading == "student").then_some((header, rows))
        };
        let Some((header, rows)) = [b',', b';', b'\t'].into_iter().find_map(table) else { return unread };
        let place = |name: &str| header.iter().position(|heading| heading == name);
        // Of two columns with one of our headings, the second is the teacher's.
        let ours = Vec::from_iter(headings(assignment).iter().filter_map(|heading| place(heading)));
        let width = rows.iter().map(csv::StringRecord::len).fold(header.len(), usize::max);
        let is_used = |column: &usize| {
            rows.iter().chain([&header]).any(|row| row.get(*column).is_some_and(|cell| !cell.is_empty()))
        };
        let theirs = Vec::from_iter((0..width).filter(|column| !ours.contains(column)).filter(is_used));
        let own_cells = |row: &csv::StringRecord| {
            Vec::from_iter(theirs.iter().map(|&column| row.get(column).unwrap_or("").to_owned()))
        };

        // A spreadsheet may have changed any one of these, so each is tried that picks out a single student.
        let keys = ["alias", "id", "student"]
            .map(|key| (place(key), Vec::from_iter(marks.iter().map(|mark| bare(&cell(mark, key))))));
        let student_of = |row: &csv::StringRecord| {
            keys.iter().find_map(|(column, known)| {
                let key = bare(row.get((*column)?)?);
                let mut found = (0..known.len()).filter(|&place| known[place] == key);
                found.next().filter(|_| found.next().is_none())
            })
        };
        let mut columns = OwnColumns {
            headings: own_cells(&header),
            cells: vec![Vec::new(); marks.len()],
            has_leftovers: false,
        };
        for row in &rows {
            match student_of(row).filter(|&student| columns.cells[student].is_empty()) {
                Some(student) => columns.cells[student] = own_cells(row),
                None => columns.has_leftovers |= row.iter().any(|cell| !cell.is_empty()),
            }
        }
        columns
    }
}

/// A name or an id without what we or a spreadsheet may have put around it, or taken off it.
fn bare(cell: &str) -> String {
    cell.trim().trim_start_matches(['=', '"', '\'', '0']).trim_end_matches('"').into()
}

/// The whole file. Excel reads it as UTF-8 only after a byte-order mark.
pub(super) fn csv(assignment: Assignment, marks: &[&Mark], own: &OwnColumns) -> Vec<u8> {
    let (ours, mut writer) = (headings(assignment), csv::Writer::from_writer(Vec::from("\u{feff}")));
    let header = ours.iter().map(|heading| heading.to_string()).chain(own.headings.iter().cloned()).collect();
    let row = |(place, mark): (usize, &&Mark)| {
        let mut theirs = own.cells.get(place).cloned().unwrap_or_default();
        theirs.resize(own.headings.len(), String::new());
        Vec::from_iter(ours.iter().map(|heading| cell(mark, heading)).chain(theirs))
    };
    for row in std::iter::once(header).chain(marks.iter().enumerate().map(row)) {
        writer
            .write_record::<Vec<String>, _>(row)
            .expect("memory takes any bytes, and the rows are equally long");
    }
    writer.into_inner().expect("memory takes any bytes")
}

#[test]
fn only_what_a_spreadsheet_would_change_is_quoted() {
    let cells = ["100001", "076557", "12E345", "123456789012", "1.50", "s1", "inf", "=1"].map(text);
    assert_eq!(
        cells,
        ["100001", "=\"076557\"", "=\"12E345\"", "=\"123456789012\"", "=\"1.50\"", "s1", "inf", "'=1"]
    );
}
