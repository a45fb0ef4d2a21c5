//! How much time a process has had for one request.
//!
//! That is the time on the clock, less what the machine kept from it: its waits for a core, where the system counts
//! them, and the pauses of the whole program, which show as our own late waking.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use reversi_engine::ProcessorTime;

use super::system::Family;

/// The longest wait between two looks at the clock, the process and the stop.
const TICK: Duration = Duration::from_millis(20);
/// Reading the system's counters takes longer than a quick agent's move, so the first reading comes this late.
const FIRST_READING: Duration = Duration::from_millis(2);
/// How precisely a wait ends on an idle machine.
const PRECISION: Duration = if cfg!(target_os = "linux") { Duration::from_millis(1) } else { TICK };

pub(super) struct Stopwatch {
    limit: Duration,
    began: Instant,
    /// When the current wait should be over.
    wake_by: Instant,
    paused: Duration,
    next_reading: Instant,
    between_readings: Duration,
    /// The counters of each thread at the last reading, if there has been one.
    threads: Option<HashMap<PathBuf, ProcessorTime>>,
    /// What all of them have added since the first.
    used: ProcessorTime,
}

impl Stopwatch {
    /// With `is_timed`, the time is a game's and every millisecond counts. Otherwise `limit` only catches a hang.
    pub(super) fn start(limit: Duration, is_timed: bool) -> Stopwatch {
        let (began, rough) = (Instant::now(), (limit / 100).min(Duration::from_secs(1)));
        let (first_reading, between_readings) = if is_timed { (FIRST_READING, TICK) } else { (rough, rough) };
        Stopwatch {
            limit,
            began,
            wake_by: began,
            paused: Duration::ZERO,
            next_reading: began + first_reading,
            between_readings: between_readings.max(TICK),
            threads: None,
            used: ProcessorTime::default(),
        }
    }

    /// How long to wait for the process before asking again, or zero if its time is up.
    pub(super) fn next_wait(&mut self, family: &Family) -> Duration {
        let now = self.wake();
        if now >= self.next_reading || self.time_left(now).is_zero() {
            self.read_counters(family, now);
        }
        let mut left = self.time_left(now);
        // A wait for a core is counted only once it is over.
        if left.is_zero() && self.threads.iter().flat_map(HashMap::keys).any(|thread| is_runnable(thread)) {
            left = self.limit.saturating_sub(self.used.running);
        }
        let wait = left.min(TICK).min(self.next_reading - now);
        self.wake_by = now + wait;
        wait
    }

    /// The time that the process has had.
    pub(super) fn stop(&mut self, family: &Family) -> Duration {
        let now = self.wake();
        if self.threads.is_some() {
            self.read_counters(family, now);
        }
        self.used.own_time(now - self.began, self.paused)
    }

    fn time_left(&self, now: Instant) -> Duration {
        self.limit.saturating_sub(self.used.own_time(now - self.began, self.paused))
    }

    fn wake(&mut self) -> Instant {
        let now = Instant::now();
        let lateness = now.saturating_duration_since(self.wake_by);
        // A busy machine makes us a little late too. After the first reading, the counters tell of that.
        if lateness > if self.threads.is_some() { TICK } else { PRECISION } {
            self.paused += lateness;
        }
        now
    }

    fn read_counters(&mut self, family: &Family, now: Instant) {
        let read = |thread: PathBuf| {
            let counters = ProcessorTime::parse(&fs::read_to_string(thread.join("schedstat")).ok()?)?;
            Some((thread, counters))
        };
        let threads: HashMap<_, _> = family.threads().into_iter().filter_map(read).collect();
        if let Some(earlier) = &self.threads {
            for (thread, counters) in &threads {
                let added = counters.since(earlier.get(thread).copied().unwrap_or_default());
                self.used.running += added.running;
                self.used.waiting += added.waiting;
            }
        }
        (self.threads, self.next_reading) = (Some(threads), now + self.between_readings);
    }
}

/// Whether a thread is on a core or waits for one. Its state follows its name, which is in brackets.
fn is_runnable(thread: &Path) -> bool {
    let status = fs::read_to_string(thread.join("stat")).unwrap_or_default();
    status.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('R'))
}
