//! Squares, sides and moves. Their classes are Python's, the same with and without the package.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use reversi_lab::engine::Move;
use reversi_lab::{Side, Size, Square, SquareSet};

use crate::errors::bad_input;

/// Every `Square` and `Side`, made once, so that a list of moves allocates nothing but the list.
#[pyclass(frozen)]
pub(crate) struct Vocabulary {
    squares: Vec<Py<PyAny>>,
    sides: Vec<Py<PyAny>>,
    move_class: Py<PyAny>,
}

impl Vocabulary {
    pub(crate) fn install(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let agents = module.py().import("reversi_lab._agents")?;
        let square = |index| Ok(agents.call_method1("Square", (index / 16, index % 16))?.unbind());
        let side = |index| Ok(agents.call_method1("Side", (index,))?.unbind());
        let vocabulary = Vocabulary {
            squares: (0..256).map(square).collect::<PyResult<_>>()?,
            sides: (0..2).map(side).collect::<PyResult<_>>()?,
            move_class: agents.getattr("Move")?.unbind(),
        };
        module.setattr("_vocabulary", vocabulary)
    }

    pub(crate) fn find(py: Python<'_>) -> PyResult<Bound<'_, Vocabulary>> {
        Ok(py.import("reversi_lab._native")?.getattr("_vocabulary")?.cast_into()?)
    }

    pub(crate) fn square(&self, square: Square) -> &Py<PyAny> {
        &self.squares[square.index()]
    }

    pub(crate) fn squares<'py>(&self, py: Python<'py>, squares: SquareSet) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, squares.iter().map(|square| self.square(square)))
    }

    pub(crate) fn side(&self, side: Side) -> &Py<PyAny> {
        &self.sides[side.index()]
    }

    pub(crate) fn moves(&self, py: Python<'_>, moves: &[Move]) -> PyResult<Vec<Py<PyAny>>> {
        let convert =
            |made: &Move| self.move_class.call1(py, (self.side(made.side), self.square(made.square)));
        moves.iter().map(convert).collect()
    }
}

/// Any pair of numbers, as a row and a column. `None` is off every board.
pub(crate) fn read_square(pair: &Bound<'_, PyAny>) -> PyResult<Option<Square>> {
    if let Ok(tuple) = pair.cast::<PyTuple>()
        && let Ok((row, column)) = tuple.extract::<(u8, u8)>()
    {
        return Ok(Square::new(row.into(), column.into()));
    }
    let numbers = pair.try_iter()?.take(3).collect::<PyResult<Vec<_>>>()?;
    let [row, column] = &numbers[..] else {
        return Err(PyValueError::new_err(format!("a square is a row and a column, not {pair:?}")));
    };
    let (row, column): (f64, f64) = (row.extract()?, column.extract()?);
    Ok(Square::new(row as usize, column as usize).filter(|_| row >= 0.0 && column >= 0.0))
}

pub(crate) fn read_size(size: &Bound<'_, PyAny>) -> PyResult<Size> {
    let known = size.extract().ok().and_then(|length| Size::new(length).ok());
    known.ok_or_else(|| bad_input(format_args!("a board size is 4, 6, 8, 10, 12, 14 or 16, not {size:?}")))
}

pub(crate) fn read_side(side: usize) -> PyResult<Side> {
    let known = Side::BOTH.get(side).copied();
    known.ok_or_else(|| bad_input(format_args!("a side is Side.BLACK or Side.WHITE, not {side}")))
}
