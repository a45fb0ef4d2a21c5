//! What marking finds.

use std::fmt;
use std::path::PathBuf;

use reversi_arena::Row;
use reversi_engine::words::{counted, printable_lines};
use serde::{Deserialize, Serialize};

use crate::verify::{ResultsStatus, Verdict};

/// What marking a [`Class`](crate::Class) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassMarks {
    /// How the submissions were laid out, such as `a Sakai download with 2 students`.
    pub layout: String,
    /// One for each student, in the order of their names.
    pub students: Vec<Mark>,
    /// The names of the students who have the same results.txt, set by set. This alone proves no copying.
    pub same_results: Vec<Vec<String>>,
    /// What else the teacher should know, such as files that were set aside.
    pub warnings: Vec<String>,
    /// The leaderboard's file.
    pub page: PathBuf,
    /// How many agents were new or changed, and so were built.
    pub agents_built: usize,
    /// How many whole programs were, and so were checked.
    pub programs_checked: usize,
    /// How many games were new.
    pub games_played: u64,
}

/// One student's row of marks.csv.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The student's name.
    pub student: String,
    /// Their id in the gradebook, or else the name of their submission.
    pub id: String,
    /// What stands for their name when names are hidden.
    pub alias: String,
    /// How far the agent got.
    pub agent: AgentStatus,
    /// The finding on the results.txt. A whole program's is the one that it wrote here.
    pub results: ResultsStatus,
    /// The finding on a whole program, such as `correct` or `build-failed`, if they handed one in.
    pub program: Option<String>,
    /// The assignment's rules that the program breaks.
    pub broken_rules: Vec<String>,
    /// The agent's place among the students, from 1, and its results in the league. Students whom the games cannot
    /// tell apart share a place.
    pub standing: Option<(usize, Row)>,
    /// The students who handed in the same results.txt: ten at most, and then how many more.
    pub same_results_as: Vec<String>,
    /// What went wrong, was left unread or had to be chosen, in a line. It is empty if nothing was.
    pub note: String,
    /// Whether the note says more than that the agent or the results.txt is missing.
    pub needs_attention: bool,
}

/// The parts of marking, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkingStep {
    /// Reading the submissions, building their agents and checking their whole programs.
    Build,
    /// Checking the agents.
    Check,
    /// Playing the league's games.
    League,
    /// Grading the moves of some of them.
    Grade,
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

/// A verdict with its reasons, as a student's page shows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Finding {
    /// A word, such as `ok` or `wrong`.
    pub(super) status: String,
    /// A sentence.
    pub(super) summary: String,
    /// A program's own words, such as a compiler's message.
    pub(super) detail: String,
    /// Further sentences.
    pub(super) hints: Vec<String>,
}

impl Finding {
    pub(super) fn new(status: impl fmt::Display, summary: impl fmt::Display) -> Finding {
        Finding { status: status.to_string(), summary: summary.to_string(), ..Finding::default() }
    }

    /// The detail loses its colours, and whatever else could steer a terminal.
    pub(super) fn with_detail(self, detail: &str) -> Finding {
        Finding {
            detail: printable_lines(anstream::adapter::strip_str(detail).to_string().trim_end()),
            ..self
        }
    }

    pub(super) fn with_hints(self, hints: impl IntoIterator<Item = impl Into<String>>) -> Finding {
        Finding { hints: hints.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn of_results(verdict: &Verdict) -> Finding {
        let (file, games) = (verdict.file.display(), counted(verdict.games(), "game"));
        let message = verdict.message.as_deref().unwrap_or_default();
        let summary = match (verdict.status, verdict.line) {
            (ResultsStatus::Correct, _) => format!("{file} has {games}, and every line is right."),
            (ResultsStatus::Incomplete, _) => format!("{file} is right as far as it goes, which is {games}."),
            (ResultsStatus::Wrong, Some(line)) => format!("The first wrong line of {file} is line {line}."),
            (ResultsStatus::Wrong, None) => format!("{file} is wrong."),
            (ResultsStatus::Missing, _) => return Finding::new(verdict.status, message),
        };
        Finding::new(verdict.status, summary).with_detail(&format!("{message}\n\n{}", verdict.diagnosis()))
    }
}
