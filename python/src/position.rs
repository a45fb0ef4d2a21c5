//! The pure module's `Position`, method for method, on the engine. That class has the documentation.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyTuple};
use reversi_lab::{Side, Size, SquareSet};
use reversi_report::Figure;

use crate::errors::{IllegalMoveError, bad_input};
use crate::vocabulary::{Vocabulary, read_side, read_size, read_square};

/// The discs and the side to move. It never changes, and can be a key of a dict.
#[pyclass(frozen, subclass, weakref, module = "reversi_lab")]
pub(crate) struct Position {
    /// Empty only inside `pickle`, which makes an object first and gives it its state afterwards.
    inner: OnceLock<reversi_lab::Position>,
    words: Py<Vocabulary>,
}

/// The pure class's fields, which are what a pickle of either class holds.
const FIELDS: [&str; 4] = ["size", "to_move", "_own", "_other"];

impl Position {
    pub(crate) fn wrap(inner: reversi_lab::Position, words: &Bound<'_, Vocabulary>) -> Position {
        Position { inner: inner.into(), words: words.clone().unbind() }
    }

    pub(crate) fn inner(&self) -> PyResult<&reversi_lab::Position> {
        self.inner.get().ok_or_else(|| bad_input("a position comes from Position.start or Position.parse"))
    }

    /// Like the pure class, this takes anything but the side to move for its opponent.
    fn side(&self, side: &Bound<'_, PyAny>) -> PyResult<Side> {
        let mover = self.inner()?.to_move();
        Ok(if side.eq(self.words.get().side(mover))? { mover } else { mover.opponent() })
    }
}

pub(crate) fn read_positions(positions: &[Bound<'_, Position>]) -> PyResult<Vec<reversi_lab::Position>> {
    positions.iter().map(|position| position.get().inner().copied()).collect()
}

fn from_fields(fields: &Bound<'_, PyTuple>) -> PyResult<reversi_lab::Position> {
    let (size, side, own, other): (Bound<PyAny>, usize, Bound<PyAny>, Bound<PyAny>) = fields.extract()?;
    let set = |bits: Bound<PyAny>| -> PyResult<SquareSet> {
        let bytes = bits.call_method1("to_bytes", (32, "little"))?.cast_into::<PyBytes>()?;
        let words = bytes.as_bytes().as_chunks().0;
        Ok(SquareSet::from_words(std::array::from_fn(|index| u64::from_le_bytes(words[index]))))
    };
    let (side, own, other) = (read_side(side)?, set(own)?, set(other)?);
    let (black, white) = if side == Side::Black { (own, other) } else { (other, own) };
    reversi_lab::Position::new(read_size(&size)?, black, white, side)
        .ok_or_else(|| bad_input("the discs overlap or lie off the board"))
}

fn integer(py: Python<'_>, set: SquareSet) -> PyResult<Bound<'_, PyAny>> {
    let bytes = PyBytes::new(py, set.words().map(u64::to_le_bytes).as_flattened());
    py.get_type::<PyInt>().call_method1("from_bytes", (bytes, "little"))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (*fields))]
    fn new(fields: &Bound<'_, PyTuple>) -> PyResult<Position> {
        let inner = if fields.is_empty() { OnceLock::new() } else { from_fields(fields)?.into() };
        Ok(Position { inner, words: Vocabulary::find(fields.py())?.unbind() })
    }

    fn __setstate__(&self, state: &Bound<'_, PyAny>) -> PyResult<()> {
        let fields = FIELDS.iter().map(|name| state.get_item(name)).collect::<PyResult<Vec<_>>>()?;
        let inner = from_fields(&PyTuple::new(state.py(), fields)?)?;
        self.inner.set(inner).map_err(|_| bad_input("a position never changes"))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py>> {
        let create = this.py().import("copyreg")?.getattr("__newobj__")?;
        let state = PyDict::new(this.py());
        FIELDS.iter().try_for_each(|name| state.set_item(name, this.getattr(name)?))?;
        Ok((create, (this.get_type(),), state))
    }

    #[getter]
    fn _own<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, self.inner()?.discs(self.inner()?.to_move()))
    }

    #[getter]
    fn _other<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, self.inner()?.discs(self.inner()?.to_move().opponent()))
    }

    /// The standard start.
    #[staticmethod]
    #[pyo3(signature = (size = Size::STANDARD), text_signature = "(size=8)")]
    fn start(py: Python<'_>, #[pyo3(from_py_with = read_size)] size: Size) -> PyResult<Position> {
        Ok(Position::wrap(reversi_lab::Position::start(size), &Vocabulary::find(py)?))
    }

    /// Reads a board string: X, O or - for each cell, row by row, and then X or O for the side to move.
    #[staticmethod]
    fn parse(py: Python<'_>, board: &str) -> PyResult<Position> {
        let refusal = |error| bad_input(format_args!("'{board:.300}' is not a board string: {error}"));
        Ok(Position::wrap(board.parse().map_err(refusal)?, &Vocabulary::find(py)?))
    }

    /// The number of rows, and of columns.
    #[getter]
    fn size(&self) -> PyResult<usize> {
        Ok(self.inner()?.size().get())
    }

    /// The side to move.
    #[getter]
    fn to_move(&self) -> PyResult<&Py<PyAny>> {
        Ok(self.words.get().side(self.inner()?.to_move()))
    }

    /// Whose disc is on a square: None if it is empty or off the board.
    fn at(&self, square: &Bound<'_, PyAny>) -> PyResult<Option<&Py<PyAny>>> {
        let inner = self.inner()?;
        Ok(read_square(square)?.and_then(|square| inner.at(square)).map(|side| self.words.get().side(side)))
    }

    /// Where a side's discs are, in row-major order.
    fn discs<'py>(&self, side: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        self.words.get().squares(side.py(), self.inner()?.discs(self.side(side)?))
    }

    /// The number of discs that a side has.
    fn count(&self, side: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(self.inner()?.count(self.side(side)?))
    }

    /// A side's discs less its opponent's.
    fn margin(&self, side: &Bound<'_, PyAny>) -> PyResult<i32> {
        Ok(self.inner()?.margin(self.side(side)?))
    }

    /// The number of empty squares.
    fn empties(&self) -> PyResult<usize> {
        Ok(self.inner()?.empties())
    }

    /// Where the side to move may play, in row-major order: nowhere if it must pass or the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.words.get().squares(py, self.inner()?.legal_moves())
    }

    /// The number of legal moves.
    fn mobility(&self) -> PyResult<usize> {
        Ok(self.inner()?.legal_moves().len())
    }

    /// The discs that a move would flip, in row-major order: none if it is not legal.
    fn flips<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let inner = self.inner()?;
        let flips = read_square(r#move)?.map_or(SquareSet::EMPTY, |square| inner.flips(square));
        self.words.get().squares(r#move.py(), flips)
    }

    /// The position after a legal move, with the opponent to move even if it must pass.
    fn after(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Position> {
        let inner = self.inner()?;
        match read_square(r#move)?.and_then(|square| inner.try_after(square).ok()) {
            Some(next) => Ok(Position::wrap(next, self.words.bind(r#move.py()))),
            None => Err(illegal_move(r#move, inner)),
        }
    }

    /// The same discs with the other side to move.
    fn passed(&self, py: Python<'_>) -> PyResult<Position> {
        Ok(Position::wrap(self.inner()?.pass(), self.words.bind(py)))
    }

    /// Whether neither side can move.
    fn is_over(&self) -> PyResult<bool> {
        Ok(self.inner()?.is_over())
    }

    fn __eq__(&self, other: &Position) -> bool {
        self.inner == other.inner
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.inner.get().hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.inner()?.to_string())
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("Position.parse('{}')", self.inner()?))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        Ok(Figure::of_position(self.inner()?).svg().to_owned())
    }
}

#[cold]
pub(crate) fn illegal_move(pair: &Bound<'_, PyAny>, position: &reversi_lab::Position) -> PyErr {
    let name = match (pair.get_item(0), pair.get_item(1)) {
        (Ok(row), Ok(column)) => format!("r{row}c{column}"),
        _ => pair.to_string(),
    };
    IllegalMoveError::new_err(format!("{name} is not a legal move in {position}"))
}
