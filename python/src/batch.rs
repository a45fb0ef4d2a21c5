use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use reversi_lab::expert::{Expert, Limits};
use reversi_lab::{Game, Size, Stop, write_observation};

use crate::agent::Agent;
use crate::arrays::{Bytes, copied, written};
use crate::errors::{bad_input, raise};
use crate::game::GameRecord;
use crate::position::Position;
use crate::vocabulary::{Vocabulary, read_size};
use crate::wait;

/// PyO3 refuses a second thread while one is in `step`.
#[pyclass(module = "reversi_lab._native")]
pub(crate) struct Batch {
    inner: reversi_lab::Batch,
    /// They are kept because their tables and weights take a while to set up.
    experts: Arc<Mutex<Vec<Expert>>>,
}

impl Batch {
    fn plane(&self) -> usize {
        self.inner.size().cells()
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(games: usize, #[pyo3(from_py_with = read_size)] size: Size, seed: u64) -> PyResult<Batch> {
        Ok(Batch {
            inner: reversi_lab::Batch::new(games, size, seed).map_err(raise)?,
            experts: Arc::default(),
        })
    }

    fn copy(&self) -> Batch {
        Batch { inner: self.inner.clone(), experts: self.experts.clone() }
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let actions = actions.as_chunks().0.iter().copied().map(i64::from_ne_bytes);
        let step = py.detach(|| self.inner.step(&Vec::from_iter(actions))).map_err(raise)?;
        let reward = copied(py, &step.reward, |&reward| f32::from(reward).to_ne_bytes())?;
        Ok((reward, copied(py, &step.done, |&done| [done.into()])?))
    }

    fn observation<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        written(py, self.inner.games() * 2 * self.plane(), |out| self.inner.write_observations(out))
    }

    fn legal<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        written(py, self.inner.games() * self.plane(), |out| self.inner.write_legal(out))
    }

    fn children<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        written(py, self.inner.children() * 2 * self.plane(), |out| self.inner.write_children(out))
    }

    fn to_move<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        copied(py, self.inner.to_move(), |&side| [side as u8])
    }

    fn positions(&self, py: Python<'_>) -> PyResult<Vec<Position>> {
        let words = Vocabulary::find(py)?;
        Ok((0..self.inner.games()).map(|game| Position::wrap(self.inner.position(game), &words)).collect())
    }

    /// A game so far, and its seed.
    fn game(&self, index: usize) -> (GameRecord, u64) {
        let referee = self.inner.referee(index);
        (GameRecord(Game::new(referee.record().clone())), referee.seed())
    }

    fn random_actions<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        actions(py, &py.detach(|| self.inner.random_actions()))
    }

    fn agent_actions<'py>(&self, py: Python<'py>, agent: &Agent) -> Bytes<'py> {
        let batch = self.inner.clone();
        actions(py, &agent.run(py, move |seat, stop| batch.agent_actions(seat, stop))?)
    }

    fn values<'py>(&self, py: Python<'py>, depth: u32, exact: Option<u32>, threads: usize) -> Bytes<'py> {
        let limits = exact.into_iter().fold(Limits::default().with_depth(depth), Limits::with_exact);
        let (batch, experts) = (self.inner.clone(), self.experts.clone());
        let values = wait::run(py, Stop::new(), move |stop, _| {
            let mut experts = experts.lock().unwrap_or_else(PoisonError::into_inner);
            experts.resize_with(threads, Expert::new);
            batch.action_values(&mut experts, limits, stop)
        })?;
        copied(py, &values, |value| value.to_ne_bytes())
    }
}

fn actions<'py>(py: Python<'py>, actions: &[u8]) -> Bytes<'py> {
    copied(py, actions, |&action| i64::from(action).to_ne_bytes())
}

#[pyfunction]
pub(crate) fn observe<'py>(py: Python<'py>, positions: Vec<Bound<'py, Position>>) -> Bytes<'py> {
    let positions = positions.iter().map(|position| position.get().inner()).collect::<PyResult<Vec<_>>>()?;
    let size = positions.first().map_or(Size::STANDARD, |first| first.size());
    if let Some(other) = positions.iter().find(|position| position.size() != size) {
        let other = other.size();
        return Err(bad_input(format_args!(
            "one array cannot hold sizes {size} and {other}; make one for each"
        )));
    }
    written(py, positions.len() * 2 * size.cells(), |out| {
        let outs = out.chunks_exact_mut(2 * size.cells());
        positions.iter().zip(outs).for_each(|(position, out)| write_observation(position, out));
    })
}
