//! Notices that the whole program has stood still, as under Ctrl-Z, a closed laptop or a scheduler.
//!
//! No signal tells of all those. But a thread that wakes often can see from the clock that it was kept from waking.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use reversi_engine::TimeControl;

const BETWEEN_WAKINGS: Duration = Duration::from_millis(20);
/// In microseconds. A shorter gap cannot take an agent past its margin.
const SHORTEST_PAUSE: u64 = TimeControl::MARGIN.as_micros() as u64;

/// Its thread ends when it is dropped.
pub(super) struct PauseDetector {
    log: Arc<Log>,
    _alive: mpsc::Sender<()>,
}

/// Times are in microseconds since `origin`. Every game reads them, so only writers take the lock.
struct Log {
    origin: Instant,
    last_awake: AtomicU64,
    /// The sum of the pauses up to `last_awake`.
    paused: AtomicU64,
    writing: Mutex<()>,
}

impl PauseDetector {
    pub(super) fn start() -> io::Result<PauseDetector> {
        let (last_awake, paused, writing) = Default::default();
        let log = Arc::new(Log { origin: Instant::now(), last_awake, paused, writing });
        let (shared, (alive, ended)) = (Arc::clone(&log), mpsc::channel::<()>());
        std::thread::Builder::new().name("pause detector".into()).spawn(move || {
            while ended.recv_timeout(BETWEEN_WAKINGS) == Err(RecvTimeoutError::Timeout) {
                shared.wake();
            }
        })?;
        Ok(PauseDetector { log, _alive: alive })
    }

    /// How long the program has stood still in all.
    pub(super) fn total(&self) -> Duration {
        // The caller may be the first thread to wake from a pause.
        if self.log.gap() > SHORTEST_PAUSE {
            self.log.wake();
        }
        Duration::from_micros(self.log.paused.load(SeqCst))
    }
}

impl Log {
    fn gap(&self) -> u64 {
        (self.origin.elapsed().as_micros() as u64).saturating_sub(self.last_awake.load(SeqCst))
    }

    fn wake(&self) {
        let _writing = self.writing.lock();
        let gap = self.gap();
        if gap > SHORTEST_PAUSE {
            self.paused.fetch_add(gap, SeqCst);
        }
        self.last_awake.fetch_add(gap, SeqCst);
    }
}
