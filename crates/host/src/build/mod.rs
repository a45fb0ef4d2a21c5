//! Builds a plugin's folder with whatever tools the machine has.

mod compiler;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub(crate) use self::compiler::tool_folders;
use self::compiler::{Compiler, on_path};
use crate::lines::excerpt;
use crate::process::{Outcome, run_to_end};
use crate::{Host, Language, Sandbox};

const MEMORY: u64 = 4 << 30;
/// The lines of a compiler's message that are kept.
const KEPT_LINES: usize = 60;

/// How a plugin's folder is built: with Cargo, with its Makefile, or else with the C or C++ compiler alone.
///
/// ```no_run
/// if let Some(build) = reversi_host::Build::of("mine".as_ref())? {
///     assert!(build.command().status()?.success());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Build {
    folder: PathBuf,
    program: OsString,
    arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
}

/// Why a plugin was not built.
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
    /// The folder holds nothing to build.
    NoSource,
    /// The machine lacks the compiler, or cannot start it.
    NoTool,
    /// The build ran and failed.
    Failed,
    /// It took too long.
    Late,
    /// The host's stop was requested.
    Stopped,
}

impl BuildError {
    fn new(kind: BuildErrorKind, summary: impl Display) -> BuildError {
        BuildError { kind, summary: summary.to_string(), output: String::new() }
    }

    fn no_tool(summary: impl Display) -> BuildError {
        BuildError::new(BuildErrorKind::NoTool, summary)
    }

    /// What kind of error this is.
    pub fn kind(&self) -> BuildErrorKind {
        self.kind
    }

    /// What the build printed, around its first error.
    pub fn output(&self) -> &str {
        &self.output
    }
}

impl Build {
    /// The build of the plugin in `folder`. One in Python has none.
    ///
    /// # Errors
    /// If the folder has no plugin's source, or the machine has no compiler for it.
    pub fn of(folder: &Path) -> Result<Option<Build>, BuildError> {
        let has = |name: &str| folder.join(name).is_file();
        if has(Language::Python.source_file()) {
            return Ok(None);
        }
        let has_makefile = ["Makefile", "makefile", "GNUmakefile"].into_iter().any(has);
        if has("Cargo.toml") {
            on_path("cargo").ok_or(BuildError::no_tool("there is no cargo on the PATH; install Rust"))?;
            // The library must be where it is looked for, whatever CARGO_TARGET_DIR says.
            return Ok(Some(Build::new(folder, "cargo", ["build", "--release", "--target-dir", "target"])));
        }
        let Some((language, sources)) = compiler::sources(folder) else {
            if has_makefile {
                return Compiler::find(Language::C)?.make(folder).map(Some);
            }
            let lack = "holds no Cargo.toml, Makefile, C or C++ source, or agent.py; name a plugin's folder";
            return Err(BuildError::new(
                BuildErrorKind::NoSource,
                format_args!("{} {lack}", folder.display()),
            ));
        };
        let compiler = Compiler::find(language)?;
        let by_make = has_makefile.then(|| compiler.make(folder).ok()).flatten();
        Ok(Some(by_make.unwrap_or_else(|| compiler.compile(folder, &sources))))
    }

    fn new(
        folder: &Path,
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Build {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Build { folder: folder.into(), program: program.into(), arguments, variables: Vec::new() }
    }

    /// Sets a variable of its environment.
    #[must_use]
    pub fn with_variable(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Build {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// The command, which runs in the plugin's folder.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.variables.iter().cloned()).current_dir(&self.folder);
        command
    }

    /// Runs it unseen, for at most `time` and in 4 GiB a process. In a sandbox it may write in the folder given
    /// with it, which holds the plugin's.
    ///
    /// # Errors
    /// If it fails, takes too long or cannot be started.
    pub fn run(
        &self,
        host: &Host,
        time: Duration,
        sandbox: Option<(&Sandbox, &Path)>,
    ) -> Result<(), BuildError> {
        let tool = Path::new(&self.program).file_stem().unwrap_or_default().display();
        let attempt = || -> io::Result<_> {
            let (mut command, mut log, mut printed) = (self.command(), tempfile::tempfile()?, Vec::new());
            let confined = sandbox.map(|(sandbox, folder)| sandbox.confine_build(&mut command, folder));
            let _scratch = confined.transpose()?;
            let outcome = run_to_end(command, &log, MEMORY, time, &host.stop)?;
            log.rewind()?;
            log.take(1 << 20).read_to_end(&mut printed)?;
            Ok((outcome, printed))
        };
        let (outcome, printed) =
            attempt().map_err(|error| BuildError::no_tool(format_args!("cannot run {tool}: {error}")))?;
        let (kind, summary) = match outcome {
            Outcome::Ended(status) if status.success() => return Ok(()),
            Outcome::Ended(_) => (BuildErrorKind::Failed, format!("{tool} failed")),
            Outcome::PrintedTooMuch => (BuildErrorKind::Failed, format!("{tool} would not stop printing")),
            Outcome::Late => (BuildErrorKind::Late, format!("{tool} had not finished after {time:?}")),
            Outcome::Stopped => (BuildErrorKind::Stopped, format!("{tool} was stopped")),
        };
        Err(BuildError { kind, summary, output: around_first_error(&String::from_utf8_lossy(&printed)) })
    }
}

/// Pages of warnings may come before the first error, and what follows it mostly follows from it.
fn around_first_error(printed: &str) -> String {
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
