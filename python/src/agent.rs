//! An agent by name, which keeps its player from move to move.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use reversi_lab::{Referee, Registry, Seat, Stop, TimeControl, Worker};

use crate::errors::{AgentError, bad_input, raise, warn};
use crate::game::GameRecord;
use crate::vocabulary::Vocabulary;
use crate::wait::{self, Event};

/// The agents that the commands would have in this folder, with this interpreter to run plugins.
pub(crate) fn registry(py: Python<'_>) -> PyResult<Registry> {
    let interpreter: Option<PathBuf> = py.import("sys")?.getattr("executable")?.extract()?;
    let registry = Registry::find().map_err(raise)?;
    Ok(registry.with_worker(Worker::python(interpreter.unwrap_or_default())))
}

type Job = Box<dyn FnOnce(&mut Seat) + Send>;

/// The thread that has an agent's seat. A player must stay on the thread that made it.
#[derive(Clone)]
struct SeatThread {
    jobs: Sender<Job>,
    stop: Stop,
    process: u32,
}

impl SeatThread {
    /// Also returns the agent's tidy name.
    fn start(py: Python<'_>, name: String) -> PyResult<(SeatThread, String)> {
        let registry = registry(py)?;
        let stop = registry.stop().clone();
        let load = move |_: &_, _: &_| Ok((registry.agent(name.as_str())?, registry.warnings()));
        let (agent, warnings) = wait::run(py, stop.clone(), load)?;
        warn(py, warnings)?;
        let (name, (jobs, queue)) = (agent.name().to_owned(), mpsc::channel::<Job>());
        wait::spawn(move || {
            let mut seat = Seat::new(agent);
            queue.into_iter().for_each(|job| job(&mut seat));
        })?;
        Ok((SeatThread { jobs, stop, process: std::process::id() }, name))
    }

    /// A stop cannot be taken back, and a forked process has none of its parent's threads.
    fn is_usable(&self) -> bool {
        !self.stop.is_requested() && self.process == std::process::id()
    }
}

#[pyclass(frozen, module = "reversi_lab._native")]
pub(crate) struct Agent {
    #[pyo3(get)]
    name: String,
    thread: Mutex<SeatThread>,
}

impl Agent {
    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut Seat, &Stop) -> reversi_lab::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let kept = || self.thread.lock().unwrap_or_else(PoisonError::into_inner);
        let mut thread = kept().clone();
        if !thread.is_usable() {
            thread = SeatThread::start(py, self.name.clone())?.0;
            *kept() = thread.clone();
        }
        let ((sender, events), stop) = (mpsc::channel(), thread.stop.clone());
        let _ = thread.jobs.send(Box::new(move |seat| drop(sender.send(Event::Done(job(seat, &stop))))));
        wait::wait(py, &thread.stop, events)
    }
}

#[pymethods]
impl Agent {
    #[new]
    fn new(py: Python<'_>, name: String) -> PyResult<Agent> {
        let (thread, name) = SeatThread::start(py, name)?;
        Ok(Agent { name, thread: thread.into() })
    }

    /// Nothing if the game is over.
    fn choose(
        &self,
        py: Python<'_>,
        game: &GameRecord,
        seed: u64,
        seconds: Option<f64>,
    ) -> PyResult<Option<Py<PyAny>>> {
        let mut referee = Referee::new(game.0.record().clone(), seed);
        if let Some(seconds) = seconds {
            let limit = Duration::try_from_secs_f64(seconds).map_err(bad_input)?;
            referee = referee.with_time(TimeControl::PerMove(limit));
        }
        let square = self.run(py, |seat, stop| Ok(seat.play(&mut referee.with_stop(stop.clone()))))?;
        let square = square.map_err(|fault| AgentError::new_err(format!("{} as {fault}", self.name)))?;
        let words = Vocabulary::find(py)?;
        Ok(square.map(|square| words.get().square(square).clone_ref(py)))
    }
}
