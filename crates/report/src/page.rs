//! `index.html`: one file that asks for no other.

use std::fmt::Write;

use askama::Template;
use reversi_engine::{GameRecord, Side};
use serde::Serialize;

use crate::contents::figures::Chart;
use crate::contents::prose;
use crate::contents::tables::is_on_page;
use crate::figure::font;
use crate::profile::cell;
use crate::survey::Listed;
use crate::table::Table;
use crate::words::board;
use crate::{BOARD_SCRIPT, BOARD_STYLE, Notation, Report};

/// A longer table is cut on the page. Its files are whole.
pub(crate) const MOST_ROWS: usize = 200;

#[derive(Template)]
#[template(path = "index.html")]
struct Page<'a> {
    title: String,
    extent: String,
    verdict: &'a str,
    evidence: String,
    cautions: Vec<String>,
    next_step: Option<&'a str>,
    method: Vec<String>,
    tables: Vec<&'a Table>,
    /// Each for a wide screen and for a phone.
    charts: Vec<(&'a Chart, &'a Chart)>,
    /// How many figures are only in files.
    other_charts: usize,
    sample: String,
    games: &'a [ListedGame<'a>],
    /// JSON in which no `<` can end its element.
    data: String,
    style: String,
    script: String,
}

/// A row of the list of games, and what the replay needs.
#[derive(Serialize)]
struct ListedGame<'a> {
    title: String,
    black: &'a str,
    white: &'a str,
    result: String,
    start: String,
    /// For each move: `X` or `O`, then its square and its flips as two hexadecimal digits each.
    moves: String,
    #[serde(skip)]
    board: String,
    #[serde(skip)]
    discs: String,
}

#[derive(Serialize)]
struct Data<'a> {
    notation: Notation,
    games: &'a [ListedGame<'a>],
}

pub(crate) fn render(
    report: &Report,
    charts: &[Chart],
    for_phones: &[Chart],
    tables: &[Table],
) -> std::io::Result<String> {
    let mut sample: Vec<&Listed> = report.findings.sample.games().collect();
    sample.sort_by_key(|listed| (listed.source, listed.played.number));
    let games: Vec<ListedGame<'_>> = sample.into_iter().map(|listed| describe(report, listed)).collect();
    // The replay's script imports the board's. Here they are one module.
    let replay = include_str!("../assets/replay.js").lines().filter(|line| !line.starts_with("import "));
    let page = Page {
        title: prose::title(report),
        extent: prose::extent(report),
        verdict: report.verdict(),
        evidence: prose::evidence(report),
        next_step: report.next_step.as_deref(),
        cautions: prose::cautions(report),
        method: prose::method(report),
        tables: tables.iter().filter(|table| is_on_page(report, table)).collect(),
        charts: charts
            .iter()
            .filter(|chart| chart.is_on_page)
            .zip(for_phones.iter().filter(|chart| chart.is_on_page))
            .collect(),
        other_charts: charts.iter().filter(|chart| !chart.is_on_page).count(),
        sample: prose::sample(report),
        games: &games,
        data: serde_json::to_string(&Data { notation: report.notation(), games: &games })?
            .replace('<', "\\u003c"),
        style: [&style(), BOARD_STYLE].join("\n"),
        script: [BOARD_SCRIPT].into_iter().chain(replay).collect::<Vec<_>>().join("\n"),
    };
    page.render().map_err(std::io::Error::other)
}

/// The style of every page.
pub(crate) fn style() -> String {
    [crate::STYLE, &font::style_sheet()].join("\n")
}

fn describe<'a>(report: &'a Report, Listed { source, played }: &Listed) -> ListedGame<'a> {
    let (findings, record) = (&report.findings, &played.record);
    let names = played.seats.map(|seat| findings.agents[seat].as_str());
    let mut title = format!("Game {}", played.number + 1);
    title.extend((findings.sources.len() > 1).then(|| format!(" of {}", findings.sources[*source].name)));
    let result = match (&played.forfeit, played.winner()) {
        (Some(forfeit), _) => format!("{} forfeits ({})", forfeit.side, forfeit.kind),
        (None, Some(side)) => format!("{side} wins"),
        (None, None) => "A draw".to_owned(),
    };
    let ([black, white], start) = (names, record.start().to_string());
    let discs = format!("{}–{}", record.count(Side::Black), record.count(Side::White));
    ListedGame {
        title,
        black,
        white,
        result,
        start,
        moves: encode(record),
        board: board(record.size()),
        discs,
    }
}

fn encode(record: &GameRecord) -> String {
    let mut text = String::new();
    for ply in record.replay() {
        text.push(if ply.side == Side::Black { 'X' } else { 'O' });
        for square in [ply.square].into_iter().chain(ply.flips) {
            // Writing to a string cannot fail.
            let _ = write!(text, "{:02x}", cell(record.size(), square));
        }
    }
    text
}
