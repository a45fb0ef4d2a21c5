//! Whole programs, checked as `reversi check` and `mastermind check` do.

use std::path::Path;

use reversi_core::Result;
use reversi_host::{BuildError, BuildErrorKind};
use serde::{Deserialize, Serialize};

use super::marks::Finding;
use super::request::Assignment;
use crate::check::{Checker, Findings, ProgramStatus};
use crate::submission::{Submission, digest, shown};
use crate::verify::ResultsStatus;

/// What is known of a program.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ProgramRecord {
    pub(super) finding: Finding,
    /// What is wrong, in sentences for the teacher.
    pub(super) notes: Vec<String>,
    pub(super) broken_rules: Vec<String>,
    /// The digest of the results.txt that it wrote.
    pub(super) results_digest: Option<String>,
    /// Whether a busy machine could be the cause of its failure.
    #[serde(skip)]
    pub(super) is_doubtful: bool,
    /// Whether the machine may have lacked something for its build, so that the next run tries again.
    #[serde(default)]
    pub(super) is_retried: bool,
}

impl ProgramRecord {
    /// Games count only if the program wrote them here, and came to its end.
    pub(super) fn results(&self) -> ResultsStatus {
        let written = [ResultsStatus::Correct, ResultsStatus::Wrong, ResultsStatus::Incomplete];
        written
            .into_iter()
            .find(|status| status.to_string() == self.finding.status)
            .unwrap_or(ResultsStatus::Missing)
    }
}

pub(super) struct Programs {
    pub(super) assignment: Assignment,
    pub(super) checker: Checker,
    /// All that a check depends on but the program.
    pub(super) terms: String,
}

impl Programs {
    /// What the record of the program with this digest is kept under.
    pub(super) fn key(&self, files: &str) -> String {
        digest([files, &self.terms])
    }

    /// Builds and runs it in the copy of its submission.
    pub(super) fn check(&self, copy: &Submission, main: &Path) -> Result<ProgramRecord> {
        let record = |findings: &Findings, summary: String, detail: String| {
            let sentence = format!("{}: {}.", shown(main), summary.trim_end_matches('.'));
            ProgramRecord {
                finding: Finding::new(findings.status, &sentence).with_detail(&detail),
                notes: Vec::from_iter((findings.status != ProgramStatus::Correct).then_some(sentence)),
                broken_rules: Vec::new(),
                results_digest: None,
                is_doubtful: findings.status == ProgramStatus::TimedOut
                    || findings.build_error.iter().any(|error| error.kind() == BuildErrorKind::Late),
                is_retried: findings.build_error.iter().any(BuildError::may_be_the_machines),
            }
        };
        if self.assignment == Assignment::Mastermind {
            let report = self.checker.check_number_game_copy(copy, Some(main))?;
            return Ok(record(&report.findings, report.summary(), report.detail()));
        }
        let report = self.checker.check_copy(copy, Some(main))?;
        let mut record = record(&report.findings, report.summary(), report.detail());
        if let Some(verdict) = report.verdict {
            record.notes.extend(verdict.slips);
            record.results_digest = verdict.digest;
        }
        record.broken_rules = report.broken_rules.iter().map(|broken| broken.rule.to_string()).collect();
        record.notes.extend(
            report.broken_rules.iter().map(|broken| format!("Rule {}: {}.", broken.rule, broken.detail)),
        );
        Ok(record)
    }
}
