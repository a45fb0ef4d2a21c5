use std::{error::Error, fmt, time::Duration};

/// How long a side may think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimeControl {
    /// As long as it likes.
    #[default]
    Unlimited,
    /// The same time for each move.
    PerMove(Duration),
    /// A stock of time for the whole game.
    Clock {
        /// What is on the clock.
        remaining: Duration,
        /// What is added after each move.
        increment: Duration,
    },
}

impl TimeControl {
    /// How late a reply may be and still stand. It absorbs pipes and a busy machine's scheduler.
    pub const MARGIN: Duration = Duration::from_millis(100);

    /// The most that the next move may take, without the margin.
    #[inline]
    pub const fn limit(self) -> Option<Duration> {
        match self {
            TimeControl::Unlimited => None,
            TimeControl::PerMove(limit) | TimeControl::Clock { remaining: limit, .. } => Some(limit),
        }
    }

    /// A sensible time to spend on a move with `empties` squares left.
    pub(crate) fn budget(self, empties: usize) -> Option<Duration> {
        let safe = self.limit().map(|limit| limit - (limit / 10).min(Duration::from_millis(20)))?;
        match self {
            TimeControl::Clock { remaining, increment } => {
                let moves_left = empties as u32 / 2 + 2;
                Some((remaining / moves_left).saturating_add(increment).min(safe / 2))
            }
            _ => Some(safe),
        }
    }

    /// What is left after a move that took `spent`.
    #[inline]
    pub(crate) fn after(self, spent: Duration) -> TimeControl {
        match self {
            TimeControl::Clock { remaining, increment } => TimeControl::Clock {
                remaining: remaining.saturating_sub(spent).saturating_add(increment),
                increment,
            },
            other => other,
        }
    }
}

/// How long threads have been on a core, and how long they were ready and waited for one.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProcessorTime {
    pub running: Duration,
    pub waiting: Duration,
}

impl ProcessorTime {
    /// From the text of a thread's `schedstat` on Linux, which begins with the two in nanoseconds.
    pub fn parse(schedstat: &str) -> Option<ProcessorTime> {
        let mut times = schedstat.split_whitespace().map(|word| word.parse().ok().map(Duration::from_nanos));
        Some(ProcessorTime { running: times.next()??, waiting: times.next()?? })
    }

    /// What has been added since an `earlier` reading.
    #[must_use]
    pub fn since(self, earlier: ProcessorTime) -> ProcessorTime {
        let running = self.running.saturating_sub(earlier.running);
        ProcessorTime { running, waiting: self.waiting.saturating_sub(earlier.waiting) }
    }

    /// How much of `elapsed` an agent had to itself, if the whole program was `paused` for some of it.
    ///
    /// An agent's threads also wait for each other, so it is never less than the time for which they ran.
    pub fn own_time(self, elapsed: Duration, paused: Duration) -> Duration {
        elapsed.saturating_sub(self.waiting + paused).max(self.running).min(elapsed)
    }
}

const LONGEST: Duration = Duration::from_secs(1000 * 3600);

/// Reads a time such as `250ms`, `1.5s`, `2m` or `1h`, of at most 1000 hours.
///
/// ```
/// use std::time::Duration;
///
/// assert_eq!(reversi_engine::parse_duration("0.1s"), Ok(Duration::from_millis(100)));
/// ```
///
/// # Errors
/// If the number or the unit is missing or unknown.
pub fn parse_duration(text: &str) -> Result<Duration, TimeError> {
    let parse = || {
        let text = text.trim().to_lowercase();
        let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let nanoseconds = match unit.trim_start() {
            "us" | "µs" => 1e3,
            "ms" => 1e6,
            "s" | "sec" | "secs" | "second" | "seconds" => 1e9,
            "m" | "min" | "mins" | "minute" | "minutes" => 60e9,
            "h" | "hour" | "hours" => 3600e9,
            _ => return None,
        };
        let duration = Duration::from_nanos((number.parse::<f64>().ok()? * nanoseconds).round() as u64);
        (duration <= LONGEST).then_some(duration)
    };
    parse().ok_or_else(|| TimeError(text.chars().take(40).collect()))
}

/// A text that is not a length of time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeError(String);

impl fmt::Display for TimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:?} is not a time; write a number and a unit, like 100ms, 1.5s or 2m (up to 1000h)",
            self.0
        )
    }
}

impl Error for TimeError {}
