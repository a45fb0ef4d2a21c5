use std::{fmt, time::Duration};

use crate::Square;

/// What a search found. Start from [`Thought::default`] and fill in what you know.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thought {
    /// The position's value for the mover, in discs where the agent's evaluation has that unit.
    pub score: Option<f64>,
    /// Whether the score is the proven result of perfect play.
    pub exact: bool,
    /// How many moves ahead the search looked.
    pub depth: Option<u32>,
    /// How many positions it visited.
    pub nodes: Option<u64>,
    /// The moves that it expects, its own first.
    pub line: Vec<Square>,
}

/// One line of whatever is known, such as `score +2.00, depth 3, nodes 41, line f5 d6 c3`.
impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line: Vec<String> = self.line.iter().map(|square| square.algebraic()).collect();
        let exact = if self.exact { " (exact)" } else { "" };
        let facts = [
            // Adding zero turns -0 into 0.
            self.score.map(|score| format!("score {:+.2}{exact}", score + 0.0)),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("nodes {nodes}")),
            (line.len() > 1).then(|| format!("line {}", line.join(" "))),
        ];
        f.write_str(&facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// What a player last reported before one of its moves, and how long it took.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveReport {
    index: usize,
    thought: Thought,
    time: Option<Duration>,
}

/// The score is never NaN, so every report equals itself.
impl Eq for MoveReport {}

impl MoveReport {
    /// The report on the move at `index` of a game's moves. A score that is not finite counts as none.
    pub fn new(index: usize, mut thought: Thought, time: Option<Duration>) -> MoveReport {
        thought.score = thought.score.filter(|score| score.is_finite());
        MoveReport { index, thought, time }
    }

    /// The move's place in [`GameRecord::moves`](crate::GameRecord::moves), from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What the search found.
    pub fn thought(&self) -> &Thought {
        &self.thought
    }

    /// How long the move took, if it was timed.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }
}
