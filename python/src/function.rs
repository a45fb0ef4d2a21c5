//! A Python function as a player.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTraceback;
use reversi_lab::engine::FaultKind;
use reversi_lab::{Agent, Player, PlayerError, Square, Turn};

use crate::position::Position;
use crate::vocabulary::{Vocabulary, read_square};
use crate::wait::Event;

/// `ask` takes a position, the start, the history, the seed and the budget. It runs on the thread that waits for
/// `events`.
pub(crate) fn agent<T: Send + 'static>(name: String, ask: Py<PyAny>, events: Sender<Event<T>>) -> Agent {
    let ask = Arc::new(ask);
    Agent::from_player(name, move || Function { ask: ask.clone(), events: events.clone() })
}

struct Function<T> {
    ask: Arc<Py<PyAny>>,
    events: Sender<Event<T>>,
}

impl<T> Player for Function<T> {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let (ask, (reply, answer)) = (self.ask.clone(), mpsc::channel());
        let (positions, history) = ([turn.position(), turn.start()], turn.history().to_vec());
        let (seed, budget) = (turn.seed(), turn.budget().map(|budget| budget.as_secs_f64()));
        let callback = move |py: Python<'_>| {
            let words = Vocabulary::find(py)?;
            let [position, start] = positions.map(|position| Position::wrap(position, &words));
            let arguments = (position, start, words.get().moves(py, &history)?, seed, budget);
            let _ = reply.send(match ask.bind(py).call1(arguments) {
                Ok(answer) => square(&answer),
                Err(error) if error.is_instance_of::<PyException>(py) => Err(crash(py, &error)),
                // Ctrl-C and sys.exit end the job, and not only the game.
                Err(error) => return Err(error),
            });
            Ok(())
        };
        // If either channel is closed, the job is being stopped, and the referee blames nobody.
        let _ = self.events.send(Event::Callback(Box::new(callback)));
        answer.recv().map_err(PlayerError::new)?
    }
}

fn square(answer: &Bound<'_, PyAny>) -> Result<Square, PlayerError> {
    read_square(answer).ok().flatten().ok_or_else(|| {
        let message = format!("it returned {:.100}; return one of turn.legal_moves", format!("{answer:?}"));
        PlayerError::with_kind(FaultKind::IllegalMove, message)
    })
}

fn crash<'py>(py: Python<'py>, error: &PyErr) -> PlayerError {
    let next = |frames: &Bound<'py, PyTraceback>| frames.getattr("tb_next").ok()?.cast_into().ok();
    // The first two frames are `asker`'s and `ask`'s.
    let frames = std::iter::successors(error.traceback(py), next).nth(2).and_then(|own| own.format().ok());
    let message = format!("it raised {error}\n{}", frames.unwrap_or_default());
    PlayerError::with_kind(FaultKind::Crash, message.trim_end())
}
