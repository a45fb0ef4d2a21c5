//! What each move of a game cost, by the expert's judgement.

mod losses;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

pub(crate) use losses::{Losses, Phase};
use reversi_arena::{Job, Runner};
use reversi_engine::{GameRecord, Ply, Side, Square, Stop};
use reversi_expert::{Expert, Limits, MoveValue};

use crate::cli::{Error, Progress, Result};

/// One move against the best. Scores are the mover's final lead in discs, with empty squares given to the winner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grade {
    pub(crate) side: Side,
    pub(crate) phase: Phase,
    pub(crate) played: Square,
    pub(crate) score: f64,
    /// The move that was played, unless another is better.
    pub(crate) best: Square,
    pub(crate) best_score: f64,
    /// Whether both scores are proven.
    pub(crate) exact: bool,
    /// Whether there was no other move.
    pub(crate) forced: bool,
}

impl Grade {
    pub(crate) fn loss(&self) -> f64 {
        self.best_score - self.score
    }
}

/// An estimated lead of fewer discs than this could as well be none.
const CLEAR_LEAD: f64 = 4.0;

/// The last move that gave away a win or a draw, by its place in `grades`. If that was only a small slip between
/// two estimates, or there was none, it is the move after which the loser was clearly behind.
pub(crate) fn deciding_move(grades: &[Grade]) -> Option<usize> {
    let turn =
        grades.iter().rposition(|grade| grade.best_score.partial_cmp(&0.0) != grade.score.partial_cmp(&0.0));
    let is_sure = |&index: &usize| grades[index].exact || grades[index].loss() >= CLEAR_LEAD;
    let falls_behind =
        |grade: &Grade| !grade.exact && grade.best_score > -CLEAR_LEAD && grade.score <= -CLEAR_LEAD;
    turn.filter(is_sure).or(turn.max(grades.iter().rposition(falls_behind)))
}

/// Grades every move of each game, and hands the games to `receive` in order, by their place in `games`.
///
/// If `stop` is requested, the games that were not finished are left out.
pub(crate) fn grade_games<'a>(
    games: impl IntoIterator<Item = &'a GameRecord>,
    limits: Limits,
    threads: NonZeroUsize,
    stop: &Stop,
    mut receive: impl FnMut(usize, Vec<Grade>),
) -> Result {
    let games: Vec<GameRecord> = games.into_iter().cloned().collect();
    let count = |total: &mut u64, game: &GameRecord| {
        Some(std::mem::replace(total, *total + game.moves().len() as u64))
    };
    let firsts = games.iter().scan(0, count).collect();
    let total = games.iter().map(|game| game.moves().len() as u64).sum();
    let progress = Progress::new(0, total, "moves");
    let (mut next, mut rated) = (0, Vec::new());
    let mut deliver = |batch: Vec<Vec<MoveValue>>| {
        progress.advance(batch.len() as u64);
        rated.extend(batch);
        while let Some(game) = games.get(next).filter(|game| game.moves().len() <= rated.len()) {
            receive(next, grade(game, rated.drain(..game.moves().len())));
            next += 1;
        }
    };
    deliver(Vec::new());
    let job = Positions { games: games.clone(), firsts, limits };
    let ending = Runner::new(threads, stop).run(job, total, |batch: Rated| {
        deliver(batch.values);
        if batch.was_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    ending.map(drop).map_err(Error::failed)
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
fn grade(game: &GameRecord, rated: impl Iterator<Item = Vec<MoveValue>>) -> Vec<Grade> {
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
