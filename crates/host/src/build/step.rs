//! One run of a compiler, and how it can fail.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::lines::excerpt;
use crate::process::{Outcome, run_to_end};
use crate::remote::tells_of_shortage;
use crate::{Host, Sandbox};

const MEMORY: u64 = 4 << 30;
/// The lines of a compiler's message that are kept.
const KEPT_LINES: usize = 60;

/// Why something was not built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{summary}")]
pub struct BuildError {
    kind: BuildErrorKind,
    summary: String,
    output: String,
}

/// The kinds of [`BuildError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuildErrorKind {
    /// There is nothing to build.
    NoSource,
    /// The machine lacks the compiler, cannot start it, or has nowhere to put what it makes.
    NoTool,
    /// The build ran and failed.
    Failed,
    /// It took too long.
    Late,
    /// The host's stop was requested.
    Stopped,
}

impl BuildError {
    pub(crate) fn new(kind: BuildErrorKind, summary: impl Display) -> BuildError {
        BuildError { kind, summary: summary.to_string(), output: String::new() }
    }

    pub(crate) fn no_tool(summary: impl Display) -> BuildError {
        BuildError::new(BuildErrorKind::NoTool, summary)
    }

    /// What kind of error this is.
    pub fn kind(&self) -> BuildErrorKind {
        self.kind
    }

    /// Whether the machine lacked a tool, or by the tool's words ran short, so that another try may succeed.
    pub fn may_be_the_machines(&self) -> bool {
        self.kind == BuildErrorKind::NoTool
            || [&self.summary, &self.output].iter().any(|words| tells_of_shortage(words))
    }

    /// What the build printed, around its first error.
    pub fn output(&self) -> &str {
        &self.output
    }
}

/// A tool's command line, and the folder that it runs in.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    folder: PathBuf,
    program: OsString,
    arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
}

impl Step {
    pub(crate) fn new(
        folder: &Path,
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Step {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Step { folder: folder.into(), program: program.into(), arguments, variables: Vec::new() }
    }

    /// Sets variables of its environment.
    pub(crate) fn with_variables(
        mut self,
        variables: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>,
    ) -> Step {
        self.variables.extend(variables.into_iter().map(|(name, value)| (name.into(), value.into())));
        self
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.variables.iter().cloned()).current_dir(&self.folder);
        command
    }

    /// Runs it unseen, for at most `time` and in 4 GiB a process, and returns what it printed. In a sandbox it may
    /// write in the folder given with it.
    pub(crate) fn run(
        &self,
        host: &Host,
        time: Duration,
        sandbox: Option<(&Sandbox, &Path)>,
    ) -> Result<String, BuildError> {
        let tool = Path::new(&self.program).file_stem().unwrap_or_default().display();
        let attempt = || -> io::Result<_> {
            let (mut command, mut log, mut printed) = (self.command(), tempfile::tempfile()?, Vec::new());
            let confined = sandbox.map(|(sandbox, folder)| sandbox.confine_build(&mut command, folder));
            let _scratch = confined.transpose()?;
            let outcome = run_to_end(command, &log, MEMORY, time, &host.stop)?;
            log.rewind()?;
            log.take(1 << 20).read_to_end(&mut printed)?;
            Ok((outcome, String::from_utf8_lossy(&printed).into_owned()))
        };
        let (outcome, printed) =
            attempt().map_err(|error| BuildError::no_tool(format_args!("cannot run {tool}: {error}")))?;
        let (kind, summary) = match outcome {
            Outcome::Ended(status) if status.success() => return Ok(printed),
            Outcome::Ended(_) if sandbox.is_some() && Sandbox::has_refused(&printed) => {
                (BuildErrorKind::Failed, format!("{tool} failed, {}", Sandbox::REFUSAL))
            }
            Outcome::Ended(_) => (BuildErrorKind::Failed, format!("{tool} failed")),
            Outcome::PrintedTooMuch => (BuildErrorKind::Failed, format!("{tool} would not stop printing")),
            Outcome::Late => (BuildErrorKind::Late, format!("{tool} had not finished after {time:?}")),
            Outcome::Stopped => (BuildErrorKind::Stopped, format!("{tool} was stopped")),
        };
        Err(BuildError { kind, summary, output: around_first_error(&printed) })
    }
}

/// Pages of warnings may come before the first error, and what follows it mostly follows from it.
pub(super) fn around_first_error(printed: &str) -> String {
    let lines: Vec<&str> = printed.lines().collect();
    let is_error = |line: &&str| ["error:", "error[", ": error "].iter().any(|mark| line.contains(mark));
    let last_start = lines.len().saturating_sub(KEPT_LINES);
    let start = lines.iter().position(is_error).map_or(last_start, |at| at.saturating_sub(2).min(last_start));
    Vec::from_iter(lines[start..].iter().take(KEPT_LINES).map(|line| excerpt(line, 300))).join("\n")
}

#[test]
fn the_first_error_is_kept_however_much_surrounds_it() {
    let printed = "warning: unused\n".repeat(500) + "a.c:3:1: error: first\n" + &"error: later\n".repeat(500);
    let kept = around_first_error(&printed);
    assert_eq!((kept.lines().nth(2), kept.lines().count()), (Some("a.c:3:1: error: first"), KEPT_LINES));
    assert_eq!(around_first_error("cc a.c\n\x1b[1merror: only"), "cc a.c\n[1merror: only");
}
