//! The agents' reports on their moves, as a line of `games.jsonl` has them.

use std::time::Duration;

use reversi_engine::{GameRecord, MoveReport, Thought};
use serde::{Deserialize, Serialize};

/// What was not reported is left out.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    /// From 1.
    #[serde(rename = "move")]
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    /// The squares, with spaces between.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    line: String,
}

impl Report {
    pub(super) fn of(report: &MoveReport) -> Report {
        let Thought { score, exact, depth, nodes, ref line, .. } = *report.thought();
        let line = Vec::from_iter(line.iter().take(LONGEST_LINE).map(|square| square.algebraic())).join(" ");
        let seconds = report.time().map(|time| time.as_nanos() as f64 / 1e9);
        Report { number: report.index() + 1, score, exact, depth, nodes, seconds, line }
    }

    pub(super) fn read(self, game: &GameRecord) -> Result<MoveReport, String> {
        let Report { number, score, exact, depth, nodes, seconds, line } = self;
        let index = number.checked_sub(1).filter(|&index| index < game.moves().len());
        let index = index.ok_or_else(|| format!("there is a report on move {number}, and no such move"))?;
        let mut thought = Thought::default();
        (thought.score, thought.exact, thought.depth, thought.nodes) = (score, exact, depth, nodes);
        let squares = line.split_whitespace().map(str::parse).collect::<Result<_, _>>();
        thought.line = squares.map_err(|error| format!("in the report on move {number}, {error}"))?;
        Ok(MoveReport::new(
            index,
            thought,
            seconds.map(|seconds| Duration::from_nanos((seconds * 1e9).round() as u64)),
        ))
    }
}

/// No game has more moves. It keeps a game's line within what a reader takes, whatever an agent reports.
const LONGEST_LINE: usize = 256;
