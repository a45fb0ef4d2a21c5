//! Learning the evaluation: rounds of self-play and fitting.
//!
//! Tables alone are fitted once a round, by least squares. A network learns in many short [lessons](lesson).

mod adam;
mod descent;
mod errors;
mod fit;
mod gradient;
mod jobs;
mod lesson;
mod recipe;
mod selfplay;
mod tables;

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;

use reversi_engine::{Position, Rng, Size};
use reversi_jobs::Context;

use self::errors::{Errors, Split};
use self::jobs::{Play, Slice, Spread};
use self::lesson::{Learner, games_in_lesson};
use self::recipe::Recipe;
use self::selfplay::Game;
use crate::Weights;
use crate::eval::{DISC, Model};

const FIRST_ROUND: u64 = 200;
/// Games that a thread plays between two reports of progress.
const BATCH: u64 = 50;
/// ProbCut's errors are measured on at most this many held-out games.
const SPREAD_GAMES: usize = 300;

type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Learns [`Weights`] for one board size from nothing but the rules.
///
/// The same size, seed, games and depth give the same weights, with any number of threads.
///
/// ```
/// use reversi_engine::Size;
/// use reversi_expert::Trainer;
///
/// let mut trainer = Trainer::new(Size::new(4)?, 1, 500);
/// while let Some(round) = trainer.round(&|| false, &mut |_| {}) {
///     println!("{} games: off by {:.1} discs", round.games, round.held_out_error);
/// }
/// let file: Vec<u8> = trainer.weights().to_bytes();
/// # Ok::<(), reversi_engine::SizeError>(())
/// ```
pub struct Trainer {
    weights: Weights,
    seed: u64,
    depth: Option<u32>,
    recipe: Recipe,
    threads: Context,
    played: u64,
    goal: u64,
    /// For tables alone, the later games. Earlier ones were labelled by weaker weights.
    recent: VecDeque<Game>,
    /// For a network, once it has had a round.
    learner: Option<Learner>,
}

/// How training stands after a round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// The games played in all rounds so far.
    pub games: u64,
    /// The positions that this round fitted.
    pub positions: u64,
    /// The root mean square error on those positions, in discs.
    pub error: f64,
    /// The same on the positions of games that no fit has seen.
    pub held_out_error: f64,
}

impl Trainer {
    /// Prepares to play this many `games`, starting from weights of zero.
    pub fn new(size: Size, seed: u64, games: u64) -> Trainer {
        Trainer::continuing(Weights::new(Model::blank(size)), seed, games)
    }

    /// Prepares to improve `weights` by this many more `games`, with their network if they have one.
    pub fn continuing(weights: Weights, seed: u64, games: u64) -> Trainer {
        let (size, has_network) = (weights.size(), weights.0.network.is_some());
        let recipe = if has_network { Recipe::for_network(size) } else { Recipe::for_tables(size) };
        let (threads, recent, learner) = (Context::default(), VecDeque::new(), None);
        Trainer { weights, seed, depth: None, recipe, threads, played: 0, goal: games, recent, learner }
            .with_threads(1)
    }

    /// Adds a network that corrects the tables, and lets the two learn together.
    ///
    /// It is `None` on a board below 8x8.
    pub fn for_network(self) -> Option<Trainer> {
        let (size, is_possible) = (self.weights.size(), self.weights.0.layout.network_shapes.is_some());
        is_possible.then(|| Trainer { recipe: Recipe::for_network(size), ..self })
    }

    /// Sets the depth of the search that plays and labels the games. It is 4 for the tables up to 8x8, and else 2.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Trainer {
        Trainer { depth: Some(depth.max(1)), ..self }
    }

    /// Plays and learns on this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Trainer {
        Trainer { threads: Context { threads: NonZeroUsize::new(threads.max(1)), ..self.threads }, ..self }
    }

    /// The weights of the last round that was finished.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays more games, telling `progress` the total now and then, and fits new weights.
    ///
    /// Returns `None` when all games are played, and when `stop` ends the round, which is then lost.
    pub fn round(
        &mut self,
        stop: &(dyn Fn() -> bool + Sync),
        progress: &mut dyn FnMut(u64),
    ) -> Option<Round> {
        if self.played == self.goal {
            return None;
        }
        // Short rounds learn fast at first, and long ones learn the rare patterns. Each adds a third to the games
        // so far, and the last takes in any rest that is under an eighth.
        let mut end = self.played + FIRST_ROUND.max(self.played / 3);
        if end + end / 8 > self.goal {
            end = self.goal;
        } else if self.recipe.is_for_network {
            end = end.next_multiple_of(games_in_lesson(self.goal)).min(self.goal);
        }
        let (model, Errors { fitted, held_out }) = if self.recipe.is_for_network {
            self.teach_network(end, stop, progress)?
        } else {
            self.fit_tables(end, stop, progress)?
        };
        (self.weights, self.played) = (Weights::new(model), end);
        let (error, held_out_error) = [fitted, held_out].map(|all| all.root_mean() / f64::from(DISC)).into();
        Some(Round { games: end, positions: fitted.count, error, held_out_error })
    }

    /// A round for tables alone, up to game `end`.
    fn fit_tables(&mut self, end: u64, stop: Stop, progress: &mut dyn FnMut(u64)) -> Option<(Model, Errors)> {
        let new = self.play(&self.weights.0, self.played..end, stop, progress)?;
        // The fit sees the last three quarters of the games, and every new one.
        let wanted = (end - end / 4) as usize;
        let outdated = self.recent.len().saturating_sub(wanted.saturating_sub(new.len()));
        let count = self.recent.len() - outdated + new.len();
        let games = Split::new(end - count as u64, self.recent.iter().skip(outdated).chain(&new));
        let (mut model, errors) = tables::refit(&self.weights.0, &games, stop)?;
        measure_spreads(&mut model, &games.held_out, 8 + count / 500, stop)?;
        self.recent.drain(..outdated);
        self.recent.extend(new);
        Some((model, errors))
    }

    /// A round for a network and its tables, up to game `end`.
    fn teach_network(
        &mut self,
        end: u64,
        stop: Stop,
        progress: &mut dyn FnMut(u64),
    ) -> Option<(Model, Errors)> {
        let mut model = Model::clone(&self.weights.0);
        // The seed itself is taken: the games' random numbers come from it.
        let new_learner = || Learner::new(&model, self.goal, Rng::new(!self.seed));
        let mut learner = self.learner.clone().or_else(new_learner)?;
        let (mut errors, length) = (Errors::default(), games_in_lesson(self.goal));
        for first in (self.played..end).step_by(length as usize) {
            let new = self.play(&model, first..end.min(first + length), stop, progress)?;
            model = learner.learn(&new, &mut errors, &self.threads, stop)?;
        }
        // Until the last round, the spreads that the weights came with will do.
        if end == self.goal {
            self.calibrate(&mut model, stop)?;
        }
        self.learner = Some(learner);
        Some((model, errors))
    }

    /// Calibrates ProbCut for a finished network, on a few more games.
    fn calibrate(&self, model: &mut Model, stop: Stop) -> Option<()> {
        let count = (SPREAD_GAMES as u64).min(8 + self.goal / 200);
        let games = self.play(model, self.goal..self.goal + count, stop, &mut |_| {})?;
        measure_spreads(model, &games.iter().collect::<Vec<_>>(), games.len(), stop)
    }

    /// The games of `model` with these `numbers`.
    fn play(
        &self,
        model: &Model,
        numbers: Range<u64>,
        stop: Stop,
        progress: &mut dyn FnMut(u64),
    ) -> Option<Vec<Game>> {
        let recipe = Recipe { depth: self.depth.unwrap_or(self.recipe.depth), ..self.recipe };
        let length = BATCH.min((numbers.end - numbers.start).div_ceil(self.threads.threads().get() as u64));
        let (start, seed) = (Position::start(model.layout.size()), self.seed);
        let play = |first: u64| {
            let numbers = first..numbers.end.min(first + length);
            Ok::<_, Infallible>(start.specialize(Play { model, recipe, seed, numbers, stop }))
        };
        let (mut batches, mut played) = (BTreeMap::new(), numbers.start);
        let Ok(()) = self.threads.for_each(numbers.clone().step_by(length as usize), play, |place, games| {
            played += games.len() as u64;
            batches.insert(place, games);
            progress(played);
        });
        (!stop()).then(|| batches.into_values().flatten().collect())
    }
}

/// Calibrates ProbCut on the last `count` of the `held_out` games. These searches are slow, so short runs use few.
fn measure_spreads(model: &mut Model, held_out: &[&Game], count: usize, stop: Stop) -> Option<()> {
    let games = &held_out[held_out.len().saturating_sub(count.min(SPREAD_GAMES))..];
    for phase in 0..model.layout.phases() {
        model.spreads[phase] =
            Position::start(model.layout.size()).specialize(Spread(Slice { model, games, phase }));
        if stop() {
            return None;
        }
    }
    Some(())
}

impl fmt::Debug for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("played", &self.played)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}
