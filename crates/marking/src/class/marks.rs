use std::fmt;
use std::path::PathBuf;

use reversi_arena::Row;

use crate::ResultsStatus;

/// What marking a [`Class`](crate::Class) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassMarks {
    /// One for each student, in the order of their names.
    pub students: Vec<Mark>,
    /// The leaderboard's file.
    pub page: PathBuf,
    /// How many agents were new or changed, and so were built.
    pub agents_built: usize,
    /// How many games were new.
    pub games_played: u64,
}

/// One student's row of marks.csv.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The name of the submission.
    pub student: String,
    /// How far the agent got.
    pub agent: AgentStatus,
    /// The finding on the results.txt.
    pub results: ResultsStatus,
    /// The agent's place among the students, from 1, and its results in the league.
    pub standing: Option<(usize, Row)>,
    /// The students who handed in the same results.txt.
    pub same_results_as: Vec<String>,
    /// What went wrong, in a line. It is empty if nothing did.
    pub note: String,
}

/// How far a student's agent got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentStatus {
    /// It played in the league.
    Ok,
    /// It did not build.
    BuildFailed,
    /// It did not load, or failed the check.
    CheckFailed,
    /// There is none.
    Missing,
}

/// `ok`, `build-failed`, `check-failed` or `missing`.
impl fmt::Display for AgentStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            AgentStatus::Ok => "ok",
            AgentStatus::BuildFailed => "build-failed",
            AgentStatus::CheckFailed => "check-failed",
            AgentStatus::Missing => "missing",
        })
    }
}
