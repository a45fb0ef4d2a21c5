//! Marks a whole class: each student's results.txt, and each student's agent.

mod builder;
mod entry;
mod examiner;
mod folder;
mod groups;
mod league;
mod marker;
mod marking;
mod marks;
mod mistakes;
mod threads;

use std::num::NonZeroUsize;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use reversi_engine::Size;
use reversi_host::Sandbox;
use reversi_jobs::cores;

pub use self::marks::{AgentStatus, ClassMarks, Mark};
use crate::Verifier;
use reversi_core::{Error, Registry, Result};

/// A folder of submissions, each a folder, a zip or a file with an agent, a results.txt or both.
///
/// ```no_run
/// use reversi_lab::{Class, Registry, Verifier, Worker, read_sizes};
///
/// let class = Class::new("submissions").with_verifier(Verifier::new().with_sizes(read_sizes("input.txt")?));
/// for mark in class.mark(&Registry::new().with_worker(Worker::reversi("reversi")), "marks")?.students {
///     println!("{}: {}, {}", mark.student, mark.agent, mark.results);
/// }
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Class {
    submissions: PathBuf,
    verifier: Verifier,
    sizes: Vec<Size>,
    games: Option<u64>,
    move_time: Duration,
    build_time: Duration,
    seed: Option<u64>,
    threads: NonZeroUsize,
    is_confined: bool,
    hides_names: bool,
}

/// The parts of marking, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkingStep {
    /// Reading the submissions, and building their agents.
    Build,
    /// Checking the agents.
    Check,
    /// Playing the league's games.
    League,
    /// Grading the moves of some of them.
    Grade,
}

impl Class {
    /// The class whose work is in this folder. Nothing in it is ever changed.
    pub fn new(submissions: impl Into<PathBuf>) -> Class {
        Class {
            submissions: submissions.into(),
            verifier: Verifier::new(),
            sizes: vec![Size::STANDARD],
            games: None,
            move_time: Duration::from_millis(100),
            build_time: Duration::from_secs(60),
            seed: None,
            threads: cores(),
            is_confined: true,
            hides_names: false,
        }
    }

    /// Sets what each results.txt is checked by.
    #[must_use]
    pub fn with_verifier(self, verifier: Verifier) -> Class {
        Class { verifier, ..self }
    }

    /// Sets the league's board sizes, which are otherwise 8 alone.
    #[must_use]
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = Size>) -> Class {
        Class { sizes: Vec::from_iter(std::collections::BTreeSet::from_iter(sizes)), ..self }
    }

    /// Sets the games for each pairing and size: an even number. Otherwise it is 4, or 2 if the class plays in groups.
    #[must_use]
    pub fn with_games(self, games: u64) -> Class {
        Class { games: Some(games), ..self }
    }

    /// Sets the time for each move, in the check and in the league. Otherwise it is 100 ms.
    #[must_use]
    pub fn with_move_time(self, move_time: Duration) -> Class {
        Class { move_time, ..self }
    }

    /// Sets the time for each build. Otherwise it is a minute.
    #[must_use]
    pub fn with_build_time(self, build_time: Duration) -> Class {
        Class { build_time, ..self }
    }

    /// Fixes the openings and every random choice. Otherwise the first run draws a seed, and later ones keep it.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Class {
        Class { seed: Some(seed), ..self }
    }

    /// Sets how many builds, checks or games run at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Class {
        Class { threads, ..self }
    }

    /// Runs the students' code with all the rights of this program.
    #[must_use]
    pub fn without_sandbox(self) -> Class {
        Class { is_confined: false, ..self }
    }

    /// Puts aliases on the leaderboard in place of names. Each student's own page gives theirs.
    #[must_use]
    pub fn hiding_names(self) -> Class {
        Class { hides_names: true, ..self }
    }

    /// Writes marks.csv, index.html and students/ in `folder`. Work that is kept there is not done again.
    /// `registry` gives the [`Worker`](reversi_core::Worker) and the stop.
    ///
    /// # Errors
    /// If the system cannot confine the students' code, a folder cannot be used, or it is stopped. No student's
    /// failure is an error.
    pub fn mark(&self, registry: &Registry, folder: impl AsRef<Path>) -> Result<ClassMarks> {
        self.mark_with(registry, folder, |_, _, _| ())
    }

    /// As [`mark`](Class::mark), and tells `progress` the step, and how much of it is done, of how much.
    ///
    /// # Errors
    /// The same.
    pub fn mark_with(
        &self,
        registry: &Registry,
        folder: impl AsRef<Path>,
        mut progress: impl FnMut(MarkingStep, u64, u64),
    ) -> Result<ClassMarks> {
        marking::run(self, registry, folder.as_ref(), &mut progress)
    }

    fn sandbox(&self) -> Result<Option<Sandbox>> {
        self.is_confined.then(Sandbox::new).transpose().map_err(|lack| {
            let way_out =
                "--no-sandbox lets the students' code do whatever you can, so use a spare account or machine";
            Error::unsuitable(format_args!("{lack}\n{way_out}")).caused_by(lack)
        })
    }
}

/// A message as its student would see it: with paths from the top of the submission, not from our copy in `root`.
fn without_folder(message: &str, root: &Path) -> String {
    let root = root.to_string_lossy();
    message.replace(&format!("{root}{MAIN_SEPARATOR}"), &format!(".{MAIN_SEPARATOR}")).replace(&*root, ".")
}
