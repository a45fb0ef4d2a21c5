use pyo3::prelude::*;
use reversi_lab::TreeSearch;

use crate::arrays::{copied, written_pair};
use crate::errors::raise;
use crate::position::{Position, read_positions};

/// `_search.py` runs the rounds, so the network is called, and Ctrl-C is heard, as anywhere in Python.
#[pyclass(module = "reversi_lab._native")]
pub(crate) struct Search {
    inner: TreeSearch,
    /// Of all the boards together.
    squares: usize,
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect()
}

#[pymethods]
impl Search {
    #[new]
    fn new(positions: Vec<Bound<'_, Position>>, exploration: f32) -> PyResult<Search> {
        let positions = read_positions(&positions)?;
        let squares = positions.iter().map(|position| position.size().cells()).sum();
        Ok(Search { inner: TreeSearch::new(&positions, exploration).map_err(raise)?, squares })
    }

    /// The leaves' observations and masks, unless every leaf ends its game.
    fn select<'py>(&mut self, py: Python<'py>) -> PyResult<Option<impl IntoPyObject<'py> + use<'py>>> {
        let mut is_needed = false;
        let arrays = written_pair(py, [2 * self.squares, self.squares], |observations, legal| {
            is_needed = self.inner.select(observations, legal);
        })?;
        Ok(is_needed.then_some(arrays))
    }

    fn expand(&mut self, py: Python<'_>, priors: &[u8], values: &[u8]) -> PyResult<()> {
        py.detach(|| self.inner.expand(&floats(priors), &floats(values))).map_err(raise)
    }

    fn findings<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let found = self.inner.findings();
        let floats = |values: &[f32]| copied(py, values, |value| value.to_ne_bytes());
        let visits = copied(py, &found.visits, |visits| visits.to_ne_bytes())?;
        Ok((visits, floats(&found.action_values)?, floats(&found.values)?))
    }
}
