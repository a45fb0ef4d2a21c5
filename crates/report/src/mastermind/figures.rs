use reversi_mastermind::{Comparison, Entry};

use super::{extent, tables};
use crate::FigureError;
use crate::charts::{self, Axis, Interval, Series, Words};
use crate::contents::figures::Chart;
use crate::contents::labels;
use crate::figure::Paper;

pub(super) fn all(comparison: &Comparison, paper: Paper) -> Result<Vec<Chart>, FigureError> {
    let ranking = comparison.ranking();
    let labels = labels::shortened(&Vec::from_iter(ranking.iter().map(|entry| &*entry.name)));
    let mut charts = vec![distribution(comparison, &labels, paper)?];
    if ranking.len() > 1 {
        charts.push(differences(comparison, &labels, paper)?);
    }
    Ok(charts)
}

fn distribution(comparison: &Comparison, labels: &[String], paper: Paper) -> Result<Chart, FigureError> {
    let (headings, rows) = tables::histogram(comparison);
    let share =
        |&games: &u64| Some(Interval::exactly(games as f64 / comparison.secrets().len().max(1) as f64));
    let series = rows
        .iter()
        .zip(labels)
        .map(|((_, games), label)| Series { name: label.clone(), values: games.iter().map(share).collect() });
    let note = format!("Mastermind, {}.", extent(comparison));
    let title = match labels {
        [only] => format!("How many guesses {only} takes"),
        _ => "How many guesses a game takes".to_owned(),
    };
    let words = Words { title: &title, note: &note, x: "Guesses", y: "Games", paper };
    let figure = charts::by_category(words, &headings, &Vec::from_iter(series), &Axis::shares(), None)?;
    Ok(Chart::new("distribution", figure))
}

fn differences(comparison: &Comparison, labels: &[String], paper: Paper) -> Result<Chart, FigureError> {
    let interval = |entry: &&Entry| {
        let (value, margin) = (entry.difference.mean, entry.difference.margin);
        Interval {
            value,
            low: margin.map(|margin| value - margin),
            high: margin.map(|margin| value + margin),
        }
    };
    let ranking = comparison.ranking();
    let intervals = [Interval::exactly(0.0)].into_iter().chain(ranking[1..].iter().map(interval));
    let rows = Vec::from_iter(labels.iter().cloned().zip(intervals));
    // An open end needs room for its arrow.
    let low = rows.iter().map(|(_, row)| row.low.unwrap_or(row.value - 1.0)).fold(0.0, f64::min);
    let high = rows.iter().map(|(_, row)| row.high.unwrap_or(row.value + 1.0)).fold(0.0, f64::max);
    let reading = if !comparison.is_exact() {
        " A line is a 95% interval: one that crosses 0 may be luck."
    } else {
        ""
    };
    let note = format!("Mastermind, {}. Further left is better.{reading}", extent(comparison));
    let words = Words {
        title: "Guesses beyond the best solver's",
        note: &note,
        x: "More guesses a game",
        y: "",
        paper,
    };
    Ok(Chart::new("differences", charts::ranking(words, &rows, Some(Axis::signed_amounts(low, high)), 0.0)?))
}
