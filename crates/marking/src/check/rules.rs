//! The rules of the Reversi assignment that are not about the games.

use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::str::FromStr;

use reversi_engine::words::{counted, same_name};
use reversi_formats::text::{Lines, quote};
use reversi_host::{End, Executable, Finished, Language, WholeProgram};

use super::globals::{Global, globals};
use crate::submission::shown;

/// Fewer digits are a year or a course's number.
const DIGITS: usize = 5;

/// A rule of the Reversi assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// No global variables. Constants, static locals and static members are none. It is checked for C and C++.
    Globals,
    /// Nothing is printed on the console.
    ConsoleOutput,
    /// Nothing is read from the keyboard.
    ConsoleInput,
    /// A source's first line is a comment with the student's number.
    StudentNumber,
}

impl Rule {
    /// Every rule.
    pub const ALL: [Rule; 4] = [Rule::Globals, Rule::ConsoleOutput, Rule::ConsoleInput, Rule::StudentNumber];

    /// `globals`, `console-output`, `console-input` or `student-number`.
    pub const fn name(self) -> &'static str {
        match self {
            Rule::Globals => "globals",
            Rule::ConsoleOutput => "console-output",
            Rule::ConsoleInput => "console-input",
            Rule::StudentNumber => "student-number",
        }
    }

    /// Reads names with commas between them, or `all` or `none`.
    ///
    /// # Errors
    /// If one is no rule's name.
    pub fn parse_list(text: &str) -> Result<Vec<Rule>, String> {
        match text.trim() {
            all if same_name(all, "all") => Ok(Rule::ALL.into()),
            none if same_name(none, "none") => Ok(Vec::new()),
            names => names.split([',', ' ']).filter(|name| !name.is_empty()).map(str::parse).collect(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(name: &str) -> Result<Rule, String> {
        Rule::ALL.into_iter().find(|rule| same_name(rule.name(), name)).ok_or_else(|| {
            format!(
                "{} is no rule; write none, or some of {}",
                quote(name),
                Rule::ALL.map(Rule::name).join(",")
            )
        })
    }
}

/// A rule, and how a program breaks it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BrokenRule {
    /// The rule.
    pub rule: Rule,
    /// What was found, and what to do, in one line.
    pub detail: String,
}

pub(super) fn student_number(root: &Path, program: &WholeProgram) -> Option<BrokenRule> {
    let mark = if program.language() == Language::Python { "#" } else { "//" };
    let has_number = |line: &String| {
        let is_number = |word: &str| word.chars().filter(char::is_ascii_digit).count() >= DIGITS;
        line.trim_start().starts_with(mark) && line.split(|c: char| !c.is_alphanumeric()).any(is_number)
    };
    let first_lines =
        Vec::from_iter(program.sources().map(|source| first_line(&root.join(source)).unwrap_or_default()));
    (!first_lines.iter().any(has_number)).then(|| {
        let (main, line) = (shown(program.main()), quote(&first_lines[0]));
        let detail = format!(
            "{main} begins {line}; make its first line a comment with your number, as in \"{mark} 123456\""
        );
        BrokenRule { rule: Rule::StudentNumber, detail }
    })
}

/// A script's `#!` line has to come first, and so does not count.
fn first_line(file: &Path) -> Option<String> {
    let mut lines = Lines::new(BufReader::new(File::open(file).ok()?), 1 << 16).ok()?;
    let first = lines.next_line().ok()??.text.to_owned();
    if first.starts_with("#!") { Some(lines.next_line().ok()??.text.into()) } else { Some(first) }
}

/// What cannot be settled goes into `notes`.
pub(super) fn no_globals(executable: &Executable, notes: &mut Vec<String>) -> Option<BrokenRule> {
    let Some(found) = executable.debug_information().and_then(|file| globals(file, executable.folder()))
    else {
        notes.push("Global variables were not checked: that takes C or C++, built with GCC or Clang.".into());
        return None;
    };
    let listed = |globals: &[Global]| {
        let names = Vec::from_iter(globals.iter().take(20).map(Global::to_string)).join(", ");
        if globals.len() > 20 { names + ", ..." } else { names }
    };
    let (pointers, variables): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|global| global.points_to_constant);
    if !pointers.is_empty() {
        notes.push(format!(
            "Taken for constants, though the pointers themselves can change: {}. Write `const char *const` to leave no doubt.",
            listed(&pointers)
        ));
    }
    (!variables.is_empty()).then(|| {
        let (count, names) = (counted(variables.len(), "global variable"), listed(&variables));
        BrokenRule {
            rule: Rule::Globals,
            detail: format!("it has {count}: {names}; make each local, a member or const"),
        }
    })
}

/// The rules about the console that a run has broken. A crash's stack trace is not the program's own output.
pub(super) fn quiet_console(run: &Finished) -> impl Iterator<Item = BrokenRule> {
    // Where there is no `pause`, the shell says so. On Windows it would wait.
    let is_pause = |line: &&str| line.to_lowercase().contains("pause: ") && line.ends_with("not found");
    let own_errors = run.stderr.lines().filter(|line| run.end == End::Exited(0) && !is_pause(line));
    let printed = Vec::from_iter(run.stdout.lines().chain(own_errors));
    let output =
        printed.iter().find(|line| !line.trim().is_empty()).or(printed.first()).map(|line| BrokenRule {
            rule: Rule::ConsoleOutput,
            detail: format!("it prints {} on the console; write only results.txt", quote(line)),
        });
    let input = (run.has_read || run.stderr.lines().any(|line| is_pause(&line))).then(|| BrokenRule {
        rule: Rule::ConsoleInput,
        detail: "it waits for the keyboard; read only input.txt, and do not pause at the end".into(),
    });
    output.into_iter().chain(input)
}
