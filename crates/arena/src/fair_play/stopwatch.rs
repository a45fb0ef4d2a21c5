//! Times the moves of agents that run on this thread, without the time that the machine kept from it.
//!
//! An agent in another process has a stopwatch of its own, in the host.

use std::cell::Cell;
use std::time::{Duration, Instant};

use reversi_engine::{GameInfo, Player, PlayerError, ProcessorTime, Square, Turn};

use super::pauses::PauseDetector;

/// Reading the system's counters takes longer than a quick agent's move, so one reading serves this long.
const BETWEEN_READINGS: Duration = Duration::from_millis(2);

/// This thread's counters, where the system has them.
pub(super) fn processor_time() -> Option<ProcessorTime> {
    ProcessorTime::parse(&std::fs::read_to_string("/proc/thread-self/schedstat").ok()?)
}

/// One thread's. Each lap begins where the last ended, so that no pause falls between two.
#[derive(Default)]
pub(crate) struct Stopwatch {
    lap_began: Cell<Option<Instant>>,
    last_reading: Cell<Option<Reading>>,
}

#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    used: ProcessorTime,
    paused: Duration,
}

impl Stopwatch {
    /// Ends a lap, and returns the time that the thread had in it.
    fn lap(&self, pauses: &PauseDetector) -> Duration {
        let now = Instant::now();
        let elapsed = now - self.lap_began.replace(Some(now)).unwrap_or(now);
        if self.last_reading.get().is_some_and(|last| now - last.at < BETWEEN_READINGS) {
            return elapsed;
        }
        let (used, paused) = (processor_time().unwrap_or_default(), pauses.total());
        // The next lap begins after the reading, since a pause during it is in the reading.
        let at = Instant::now();
        self.lap_began.set(Some(at));
        let Some(last) = self.last_reading.replace(Some(Reading { at, used, paused })) else {
            return elapsed;
        };
        used.since(last.used).own_time(now - last.at, paused - last.paused).min(elapsed)
    }
}

/// A player whose moves are charged by the stopwatch.
pub(super) struct Timed<'a> {
    pub(super) player: &'a mut dyn Player,
    pub(super) stopwatch: &'a Stopwatch,
    pub(super) pauses: &'a PauseDetector,
}

impl Player for Timed<'_> {
    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        self.player.new_game(game)?;
        self.stopwatch.lap(self.pauses);
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let choice = self.player.choose(turn);
        let time = self.stopwatch.lap(self.pauses);
        turn.time_taken().get_or_insert(time);
        choice
    }
}
