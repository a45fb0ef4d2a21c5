//! What `reversi check` and `mastermind check` have in common.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::AnsiColor;
use reversi_engine::parse_duration;
use reversi_host::{Host, Plugin, Sandbox, WholeProgram};
use serde_json::{Value, json};

use super::{Error, Result, say_json, shell_word, shown, stop_on_interrupt, unheard, write_stdout};
use crate::{Checker, Findings, ProgramStatus};

#[derive(clap::Args)]
pub(crate) struct CheckFlags {
    /// A folder, a zip or one file of C++, C, Java, Python or Rust
    #[arg(value_name = "PATH")]
    pub(crate) path: PathBuf,
    /// The file with the main function, if several have one
    #[arg(long, value_name = "FILE")]
    main: Option<PathBuf>,
    /// The time for each run, such as 30s [default: 10s, and more for many or large boards]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    time_limit: Option<Duration>,
    /// Confine the build and the program, as `class` does. Use it for code that is not your own
    #[arg(long)]
    sandbox: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn some_time(text: &str) -> std::result::Result<Duration, String> {
    let time = parse_duration(text).map_err(|error| error.to_string())?;
    if time.is_zero() { Err("that is no time at all; give more, such as 30s".into()) } else { Ok(time) }
}

/// Sends a whole program that was given to `plugin check` to the `check` of `command`.
pub(crate) fn refuse_whole_program(agent: &str, command: &str) -> Result {
    let path = Path::new(agent);
    if !WholeProgram::is_at(path) || Plugin::is_at(path) {
        return Ok(());
    }
    let path = shell_word(agent);
    Err(Error::bad_call(format_args!(
        "{path} is a whole program, not a plugin; check it with `{command} check {path}`"
    )))
}

impl CheckFlags {
    /// A checker that Ctrl-C stops.
    pub(crate) fn checker(&self) -> Result<Checker> {
        let mut checker = Checker::new(Host::new().with_stop(stop_on_interrupt()?));
        if let Some(main) = &self.main {
            checker = checker.with_main(main);
        }
        if let Some(time) = self.time_limit {
            checker = checker.with_time_limit(time);
        }
        if self.sandbox {
            checker = checker.with_sandbox(Sandbox::new().map_err(Error::failed)?);
        }
        Ok(checker)
    }

    /// Prints a report, and fails unless the program has `passed`. `more` are the assignment's own fields of JSON.
    pub(crate) fn print(
        &self,
        findings: &Findings,
        passed: bool,
        [summary, detail]: [String; 2],
        more: Value,
    ) -> Result {
        let printed = if self.json {
            let mut object = json!({
                "passed": passed,
                "status": findings.status.to_string(),
                "message": findings.message,
                "output": findings.output,
                "main": findings.main.as_deref().map(shown),
                "other_mains": Vec::from_iter(findings.other_mains.iter().map(|main| shown(main))),
                "notes": findings.notes,
            });
            more.as_object().into_iter().flatten().for_each(|(key, value)| object[key] = value.clone());
            say_json(&object)
        } else {
            let style =
                |is_good| if is_good { AnsiColor::Green } else { AnsiColor::BrightRed }.on_default().bold();
            let (status, last) = (style(findings.status == ProgramStatus::Correct), style(passed));
            let (path, outcome) = (shown(&self.path), if passed { "passed" } else { "did not pass" });
            write_stdout(format_args!(
                "{status}{}{status:#}: {summary}\n{detail}{last}{path} {outcome}{last:#}\n",
                findings.status
            ))
        };
        // The exit status is the verdict, whoever is listening.
        unheard(printed)?;
        if passed { Ok(()) } else { Err(Error::Reported) }
    }
}
