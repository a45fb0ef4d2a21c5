//! How a network learns: from a few games at a time, so that the next games already play by what it has learned.

use std::collections::VecDeque;

use reversi_engine::bitboard::{Board, Rules, Search};
use reversi_engine::{Position, Rng, Size};
use reversi_jobs::Context;

use super::descent::Descent;
use super::errors::{Errors, is_held_out};
use super::selfplay::{Game, replay};
use crate::eval::{Evaluator, INFINITY, Model};

/// A run has this many lessons, unless they would be shorter than [`SHORTEST_LESSON`] games.
const LESSONS: u64 = 100;
const SHORTEST_LESSON: u64 = 50;
/// Playing a game costs more than learning from it. So a lesson fits this many games for each new one, drawn from
/// the last [`REMEMBERED_LESSONS`].
const PASSES: u64 = 3;
const REMEMBERED_LESSONS: u64 = 32;

/// The games in each lesson of a run that has `goal` of them.
pub(super) fn games_in_lesson(goal: u64) -> u64 {
    goal.div_ceil(LESSONS).max(SHORTEST_LESSON)
}

/// About how many positions make one step. Large batches are steadier, but a short run needs enough steps.
fn positions_in_batch(goal: u64) -> u64 {
    (goal / 32).clamp(2048, 16384)
}

/// What lasts from one lesson to the next.
#[derive(Clone)]
pub(super) struct Learner {
    size: Size,
    descent: Descent,
    /// The last of the games `played`.
    remembered: VecDeque<Game>,
    played: u64,
    goal: u64,
    rng: Rng,
}

impl Learner {
    /// Prepares to improve `model` by `goal` games. `None` on a board that can have no network.
    pub(super) fn new(model: &Model, goal: u64, mut rng: Rng) -> Option<Learner> {
        let descent = Descent::new(model.clone(), &mut rng)?;
        Some(Learner {
            size: model.layout.size(),
            descent,
            remembered: VecDeque::new(),
            played: 0,
            goal,
            rng,
        })
    }

    /// Learns from `new` games, adds to `errors`, and returns the better model, unless `stop` says so.
    pub(super) fn learn(
        &mut self,
        new: &[Game],
        errors: &mut Errors,
        threads: &Context,
        stop: &dyn Fn() -> bool,
    ) -> Option<Model> {
        let (first, count, goal) = (self.played, new.len() as u64, self.goal);
        self.played += count;
        self.remembered.extend(new.iter().cloned());
        let most = (REMEMBERED_LESSONS * games_in_lesson(goal)) as usize;
        self.remembered.drain(..self.remembered.len().saturating_sub(most));

        let start = Position::start(self.size);
        let games_in_batch = positions_in_batch(goal) / self.size.cells() as u64;
        let steps = (PASSES * count).div_ceil(games_in_batch);
        for step in 0..steps {
            let games: Vec<Game> = (0..games_in_batch).map(|_| self.draw()).collect();
            // The steps shrink to nothing by the last game, so that the weights settle.
            let pace = (goal - first - count * step / steps) as f32 / goal as f32;
            start.specialize(Step { descent: &mut self.descent, games: &games, pace, threads });
            if stop() {
                return None;
            }
        }

        let model = self.descent.finish(&mut errors.fitted);
        for (_, game) in (first..).zip(new).filter(|&(number, _)| is_held_out(number)) {
            start.specialize(Check { model: &model, game, errors });
        }
        Some(model)
    }

    /// One of the remembered games that is not held out.
    fn draw(&mut self) -> Game {
        loop {
            let index = self.rng.below(self.remembered.len());
            if !is_held_out(self.played - (self.remembered.len() - index) as u64) {
                return self.remembered[index].clone();
            }
        }
    }
}

struct Step<'a> {
    descent: &'a mut Descent,
    games: &'a [Game],
    pace: f32,
    threads: &'a Context,
}

impl Search for Step<'_> {
    type Output = ();
    const USES_AVX512: bool = false;

    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) {
        self.descent.step(rules, start, self.games, self.pace, self.threads);
    }
}

/// Adds the errors that play would make on the positions of a held-out game.
struct Check<'a> {
    model: &'a Model,
    game: &'a Game,
    errors: &'a mut Errors,
}

impl Search for Check<'_> {
    type Output = ();
    const USES_AVX512: bool = false;

    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) {
        let mut evaluator = Evaluator::new(rules, self.model);
        replay(rules, start, self.game, |_, board, label| {
            let node = evaluator.node(board);
            let value = evaluator.value(&node, rules.moves(board), Some((-INFINITY, INFINITY)));
            self.errors.held_out.add(i32::from(label) - value);
        });
    }
}
