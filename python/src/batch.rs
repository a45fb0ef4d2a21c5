use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use reversi_lab::expert::{Expert, Limits};
use reversi_lab::{Child, Game, Size, Stop, write_legal, write_observation};

use crate::agent::Agent;
use crate::arrays::{Bytes, copied, written};
use crate::errors::{bad_input, raise};
use crate::game::GameRecord;
use crate::given;
use crate::position::{Position, read_positions};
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

    #[staticmethod]
    fn from_games(games: Vec<Bound<'_, GameRecord>>, seed: u64, steps: u64) -> PyResult<Batch> {
        let games = Vec::from_iter(games.iter().map(|game| game.get().0.record().clone()));
        let inner = reversi_lab::Batch::from_games(&games, seed, steps).map_err(raise)?;
        Ok(Batch { inner, experts: Arc::default() })
    }

    fn steps(&self) -> u64 {
        self.inner.steps()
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

    /// The observations, and for each three bytes: `passes`, `done` and `reward`.
    fn children<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let (length, mut children) = (self.inner.children() * 2 * self.plane(), Vec::new());
        let observations = written(py, length, |out| children = self.inner.write_children(out))?;
        let bytes = |child: &Child| [child.passes.into(), child.done.into(), child.reward as u8];
        Ok((observations, copied(py, &children, bytes)?))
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
        let limits = given(Limits::default().with_depth(depth), exact, Limits::with_exact);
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
    planes(py, &read_positions(&positions)?, 2, write_observation)
}

#[pyfunction]
pub(crate) fn legal<'py>(py: Python<'py>, positions: Vec<Bound<'py, Position>>) -> Bytes<'py> {
    planes(py, &read_positions(&positions)?, 1, write_legal)
}

/// An array in which `write` fills `count` planes for each position.
pub(crate) fn planes<'py>(
    py: Python<'py>,
    positions: &[reversi_lab::Position],
    count: usize,
    write: fn(&reversi_lab::Position, &mut [u8]),
) -> Bytes<'py> {
    let size = positions.first().map_or(Size::STANDARD, |first| first.size());
    if let Some(other) = positions.iter().map(|position| position.size()).find(|&other| other != size) {
        return Err(bad_input(format_args!(
            "one array cannot hold sizes {size} and {other}; make one for each"
        )));
    }
    written(py, positions.len() * count * size.cells(), |out| {
        let outs = out.chunks_exact_mut(count * size.cells());
        positions.iter().zip(outs).for_each(|(position, out)| write(position, out));
    })
}

/// A few random moves, as a tournament's games begin.
#[pyfunction]
pub(crate) fn opening(#[pyo3(from_py_with = read_size)] size: Size, seed: u64) -> GameRecord {
    GameRecord(Game::new(reversi_lab::arena::random_opening(size, seed)))
}
