//! A solver's games as `--json` gives them.

use reversi_mastermind::{Results, Turn};
use serde::Serialize;

/// All but `games` and `failures` are of the games that were won.
#[derive(Serialize)]
pub(super) struct Summary<'a> {
    solver: &'a str,
    games: u64,
    total: u64,
    mean: f64,
    worst: usize,
    /// Games won in 1, 2, 3 ... guesses.
    distribution: Vec<u64>,
    failures: u64,
    exact: bool,
    first: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    turns: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    guess: String,
    exact: u8,
    misplaced: u8,
    candidates: usize,
    sampled: bool,
}

impl<'a> Summary<'a> {
    pub(super) fn of_many(solver: &'a str, results: &Results) -> Summary<'a> {
        let tally = results.tally();
        Summary {
            solver,
            games: results.games(),
            total: tally.total(),
            mean: tally.mean(),
            worst: tally.worst(),
            distribution: tally.distribution().to_vec(),
            failures: results.failures(),
            exact: tally.is_exact(),
            first: tally.opening().map(|code| code.to_string()),
            turns: Vec::new(),
        }
    }

    pub(super) fn of_one(solver: &'a str, turns: &[Turn], is_won: bool) -> Summary<'a> {
        let count = if is_won { turns.len() } else { 0 };
        Summary {
            solver,
            games: 1,
            total: count as u64,
            mean: count as f64,
            worst: count,
            distribution: (1..=count).map(|guesses| u64::from(guesses == count)).collect(),
            failures: (!is_won).into(),
            exact: turns.iter().all(|turn| !turn.sampled),
            first: turns.first().map(|turn| turn.guess.to_string()),
            turns: turns.iter().map(step).collect(),
        }
    }
}

fn step(turn: &Turn) -> Step {
    let (exact, misplaced) = (turn.hint.exact, turn.hint.misplaced);
    Step {
        guess: turn.guess.to_string(),
        exact,
        misplaced,
        candidates: turn.candidates_left,
        sampled: turn.sampled,
    }
}
