//! Long jobs run on a thread of their own. Python's thread waits without the GIL, and listens for Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use reversi_lab::Stop;

use crate::errors::{Error, raise};

const POLL: Duration = Duration::from_millis(20);
/// How long a job gets to tidy up after Ctrl-C. One that takes longer ends in the background.
const GRACE: Duration = Duration::from_secs(2);
/// Deep searches recurse further than a default stack allows.
const STACK: usize = 32 << 20;

/// What a job tells the thread that waits for it.
pub(crate) enum Event<T> {
    /// Python code to run there, where Ctrl-C and debuggers reach it. Its error ends the job.
    Callback(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Done(reversi_lab::Result<T>),
}

pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    let thread = thread::Builder::new().stack_size(STACK).spawn(work);
    thread.map(drop).map_err(|error| Error::new_err(format!("cannot start a thread: {error}")))
}

/// Does a job that ends early when `stop` is requested.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    stop: Stop,
    job: impl FnOnce(&Stop, &Sender<Event<T>>) -> reversi_lab::Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, events), flag) = (mpsc::channel(), stop.clone());
    spawn(move || drop(sender.send(Event::Done(job(&flag, &sender)))))?;
    wait(py, &stop, events)
}

pub(crate) fn wait<T: Send>(py: Python<'_>, stop: &Stop, mut events: Receiver<Event<T>>) -> PyResult<T> {
    let interruption = loop {
        let borrowed = &mut events;
        let callback = match py.detach(move || borrowed.recv_timeout(POLL)) {
            Ok(Event::Done(outcome)) => return outcome.map_err(raise),
            Ok(Event::Callback(callback)) => callback(py),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => Err(Error::new_err("the job panicked; stderr says why")),
        };
        if let Err(error) = callback.and_then(|()| py.check_signals()) {
            break error;
        }
    };
    stop.request();
    let deadline = Instant::now() + GRACE;
    let left = move || deadline.saturating_duration_since(Instant::now());
    py.detach(move || while let Ok(Event::Callback(_)) = events.recv_timeout(left()) {});
    Err(interruption)
}
