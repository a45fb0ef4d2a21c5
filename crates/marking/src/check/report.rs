//! What the reports on both assignments have in common.

use std::fmt;
use std::path::PathBuf;

/// What a [`Checker`](super::Checker) makes of a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgramStatus {
    /// All that it wrote is right.
    #[default]
    Correct,
    /// A line is wrong, or a game is not one that was set.
    Wrong,
    /// What it wrote is right, but it breaks off or lacks games.
    Incomplete,
    /// There is no program, or it wrote no results.txt.
    Missing,
    /// It does not compile.
    BuildFailed,
    /// It died, or passed the limit on memory or on output.
    Crashed,
    /// It passed the limit on time.
    TimedOut,
}

/// `correct`, `wrong`, `incomplete`, `missing`, `build-failed`, `crashed` or `timed-out`.
impl fmt::Display for ProgramStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ProgramStatus::Correct => "correct",
            ProgramStatus::Wrong => "wrong",
            ProgramStatus::Incomplete => "incomplete",
            ProgramStatus::Missing => "missing",
            ProgramStatus::BuildFailed => "build-failed",
            ProgramStatus::Crashed => "crashed",
            ProgramStatus::TimedOut => "timed-out",
        })
    }
}

/// Which program was checked, and how it fared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The finding.
    pub status: ProgramStatus,
    /// What is wrong, in one line.
    pub message: Option<String>,
    /// The compiler's words, or the program's last ones.
    pub output: String,
    /// The file that has the program's `main`.
    pub main: Option<PathBuf>,
    /// The main files of other programs in the same submission, which were not checked.
    pub other_mains: Vec<PathBuf>,
    /// Why it did not build.
    pub(crate) build_error: Option<reversi_host::BuildError>,
    /// What else a reader should know, such as what was not tested, in sentences.
    pub notes: Vec<String>,
}

impl Findings {
    pub(super) fn failed(self, status: ProgramStatus, message: String) -> Findings {
        Findings { status, message: Some(message), ..self }
    }
}

/// Each line of `text` moved to the right, with a line feed.
pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") }).collect()
}
