use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::{CheckFlags, Result, keep_input};
use crate::{Rule, Verifier, read_sizes};

/// Build and run a student's whole program, and show where it goes wrong
///
/// The program is built and run in a copy, so PATH is never changed. The exit status is 0 only if its games are
/// correct and it breaks no rule.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi check homework
  reversi check homework.zip --input input.txt --json
  reversi check Main.java --rules console-output,console-input
  reversi check homework --output wrong.txt             Keep its games, for `reversi show wrong.txt`")]
pub(super) struct Check {
    #[command(flatten)]
    flags: CheckFlags,
    /// The board sizes to give it [default: 60 small games, and then every size]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The rules that apply: none, or some of globals, console-output, console-input and student-number
    #[arg(long, value_name = "RULE,...", default_value = "all", value_parser = Rule::parse_list)]
    // With its full path, clap takes the list for one value.
    rules: std::vec::Vec<Rule>,
    /// Also demand our order of flips, "win = draw" for a tie, LF line ends, and no stray space
    #[arg(long)]
    strict: bool,
    /// Save the games that it wrote in its last run
    #[arg(long, short, alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Check {
    pub(super) fn run(self) -> Result {
        let mut verifier = if self.strict { Verifier::new().strict() } else { Verifier::new() };
        if let Some(input) = &self.input {
            verifier = verifier.with_sizes(read_sizes(input)?);
        }
        let mut checker = self.flags.checker()?.with_verifier(verifier).with_rules(self.rules);
        if let Some(output) = &self.output {
            self.input.iter().chain([&self.flags.path]).try_for_each(|input| keep_input(input, output))?;
            checker = checker.with_output(output);
        }
        let report = checker.check(&self.flags.path)?;
        let more = json!({
            "broken_rules": Vec::from_iter(report.broken_rules.iter().map(|broken| broken.rule.name())),
            "rule_details": Value::from_iter(report.broken_rules.iter().map(|broken| (broken.rule.name(), &*broken.detail))),
            "games": report.games,
            "untested": report.untested,
            "input": Vec::from_iter(report.input.iter().map(|size| size.get())),
            "results": report.verdict.as_ref().map(super::verify::object),
        });
        self.flags.print(&report.findings, report.passed(), [report.summary(), report.detail()], more)
    }
}
