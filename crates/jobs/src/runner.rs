//! Numbered pieces of work, spread over threads.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use reversi_engine::Stop;

use crate::STACK;

/// Work that comes in numbered items, such as the games of a match.
pub trait Job: Send + Sync + 'static {
    /// What a thread keeps from one item to the next, such as its players.
    type Worker: Default;
    /// The output of some consecutive items.
    type Batch: Default + Send + 'static;

    /// Does one item and adds its output to `batch`. `Break` ends the batch, and no later item is started.
    fn work(
        &self,
        item: u64,
        worker: &mut Self::Worker,
        batch: &mut Self::Batch,
        stop: &Stop,
    ) -> ControlFlow<()>;
}

/// Runs a [`Job`] on several threads and hands its batches to the calling thread.
///
/// Threads stay a bounded distance ahead of the caller, so memory does not grow with the number of items.
#[derive(Clone, Debug)]
pub struct Runner {
    threads: NonZeroUsize,
    stop: Stop,
    in_order: bool,
}

/// How many items may be started and not yet handed over.
const WINDOW: u64 = 4096;
const LARGEST_BATCH: u64 = 128;
/// Long enough to make the hand-over cheap, and short enough to keep threads evenly busy.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// How long threads get to end once they are told to. An agent that never returns is then left behind.
const GRACE: Duration = Duration::from_millis(1200);

impl Runner {
    /// A runner that hands batches over in the order of their items, until `stop` is requested.
    pub fn new(threads: NonZeroUsize, stop: &Stop) -> Runner {
        Runner { threads, stop: stop.clone(), in_order: true }
    }

    /// Hands each batch over as soon as it is done.
    #[must_use]
    pub fn in_any_order(self) -> Runner {
        Runner { in_order: false, ..self }
    }

    /// Does items `0..items`, or stops early when `receive` breaks, and returns what it broke with.
    ///
    /// # Errors
    /// If no thread can be started.
    ///
    /// # Panics
    /// If the job does.
    pub fn run<J: Job, T>(
        &self,
        job: J,
        items: u64,
        receive: impl FnMut(J::Batch) -> ControlFlow<T>,
    ) -> io::Result<Option<T>> {
        let queue =
            Mutex::new(Queue { waiting: BTreeMap::from([(0, items)]), end: items, busy: 0, received: 0 });
        let shared = Arc::new(Shared { job, queue, changed: Condvar::new(), stop: self.stop.child() });
        let (sender, receiver) = mpsc::channel();
        let mut threads = Vec::new();
        for _ in 0..items.min(self.threads.get() as u64) {
            let (shared, sender) = (shared.clone(), sender.clone());
            match thread::Builder::new().stack_size(STACK).spawn(move || shared.work(&sender)) {
                Ok(thread) => threads.push(thread),
                Err(error) if threads.is_empty() => return Err(error),
                Err(_) => break,
            }
        }
        drop(sender);
        let (outcome, have_ended) = self.gather(&shared, &receiver, receive);
        for thread in threads.into_iter().filter(|thread| have_ended || thread.is_finished()) {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        Ok(outcome)
    }

    /// Also says whether every thread has ended.
    fn gather<J: Job, T>(
        &self,
        shared: &Shared<J>,
        batches: &Receiver<(Range<u64>, J::Batch)>,
        mut receive: impl FnMut(J::Batch) -> ControlFlow<T>,
    ) -> (Option<T>, bool) {
        let mut early = BTreeMap::new();
        let (mut received, mut outcome, mut stopped_at) = (0, None, None);
        loop {
            match batches.recv_timeout(Duration::from_millis(50)) {
                Ok((items, batch)) if outcome.is_none() => {
                    let place = if self.in_order { items.start } else { received };
                    early.insert(place, (items.end - items.start, batch));
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return (outcome, true),
            }
            while outcome.is_none()
                && let Some((count, batch)) = early.remove(&received)
            {
                received += count;
                outcome = receive(batch).break_value();
            }
            if outcome.is_some() {
                shared.stop.request();
            }
            shared.lock().received = received;
            shared.changed.notify_all();
            if shared.stop.is_requested() && stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                return (outcome, false);
            }
        }
    }
}

struct Queue {
    /// Runs of items that no thread has, from first item to end.
    waiting: BTreeMap<u64, u64>,
    /// No item from this one on is wanted.
    end: u64,
    /// Threads that hold items, and might give some back.
    busy: usize,
    received: u64,
}

struct Shared<J> {
    job: J,
    queue: Mutex<Queue>,
    changed: Condvar,
    stop: Stop,
}

impl<J: Job> Shared<J> {
    fn work(&self, batches: &Sender<(Range<u64>, J::Batch)>) {
        let _guard = StopOnPanic(&self.stop);
        let mut worker = J::Worker::default();
        let mut wanted = 1;
        while let Some(claim) = self.claim(wanted) {
            let (began, mut batch) = (Instant::now(), J::Batch::default());
            let (mut next, mut goes_on, mut is_quick) = (claim.start, true, true);
            while next < claim.end && goes_on && is_quick {
                goes_on = self.job.work(next, &mut worker, &mut batch, &self.stop).is_continue();
                is_quick = began.elapsed() < BATCH_TIME;
                next += 1;
            }
            wanted = if is_quick { (wanted * 2).min(LARGEST_BATCH) } else { next - claim.start };
            self.give_back(next..claim.end, goes_on);
            if batches.send((claim.start..next, batch)).is_err() {
                return;
            }
        }
    }

    fn claim(&self, wanted: u64) -> Option<Range<u64>> {
        let mut queue = self.lock();
        while !self.stop.is_requested() {
            let first = queue.waiting.first_key_value().map(|(&start, &end)| start..end);
            match first.filter(|run| run.start < queue.end) {
                Some(run) if run.start < queue.received + WINDOW => {
                    let cut = run.end.min(run.start + wanted);
                    queue.waiting.remove(&run.start);
                    queue.waiting.extend((cut < run.end).then_some((cut, run.end)));
                    queue.busy += 1;
                    return Some(run.start..cut);
                }
                None if queue.busy == 0 => break,
                _ => queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner),
            }
        }
        None
    }

    fn give_back(&self, items: Range<u64>, goes_on: bool) {
        let mut queue = self.lock();
        queue.busy -= 1;
        if !goes_on {
            queue.end = queue.end.min(items.start);
        } else if !items.is_empty() {
            queue.waiting.insert(items.start, items.end);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps the other threads from waiting for one that has died.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.request();
        }
    }
}
