//! Notices that the whole program has stood still, as under Ctrl-Z, a closed laptop or a scheduler.
//!
//! No signal tells of all those. But a thread that wakes often can see from the clock that it was kept from waking.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use reversi_engine::TimeControl;

const BEAT: Duration = Duration::from_millis(20);
/// A shorter gap between beats cannot take an agent past its margin.
const SHORTEST_PAUSE: Duration = TimeControl::MARGIN;

/// Times are in microseconds since `origin`.
pub(super) struct Pulse {
    origin: Instant,
    last_beat: AtomicU64,
    /// The sum of the pauses up to the last beat.
    paused: AtomicU64,
}

impl Pulse {
    /// Keeps a pulse going while `work` runs.
    pub(super) fn during<T>(work: impl FnOnce(Arc<Pulse>) -> T) -> io::Result<T> {
        let pulse = Arc::new(Pulse { origin: Instant::now(), last_beat: 0.into(), paused: 0.into() });
        let (heart, (_alive, ended)) = (Arc::clone(&pulse), mpsc::channel::<()>());
        std::thread::Builder::new().name("pulse".into()).spawn(move || {
            while ended.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                let (now, pause) = heart.look();
                heart.paused.fetch_add(pause, SeqCst);
                heart.last_beat.store(now, SeqCst);
            }
        })?;
        Ok(work(pulse))
    }

    /// The time, and the length of the pause since the last beat if that is one.
    fn look(&self) -> (u64, u64) {
        let last_beat = self.last_beat.load(SeqCst);
        let now = self.origin.elapsed().as_micros() as u64;
        let gap = now.saturating_sub(last_beat);
        (now, if u128::from(gap) > SHORTEST_PAUSE.as_micros() { gap } else { 0 })
    }

    /// How long the program has stood still in all. The caller may be the first thread to wake from a pause, so the
    /// time since the last beat counts too.
    pub(super) fn paused(&self) -> Duration {
        Duration::from_micros(self.look().1 + self.paused.load(SeqCst))
    }
}
