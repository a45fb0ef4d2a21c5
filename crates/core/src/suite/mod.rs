//! Agents scored on test positions.

mod blunders;
mod examination;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

pub use blunders::blunders;
use examination::Examination;
use reversi_engine::words::counted;
use reversi_engine::{Agent, Fault, Position, Size, Square, Stop, TimeControl};
use reversi_expert::Limits;
use reversi_formats::obf::{self, Problem};
use reversi_jobs::{Runner, cores, fresh_seed};

use crate::registry::check_sizes;
use crate::{Error, ErrorKind, Result, Warning};

const FILE_LIMIT: u64 = 64 << 20;

/// Positions on which agents are asked for a move. The answers are the file's, or else the expert's.
///
/// ```no_run
/// use reversi_lab::{Registry, Suite};
///
/// let marks = Suite::open("blunders.obf")?.score(&[Registry::new().agent("minimax")?])?;
/// println!("{} of {} best moves", marks[0].solved(), marks[0].attempts.len());
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    problems: Vec<Problem>,
    /// The lines on which the side to move has no move.
    skipped: Vec<u64>,
    limits: Limits,
    time: TimeControl,
    seed: u64,
    threads: NonZeroUsize,
    stop: Stop,
}

/// How one agent did on a [`Suite`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteScore {
    /// The agent.
    pub agent: Agent,
    /// One for each position, in the file's order.
    pub attempts: Vec<Attempt>,
}

/// An agent's move in one position of a [`Suite`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The line of the file, from 1.
    pub line: u64,
    /// The position.
    pub position: Position,
    /// The agent's move, or why it made none.
    pub played: Result<Square, Box<Fault>>,
    /// A best move.
    pub best: Square,
    /// Whether the agent's move is as good.
    pub solved: bool,
    /// The discs that it gave away. A fault costs as much as the worst move.
    pub loss: f64,
    /// Whether the loss is the file's or proven, and no estimate.
    pub exact: bool,
}

impl SuiteScore {
    /// How many of the moves were best moves.
    pub fn solved(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.solved).count()
    }

    /// The discs lost in a position, on average.
    pub fn mean_loss(&self) -> f64 {
        self.attempts.iter().map(|attempt| attempt.loss).sum::<f64>() / self.attempts.len() as f64
    }

    /// The faults, in the file's order, each with its line.
    pub fn faults(&self) -> impl Iterator<Item = (u64, &Fault)> {
        self.attempts.iter().filter_map(|attempt| Some((attempt.line, &**attempt.played.as_ref().err()?)))
    }

    /// The attempts that did not find a best move, the costliest first.
    pub fn misses(&self) -> Vec<&Attempt> {
        let mut misses: Vec<&Attempt> = self.attempts.iter().filter(|attempt| !attempt.solved).collect();
        misses.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        misses
    }
}

impl Suite {
    /// Reads an OBF file: a board on each line, with any answers after it. The suite has no clock and a fresh
    /// seed, and uses every core.
    ///
    /// # Errors
    /// If the file cannot be read, or has no position with a move to choose.
    pub fn open(path: impl AsRef<Path>) -> Result<Suite> {
        let path = path.as_ref();
        let text =
            reversi_formats::text::read(path, FILE_LIMIT).map_err(|error| Error::reading(path, error))?;
        let problems = obf::parse(&text).map_err(|error| Error::reading(path, error))?;
        let (skipped, problems): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(|problem| problem.position.legal_moves().is_empty());
        if problems.is_empty() {
            let path = path.display();
            return Err(Error::unsuitable(format_args!(
                "the side to move has no move in any position of {path}; check the letter after each board"
            )));
        }
        Ok(Suite {
            problems,
            skipped: skipped.iter().map(|problem| problem.line).collect(),
            limits: Limits::default(),
            time: TimeControl::Unlimited,
            seed: fresh_seed(),
            threads: cores(),
            stop: Stop::new(),
        })
    }

    /// That some positions are left out, if they are.
    pub fn warning(&self) -> Option<Warning> {
        let (count, first) = (counted(self.skipped.len(), "position"), self.skipped.first()?);
        Some(Warning::Doubtful(format!(
            "left out {count} in which the side to move has no move, the first on line {first}"
        )))
    }

    /// Sets how many moves ahead the expert looks, where the file has no answer.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Suite {
        Suite { limits: self.limits.with_depth(depth), ..self }
    }

    /// Has the expert solve positions with at most this many empty squares.
    #[must_use]
    pub fn with_exact(self, empties: u32) -> Suite {
        Suite { limits: self.limits.with_exact(empties), ..self }
    }

    /// Sets the time that an agent has in each position.
    #[must_use]
    pub fn with_time(self, time: TimeControl) -> Suite {
        Suite { time, ..self }
    }

    /// Sets the seed that the agents get in every position.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Suite {
        Suite { seed, ..self }
    }

    /// Sets how many positions are asked at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Suite {
        Suite { threads, ..self }
    }

    /// Gives up when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Suite {
        Suite { stop, ..self }
    }

    /// The marks of each agent. A fault costs its position, and is no error.
    ///
    /// # Errors
    /// If an agent does not play on one of the boards, or the stop is requested.
    pub fn score(&self, agents: &[Agent]) -> Result<Vec<SuiteScore>> {
        self.score_with(agents, |_, _| ())
    }

    /// As [`score`](Suite::score), and tells `progress` how many positions are done, of how many.
    ///
    /// # Errors
    /// The same.
    pub fn score_with(
        &self,
        agents: &[Agent],
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Vec<SuiteScore>> {
        let sizes: Vec<Size> = self.problems.iter().map(|problem| problem.position.size()).collect();
        agents.iter().try_for_each(|agent| check_sizes(agent, &sizes))?;
        let mut marks: Vec<SuiteScore> =
            agents.iter().map(|agent| SuiteScore { agent: agent.clone(), attempts: Vec::new() }).collect();
        let (mut done, total) = (0, self.problems.len() as u64);
        progress(done, total);
        let job = Examination { suite: self.clone(), agents: agents.to_vec() };
        let ending = Runner::new(self.threads, &self.stop).run(job, total, |positions| {
            done += positions.len() as u64;
            progress(done, total);
            for attempts in positions {
                marks.iter_mut().zip(attempts).for_each(|(marks, attempt)| marks.attempts.push(attempt));
            }
            ControlFlow::<()>::Continue(())
        });
        ending.map_err(Error::system("start a thread"))?;
        if self.stop.is_requested() {
            return Err(Error::new(
                ErrorKind::Stopped,
                format_args!("{done} of {} were done", counted(total, "position")),
            ));
        }
        Ok(marks)
    }
}
