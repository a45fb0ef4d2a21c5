use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::figure::font::{Type, width};
use crate::words::{grouped, signed};

/// A linear axis whose ticks and labels are chosen here, so that none overlap and counts stay whole.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(super) range: Range<f64>,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Exactly from `low` to `high`, with at most about `most` ticks on round numbers no closer than `finest`.
    fn between(low: f64, high: f64, most: u32, finest: f64, label: impl Fn(f64) -> String) -> Axis {
        let step = round_step((high - low) / f64::from(most)).max(finest);
        let ticks = (low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64;
        Axis {
            range: low..high,
            ticks: ticks.map(|tick| tick as f64 * step).map(|at| (at, label(at))).collect(),
        }
    }

    /// Whole numbers from 0 to `high`.
    pub(crate) fn counts(high: f64, most: u32) -> Axis {
        Axis::between(0.0, high.max(1.0), most, 1.0, |count| grouped(count as u64))
    }

    /// Fractions from 0 to a little above `high`.
    pub(crate) fn amounts(high: f64) -> Axis {
        Axis::between(0.0, (high * 1.1).max(0.5), 6, 0.1, |amount| format!("{amount:.1}"))
    }

    /// Whole numbers with their signs, from `low` to `high` and a little more.
    pub(crate) fn signed(low: f64, high: f64, most: u32) -> Axis {
        let slack = ((high - low) * 0.05).max(1.0);
        Axis::between(low - slack, high + slack, most, 1.0, |value| signed(value, 0))
    }

    /// Fractions with their signs, from `low` to `high` and a little more.
    pub(crate) fn signed_amounts(low: f64, high: f64) -> Axis {
        let slack = ((high - low) * 0.05).max(0.01);
        let decimals = if high - low < 1.0 { 2 } else { 1 };
        Axis::between(low - slack, high + slack, 7, 0.01, |amount| signed(amount, decimals))
    }

    /// Any numbers from `low` to `high`, and a little more.
    pub(super) fn values(low: f64, high: f64) -> Axis {
        let (slack, step) = ((high - low) * 0.03, round_step((high - low) / 6.0));
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        Axis::between(low - slack, high + slack, 7, step, |value| {
            format!("{value:.decimals$}").replace('-', "\u{2212}")
        })
    }

    /// Shares from 0 to 1, as percentages.
    pub(crate) fn shares() -> Axis {
        let ticks = (0..=4).map(|quarter| (f64::from(quarter) / 4.0, format!("{}%", 25 * quarter)));
        Axis { range: -0.04..1.04, ticks: ticks.collect() }
    }

    /// One label at each whole number from 0.
    pub(super) fn categories(labels: impl IntoIterator<Item = String>) -> Axis {
        let ticks: Vec<(f64, String)> = (0..).map(f64::from).zip(labels).collect();
        Axis { range: -0.5..ticks.len() as f64 - 0.5, ticks }
    }

    /// Powers of ten of a second, from below `low` to above `high`.
    pub(super) fn log_seconds(low: f64, high: f64) -> Axis {
        let powers = (low - 0.1).floor() as i32..=(high + 0.1).ceil() as i32;
        let label = |power: i32| {
            let unit = power.div_euclid(3).clamp(-3, 0);
            format!("{} {}", 10_f64.powi(power - 3 * unit), ["ns", "µs", "ms", "s"][(unit + 3) as usize])
        };
        let range = f64::from(*powers.start())..f64::from(*powers.end());
        Axis { range, ticks: powers.map(|power| (f64::from(power), label(power))).collect() }
    }

    /// The axis with only every second, third or later tick, if its labels would touch in `length` units.
    pub(super) fn legible_in(&self, length: u32) -> Axis {
        let [first, second, ..] = &self.ticks[..] else { return self.clone() };
        let gap = f64::from(length) * (second.0 - first.0) / (self.range.end - self.range.start);
        let widths: Vec<u32> = self.ticks.iter().map(|tick| width(&tick.1, Type::SMALL)).collect();
        let needed = widths.windows(2).map(|pair| (pair[0] + pair[1]) / 2).fold(0, u32::max) + 18;
        let every = (f64::from(needed) / gap.max(1.0)).ceil() as usize;
        // The tick at 0 stays.
        let zero = self.ticks.iter().position(|tick| tick.0 == 0.0).unwrap_or(0);
        let ticks = self.ticks.iter().skip(zero % every).step_by(every).cloned().collect();
        Axis { range: self.range.clone(), ticks }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `step`.
fn round_step(step: f64) -> f64 {
    let power = 10_f64.powf(step.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= step)
        .unwrap_or(10.0 * power)
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * (value - self.range.start) / (self.range.end - self.range.start))
            .round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = self.ticks.iter().map(|tick| tick.0);
        if hint.weight().allow_light_points() { Vec::new() } else { ticks.collect() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map(|tick| tick.1.clone()).unwrap_or_default()
    }
}
