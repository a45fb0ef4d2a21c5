//! Charts of values with their intervals.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use reversi_arena::Rating;

use super::badges::number_points;
use super::sheet::{self, Area, BLUE, Drawn, GREY, Grid, Key, Plot, SERIES, draw_key, plot, reference_line};
use super::{Axis, Words};
use crate::figure::font::Type;
use crate::figure::{Figure, FigureError, Paper, fit};

/// A value and the range in which the truth may lie. An end that the games do not bound is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) value: f64,
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<f64>,
}

impl Interval {
    pub(crate) const fn exactly(value: f64) -> Interval {
        Interval { value, low: Some(value), high: Some(value) }
    }

    /// The same as the table shows: a sweep has only its bound, and too few games have neither end.
    pub(crate) fn of_rating(rating: Rating) -> Interval {
        match (rating.low, rating.high) {
            _ if !rating.is_known() => Interval { value: 0.0, low: None, high: None },
            (low @ Some(bound), high @ None) | (low @ None, high @ Some(bound)) => {
                Interval { value: bound, low, high }
            }
            (low, high) => Interval { value: rating.elo, low, high },
        }
    }

    /// Whether the games say anything of the value.
    pub(crate) fn is_known(self) -> bool {
        self.low.or(self.high).is_some()
    }

    /// Whether they say more than a bound. Only then is the value drawn as a point.
    pub(crate) fn is_estimate(self) -> bool {
        self.low.and(self.high).is_some()
    }
}

/// One agent's value in each category that it has one in.
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) values: Vec<Option<Interval>>,
}

/// Draws the line of `interval` along `axis`; `at` turns a value into a point. An open end is an arrow.
fn whisker(
    plot: &Plot<'_>,
    interval: Interval,
    axis: &Axis,
    colour: RGBColor,
    at: impl Fn(f64) -> (f64, f64),
) -> Drawn {
    if interval.low == Some(interval.value) && interval.high == interval.low {
        return Ok(());
    }
    let style = colour.stroke_width(4);
    let ends = [(interval.low, axis.range.start, -1), (interval.high, axis.range.end, 1)];
    plot.draw(&PathElement::new(ends.map(|(end, edge, _)| at(end.unwrap_or(edge))), style))?;
    let is_upright = at(0.0).0 == at(1.0).0;
    for (end, edge, outwards) in ends {
        let back = if end.is_some() { 0 } else { -14 * outwards };
        let turn = |(along, across): (i32, i32)| if is_upright { (across, -along) } else { (along, across) };
        let cap = PathElement::new([(back, -10), (0, 0), (back, 10)].map(turn), style);
        plot.draw(&(EmptyElement::at(at(end.unwrap_or(edge))) + cap))?;
    }
    Ok(())
}

fn in_area(area: &Area<'_>, plot: &Plot<'_>, point: (f64, f64)) -> (i32, i32) {
    let ((x, y), (left, top)) = (plot.map_coordinate(&point), area.get_base_pixel());
    (x - left, y - top)
}

fn mark(area: &Area<'_>, plot: &Plot<'_>, key: Key, point: (f64, f64)) -> Drawn {
    draw_key(area, key, in_area(area, plot, point))
}

/// Values over categories: around a dashed line at `even`, or else on stems from zero. A few series share a
/// plot; more get one each.
pub(crate) fn by_category(
    words: Words<'_>,
    categories: &[String],
    series: &[Series],
    y: &Axis,
    even: Option<f64>,
) -> Result<Figure, FigureError> {
    let x = Axis::categories(categories.iter().cloned());
    let draw_group = |area: &Area<'_>, group: &[Series]| {
        let plot = plot(area, &x, y)?;
        if let Some(level) = even.or((y.range.start < -0.5).then_some(0.0)) {
            reference_line(&plot, [(x.range.start, level), (x.range.end, level)])?;
        }
        for (index, series) in group.iter().enumerate() {
            let shift = (index as f64 - (group.len() - 1) as f64 / 2.0) * 0.16;
            for (category, interval) in series.values.iter().enumerate() {
                let (Some(interval), x) = (*interval, category as f64 + shift) else { continue };
                if even.is_none() {
                    // An amount stands on zero.
                    plot.draw(&PathElement::new(
                        [(x, 0.0), (x, interval.value)],
                        SERIES[index].stroke_width(6),
                    ))?;
                }
                whisker(&plot, interval, y, SERIES[index], |value| (x, value))?;
                mark(area, &plot, Key::Marker(index), (x, interval.value))?;
            }
        }
        Ok(())
    };
    if series.len() <= SERIES.len() {
        let legend: Vec<_> =
            series.iter().enumerate().map(|(index, one)| (Key::Marker(index), one.name.clone())).collect();
        let height = if words.paper == Paper::Document { 350 } else { 680 };
        // The title names a series that is alone.
        let legend = if series.len() == 1 { &[] } else { &legend[..] };
        return sheet::draw(words, legend, height, |area| draw_group(area, series));
    }
    let grid = Grid::of_plots(series.len(), words.paper);
    sheet::draw(words, &[], grid.height(), |area| {
        let mut panels = series.chunks(1).enumerate();
        panels.try_for_each(|(index, one)| draw_group(&grid.panel(area, index, &one[0].name)?, one))
    })
}

/// An axis that holds every interval, and 0.
fn around(intervals: impl Iterator<Item = Interval>) -> Axis {
    let (mut low, mut high) = (0.0_f64, 0.0_f64);
    for interval in intervals.filter(|interval| interval.is_known()) {
        // An open end needs room for its arrow.
        let reach = interval.value.abs() * 0.3 + 40.0;
        low = low.min(interval.low.unwrap_or(interval.value - reach));
        high = high.max(interval.high.unwrap_or(interval.value + reach));
    }
    if low == high { Axis::signed(-100.0, 100.0, 7) } else { Axis::signed(low, high, 7) }
}

/// One row for each agent, the first at the top, with a dashed line at `even`. Without `x` the axis fits the data.
pub(crate) fn ranking(
    words: Words<'_>,
    rows: &[(String, Interval)],
    x: Option<Axis>,
    even: f64,
) -> Result<Figure, FigureError> {
    let x = x.unwrap_or_else(|| around(rows.iter().map(|row| row.1)));
    let y =
        Axis::categories(rows.iter().rev().map(|row| fit(&row.0, Type::SMALL, (words.room() / 2).min(620))));
    let pitch = if rows.len() > 30 { 34 } else { 56 };
    sheet::draw(words, &[], (rows.len() as u32 * pitch).max(220) + 62, |area| {
        let plot = plot(area, &x, &y)?;
        reference_line(&plot, [(even, y.range.start), (even, y.range.end)])?;
        for (row, (_, interval)) in (0..).map(f64::from).zip(rows.iter().rev()) {
            if !interval.is_known() {
                let (x, y) = in_area(area, &plot, (x.range.start, row));
                sheet::write(
                    area,
                    "too few games",
                    Type::SMALL,
                    &GREY,
                    HPos::Left,
                    (x as u32 + 16, y as u32),
                )?;
                continue;
            }
            whisker(&plot, *interval, &x, BLUE, |value| (value, row))?;
            if interval.is_estimate() {
                mark(area, &plot, Key::Marker(0), (interval.value, row))?;
            }
        }
        Ok(())
    })
}

/// Each agent's rating against its seconds a move, if it made any, as a numbered dot. Time is logarithmic.
///
/// A bound is an arrow with a hollow number near its tip, and an unknown rating is only in the legend.
pub(crate) fn against_time(
    words: Words<'_>,
    agents: &[(String, Interval, Option<f64>)],
) -> Result<Figure, FigureError> {
    let (mut legend, mut timed) = (Vec::new(), Vec::new());
    for (rank, (name, interval, seconds)) in (1..).zip(agents) {
        let Some(seconds) = seconds else { continue };
        let (key, remark) = match (interval.is_estimate(), interval.is_known()) {
            (true, _) => (Key::Number(rank), ""),
            (_, true) => (Key::HollowNumber(rank), " (only a bound)"),
            _ => (Key::HollowNumber(rank), " (too few games)"),
        };
        legend.push((key, format!("{name}{remark}")));
        timed.push((key, *interval, seconds.max(1e-9).log10()));
    }
    let powers = || timed.iter().map(|agent| agent.2);
    let x = Axis::log_seconds(powers().fold(f64::MAX, f64::min), powers().fold(f64::MIN, f64::max));
    timed.retain(|agent| agent.1.is_known());
    let y = around(timed.iter().map(|agent| agent.1));
    let inset = (y.range.end - y.range.start) * 0.06;
    let height = |interval: Interval| match (interval.low, interval.high) {
        (_, None) => y.range.end - inset,
        (None, _) => y.range.start + inset,
        _ => interval.value,
    };
    sheet::draw(words, &legend, 820, |area| {
        let plot = plot(area, &x, &y)?;
        for &(_, interval, power) in &timed {
            whisker(&plot, interval, &y, RGBColor(0x7f, 0xac, 0xca), |value| (power, value))?;
        }
        number_points(
            area,
            &plot,
            timed.iter().map(|&(key, interval, power)| (key, (power, height(interval)))),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_has_only_the_bound_that_the_table_shows() {
        let drawn =
            |pairs| Interval::of_rating(reversi_arena::Sample::pairs(pairs).estimate().unwrap().rating);
        let [won, lost, few] = [[0, 0, 0, 0, 20], [20, 0, 0, 0, 0], [0, 0, 0, 0, 1]].map(drawn);
        assert_eq!([won.value.round(), lost.value.round()], [277.0, -277.0]);
        assert!(won.high.is_none() && lost.low.is_none() && !won.is_estimate() && !few.is_known());
    }
}
