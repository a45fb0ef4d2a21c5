//! What a report on two agents shows. One's results are the other's turned round, so all is from the leader's side.

use reversi_arena::{Row, Table as Results};
use reversi_engine::Size;

use super::figures::{Field, elo_interval, score_interval};
use super::{board, tables};
use crate::charts::{self, Axis, Interval, Series};
use crate::table::{Cell, Column, Table};
use crate::words::listed;
use crate::{Figure, FigureError, Report};

pub(super) struct Duel<'a> {
    report: &'a Report,
    /// The leader's name and the other's, short enough for a caption.
    names: [String; 2],
}

impl<'a> Duel<'a> {
    pub(super) fn of(report: &'a Report) -> Option<Duel<'a>> {
        let [first, second] = &report.standings.overall.rows[..] else { return None };
        let names = super::labels::shortened(&[&first.agent, &second.agent]).try_into().ok()?;
        Some(Duel { report, names })
    }

    /// The results on each board, with the leader's row in them.
    fn sizes(&self) -> impl Iterator<Item = (&'a Results, &'a Row)> {
        let standings = &self.report.standings;
        let leader = &standings.overall.rows[0].agent;
        standings
            .sizes
            .iter()
            .filter_map(move |on| Some((on, on.rows.iter().find(|row| row.agent == *leader)?)))
    }

    /// The same, and then all boards together if there are several.
    fn sizes_and_all(&self) -> impl Iterator<Item = (&'a Results, &'a Row)> {
        let standings = &self.report.standings;
        self.sizes()
            .chain((standings.sizes.len() > 1).then(|| (&standings.overall, &standings.overall.rows[0])))
    }

    pub(super) fn table(&self) -> Table {
        let [first, second] = &self.names;
        let row = |(on, row): (&Results, &Row)| {
            [Cell::text(&board(on))].into_iter().chain(tables::result_cells(row)).collect()
        };
        Table {
            name: "head-to-head",
            caption: format!(
                "Results of {first} against {second} on each board size. The margin is its mean final lead in discs."
            ),
            columns: [Column::text("Board", "board")].into_iter().chain(tables::result_columns()).collect(),
            rows: self.sizes_and_all().map(row).collect(),
        }
    }

    /// `alg1 won on 6x6 and 8x8, and alg2 on 4x4.`, if there is one game on each of several boards.
    pub(super) fn winners(&self) -> Option<String> {
        if self.sizes().count() < 2 || self.sizes().any(|(on, _)| on.games > 1) {
            return None;
        }
        let boards = |count: fn(&Row) -> u64| {
            listed(self.sizes().filter(|(_, row)| count(row) > 0).map(|(on, _)| board(on)))
        };
        let outcomes = [
            (format!("{} won on", self.names[0]), boards(|row| row.wins)),
            (format!("{} won on", self.names[1]), boards(|row| row.losses)),
            ("they drew on".to_owned(), boards(|row| row.draws)),
        ];
        let clauses = outcomes.iter().filter(|(_, on)| !on.is_empty()).map(|(who, on)| format!("{who} {on}"));
        Some(format!("With one game on each board, {}.", Vec::from_iter(clauses).join("; ")))
    }

    pub(super) fn score_by_size(&self, field: &Field<'_>) -> Result<Figure, FigureError> {
        let title = format!("Score of {} against {}, by board size", self.names[0], self.names[1]);
        let note = field.note("Bars are 95% intervals; the dashed line is an even score.");
        let values = self.sizes().map(|(_, row)| Some(score_interval(row))).collect();
        let words = field.words(&title, &note, "Board size", "Score");
        let series = Series { name: self.names[0].clone(), values };
        charts::by_category(words, &field.boards(), &[series], &Axis::shares(), Some(0.5))
    }

    /// As a share of the board's squares, since a lead of 10 discs is much on 4x4 and little on 16x16.
    pub(super) fn margin_by_size(&self, field: &Field<'_>) -> Result<Figure, FigureError> {
        let share = |(on, row): (&Results, &Row)| {
            Some(100.0 * row.margin? / Size::new(on.size?).ok()?.cells() as f64)
        };
        let shares = Vec::from_iter(self.sizes().map(share));
        let [low, high] =
            [f64::min, f64::max].map(|further| shares.iter().flatten().copied().fold(0.0, further));
        let title = format!("Final margin of {} over {}, by board size", self.names[0], self.names[1]);
        let note = field.note("The mean lead in discs, as a percentage of the board's squares.");
        let words = field.words(&title, &note, "Board size", "Margin (%)");
        let values = shares.iter().map(|share| share.map(Interval::exactly)).collect();
        let series = Series { name: self.names[0].clone(), values };
        charts::by_category(words, &field.boards(), &[series], &Axis::signed(low, high, 5), None)
    }

    pub(super) fn elo(&self, field: &Field<'_>) -> Result<Figure, FigureError> {
        let rows = Vec::from_iter(self.sizes_and_all().map(|(on, row)| (board(on), elo_interval(row))));
        let title = format!("Lead of {} over {} in Elo", self.names[0], self.names[1]);
        let note = field.elo_note(rows.iter().map(|row| row.1));
        charts::ranking(field.words(&title, &note, "Elo", "Board"), &rows, None, 0.0)
    }
}
