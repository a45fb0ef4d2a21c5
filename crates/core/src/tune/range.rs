use std::ops::RangeInclusive;

use reversi_engine::{Agent, OptionKind};

use crate::{Error, Result};

/// An option to tune, and the values between which to search.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Range {
    pub(super) name: String,
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) is_whole: bool,
    /// The agent's own value, if it has one.
    pub(super) before: Option<f64>,
}

impl Range {
    pub(super) fn new(agent: &Agent, name: &str, range: &RangeInclusive<f64>) -> Result<Range> {
        let spec = agent.options().spec(name);
        let spec =
            spec.ok_or_else(|| Error::invalid(format_args!("{} has no option {name:?}", agent.name())))?;
        let (name, kind, (low, high)) = (spec.name(), spec.kind(), range.clone().into_inner());
        let refuse =
            |why: String| Err(Error::invalid(format_args!("cannot tune {name} from {low} to {high}: {why}")));
        let takes = |end: f64| agent.options().clone().set(name, &end.to_string()).is_ok();
        if !matches!(kind, OptionKind::Integer(_) | OptionKind::Number(_)) {
            return refuse(format!("it takes {kind}, and no number; compare its values in a tournament"));
        } else if !(takes(low) && takes(high) && (high - low).is_finite()) {
            return refuse(format!("it takes {kind}"));
        } else if low >= high {
            return refuse("the range is empty; write two different ends, the lower first".into());
        }
        let is_whole = matches!(kind, OptionKind::Integer(_));
        Ok(Range { name: name.into(), low, high, is_whole, before: agent.options().get(name).ok() })
    }

    pub(super) fn width(&self) -> f64 {
        self.high - self.low
    }

    /// Where the search begins, as a share of the range: at the agent's own value, or as near to it as it can.
    pub(super) fn start(&self) -> f64 {
        self.before.map_or(0.5, |value| ((value - self.low) / self.width()).clamp(0.0, 1.0))
    }

    /// The value at a share of the range, to about a thousandth of the range.
    pub(super) fn at(&self, share: f64) -> f64 {
        let decimals = (3.0 - self.width().log10().floor()).max(0.0) as usize;
        let rounded = format!("{:.decimals$}", self.low + share * self.width()).parse().unwrap_or(self.low);
        // Adding zero turns -0 into 0.
        f64::clamp(rounded, self.low, self.high) + 0.0
    }

    /// The same as a value that the option takes. A whole number is rounded up if its fraction is at least
    /// `threshold`, which is above 0.
    pub(super) fn value(&self, share: f64, threshold: f64) -> f64 {
        let value = self.at(share);
        if self.is_whole { value.floor() + f64::from(value - value.floor() >= threshold) } else { value }
    }
}
