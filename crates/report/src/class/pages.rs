//! The pages. Each is one file that asks for no other, and runs no script.

use std::io;

use askama::Template;
use reversi_arena::Row;
use reversi_engine::Side;
use reversi_engine::words::counted;

use super::{Mistake, Sheet, Student};
use crate::words::{board, duration, listed, percent, signed};

const STYLE: &str = concat!(include_str!("../../assets/report.css"), include_str!("../../assets/class.css"));

#[derive(Template)]
#[template(path = "class/leaderboard.html")]
struct Leaderboard<'a> {
    sheet: &'a Sheet,
    extent: String,
    lines: Vec<Line>,
    method: Vec<String>,
}

#[derive(Template)]
#[template(path = "class/student.html")]
struct Feedback<'a> {
    sheet: &'a Sheet,
    student: &'a Student,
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
    ///
    /// # Errors
    /// If its template fails.
    pub fn leaderboard(&self) -> io::Result<String> {
        let line = |student: &Student| {
            let (rank, row) = student.standing.as_ref()?;
            let name = if self.hides_names { &student.alias } else { &student.name };
            Some(Line {
                link: (!self.hides_names).then(|| student.link()),
                ..Line::new(Some(*rank), name, row)
            })
        };
        let mut lines = Vec::from_iter(self.students.iter().filter_map(line));
        // Among equals, the order of the names would give the aliases away.
        lines.sort_by(|a, b| a.name.cmp(&b.name));
        let correct = self.students.iter().filter(|student| student.results.is_good()).count();
        let (students, agents) = (counted(self.students.len(), "student"), counted(lines.len(), "agent"));
        let extent =
            format!("{students}, {agents} in the league, {}", counted(correct, "correct results file"));
        let page =
            Leaderboard { sheet: self, extent, lines: self.among_yardsticks(lines), method: self.method() };
        page.render().map_err(io::Error::other)
    }

    /// The page to hand back to a student. It names no classmate.
    ///
    /// # Errors
    /// If its template fails.
    pub fn feedback(&self, student: &Student) -> io::Result<String> {
        let players = self.students.iter().filter(|student| student.standing.is_some()).count();
        let standing = student.standing.as_ref().map(|(rank, row)| {
            format!(
                "Rank {rank} of {players}, with a score of {} in {}.",
                percent(row.score),
                counted(row.games, "game")
            )
        });
        let own = student.standing.iter().map(|(rank, row)| Line::new(Some(*rank), "Your agent", row));
        let against = |row: &Row| {
            let [wins, draws, losses] = student.against.get(&row.agent)?;
            Some(format!("{wins}–{draws}–{losses} against {}", row.agent))
        };
        let (lines, against) =
            (self.among_yardsticks(own.collect()), self.yardsticks.iter().filter_map(against).collect());
        Feedback { sheet: self, student, standing, lines, against, method: self.method() }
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
        vec![
            format!(
                "{field} and the built-in yardsticks, for {games} on {boards}, playing each opening with both \
                 colours.{time} A crash, an illegal move or a late one forfeited the game. The seed is {}.",
                settings.seed
            ),
            "The score counts a win as 1 and a draw as ½. Discs is the mean lead at the end. Ranks follow Elo, which is \
             the lead over the average agent. Where two intervals overlap or are missing, more games could change the order."
                .to_owned(),
        ]
    }
}

impl Student {
    /// From the leaderboard to the student's page.
    fn link(&self) -> String {
        let encode = |byte: u8| match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' | b'.' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        format!("students/{}", String::from_iter(self.file.bytes().map(encode)))
    }
}

impl super::Finding {
    fn is_good(&self) -> bool {
        ["ok", "correct"].contains(&&*self.status)
    }

    /// The class that colours its status.
    fn tone(&self) -> &'static str {
        match &*self.status {
            _ if self.is_good() => "good",
            "missing" => "absent",
            _ => "bad",
        }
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
