//! What an agent said of its search, as the commands and the page have it in JSON.

use std::time::Duration;

use reversi_engine::{MoveReport, Square, Thought};
use serde::{Deserialize, Serialize};

/// A [`Thought`] with the time that it took. `S` is how the reader spells a square.
#[derive(Deserialize, Serialize)]
pub struct Reported<S> {
    score: Option<f64>,
    exact: bool,
    depth: Option<u32>,
    nodes: Option<u64>,
    seconds: Option<f64>,
    line: Vec<S>,
}

impl<S> Reported<S> {
    /// Its line ends at the first square that cannot be spelt.
    pub fn new(
        thought: &Thought,
        time: Option<Duration>,
        spell: impl FnMut(Square) -> Option<S>,
    ) -> Reported<S> {
        let Thought { score, exact, depth, nodes, ref line, .. } = *thought;
        let (seconds, line) =
            (time.map(|time| time.as_secs_f64()), line.iter().copied().map_while(spell).collect());
        Reported { score, exact, depth, nodes, seconds, line }
    }

    /// The report on the move with this `index`.
    pub fn into_report(self, index: usize, read: impl FnMut(S) -> Option<Square>) -> MoveReport {
        let mut thought = Thought::default();
        (thought.score, thought.exact, thought.depth, thought.nodes) =
            (self.score, self.exact, self.depth, self.nodes);
        thought.line = self.line.into_iter().map_while(read).collect();
        MoveReport::new(
            index,
            thought,
            self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        )
    }
}

impl Reported<String> {
    /// With squares such as `f5`.
    pub fn algebraic(thought: &Thought, time: Option<Duration>) -> Reported<String> {
        Reported::new(thought, time, |square| Some(square.algebraic()))
    }
}
