//! No command sets a clock: the time control is in the game's GGF, and each move says how long it took.

use std::time::Duration;

use reversi_engine::{Side, TimeControl};

/// What one side has left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    /// `None` in a game without a clock.
    remaining: Option<Duration>,
    increment: Duration,
    /// What GGS grants once, when the main time has run out.
    extension: Duration,
}

impl Clock {
    /// Black's and White's clocks at the end of a game in GGF.
    pub(super) fn of_game(ggf: &str) -> [Clock; 2] {
        let mut clocks = [Clock::default(); 2];
        for (name, value) in ggf.split(']').filter_map(|item| item.split_once('[')) {
            match name
                .trim_start_matches(|c: char| !c.is_ascii_alphabetic())
                .trim()
                .to_ascii_uppercase()
                .as_str()
            {
                "TI" => clocks = [Clock::read(value); 2],
                "TB" => clocks[Side::Black.index()] = Clock::read(value),
                "TW" => clocks[Side::White.index()] = Clock::read(value),
                "B" => clocks[Side::Black.index()].charge(value),
                "W" => clocks[Side::White.index()].charge(value),
                _ => {}
            }
        }
        clocks
    }

    /// Reads `main/increment/extension`. `0` is no clock.
    fn read(value: &str) -> Clock {
        let mut times = value.split('/').map(duration);
        let [main, increment, extension] = std::array::from_fn(|_| times.next().unwrap_or_default());
        let is_set = [main, increment, extension].iter().any(|time| !time.is_zero());
        Clock { remaining: is_set.then_some(main), increment, extension }
    }

    /// Counts a move, written `move/eval/time`.
    pub(super) fn charge(&mut self, played: &str) {
        let Some(remaining) = &mut self.remaining else { return };
        let spent = played.split('/').nth(2).map(duration).unwrap_or_default();
        if spent > *remaining {
            *remaining = remaining.saturating_add(std::mem::take(&mut self.extension));
        }
        *remaining = remaining.saturating_sub(spent).saturating_add(self.increment);
    }

    pub(super) fn time(self) -> TimeControl {
        self.remaining.map_or(TimeControl::Unlimited, |remaining| TimeControl::Clock {
            remaining,
            increment: self.increment,
        })
    }
}

/// Reads `[[hours:]minutes:]seconds`, which GGS may follow with a comma and options. Anything else is no time.
fn duration(text: &str) -> Duration {
    let mut parts = text.split(',').next().unwrap_or_default().split(':');
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.trim().parse::<f64>().ok()?));
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or_default()
}
