//! Grading is done above this crate, so that the page and the commands cannot disagree.

use reversi_engine::Square;
use reversi_expert::MoveValue;
use reversi_formats::games::Game;

/// Says what the moves of a game cost.
pub trait Grader: Send + Sync + 'static {
    /// `ratings` has the position before each move, as the expert rates it within its default limits.
    fn review(&self, game: &Game, ratings: Vec<Vec<MoveValue>>) -> Review;
}

/// What a [`Grader`] found.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) verdict: String,
    pub(crate) deciding_move: Option<usize>,
    pub(crate) grades: Vec<Grade>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grade {
    pub(crate) score: f64,
    pub(crate) best: Square,
    pub(crate) best_score: f64,
    pub(crate) exact: bool,
}

impl Review {
    /// A sentence on the game, and the number, from 1, of the move that decided it.
    pub const fn new(verdict: String, deciding_move: Option<usize>) -> Review {
        Review { verdict, deciding_move, grades: Vec::new() }
    }

    /// Adds the next move: its score for the mover, the best move with its score, and whether both are proven.
    pub fn add(&mut self, score: f64, (best, best_score): (Square, f64), exact: bool) {
        self.grades.push(Grade { score, best, best_score, exact });
    }
}
