//! The pages. Each is one file that asks for no other, and runs no script.

use std::io;

use askama::Template;
use reversi_arena::{Row, percent};
use reversi_engine::Side;
use reversi_engine::words::counted;

use reversi_report::words::{board, duration, listed, signed};

use super::request::Assignment;
use super::sheet::{Feedback, Mistake, Sheet};
use crate::ResultsStatus;

const STYLE: [&str; 2] = [reversi_report::STYLE, include_str!("../../assets/class.css")];

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct Leaderboard<'a> {
    sheet: &'a Sheet,
    extent: String,
    /// Whether anybody handed in a whole program, and whether anybody did not.
    has_programs: bool,
    has_others: bool,
    /// How many students have a note that needs the teacher's attention.
    noted: usize,
    lines: Vec<Line>,
    method: Vec<String>,
}

#[derive(Template)]
#[template(path = "student.html")]
struct StudentPage<'a> {
    sheet: &'a Sheet,
    student: &'a Feedback,
    /// The standing in a sentence, if the agent played.
    standing: Option<String>,
    lines: Vec<Line>,
    /// The games against each yardstick, in sentences.
    against: Vec<String>,
    method: Vec<String>,
}

/// A row of the league's table.
struct Line {
    /// A yardstick has none.
    rank: Option<usize>,
    name: String,
    link: Option<String>,
    elo: f64,
    cells: [(&'static str, String); 7],
}

impl Line {
    fn new(rank: Option<usize>, name: &str, row: &Row) -> Line {
        let interval = match [row.rating.low, row.rating.high].map(|end| end.map(|elo| signed(elo, 0))) {
            [Some(low), Some(high)] => format!("{low} to {high}"),
            [Some(low), None] => format!("{low} or more"),
            [None, Some(high)] => format!("{high} or less"),
            [None, None] => "–".into(),
        };
        let cells = [
            ("Score", percent(row.score)),
            ("W–D–L", format!("{}–{}–{}", row.wins, row.draws, row.losses)),
            ("Discs", row.margin.map_or("–".into(), |margin| signed(margin, 1))),
            ("Elo", signed(row.rating.elo, 0)),
            ("95% interval", interval),
            ("A move", if row.moves > 0 { duration(row.seconds / row.moves as f64) } else { "–".into() }),
            ("Forfeits", row.forfeits.to_string()),
        ];
        Line { rank, name: name.into(), link: None, elo: row.rating.elo, cells }
    }
}

impl Sheet {
    /// index.html.
    pub(super) fn leaderboard(&self) -> io::Result<String> {
        let line = |student: &Feedback| {
            let (rank, row) = student.mark.standing.as_ref()?;
            let name = if self.hides_names { &student.mark.alias } else { &student.mark.student };
            Some(Line {
                link: (!self.hides_names).then(|| student.link()),
                ..Line::new(Some(*rank), name, row)
            })
        };
        let mut lines = Vec::from_iter(self.students.iter().filter_map(line));
        // Among equals, the order of the names would give the aliases away.
        lines.sort_by(|a, b| a.name.cmp(&b.name));
        let marks = || self.students.iter().map(|student| &student.mark);
        let has_programs = marks().any(|mark| mark.program.is_some());
        let has_others = marks().any(|mark| mark.program.is_none());
        let correct = marks().filter(|mark| mark.results == ResultsStatus::Correct).count();
        let mut extent = vec![counted(self.students.len(), "student")];
        extent
            .extend((!lines.is_empty()).then(|| format!("{} in the league", counted(lines.len(), "agent"))));
        extent.push(counted(correct, if has_others { "correct results file" } else { "correct program" }));
        let page = Leaderboard {
            sheet: self,
            extent: extent.join(", "),
            has_programs,
            has_others,
            noted: marks().filter(|mark| mark.needs_attention).count(),
            lines: self.among_yardsticks(lines),
            method: self.method(),
        };
        page.render().map_err(io::Error::other)
    }

    /// The page to hand back to a student. It names no classmate.
    pub(super) fn feedback(&self, student: &Feedback) -> io::Result<String> {
        let players = self.students.iter().filter(|student| student.mark.standing.is_some()).count();
        let standing = student.mark.standing.as_ref().map(|(rank, row)| {
            let equals = self
                .students
                .iter()
                .filter(|other| other.mark.standing.as_ref().is_some_and(|own| own.0 == *rank));
            let shared = match equals.count() - 1 {
                0 => String::new(),
                others => format!(", shared with {}", counted(others, "other")),
            };
            format!(
                "Rank {rank} of {players}{shared}, with a score of {} in {}.",
                percent(row.score),
                counted(row.games, "game")
            )
        });
        let own = student.mark.standing.iter().map(|(rank, row)| Line::new(Some(*rank), "Your agent", row));
        let against = |row: &Row| {
            let [wins, draws, losses] = student.against.get(&row.agent)?;
            Some(format!("{wins}–{draws}–{losses} against {}", row.agent))
        };
        let (lines, against) =
            (self.among_yardsticks(own.collect()), self.yardsticks.iter().filter_map(against).collect());
        StudentPage { sheet: self, student, standing, lines, against, method: self.method() }
            .render()
            .map_err(io::Error::other)
    }

    fn among_yardsticks(&self, mut lines: Vec<Line>) -> Vec<Line> {
        lines.extend(self.yardsticks.iter().map(|row| Line::new(None, &row.agent, row)));
        lines.sort_by(|a, b| b.elo.round().total_cmp(&a.elo.round()));
        lines
    }

    fn method(&self) -> Vec<String> {
        let settings = &self.settings;
        let field = match self.draws {
            ..=1 => "Each agent met every other agent".to_owned(),
            draws => format!(
                "The class was drawn into groups {draws} times. In each, an agent met the rest of its group"
            ),
        };
        let (games, boards) =
            (counted(settings.games, "game"), listed(settings.sizes.iter().copied().map(board)));
        let time =
            settings.time.limit().map(|limit| format!(" A move could take {limit:?}.")).unwrap_or_default();
        let start = if self.has_openings { "each opening" } else { "from the standard start" };
        vec![
            format!(
                "{field} and the built-in yardsticks, for {games} on {boards}, playing {start} with both \
                 colours.{time} A crash, an illegal move or a late one forfeited the game. The seed is {}.",
                settings.seed
            ),
            "The score counts a win as 1 and a draw as ½. Discs is the mean lead at the end. Ranks follow Elo, which is \
             the lead over the average agent. Students share a rank unless the games show a difference among them."
                .to_owned(),
        ]
    }
}

impl Feedback {
    /// From the leaderboard to the student's page.
    fn link(&self) -> String {
        let encode = |byte: u8| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        format!("students/{}", String::from_iter(self.file.bytes().map(encode)))
    }
}

impl Assignment {
    fn name(self) -> String {
        format!("{self:?}")
    }
}

/// The class that colours a status.
fn tone(status: &impl ToString) -> &'static str {
    match &*status.to_string() {
        "ok" | "correct" => "good",
        "missing" => "absent",
        _ => "bad",
    }
}

impl Mistake {
    fn sentence(&self) -> String {
        let Mistake { number, played, best, loss, .. } = self;
        let (side, about) = (self.position.to_move(), if self.exact { "" } else { "about " });
        format!("At move {number}, as {side}, it played {played}. {best} was {about}{loss} discs better.")
    }

    /// The board, in which a square is 10 units wide.
    fn svg(&self) -> String {
        let (size, at) = (self.position.size(), |index: usize| 10 * index + 5);
        let extent = 10 * size.get();
        let mut svg = format!(
            "<svg viewBox=\"-8 -8 {0} {0}\" role=\"img\" aria-label=\"The board before the move\">",
            extent + 9
        );
        svg += &format!("<rect class=\"felt\" width=\"{extent}\" height=\"{extent}\"/>");
        for index in 0..size.get() {
            let (edge, middle) = (10 * index, at(index));
            svg += &format!("<path class=\"grid\" d=\"M{edge} 0V{extent}M0 {edge}H{extent}\"/>");
            svg += &format!(
                "<text x=\"{middle}\" y=\"-4\">{index}</text><text x=\"-4\" y=\"{middle}\">{index}</text>"
            );
        }
        for square in size.squares() {
            let (x, y) = (at(square.column()), at(square.row()));
            svg += &match self.position.at(square) {
                Some(Side::Black) => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"#111\"/>"),
                Some(Side::White) => format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"#fff\"/>"),
                None if square == self.played => {
                    format!("<path class=\"played\" d=\"M{x} {y}m-3-3l6 6m0-6l-6 6\"/>")
                }
                None if square == self.best => {
                    format!("<circle class=\"best\" cx=\"{x}\" cy=\"{y}\" r=\"3\"/>")
                }
                None => continue,
            };
        }
        svg + "</svg>"
    }
}
