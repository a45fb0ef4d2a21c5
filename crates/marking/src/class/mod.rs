//! Marks a whole class: each student's results.txt, and their agent or whole program.
//!
//! 1. `setup` takes the folder, finds the students, and joins the `request` with the `memory` of earlier runs.
//! 2. `intake` copies each submission, and picks among its `candidates`.
//! 3. The `examiner` builds and checks agents, and `programs` checks whole programs.
//! 4. The `league` plays in its `groups`, and gives `ranks`; the expert finds `mistakes`.
//! 5. The `marker` fills in the `sheet`, and `publish` writes it as `pages` and the `gradebook`.
//!
//! `marking` takes these steps in turn.

mod candidates;
mod examiner;
mod gradebook;
mod groups;
mod handed_in;
mod intake;
mod league;
mod marker;
mod marking;
mod marks;
mod memory;
mod mistakes;
mod pages;
mod programs;
mod publish;
mod ranks;
mod request;
mod setup;
mod sheet;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_core::{Registry, Result};
use reversi_engine::Size;

pub use self::handed_in::HandedIn;
pub use self::marks::{AgentStatus, ClassMarks, Mark, MarkingStep};
use self::request::{Assignment, Request};
use crate::check::Rule;
use crate::verify::Verifier;

/// A class's submissions: a download from Sakai, Moodle, Canvas or Gradescope, or a folder with a folder, an archive
/// or a file for each student.
///
/// The folder of the marks keeps every setting but the threads and the sandbox, until a later run gives another.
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
pub struct Class(Request);

impl Class {
    /// The class whose work on Reversi is in this folder or archive. Nothing in it is ever changed.
    pub fn new(submissions: impl Into<PathBuf>) -> Class {
        Class(Request { submissions: submissions.into(), ..Request::default() })
    }

    /// The same for whole programs that play Mastermind's number game.
    pub fn of_mastermind(submissions: impl Into<PathBuf>) -> Class {
        Class::new(submissions).with(|request| request.assignment = Assignment::Mastermind)
    }

    fn with(mut self, change: impl FnOnce(&mut Request)) -> Class {
        change(&mut self.0);
        self
    }

    /// Sets what each results.txt is checked by. Its sizes are the input.txt of whole programs.
    #[must_use]
    pub fn with_verifier(self, verifier: Verifier) -> Class {
        self.with(|request| {
            request.options.input =
                verifier.sizes().map(|sizes| sizes.iter().map(|size| size.get()).collect());
            request.options.strict = verifier.is_strict.then_some(true);
        })
    }

    /// Holds whole programs to only these of the assignment's rules.
    #[must_use]
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Class {
        self.with(|request| {
            request.options.rules = Some(rules.into_iter().map(|rule| rule.to_string()).collect())
        })
    }

    /// Lays the files in this folder over each submission. If they hold a plugin, that is the student's agent.
    #[must_use]
    pub fn with_harness(self, folder: impl Into<PathBuf>) -> Class {
        self.with(|request| request.options.harness = Some(folder.into()))
    }

    /// Says which agent, program or results.txt counts for the student with this id or name. A folder stands for
    /// those in it.
    #[must_use]
    pub fn choosing(self, student: impl Into<String>, path: impl Into<PathBuf>) -> Class {
        self.with(|request| request.choices.push((student.into(), path.into())))
    }

    /// Sets the league's board sizes, which are otherwise 8 alone.
    #[must_use]
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = Size>) -> Class {
        let sizes = BTreeSet::from_iter(sizes.into_iter().map(Size::get));
        self.with(|request| request.options.sizes = Some(sizes.into_iter().collect()))
    }

    /// Sets the games for each pairing and size: an even number. Otherwise each student gets about 160 against
    /// classmates.
    #[must_use]
    pub fn with_games(self, games: u64) -> Class {
        self.with(|request| request.options.games = Some(games))
    }

    /// Starts every game from the standard position, for agents that keep a board of their own.
    #[must_use]
    pub fn without_openings(self) -> Class {
        self.with(|request| request.options.openings = Some(false))
    }

    /// Sets the time for each move, in the check and in the league. Otherwise it is 100 ms.
    #[must_use]
    pub fn with_move_time(self, time: Duration) -> Class {
        self.with(|request| request.options.move_time = Some(time))
    }

    /// Sets the time for each build. Otherwise it is a minute.
    #[must_use]
    pub fn with_build_time(self, time: Duration) -> Class {
        self.with(|request| request.options.build_time = Some(time))
    }

    /// Sets the time for each run of a whole program, as [`Checker`](crate::Checker) has it.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Class {
        self.with(|request| request.options.time_limit = Some(time))
    }

    /// Fixes the openings and every random choice. Otherwise the first run draws a seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Class {
        self.with(|request| request.context.seed = Some(seed))
    }

    /// Sets how many builds, checks or games run at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Class {
        self.with(|request| request.context.threads = Some(threads))
    }

    /// Runs the students' code with all the rights of this program.
    #[must_use]
    pub fn without_sandbox(self) -> Class {
        self.with(|request| request.is_unconfined = true)
    }

    /// Puts aliases on the leaderboard in place of names. Each student's own page gives theirs.
    #[must_use]
    pub fn hiding_names(self) -> Class {
        self.with(|request| request.options.hide_names = Some(true))
    }

    /// Puts the names back.
    #[must_use]
    pub fn showing_names(self) -> Class {
        self.with(|request| request.options.hide_names = Some(false))
    }

    /// Starts from the defaults, and not from the settings and choices that the folder keeps. The seed stays.
    #[must_use]
    pub fn resetting(self) -> Class {
        self.with(|request| request.forgets_options = true)
    }

    /// Removes the rows of all students who are not among the submissions, however many they are.
    #[must_use]
    pub fn dropping_missing(self) -> Class {
        self.with(|request| request.drops_missing = true)
    }

    /// Writes marks.csv, index.html and students/ in `folder`. Work that is kept there is not done again.
    /// `registry` gives the [`Worker`](reversi_core::Worker) and the stop.
    ///
    /// # Errors
    /// If the system cannot confine the students' code, a folder cannot be used, the submissions do not seem to be the
    /// whole class, or it is stopped. No student's failure is an error.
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
        marking::run(&self.0, registry, folder.as_ref(), &mut progress)
    }
}
