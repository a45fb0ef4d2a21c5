//! The Mastermind assignment: a program is called as `-r N` or `-u SECRET`, and answers guesses.

mod random;
mod scripts;

use std::path::Path;
use std::time::{Duration, Instant};

use reversi_core::{Error, Result};
use reversi_engine::words::{counted, printable};
use reversi_formats::text::quote;
use reversi_host::{Executable, Finished, RunLimits, Running};

use self::scripts::Script;
use super::report::indented;
use super::{Built, Checker, Findings, ProgramStatus, last_words, mishap};
use crate::submission::Submission;

/// So many failures are shown in full. The others mostly have the same cause.
const SHOWN_CASES: usize = 4;
const SHOWN_LINES: usize = 8;

/// One game with a student's program.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Case {
    /// What it tests, such as `-u with 4 digits`.
    pub name: String,
    /// Whether the program answered rightly.
    pub passed: bool,
    /// The program's arguments.
    pub call: String,
    /// The lines that were typed.
    pub typed: Vec<String>,
    /// The lines that should have come.
    pub expected: Vec<String>,
    /// The lines that came.
    pub got: Vec<String>,
    /// What else went wrong, such as a crash.
    pub problem: Option<String>,
}

/// The findings on a program for the Mastermind assignment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NumberGameReport {
    /// Its status, and the reason.
    pub findings: Findings,
    /// The games, of which a program that does not build has none.
    pub cases: Vec<Case>,
}

impl NumberGameReport {
    /// Whether it passed every case.
    pub fn passed(&self) -> bool {
        self.findings.status == ProgramStatus::Correct
    }

    /// What is wrong, or how many cases passed, in one line.
    pub fn summary(&self) -> String {
        let all_passed = || format!("all {} passed", counted(self.cases.len(), "case"));
        self.findings.message.as_deref().map_or_else(all_passed, |message| printable(message).into())
    }

    /// All else for a reader, in lines: the compiler's words or the failed cases, and the notes.
    pub fn detail(&self) -> String {
        let failed = Vec::from_iter(self.cases.iter().filter(|case| !case.passed));
        let (shown, others) = failed.split_at(failed.len().min(SHOWN_CASES));
        let mut text = indented(&self.findings.output);
        text.extend(shown.iter().map(|case| format!("failed: {}\n{}", case.name, indented(&case.text()))));
        if !others.is_empty() {
            text += &format!(
                "also failed: {}\n",
                Vec::from_iter(others.iter().map(|case| &*case.name)).join("; ")
            );
        }
        text.extend(self.findings.notes.iter().map(|note| format!("note: {note}\n")));
        text
    }
}

impl Case {
    /// The call, and the lines around the first that differs.
    fn text(&self) -> String {
        let same = self.expected.iter().zip(&self.got).take_while(|(expected, got)| expected == got).count();
        let first = (same + 2).saturating_sub(SHOWN_LINES);
        let row = |lines: &[String]| {
            let shown =
                Vec::from_iter(lines.iter().skip(first).take(SHOWN_LINES).map(|line| quote(line))).join(" ");
            let before =
                if first > 0 { format!("{} and then ", counted(first, "line")) } else { String::new() };
            let after = if lines.len() > first + SHOWN_LINES { " ..." } else { "" };
            format!("{before}{}{after}", if shown.is_empty() { "nothing" } else { &shown })
        };
        let call = if self.call.is_empty() { "no arguments" } else { &self.call };
        let [typed, expected, got] = [&self.typed, &self.expected, &self.got].map(|lines| row(lines));
        let problem = self.problem.as_deref().unwrap_or_default();
        format!("call      {call}\ntyped     {typed}\nexpected  {expected}\ngot       {got}\n{problem}")
    }
}

/// The games with one program.
struct Session<'a> {
    executable: &'a Executable,
    root: &'a Path,
    limits: RunLimits,
    /// The time of the slowest game whose guesses were all typed at once.
    slowest: Duration,
    /// Whether the program has answered every guess before it got the next.
    answers_at_once: bool,
    /// How the first run that did not end by itself ended.
    mishap: Option<ProgramStatus>,
    is_hung: bool,
}

impl Checker {
    /// Builds and runs the program in `copy` itself.
    pub(crate) fn check_number_game_copy(
        &self,
        copy: &Submission,
        main: Option<&Path>,
    ) -> Result<NumberGameReport> {
        let Built { mut findings, executable, .. } = self.build(copy, main)?;
        let Some(executable) = &executable else {
            return Ok(NumberGameReport { findings, cases: Vec::new() });
        };
        let limits = RunLimits { time: self.time_limit.unwrap_or(Duration::from_secs(10)), output: 1 << 20 };
        let (root, slowest) = (&copy.root, Duration::ZERO);
        let mut session = Session {
            executable,
            root,
            limits,
            slowest,
            answers_at_once: true,
            mishap: None,
            is_hung: false,
        };
        let mut cases = Vec::new();
        for script in scripts::games() {
            cases.push(session.follow(script)?);
        }
        for rules in scripts::lengths() {
            cases.push(session.break_secrets(rules)?);
        }
        // These come last, since a program that misses a bad call may wait for ever.
        for script in scripts::errors() {
            cases.push(session.follow(script)?);
        }

        if !session.answers_at_once {
            let cause = "It did not answer each guess at once, as when a program does not flush its output";
            findings.notes.push(format!("{cause}, so -r got its guesses all together."));
        }
        let failed = Vec::from_iter(cases.iter().filter(|case| !case.passed));
        if let Some(first) = failed.first() {
            let message =
                format!("{} of {} cases failed, the first being {}", failed.len(), cases.len(), first.name);
            findings = findings.failed(session.mishap.unwrap_or(ProgramStatus::Wrong), message);
        }
        Ok(NumberGameReport { findings, cases })
    }
}

impl Session<'_> {
    /// Types all of a game's guesses at once, so that the program need not flush its answers.
    fn follow(&mut self, Script { case, also_right }: Script) -> Result<Case> {
        let began = Instant::now();
        let Some(mut running) = self.start(&case)? else { return Ok(not_run(case)) };
        case.typed.iter().try_for_each(|line| type_line(&mut running, line))?;
        let mut case = self.end(case, running.finish())?;
        if also_right.is_some_and(|lines| lines == case.got) {
            case.expected.clone_from(&case.got);
        }
        self.slowest = self.slowest.max(began.elapsed());
        Ok(judged(case))
    }

    /// `None` once the program has hung, since waiting for it in every case would take minutes.
    fn start(&self, case: &Case) -> Result<Option<Running>> {
        let arguments = Vec::from_iter(case.call.split_whitespace());
        let running = (!self.is_hung).then(|| self.executable.start(&arguments, self.limits));
        running.transpose().map_err(Error::system("run the program"))
    }

    /// Adds what came. The assignment says nothing of exit statuses, nor of space at the end of a line.
    fn end(&mut self, case: Case, run: Finished) -> Result<Case> {
        let got = Vec::from_iter(run.stdout.trim_end().lines().map(|line| line.trim_end().to_owned()));
        let mishap = mishap(&run, self.limits.time)?;
        if let Some((status, _)) = mishap {
            self.mishap.get_or_insert(status);
            self.is_hung = status == ProgramStatus::TimedOut;
        }
        let words = last_words(&run.stderr, self.root);
        let on_stderr = (!words.trim().is_empty()).then(|| format!("on stderr:\n{}", indented(&words)));
        let problem = match mishap {
            Some((_, how)) => Some(format!("{how}\n{}", on_stderr.unwrap_or_default())),
            None => on_stderr,
        };
        let passed = matches!(run.end, reversi_host::End::Exited(_));
        Ok(Case { got, passed, problem: problem.map(|problem| problem.trim_end().into()), ..case })
    }
}

/// A game that ended by itself passes if its lines are right, whatever it wrote on stderr.
fn judged(case: Case) -> Case {
    let passed = case.passed && case.got == case.expected;
    Case { passed, problem: case.problem.filter(|_| !passed), ..case }
}

fn not_run(case: Case) -> Case {
    Case { problem: Some("not run, since the program has hung before".into()), ..case }
}

fn type_line(running: &mut Running, line: &str) -> Result {
    running.type_in(&format!("{line}\n")).map_err(Error::system("type a guess"))
}
