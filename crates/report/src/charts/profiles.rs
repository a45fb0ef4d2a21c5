//! Charts of how games went, with a panel for each agent or board size.

use std::collections::BTreeMap;

use plotters::prelude::*;

use super::sheet::{self, BLUE, GREY, Grid, Key, ORANGE, plot, reference_line};
use super::{Axis, Words};
use crate::figure::{Figure, FigureError, Paper};
use crate::profile::Profile;

pub(crate) struct Panel<'a> {
    pub(crate) heading: String,
    pub(crate) profile: &'a Profile,
}

/// The largest `measure` among the panels on the board of `panel`, so that they can be compared by eye.
fn shared(panels: &[Panel<'_>], panel: &Panel<'_>, measure: impl Fn(&Profile) -> f64) -> f64 {
    let alike = panels.iter().filter(|other| other.profile.size == panel.profile.size);
    alike.map(|other| measure(other.profile)).fold(0.0, f64::max)
}

/// The games in each bar. Bar 0 is the draws, bar 1 is the wins by 1 to `width` discs, and so on.
fn bars(profile: &Profile, width: i32) -> BTreeMap<i32, u64> {
    let mut bars = BTreeMap::new();
    for (margin, games) in profile.margins() {
        *bars.entry(margin.signum() * ((margin.abs() + width - 1) / width)).or_default() += games;
    }
    bars
}

/// Histograms of the final margin. `outcomes` name a loss and a win.
pub(crate) fn margins(
    words: Words<'_>,
    panels: &[Panel<'_>],
    outcomes: [String; 2],
) -> Result<Figure, FigureError> {
    let [lost, won] = outcomes;
    let legend = [(Key::Fill(ORANGE), lost), (Key::Fill(WHITE), "Drawn".to_owned()), (Key::Fill(BLUE), won)];
    let grid = Grid::of_plots(panels.len(), words.paper);
    let is_wide = panels.len() == 1 && words.paper != Paper::Phone;
    sheet::draw(words, &legend, grid.height(), |area| {
        for (index, panel) in panels.iter().enumerate() {
            let widest = |profile: &Profile| {
                profile.margins().map(|(margin, _)| margin.abs()).fold(8, i32::max).into()
            };
            let reach = shared(panels, panel, widest) as u32;
            // A full board gives an even margin, so an odd width would make the bars alternate.
            let width = 2 * reach.div_ceil(if is_wide { 32 } else { 16 }) as i32;
            let tallest =
                shared(panels, panel, |profile| bars(profile, width).into_values().fold(0, u64::max) as f64);
            let (step, edge) = (f64::from(width), f64::from(reach.next_multiple_of(width as u32) + 1));
            let x = Axis::signed(-edge, edge, if is_wide { 14 } else { 6 });
            let plot = plot(&grid.panel(area, index, &panel.heading)?, &x, &Axis::counts(tallest * 1.08, 5))?;
            // The draws' bar goes on top, in the gap that the others leave around 0.
            let mut bars: Vec<_> = bars(panel.profile, width).into_iter().collect();
            bars.sort_by_key(|&(bar, _)| bar == 0);
            for (bar, games) in bars {
                let (outer, sign) = (f64::from(bar.abs()) * step + 1.0, f64::from(bar.signum()));
                let half = (step / 4.0).max(1.0);
                let inner = if bar.abs() == 1 { half } else { outer - step };
                let (from, to) = if bar == 0 { (-half, half) } else { (sign * inner, sign * outer) };
                let corners = [(from.min(to), games as f64), (from.max(to), 0.0)];
                plot.draw(&Rectangle::new(
                    corners,
                    [ORANGE, WHITE, BLUE][(bar.signum() + 1) as usize].filled(),
                ))?;
                plot.draw(&Rectangle::new(corners, GREY.stroke_width(2)))?;
            }
        }
        Ok(())
    })
}

/// The mean lead after each move, in a band of one standard deviation.
pub(crate) fn lead(words: Words<'_>, panels: &[Panel<'_>]) -> Result<Figure, FigureError> {
    const BAND: RGBColor = RGBColor(0xc3, 0xda, 0xea);
    let mut legend = Vec::new();
    if panels.iter().any(|panel| panel.profile.lead.iter().any(|lead| lead.deviation() > 0.0)) {
        legend.push((Key::Line(BLUE), "Mean lead".to_owned()));
        legend.push((Key::Fill(BAND), "One standard deviation either side".to_owned()));
    }
    let line = |profile: &Profile, deviations: f64| -> Vec<(f64, f64)> {
        let moves = (0..).map(f64::from).zip(&profile.lead).filter(|(_, lead)| lead.count > 0);
        moves.map(|(number, lead)| (number, lead.mean() + deviations * lead.deviation())).collect()
    };
    let grid = Grid::of_plots(panels.len(), words.paper);
    let is_wide = panels.len() == 1 && words.paper != Paper::Phone;
    sheet::draw(words, &legend, grid.height(), |area| {
        for (index, panel) in panels.iter().enumerate() {
            let [low, high] = [-1.0, 1.0].map(|sign| {
                let furthest =
                    |profile: &Profile| line(profile, sign).iter().map(|at| sign * at.1).fold(0.0, f64::max);
                sign * shared(panels, panel, furthest)
            });
            let last = panel.profile.lead.len() as f64 - 1.0;
            let x = Axis::counts(last, if is_wide { 12 } else { 6 });
            let plot = plot(&grid.panel(area, index, &panel.heading)?, &x, &Axis::signed(low, high, 6))?;
            let band =
                line(panel.profile, 1.0).into_iter().chain(line(panel.profile, -1.0).into_iter().rev());
            plot.draw(&Polygon::new(band.collect::<Vec<_>>(), BAND.filled()))?;
            reference_line(&plot, [(0.0, 0.0), (last, 0.0)])?;
            let thickness = if last > 100.0 && !is_wide { 2 } else { 4 };
            plot.draw(&PathElement::new(line(panel.profile, 0.0), BLUE.stroke_width(thickness)))?;
        }
        Ok(())
    })
}
