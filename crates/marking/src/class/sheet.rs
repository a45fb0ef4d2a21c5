//! All that was found of a class, ready to be written out.

use std::collections::HashMap;

use reversi_arena::{Row, Settings};
use reversi_engine::{Position, Square};

use super::marks::{Finding, Mark};
use super::request::Assignment;

pub(super) struct Sheet {
    pub(super) assignment: Assignment,
    /// In the order of their names.
    pub(super) students: Vec<Feedback>,
    /// The names of the students who have the same results.txt, set by set.
    pub(super) same_results: Vec<Vec<String>>,
    /// The built-in agents that played in the league.
    pub(super) yardsticks: Vec<Row>,
    /// The league's.
    pub(super) settings: Settings,
    pub(super) has_openings: bool,
    /// How often the class was drawn into groups, or 1 for a round robin.
    pub(super) draws: usize,
    /// Whether the leaderboard has aliases in place of names.
    pub(super) hides_names: bool,
}

/// One student's mark, and what their page says.
pub(super) struct Feedback {
    pub(super) mark: Mark,
    /// The name of their page.
    pub(super) file: String,
    /// On the submission's files.
    pub(super) remarks: Vec<String>,
    /// On the results.txt, the agent and the whole program, each under its heading.
    pub(super) sections: Vec<(&'static str, Vec<Finding>)>,
    /// Wins, draws and losses, by yardstick.
    pub(super) against: HashMap<String, [u64; 3]>,
    /// The costliest first.
    pub(super) mistakes: Vec<Mistake>,
}

/// A move that gave discs away.
pub(super) struct Mistake {
    /// The board before it.
    pub(super) position: Position,
    /// Its number in the game.
    pub(super) number: usize,
    pub(super) played: Square,
    /// The expert's choice.
    pub(super) best: Square,
    /// In discs.
    pub(super) loss: f64,
    /// Whether the loss is proven.
    pub(super) exact: bool,
    /// What asks the agent for that move again.
    pub(super) command: String,
}
