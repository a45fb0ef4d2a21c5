use serde_json::json;

use crate::cli::{CheckFlags, Result};

/// Build a student's number game, and play it against the assignment
///
/// It is played with -u and -r on every length, to FAILED, and with the calls and guesses that get E0, E1 and E2.
/// Where the assignment is silent, any answer passes. PATH is never changed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mastermind check game.cpp
  mastermind check homework.zip --json")]
pub(super) struct Check {
    #[command(flatten)]
    flags: CheckFlags,
}

impl Check {
    pub(super) fn run(self) -> Result {
        let report = self.flags.checker()?.check_number_game(&self.flags.path)?;
        let more = json!({ "cases": report.cases });
        self.flags.print(&report.findings, report.passed(), [report.summary(), report.detail()], more)
    }
}
