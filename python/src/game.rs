use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use reversi_lab::formats::games::Outcome;
use reversi_lab::{Game, GameSource, Side, Size, Stop};
use reversi_report::{Notation, Storyboard};

use crate::errors::{IllegalMoveError, bad_input, warn};
use crate::position::{Position, illegal_move};
use crate::vocabulary::{Vocabulary, read_side, read_size, read_square};
use crate::wait;

/// A game, finished or not. It never changes, and passes are made for you.
///
/// `moves` is a transcript such as "f5d6", or squares. `winner` is for a game that was resigned or forfeited.
#[pyclass(frozen, module = "reversi_lab")]
pub(crate) struct GameRecord(pub(crate) Game);

fn play(record: &mut reversi_lab::GameRecord, pair: &Bound<'_, PyAny>) -> PyResult<()> {
    let played = read_square(pair)?.and_then(|square| record.play(square).ok());
    played.ok_or_else(|| illegal_move(pair, record.position()))
}

impl GameRecord {
    /// What makes an equal record.
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let [black, white] = Side::BOTH.map(|side| self.0.name(side));
        let winner = self.winner(py)?.filter(|_| !self.is_over());
        (self.transcript(), self.start(py)?, black, white, self.number(), winner).into_pyobject(py)
    }
}

#[pymethods]
impl GameRecord {
    #[new]
    #[pyo3(signature = (moves = None, start = None, black = None, white = None, number = 1, winner = None))]
    fn new(
        moves: Option<&Bound<'_, PyAny>>,
        start: Option<&Position>,
        black: Option<&str>,
        white: Option<&str>,
        number: u64,
        winner: Option<usize>,
    ) -> PyResult<GameRecord> {
        let start =
            start.map_or(Ok(reversi_lab::Position::start(Size::STANDARD)), |own| own.inner().copied());
        let mut record = reversi_lab::GameRecord::from_position(start?);
        if let Some(text) = moves.and_then(|moves| moves.cast::<PyString>().ok()) {
            let played = record.play_transcript(&text.to_cow()?);
            played.map_err(|error| IllegalMoveError::new_err(error.to_string()))?;
        } else if let Some(squares) = moves {
            squares.try_iter()?.try_for_each(|square| play(&mut record, &square?))?;
        }
        let winner = winner.map(read_side).transpose()?;
        if winner.is_some() && record.is_over() {
            return Err(bad_input("the discs decide a finished game; leave out winner"));
        }
        let mut game = Game::new(record).with_number(number).with_outcome(winner.map(Outcome::win));
        for (side, name) in [(Side::Black, black), (Side::White, white)] {
            if let Some(name) = name {
                game = game.with_name(side, name);
            }
        }
        Ok(GameRecord(game))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<impl IntoPyObject<'py>> {
        Ok((this.get_type(), this.get().arguments(this.py())?))
    }

    fn __eq__(&self, py: Python<'_>, other: &GameRecord) -> PyResult<bool> {
        self.arguments(py)?.eq(other.arguments(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.arguments(py)?.hash()
    }

    /// Its place in its file or tournament, from 1.
    #[getter]
    fn number(&self) -> u64 {
        self.0.number()
    }

    /// Who played Black.
    #[getter]
    fn black(&self) -> &str {
        self.0.name_or_label(Side::Black)
    }

    /// Who played White.
    #[getter]
    fn white(&self) -> &str {
        self.0.name_or_label(Side::White)
    }

    /// The position before the first move.
    #[getter]
    fn start(&self, py: Python<'_>) -> PyResult<Position> {
        Ok(Position::wrap(*self.0.record().start(), &Vocabulary::find(py)?))
    }

    /// The position after the last move, and after any pass.
    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        Ok(Position::wrap(*self.0.record().position(), &Vocabulary::find(py)?))
    }

    /// The position in which each move was chosen.
    #[getter]
    fn positions(&self, py: Python<'_>) -> PyResult<Vec<Position>> {
        let words = Vocabulary::find(py)?;
        Ok(self.0.record().replay().map(|ply| Position::wrap(ply.before, &words)).collect())
    }

    /// The moves. A pass is not a move.
    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        Vocabulary::find(py)?.get().moves(py, self.0.record().moves())
    }

    /// The moves as text, such as "f5d6".
    #[getter]
    fn transcript(&self) -> String {
        self.0.record().transcript()
    }

    /// Who won, on the board or otherwise. None is a draw or an unfinished game.
    #[getter]
    fn winner(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let words = Vocabulary::find(py)?;
        Ok(self.0.outcome().and_then(Outcome::winner).map(|side| words.get().side(side).clone_ref(py)))
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.record().is_over()
    }

    /// A game with one more move, and with no names.
    fn after(&self, r#move: &Bound<'_, PyAny>) -> PyResult<GameRecord> {
        let mut record = self.0.record().clone();
        play(&mut record, r#move)?;
        Ok(GameRecord(Game::new(record)))
    }

    fn __repr__(&self) -> String {
        let (record, size) = (self.0.record(), self.0.record().size());
        let [black, white] =
            Side::BOTH.map(|side| format!("{} {}", self.0.name_or_label(side), record.count(side)));
        format!("<game {}, {size}x{size}: {black}, {white}>", self.number())
    }

    fn _repr_html_(&self) -> String {
        Storyboard::new(&self.0, 0..=usize::MAX, Notation::RowColumn)
            .pages()
            .iter()
            .map(|page| page.svg())
            .collect()
    }
}

#[pyfunction]
pub(crate) fn read_games(
    py: Python<'_>,
    path: PathBuf,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<GameRecord>> {
    let size = size.map(read_size).transpose()?;
    let list = wait::run(py, Stop::new(), move |stop, _| {
        GameSource::open(path, size)?.with_stop(stop.clone()).list(usize::MAX)
    })?;
    warn(py, list.warnings)?;
    Ok(list.games.into_iter().map(GameRecord).collect())
}
