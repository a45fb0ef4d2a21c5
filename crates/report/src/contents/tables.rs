use reversi_arena::{AgentRecord, Pairing, Rating, Row};

use super::board;
use super::duel::Duel;
use super::prose::extent;
use crate::Report;
use crate::survey::{Results, Source};
use crate::table::{Cell, Column, Table};
use crate::words::{duration, percent, signed};

/// The tables that these games give something to say in.
pub(crate) fn all(report: &Report) -> Vec<Table> {
    let (findings, standings) = (&report.findings, &report.standings);
    let mut tables = vec![overall(report), by_size(report)];
    tables.extend(Duel::of(report).map(|duel| duel.table()));
    let has_both_colours = findings.by_colour.iter().any(|colours| !colours.contains(&[0; 3]));
    tables.extend(has_both_colours.then(|| by_colour(report)));
    tables.extend(report.analysis.as_ref().map(|analysis| analysis.table(report)));
    tables.extend((standings.overall.rows.len() > 2).then(|| pairings(&standings.overall.pairings)));
    tables.extend((findings.sources.len() > 1).then(|| by_file(&findings.sources)));
    tables.extend(findings.manifest.as_ref().map(|manifest| agents(report, manifest.agents())));
    tables
}

/// Whether a table says more on the page than the others there. Its files are written either way.
pub(crate) fn is_on_page(report: &Report, table: &Table) -> bool {
    let has_sizes = report.standings.sizes.len() > 1;
    match table.name {
        "by-size" => has_sizes && Duel::of(report).is_none(),
        "head-to-head" => has_sizes,
        _ => true,
    }
}

fn counts(headings: &[&str]) -> Vec<Column> {
    headings
        .iter()
        .map(|heading| Column::numbers(heading, &[&heading.to_lowercase().replace(' ', "_")]))
        .collect()
}

fn score_columns() -> [Column; 2] {
    [Column::numbers("Score", &["score"]), Column::numbers("95% interval", &["score_low", "score_high"])]
}

fn share(share: Option<f64>) -> Cell {
    Cell::numbers(share.map_or("–".to_owned(), percent), &[share])
}

fn interval(ends: Option<[f64; 2]>) -> Cell {
    let shown = ends.map(|[low, high]| format!("{}–{}", percent(low).trim_end_matches('%'), percent(high)));
    Cell::numbers(shown.unwrap_or("–".to_owned()), &[ends.map(|ends| ends[0]), ends.map(|ends| ends[1])])
}

/// The share of the points in `results`.
pub(super) fn score([losses, draws, wins]: Results) -> Option<f64> {
    let games = losses + draws + wins;
    (games > 0).then(|| (2 * wins + draws) as f64 / (2 * games) as f64)
}

fn elo(rating: Rating) -> Cell {
    // As in the text, a sweep has a bound and no estimate, and too few games have neither.
    let [low, high] = [rating.low, rating.high].map(|bound| bound.filter(|_| rating.is_known()));
    Cell::numbers(rating.to_string().replace('-', "−"), &[low.and(high).map(|_| rating.elo), low, high])
}

pub(super) fn result_columns() -> Vec<Column> {
    let mut columns = counts(&["Games", "Wins", "Draws", "Losses"]);
    columns.extend(score_columns());
    columns.push(Column::numbers("Margin", &["margin"]));
    columns
}

pub(super) fn result_cells(row: &Row) -> Vec<Cell> {
    let mut cells = Vec::from([row.games, row.wins, row.draws, row.losses].map(Cell::count));
    let has_played = row.games > 0;
    cells.extend([
        share(has_played.then_some(row.score)),
        interval(has_played.then_some([row.score_low, row.score_high])),
    ]);
    cells.push(Cell::numbers(row.margin.map_or("–".to_owned(), |margin| signed(margin, 1)), &[row.margin]));
    cells
}

pub(super) fn overall(report: &Report) -> Table {
    let mut columns = vec![Column::text("Agent", "agent")];
    columns.extend(result_columns());
    columns.push(Column::numbers("Elo (95% interval)", &["elo", "elo_low", "elo_high"]));
    let row = |row: &Row| {
        [Cell::text(&row.agent)].into_iter().chain(result_cells(row)).chain([elo(row.rating)]).collect()
    };
    let caption = format!(
        "Results of {}. The margin is the mean final lead in discs. Elo is the lead over {}.",
        extent(report),
        report.standings.overall.elo_basis()
    );
    Table {
        name: "standings",
        caption,
        columns,
        rows: report.standings.overall.rows.iter().map(row).collect(),
    }
}

fn by_size(report: &Report) -> Table {
    let columns = [Column::text("Board", "size"), Column::text("Agent", "agent")]
        .into_iter()
        .chain(result_columns())
        .collect();
    let rows = report.standings.sizes.iter().flat_map(|table| {
        let size = Cell::numbers(board(table), &[table.size.map(|size| size as f64)]);
        let rows = table.rows.iter().filter(|row| row.games > 0);
        rows.map(move |row| {
            [size.clone(), Cell::text(&row.agent)].into_iter().chain(result_cells(row)).collect()
        })
    });
    Table {
        name: "by-size",
        caption: "Results on each board size.".to_owned(),
        columns,
        rows: rows.collect(),
    }
}

/// A row for each agent and a column for each board, which takes less of a page than `by-size`.
pub(super) fn scores_by_size(report: &Report) -> Table {
    let sizes = &report.standings.sizes;
    let columns = sizes.iter().map(board).map(|board| Column::numbers(&board, &[&board]));
    let row = |overall: &Row| {
        let scores = sizes.iter().map(|table| {
            share(
                table
                    .rows
                    .iter()
                    .find(|row| row.agent == overall.agent && row.games > 0)
                    .map(|row| row.score),
            )
        });
        [Cell::text(&overall.agent)].into_iter().chain(scores).collect()
    };
    Table {
        name: "scores-by-size",
        caption: "Score on each board size.".to_owned(),
        columns: [Column::text("Agent", "agent")].into_iter().chain(columns).collect(),
        rows: report.standings.overall.rows.iter().map(row).collect(),
    }
}

fn by_colour(report: &Report) -> Table {
    let mut columns = vec![Column::text("Agent", "agent")];
    columns.extend(counts(&["Games as Black", "Score as Black", "Games as White", "Score as White"]));
    let row = |row: &Row| {
        let colours = report.findings.by_colour[report.findings.seat(&row.agent)];
        let cells = colours
            .into_iter()
            .flat_map(|results| [Cell::count(results.iter().sum()), share(score(results))]);
        [Cell::text(&row.agent)].into_iter().chain(cells).collect()
    };
    let caption = "Results with each colour. Black moves first.".to_owned();
    Table {
        name: "by-colour",
        caption,
        columns,
        rows: report.standings.overall.rows.iter().map(row).collect(),
    }
}

fn pairings(pairings: &[Pairing]) -> Table {
    let mut columns = vec![Column::text("Agent", "agent"), Column::text("Opponent", "opponent")];
    columns.extend(counts(&["Wins", "Draws", "Losses"]).into_iter().chain(score_columns()));
    let row = |pairing: &Pairing| {
        let mut cells = vec![Cell::text(&pairing.agent), Cell::text(&pairing.opponent)];
        cells.extend([pairing.wins, pairing.draws, pairing.losses].map(Cell::count));
        cells.push(share(score([pairing.losses, pairing.draws, pairing.wins])));
        cells.push(interval(pairing.estimate.map(|estimate| [estimate.score_low, estimate.score_high])));
        cells
    };
    let caption = "Results of each pairing, as its first agent sees them.".to_owned();
    Table { name: "pairings", caption, columns, rows: pairings.iter().map(row).collect() }
}

fn by_file(sources: &[Source]) -> Table {
    let mut columns = vec![Column::text("File", "file")];
    columns.extend(counts(&["Games", "Black wins", "Draws", "White wins"]));
    let row = |source: &Source| {
        let [losses, draws, wins] = source.results;
        let numbers = [losses + draws + wins, wins, draws, losses].map(Cell::count);
        [Cell::text(&source.name)].into_iter().chain(numbers).collect()
    };
    let caption = "Results in each file. In a results.txt, Black is alg1.".to_owned();
    Table { name: "by-file", caption, columns, rows: sources.iter().map(row).collect() }
}

fn agents(report: &Report, records: &[AgentRecord]) -> Table {
    let mut columns = vec![Column::text("Agent", "agent"), Column::text("Kind and options", "kind")];
    columns.push(Column::numbers("Time a move", &["seconds", "moves"]));
    columns.extend(counts(&["Forfeits", "Distinct games"]));
    let row = |row: &Row| {
        let record = &records[report.findings.seat(&row.agent)];
        let options = record.options.iter().map(|(key, value)| format!(", {key}={value}"));
        let time = (row.moves > 0).then(|| duration(row.seconds / row.moves as f64));
        vec![
            Cell::text(&row.agent),
            Cell::text(&(record.kind.clone() + &options.collect::<String>())),
            Cell::numbers(time.unwrap_or("–".to_owned()), &[Some(row.seconds), Some(row.moves as f64)]),
            Cell::count(row.forfeits),
            Cell::count(row.distinct_games),
        ]
    };
    let caption = "The agents, and what they cost in time.".to_owned();
    Table { name: "agents", caption, columns, rows: report.standings.overall.rows.iter().map(row).collect() }
}
