//! Checks a student's whole program: builds it in a copy, runs it there, and judges what it does.

mod globals;
mod number_game;
mod report;
mod reversi;
mod rules;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_core::shell::shell_word;
use reversi_core::{Error, ErrorKind, Result};
use reversi_host::{BuildErrorKind, End, Executable, Finished, Host, Plugin, Sandbox, WholeProgram};

pub use self::number_game::{Case, NumberGameReport};
pub use self::report::{Findings, ProgramStatus};
pub use self::reversi::ProgramReport;
pub use self::rules::{BrokenRule, Rule};
use crate::Verifier;
use crate::submission::{Refusal, Submission, is_results, shown};

/// Builds and runs whole programs in C++, C, Java, Python or Rust, for either assignment.
///
/// ```no_run
/// use reversi_lab::Checker;
/// use reversi_lab::host::Host;
///
/// let report = Checker::new(Host::new()).check("ada.zip")?;
/// println!("{}: {}", report.findings.status, report.summary());
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    host: Host,
    sandbox: Option<Sandbox>,
    verifier: Verifier,
    rules: Vec<Rule>,
    main: Option<PathBuf>,
    output: Option<PathBuf>,
    build_time: Duration,
    time_limit: Option<Duration>,
}

/// A program that is ready to run, or that has failed before.
struct Built {
    findings: Findings,
    program: Option<WholeProgram>,
    executable: Option<Executable>,
}

impl Checker {
    /// A checker with inputs of its own and every rule. The programs have the user's rights.
    pub fn new(host: Host) -> Checker {
        Checker {
            host,
            sandbox: None,
            verifier: Verifier::new(),
            rules: Rule::ALL.into(),
            main: None,
            output: None,
            build_time: Duration::from_secs(120),
            time_limit: None,
        }
    }

    /// Confines the builds and the programs.
    #[must_use]
    pub fn with_sandbox(self, sandbox: Sandbox) -> Checker {
        Checker { sandbox: Some(sandbox), ..self }
    }

    /// Judges each results.txt with `verifier`. If that has sizes, they are the program's input.txt.
    #[must_use]
    pub fn with_verifier(self, verifier: Verifier) -> Checker {
        Checker { verifier, ..self }
    }

    /// Applies only these rules of the Reversi assignment.
    #[must_use]
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Checker {
        Checker { rules: rules.into_iter().collect(), ..self }
    }

    /// Among several programs, takes the one whose main file has this path, or a path that ends so.
    #[must_use]
    pub fn with_main(self, file: impl Into<PathBuf>) -> Checker {
        Checker { main: Some(file.into()), ..self }
    }

    /// Saves the games that the program wrote last as `file`.
    #[must_use]
    pub fn with_output(self, file: impl Into<PathBuf>) -> Checker {
        Checker { output: Some(file.into()), ..self }
    }

    /// The time for a build. The default is 120 s.
    #[must_use]
    pub fn with_build_time(self, build_time: Duration) -> Checker {
        Checker { build_time, ..self }
    }

    /// The time for each run. The default is 10 s, and more for many or large boards.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Checker {
        Checker { time_limit: Some(time), ..self }
    }

    /// Checks the program in a folder, a zip or one file against the Reversi assignment. `path` is not changed.
    ///
    /// # Errors
    /// If `path` is a plugin, the machine lacks the compiler, or the host is stopped. A faulty program is no error.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<ProgramReport> {
        match copy(path.as_ref(), "reversi")? {
            Ok(copy) => self.check_copy(&copy, self.main.as_deref()),
            Err(findings) => Ok(ProgramReport::new(findings)),
        }
    }

    /// The same for the Mastermind assignment.
    ///
    /// # Errors
    /// As for [`check`](Checker::check).
    pub fn check_number_game(&self, path: impl AsRef<Path>) -> Result<NumberGameReport> {
        match copy(path.as_ref(), "mastermind")? {
            Ok(copy) => self.check_number_game_copy(&copy, self.main.as_deref()),
            Err(findings) => Ok(NumberGameReport { findings, cases: Vec::new() }),
        }
    }

    fn build(&self, copy: &Submission, main: Option<&Path>) -> Result<Built> {
        let mut programs = WholeProgram::find(&copy.root, copy.files());
        let mut findings = Findings { notes: copy.remarks.clone(), ..Findings::default() };
        let all = listed(programs.iter().map(WholeProgram::main));
        let failed = |findings: Findings, status, message| Built {
            findings: findings.failed(status, message),
            program: None,
            executable: None,
        };
        let chosen = match (main, &programs[..]) {
            (_, []) => return Ok(failed(findings, ProgramStatus::Missing, no_program(copy))),
            (Some(main), _) => {
                let with =
                    |fits: &dyn Fn(&Path) -> bool| programs.iter().position(|program| fits(program.main()));
                let found = with(&|own| own == main)
                    .or_else(|| with(&|own| own.ends_with(main) || main.ends_with(own)));
                found.ok_or_else(|| {
                    Error::invalid(format_args!("{} starts no program; these do: {all}", main.display()))
                })?
            }
            (None, [first, second, ..]) if first.is_as_likely_as(second) => {
                findings.other_mains = programs.iter().map(|program| program.main().into()).collect();
                let message = format!("there are several programs ({all}); keep one, or name it with --main");
                return Ok(failed(findings, ProgramStatus::BuildFailed, message));
            }
            (None, _) => 0,
        };
        let program = programs.remove(chosen);
        findings.main = Some(program.main().into());
        findings.other_mains = programs.iter().map(|program| program.main().into()).collect();
        if main.is_none() && !programs.is_empty() {
            let (own, others) = (shown(program.main()), listed(programs.iter().map(WholeProgram::main)));
            findings.notes.push(format!("The program is {own}, and not {others}. --main chooses another."));
        }
        let workspace = copy.root.parent().unwrap_or(&copy.root);
        let executable = match program.build(workspace, &self.host, self.build_time, self.sandbox.as_ref()) {
            Ok(executable) => Some(executable),
            Err(error) => {
                match error.kind() {
                    BuildErrorKind::NoTool => {
                        return Err(Error::new(ErrorKind::System, &error).caused_by(error));
                    }
                    BuildErrorKind::Stopped => return Err(stopped()),
                    _ => {}
                }
                findings = findings.failed(ProgramStatus::BuildFailed, format!("it does not build: {error}"));
                findings.output = without_folder(error.output(), &copy.root);
                if copy.files().count() == 1 && findings.output.contains("No such file") {
                    findings
                        .notes
                        .push("Only this one file was taken. If it needs others, name their folder.".into());
                }
                findings.build_error = Some(error);
                None
            }
        };
        Ok(Built { findings, program: Some(program), executable })
    }
}

/// The main file of each program in a submission, the likeliest first.
pub(crate) fn programs(copy: &Submission) -> Vec<PathBuf> {
    WholeProgram::find(&copy.root, copy.files()).iter().map(|program| program.main().into()).collect()
}

/// A copy of what is at `path`, or why there is none. `command` is the one whose plugins the user may have meant.
fn copy(path: &Path, command: &str) -> Result<Result<Submission, Findings>> {
    let missing = |message| Ok(Err(Findings::default().failed(ProgramStatus::Missing, message)));
    let whole = match path.canonicalize() {
        Ok(whole) => whole,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return missing("there is no such file or folder; check the name".into());
        }
        Err(error) => return missing(format!("it cannot be read: {error}")),
    };
    let plugin = || {
        let path = shell_word(&path.to_string_lossy());
        Error::invalid(format_args!(
            "{path} is a plugin, not a whole program; check it with `{command} plugin check {path}`"
        ))
    };
    if Plugin::is_at(&whole) && !WholeProgram::is_at(&whole) {
        return Err(plugin());
    }
    match Submission::open(&whole) {
        Ok(copy)
            if programs(&copy).is_empty()
                && copy.files().any(|file| Plugin::is_at(&copy.root.join(file))) =>
        {
            Err(plugin())
        }
        Ok(copy) => Ok(Ok(copy)),
        Err(Refusal::Unfit(why)) => missing(why),
        Err(Refusal::Machine(error)) => Err(error),
    }
}

fn no_program(copy: &Submission) -> String {
    let hint = match copy.files().find(|file| is_results(&copy.root.join(file))) {
        Some(file) => format!("; `reversi verify` checks the games in {}", shown(file)),
        None if copy.files().next().is_none() => {
            return "it is empty; name the folder, zip or file with the source".into();
        }
        None => String::new(),
    };
    format!("it holds no source of C++, C, Java, Python or Rust with a main function{hint}")
}

fn listed<'a>(files: impl Iterator<Item = &'a Path>) -> String {
    Vec::from_iter(files.take(10).map(shown)).join(", ")
}

/// The copy's folder means nothing to the student, and differs from run to run.
fn without_folder(text: &str, folder: &Path) -> String {
    text.replace(&folder.join("").display().to_string(), "")
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "the program was not checked")
}

/// How a run failed, if it did not end by itself.
fn mishap(run: &Finished, time: Duration) -> Result<Option<(ProgramStatus, String)>> {
    Ok(match &run.end {
        End::Stopped => return Err(stopped()),
        End::Exited(_) => None,
        End::Crashed(how) => Some((ProgramStatus::Crashed, how.clone())),
        End::Late => {
            let way_out = "look for an endless loop, or give it longer with --time-limit";
            Some((ProgramStatus::TimedOut, format!("it had not finished after {time:?}; {way_out}")))
        }
    })
}

/// The last lines of a stack trace or of other last words, each cut to fit a screen.
fn last_words(stderr: &str, folder: &Path) -> String {
    let text = without_folder(stderr, folder);
    let mut lines = Vec::from_iter(text.lines().map(|line| String::from_iter(line.chars().take(200))));
    // A runaway recursion repeats one line a thousand times.
    lines.dedup();
    reversi_engine::words::printable_lines(&lines[lines.len().saturating_sub(20)..].join("\n"))
}
