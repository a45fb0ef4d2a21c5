//! The tables as data.

use serde::Serialize;

use crate::{Estimate, Hypothesis, Rating, Sprt};

/// The tables for all games and for each board size. As JSON, this is what `--json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// All sizes together.
    #[serde(flatten)]
    pub overall: Table,
    /// Each size that has games, smallest first.
    pub sizes: Vec<Table>,
    /// Sentences on what weakens the result, such as repeated games, forfeits and missing shards.
    pub notes: Vec<String>,
    /// The state of the sequential test, if there is one.
    pub sprt: Option<SprtState>,
    /// The tournament's seed, if the games came from one.
    pub seed: Option<u64>,
}

/// The results on one board size, or on all.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The board size, or `None` for all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// How many games.
    pub games: u64,
    /// How many of them differ in their moves, whoever played those.
    pub distinct_games: u64,
    /// One sentence that says who is stronger, or that these games cannot tell.
    pub verdict: String,
    /// The agent that the games show to be the strongest, if they do.
    pub strongest: Option<String>,
    /// The agents, strongest first.
    #[serde(rename = "standings")]
    pub rows: Vec<Row>,
    /// Each two agents that met, once, in the order of entry.
    pub pairings: Vec<Pairing>,
}

impl Table {
    /// What an Elo in it is the lead over, such as `the average agent`.
    pub fn elo_basis(&self) -> String {
        if self.rows.len() <= 2 {
            return "the opponent".into();
        }
        // As in the fit, the average leaves out those of unknown strength if two others remain.
        let players = self.rows.iter().filter(|row| row.games > 0);
        let (sweeps, others): (Vec<_>, Vec<_>) =
            players.partition(|row| row.games == row.wins.max(row.losses));
        let names = match &sweeps[..] {
            [] => return "the average agent".into(),
            _ if others.len() < 2 => return "the average agent".into(),
            [only] => only.agent.clone(),
            [first, second] => format!("{} and {}", first.agent, second.agent),
            many => format!("the {}", many.len()),
        };
        let which = if sweeps.len() > 2 { " that" } else { ", which" };
        format!("the average agent without {names}{which} won or lost every game")
    }
}

/// One agent's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its name.
    pub agent: String,
    /// Its name as the user wrote it, which may differ in case, spelling and the form of numbers.
    pub given: String,
    /// Games played.
    pub games: u64,
    /// Games won, on the board or by the opponent's forfeit.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost, with its forfeits.
    pub losses: u64,
    /// Games that it forfeited.
    pub forfeits: u64,
    /// Its points as a share of its games, from 0 to 1. A draw is half a point.
    pub score: f64,
    /// The lower end of the score's 95% interval.
    pub score_low: f64,
    /// The upper end.
    pub score_high: f64,
    /// Its mean lead in discs at the end of the games that nobody forfeited, if there are any.
    pub margin: Option<f64>,
    /// Its lead over the other agent if there are two, and else over the average agent.
    #[serde(flatten)]
    pub rating: Rating,
    /// Its thinking time in the games that it did not forfeit.
    pub seconds: f64,
    /// The moves that it chose in those games.
    pub moves: u64,
    /// How many of its games differ in their moves.
    pub distinct_games: u64,
}

/// The games between two agents, as the first sees them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The first agent.
    pub agent: String,
    /// The second.
    pub opponent: String,
    /// Games that the first won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games that the first lost.
    pub losses: u64,
    /// Pairs of games by the first's points, from 0 to 2 in halves. `None` if the games are not in pairs.
    pub pairs: Option<[u64; 5]>,
    /// The first's strength against the second. A game whose partner is missing counts as half a pair.
    pub estimate: Option<Estimate>,
}

/// How far a sequential test has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtState {
    /// The test.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The answer, if there is one.
    pub accepted: Option<Hypothesis>,
}
