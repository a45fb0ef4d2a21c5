//! What each move of a game cost, by the expert's judgement.

mod losses;
mod misjudged;
mod story;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub use losses::{Losses, Phase};
pub use misjudged::misjudged_moves;
use reversi_engine::{GameRecord, Ply, Side, Square, Stop};
use reversi_expert::{Expert, Limits, MoveValue};
use reversi_jobs::{Job, Runner, cores};
pub use story::Story;

use crate::{Error, ErrorKind, Result};

/// One move against the best. Scores are the mover's final lead in discs, with empty squares given to the winner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Who moved.
    pub side: Side,
    /// The part of the game.
    pub phase: Phase,
    /// The move.
    pub played: Square,
    /// Its score.
    pub score: f64,
    /// The move that was played, unless another is better.
    pub best: Square,
    /// That move's score.
    pub best_score: f64,
    /// Whether both scores are proven.
    pub exact: bool,
    /// Whether there was no other move.
    pub forced: bool,
}

impl Grade {
    /// The discs that the move gave away.
    pub fn loss(&self) -> f64 {
        self.best_score - self.score
    }

    /// One of this grade's scores as text: whole if it is exact, and with a decimal if it is an estimate.
    pub fn written(&self, score: f64) -> String {
        format!("{score:+.*}", usize::from(!self.exact))
    }
}

/// An estimated lead of fewer discs than this could as well be none.
const CLEAR_LEAD: f64 = 4.0;

/// The last move that gave away a win or a draw, by its place in `grades`. If that was only a small slip between
/// two estimates, or there was none, it is the move after which the loser was clearly behind.
pub fn deciding_move(grades: &[Grade]) -> Option<usize> {
    let turn =
        grades.iter().rposition(|grade| grade.best_score.partial_cmp(&0.0) != grade.score.partial_cmp(&0.0));
    let is_sure = |&index: &usize| grades[index].exact || grades[index].loss() >= CLEAR_LEAD;
    let falls_behind =
        |grade: &Grade| !grade.exact && grade.best_score > -CLEAR_LEAD && grade.score <= -CLEAR_LEAD;
    turn.filter(is_sure).or(turn.max(grades.iter().rposition(falls_behind)))
}

/// Has the expert grade every move of a game. The same game always gets the same grades.
///
/// ```
/// use reversi_lab::{GameRecord, Grader, Size};
///
/// let mut game = GameRecord::new(Size::ALL[0]);
/// game.play_transcript("b1a1")?;
/// let grades = Grader::new().grade(&game)?;
/// assert_eq!((grades[0].score, grades[0].exact), (-10.0, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grader {
    limits: Limits,
    threads: Option<NonZeroUsize>,
    stop: Stop,
}

impl Grader {
    /// A grader that uses every core, and looks as far ahead as the expert's hints do.
    pub fn new() -> Grader {
        Grader::default()
    }

    /// Sets how many moves ahead it looks.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Grader {
        Grader { limits: self.limits.with_depth(depth), ..self }
    }

    /// Solves positions with at most this many empty squares.
    #[must_use]
    pub fn with_exact(self, empties: u32) -> Grader {
        Grader { limits: self.limits.with_exact(empties), ..self }
    }

    /// Sets how many positions are rated at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Grader {
        Grader { threads: Some(threads), ..self }
    }

    /// Gives up when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Grader {
        Grader { stop, ..self }
    }

    /// A grade for each move of `game`.
    ///
    /// # Errors
    /// If it is stopped, or no thread can be started.
    pub fn grade(&self, game: &GameRecord) -> Result<Vec<Grade>> {
        let mut graded = None;
        self.grade_each([game], |_, grades| graded = Some(grades), |_, _| ())?;
        graded.ok_or_else(|| Error::new(ErrorKind::Stopped, "the game was not graded"))
    }

    /// Grades many games, and hands them to `receive` in order, by their place in `games`. `progress` hears how
    /// many moves are done, of how many. If it is stopped, the games that were not finished are left out.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn grade_each<'a>(
        &self,
        games: impl IntoIterator<Item = &'a GameRecord>,
        mut receive: impl FnMut(usize, Vec<Grade>),
        mut progress: impl FnMut(u64, u64),
    ) -> Result {
        let games: Vec<GameRecord> = games.into_iter().cloned().collect();
        let count = |total: &mut u64, game: &GameRecord| {
            Some(std::mem::replace(total, *total + game.moves().len() as u64))
        };
        let firsts = games.iter().scan(0, count).collect();
        let total = games.iter().map(|game| game.moves().len() as u64).sum();
        let (mut done, mut next, mut rated) = (0, 0, Vec::new());
        let mut deliver = |batch: Vec<Vec<MoveValue>>| {
            done += batch.len() as u64;
            progress(done, total);
            rated.extend(batch);
            while let Some(game) = games.get(next).filter(|game| game.moves().len() <= rated.len()) {
                receive(next, grade(game, rated.drain(..game.moves().len())));
                next += 1;
            }
        };
        deliver(Vec::new());
        let job = Positions { games: games.clone(), firsts, limits: self.limits };
        let runner = Runner::new(self.threads.unwrap_or_else(cores), &self.stop);
        let ending = runner.run(job, total, |batch: Rated| {
            deliver(batch.values);
            if batch.was_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        ending.map(drop).map_err(Error::system("start a thread"))
    }
}

/// The positions before the moves of some games, numbered straight through.
struct Positions {
    games: Vec<GameRecord>,
    /// The number of each game's first position.
    firsts: Vec<u64>,
    limits: Limits,
}

#[derive(Default)]
struct Rated {
    values: Vec<Vec<MoveValue>>,
    was_stopped: bool,
}

impl Job for Positions {
    type Worker = Expert;
    type Batch = Rated;

    fn work(&self, item: u64, expert: &mut Expert, batch: &mut Rated, stop: &Stop) -> ControlFlow<()> {
        let game = self.firsts.partition_point(|&first| first <= item) - 1;
        let ply = self.games[game]
            .replay()
            .nth((item - self.firsts[game]) as usize)
            .expect("the item is in this game");
        let values = expert.rate_moves(&ply.before, self.limits, &|| stop.is_requested());
        batch.was_stopped = stop.is_requested();
        if batch.was_stopped {
            return ControlFlow::Break(());
        }
        batch.values.push(values);
        ControlFlow::Continue(())
    }
}

/// Works backwards, and gives each played move the value of the position that it led to. That value looks further
/// ahead than the move's own, and it makes the losses add up to the result.
pub fn grade(game: &GameRecord, rated: impl Iterator<Item = Vec<MoveValue>>) -> Vec<Grade> {
    let plies: Vec<(Ply, Vec<MoveValue>)> = game.replay().zip(rated).collect();
    let mut grades: Vec<Grade> = Vec::new();
    for (ply, values) in plies.into_iter().rev() {
        let (own, others): (Vec<_>, Vec<_>) = values.iter().partition(|value| value.square == ply.square);
        let (score, exact) = match grades.last() {
            Some(next) if next.side == ply.side => (next.best_score, next.exact),
            Some(next) => (0.0 - next.best_score, next.exact),
            None => (own[0].score, own[0].exact),
        };
        let better = others.first().filter(|other| other.score > score);
        grades.push(Grade {
            side: ply.side,
            phase: Phase::of(&ply.before),
            played: ply.square,
            score,
            best: better.map_or(ply.square, |other| other.square),
            best_score: better.map_or(score, |other| other.score),
            exact: exact && others.iter().all(|other| other.exact),
            forced: others.is_empty(),
        });
    }
    grades.reverse();
    grades
}
