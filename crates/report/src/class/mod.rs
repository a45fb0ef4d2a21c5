//! The marks of a class: marks.csv, the leaderboard, and a page for each student. It is no part of the public API.

mod pages;

use std::collections::HashMap;

use reversi_arena::{Row, Settings};
use reversi_engine::{Position, Square};

use crate::table::inert;

/// All that was found of a class.
#[derive(Debug)]
pub struct Sheet {
    /// In the order of their names.
    pub students: Vec<Student>,
    /// The built-in agents that played in the league.
    pub yardsticks: Vec<Row>,
    /// The league's.
    pub settings: Settings,
    /// How often the class was drawn into groups, or 1 for a round robin.
    pub draws: usize,
    /// Whether the leaderboard has aliases in place of names.
    pub hides_names: bool,
}

/// All that was found of one student.
#[derive(Debug)]
pub struct Student {
    /// The name.
    pub name: String,
    /// The name of their page.
    pub file: String,
    /// What stands for the name when names are hidden.
    pub alias: String,
    /// On the agent.
    pub agent: Finding,
    /// On the results.txt.
    pub results: Finding,
    /// On the submission's files.
    pub remarks: Vec<String>,
    /// For the teacher: what went wrong, in a line.
    pub note: String,
    /// For the teacher: who has the same results.txt.
    pub same_results_as: Vec<String>,
    /// The rank among the students, and the results in the league.
    pub standing: Option<(usize, Row)>,
    /// Wins, draws and losses, by yardstick.
    pub against: HashMap<String, [u64; 3]>,
    /// One for each kind of fault in the league.
    pub faults: Vec<Finding>,
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

/// A verdict with its reasons.
#[derive(Debug, Default)]
pub struct Finding {
    /// A word, such as `ok` or `wrong`.
    pub status: String,
    /// A sentence.
    pub summary: String,
    /// A program's own words, such as a compiler's message.
    pub detail: String,
    /// Further sentences.
    pub hints: Vec<String>,
}

/// A move that gave discs away.
#[derive(Debug)]
pub struct Mistake {
    /// The board before it.
    pub position: Position,
    /// Its number in the game.
    pub number: usize,
    /// The move.
    pub played: Square,
    /// The expert's choice.
    pub best: Square,
    /// In discs.
    pub loss: f64,
    /// Whether the loss is proven.
    pub exact: bool,
    /// What asks the agent for that move again.
    pub command: String,
}

/// A value in a CSV file.
#[derive(Debug)]
pub enum Field {
    /// Text, which a spreadsheet will not run as a formula.
    Text(String),
    /// A number, or an empty field.
    Number(Option<f64>),
}

/// A whole CSV file.
pub fn csv<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [Field; N]>) -> String {
    let text = |field| match field {
        Field::Text(text) => inert(&reversi_engine::words::printable(&text)),
        Field::Number(number) => number.map(|number| (number + 0.0).to_string()).unwrap_or_default(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(header.map(String::from)).chain(rows.map(|row| row.map(text))) {
        writer.write_record(row).expect("memory takes any bytes, and the rows are equally long");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any bytes")).into_owned()
}

impl Sheet {
    /// marks.csv.
    pub fn csv(&self) -> String {
        let header = [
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
        ];
        let row = |student: &Student| {
            let text = |text: &str| Field::Text(text.into());
            let standing = student.standing.as_ref();
            let number = |of: fn(&Row) -> Option<f64>| Field::Number(standing.and_then(|(_, row)| of(row)));
            [
                text(&student.name),
                text(&student.agent.status),
                text(&student.results.status),
                Field::Number(standing.map(|(rank, _)| *rank as f64)),
                number(|row| Some((row.score * 1e4).round() / 1e4)),
                number(|row| Some(row.rating.elo.round())),
                number(|row| Some(row.forfeits as f64)),
                number(|row| Some(row.games as f64)),
                number(|row| row.rating.low.map(f64::round)),
                number(|row| row.rating.high.map(f64::round)),
                text(&student.same_results_as.join("; ")),
                text(&student.alias),
                text(&student.note),
            ]
        };
        csv(header, self.students.iter().map(row))
    }
}
