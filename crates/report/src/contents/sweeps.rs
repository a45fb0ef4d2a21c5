//! Score against an option, where agents of one name differ in it.

use std::collections::{BTreeMap, BTreeSet};

use reversi_arena::Row;

use super::figures::{Chart, Field, score_interval};
use crate::FigureError;
use crate::charts::{self, Axis, Series};

/// More series than this do not fit a page.
const MOST_SERIES: usize = 20;
/// A field of many unrelated variants would otherwise get a figure for each.
const MOST_CHARTS: usize = 6;

/// An agent with a value for the swept option.
struct Point<'a> {
    value: &'a str,
    row: &'a Row,
}

/// The agents that have a value for one option, by the rest of their names.
type Sweep<'a> = BTreeMap<String, Vec<Point<'a>>>;

/// The sweeps among `rows`, by the agents' common name and the option. The names are all that it goes by, so a
/// sweep that was written out agent by agent counts too.
fn sweeps<'a>(rows: &[&'a Row]) -> BTreeMap<(&'a str, &'a str), Sweep<'a>> {
    let mut sweeps = BTreeMap::<_, Sweep<'a>>::new();
    for &row in rows {
        let Some((name, list)) = row.agent.rsplit_once(':').filter(|_| !row.agent.contains(" #")) else {
            continue;
        };
        for (option, value) in list.split(',').filter_map(|option| option.split_once('=')) {
            let others =
                Vec::from_iter(list.split(',').filter(|other| other.split('=').next() != Some(option)));
            let rest = if others.is_empty() { name.to_owned() } else { others.join(",") };
            sweeps.entry((name, option)).or_default().entry(rest).or_default().push(Point { value, row });
        }
    }
    sweeps.values_mut().for_each(|sweep| sweep.retain(|_, points| points.len() > 1));
    sweeps.retain(|_, sweep| (1..=MOST_SERIES).contains(&sweep.len()));
    sweeps
}

/// A chart for each swept option.
pub(super) fn charts(field: &Field<'_>) -> Result<Vec<Chart>, FigureError> {
    let mut charts: Vec<Chart> = Vec::new();
    for ((name, option), sweep) in sweeps(&field.rows).into_iter().take(MOST_CHARTS) {
        let mut values =
            Vec::from_iter(BTreeSet::from_iter(sweep.values().flatten().map(|point| point.value)));
        let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
        values.sort_by(|a, b| number(a).total_cmp(&number(b)));
        let series = |(rest, points): (&String, &Vec<Point<'_>>)| {
            let at = |value: &&str| {
                points.iter().find(|point| point.value == *value).map(|point| score_interval(point.row))
            };
            Series { name: rest.clone(), values: values.iter().map(at).collect() }
        };
        let title = &format!("Score of {name} by {option}");
        let note = &field.note("Bars are 95% intervals; the dashed line is an even score.");
        let words = field.words(title, note, option, "Score (a draw counts half)");
        let categories = Vec::from_iter(values.iter().map(|&value| value.to_owned()));
        let figure = charts::by_category(
            words,
            &categories,
            &Vec::from_iter(sweep.iter().map(series)),
            &Axis::shares(),
            Some(0.5),
        )?;
        // An option's name need not suit a file, and two agents may share it.
        let stem: String =
            option.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(40).collect();
        let stem = format!("sweep-{}", stem.to_lowercase());
        let is_taken = charts.iter().any(|chart| chart.name == stem);
        charts
            .push(Chart::new(&if is_taken { format!("{stem}-{}", charts.len() + 1) } else { stem }, figure));
    }
    Ok(charts)
}
