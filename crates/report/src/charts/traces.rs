//! The course of a tuning run, with a panel for each option.

use plotters::prelude::*;

use super::sheet::{self, BLUE, Grid, Key, plot, reference_line};
use super::{Axis, Words};
use crate::figure::{Figure, FigureError, Paper};

/// The values that one option took during a tuning run.
#[derive(Clone, Copy, Debug)]
pub struct Trace<'a> {
    name: &'a str,
    range: [f64; 2],
    history: &'a [(u64, f64)],
    chosen: f64,
}

impl<'a> Trace<'a> {
    /// An option that was searched within `range`. `history` has its value after some numbers of games.
    pub fn new(name: &'a str, range: [f64; 2], history: &'a [(u64, f64)], chosen: f64) -> Trace<'a> {
        Trace { name, range, history, chosen }
    }
}

impl Figure {
    /// Each option of `agent` over the games of a tuning run.
    ///
    /// # Errors
    /// If it cannot be drawn.
    pub fn tuning(agent: &str, traces: &[Trace<'_>]) -> Result<Figure, FigureError> {
        let title = &format!("Tuning {agent}");
        let note = "Each panel spans its option's range. The dashed line is the value that was chosen: the mean of the \
                    second half. A line that keeps wandering means that the option matters little, or needs more games.";
        let words = Words { title, note, x: "Games", y: "Value", paper: Paper::Print };
        let grid = Grid::of_plots(traces.len(), words.paper);
        sheet::draw(words, &[(Key::Line(BLUE), "The search".to_owned())], grid.height(), |area| {
            for (index, &Trace { name, range: [low, high], history, chosen }) in traces.iter().enumerate() {
                let last = history.last().map_or(1.0, |&(games, _)| games as f64);
                let panel = grid.panel(area, index, &format!("{name} = {chosen}"))?;
                let plot = plot(&panel, &Axis::counts(last, 6), &Axis::values(low, high))?;
                reference_line(&plot, [(0.0, chosen), (last, chosen)])?;
                let line = history.iter().map(|&(games, value)| (games as f64, value));
                plot.draw(&PathElement::new(line.collect::<Vec<_>>(), BLUE.stroke_width(4)))?;
            }
            Ok(())
        })
    }
}
