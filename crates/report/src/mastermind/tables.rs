use reversi_mastermind::{Comparison, Entry, MAX_TURNS};

use super::extent;
use crate::table::{Cell, Column, Table};
use crate::words::{duration, signed};

pub(super) fn all(comparison: &Comparison) -> Vec<Table> {
    let mut tables = vec![solvers(comparison), distribution(comparison)];
    tables.extend((comparison.entries().len() > 1).then(|| differences(comparison)));
    tables
}

fn solvers(comparison: &Comparison) -> Table {
    let row = |entry: &Entry| {
        let (tally, seconds) = (entry.results.tally(), entry.results.time().as_secs_f64());
        let mean = (tally.games() > 0).then(|| tally.mean());
        vec![
            Cell::text(&entry.name),
            Cell::count(tally.total()),
            Cell::numbers(mean.map_or("–".to_owned(), |mean| format!("{mean:.4}")), &[mean]),
            Cell::count(tally.worst() as u64),
            Cell::count(entry.results.failures()),
            Cell::numbers(duration(seconds), &[Some(seconds)]),
        ]
    };
    let numbers = [
        ("Total", "total"),
        ("Mean", "mean"),
        ("Worst", "worst"),
        ("Failures", "failures"),
        ("Time", "seconds"),
    ];
    let numbers = numbers.map(|(heading, key)| Column::numbers(heading, &[key]));
    Table {
        name: "solvers",
        caption: format!("Guesses in the games won, the best solver first. {}.", extent(comparison)),
        columns: [Column::text("Solver", "solver")].into_iter().chain(numbers).collect(),
        rows: comparison.ranking().into_iter().map(row).collect(),
    }
}

/// Beyond this many guesses, games are counted together.
const MOST_COLUMNS: usize = 12;

/// The headings 1, 2, 3 ... for the games' guesses, and each solver's games under them, the best solver first.
pub(super) fn histogram(comparison: &Comparison) -> (Vec<String>, Vec<(&Entry, Vec<u64>)>) {
    let worst = comparison.entries().iter().map(|entry| entry.results.tally().worst()).fold(1, usize::max);
    let columns = worst.min(MOST_COLUMNS);
    let heading =
        |guesses: usize| format!("{guesses}{}", if guesses == columns && worst > columns { "+" } else { "" });
    let row = |entry| {
        let (Entry { results, .. }, mut games): (&Entry, _) = (entry, vec![0; columns]);
        for (index, count) in results.tally().distribution().iter().enumerate() {
            games[index.min(columns - 1)] += count;
        }
        (entry, games)
    };
    ((1..=columns).map(heading).collect(), comparison.ranking().into_iter().map(row).collect())
}

fn distribution(comparison: &Comparison) -> Table {
    let (headings, rows) = histogram(comparison);
    let columns = headings.iter().map(|heading| {
        let mut column = Column::numbers(heading, &[heading]);
        column.label = format!("{heading} {}:", if heading == "1" { "guess" } else { "guesses" });
        column
    });
    let row = |(entry, games): (&Entry, Vec<u64>)| {
        [Cell::text(&entry.name)].into_iter().chain(games.into_iter().map(Cell::count)).collect()
    };
    Table {
        name: "distribution",
        caption: "Games won with each number of guesses.".to_owned(),
        columns: [Column::text("Solver", "solver")].into_iter().chain(columns).collect(),
        rows: rows.into_iter().map(row).collect(),
    }
}

fn differences(comparison: &Comparison) -> Table {
    let ranking = comparison.ranking();
    let row = |entry: &&Entry| {
        let (mean, margin) = (entry.difference.mean, entry.difference.margin);
        let (low, high) = (margin.map(|margin| mean - margin), margin.map(|margin| mean + margin));
        let interval = match low.zip(high) {
            _ if entry.difference.is_exact() => "exact".to_owned(),
            Some((low, high)) => format!("{} to {}", signed(low, 4), signed(high, 4)),
            None => "unknown".to_owned(),
        };
        let verdict = Cell::text(if entry.difference.is_significant() { "yes" } else { "no" });
        vec![
            Cell::text(&entry.name),
            Cell::numbers(signed(mean, 4), &[Some(mean)]),
            Cell::numbers(interval, &[low, high]),
            verdict,
        ]
    };
    Table {
        name: "differences",
        caption: format!(
            "Guesses a game beyond those of {}. A lost game counts as {MAX_TURNS}.",
            ranking[0].name
        ),
        columns: vec![
            Column::text("Solver", "solver"),
            Column::numbers("Difference", &["difference"]),
            Column::numbers("95% interval", &["low", "high"]),
            Column::text("More than luck", "significant"),
        ],
        rows: ranking[1..].iter().map(row).collect(),
    }
}
