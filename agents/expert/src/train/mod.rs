//! Learning the evaluation: rounds of self-play, each followed by a fit to the recent games.

mod fit;
mod jobs;
mod selfplay;

use std::collections::VecDeque;
use std::{fmt, thread};

use reversi_engine::{Position, Size};

use self::jobs::{Play, Samples, Slice, Spread};
use self::selfplay::Game;
use crate::Weights;
use crate::eval::{DISC, Model};

const FIRST_ROUND: u64 = 200;
/// Games that a thread plays between two reports of progress.
const BATCH: u64 = 100;
/// One game in this many is held out of the fit.
const HELD_OUT: u64 = 32;
/// The held-out games on which ProbCut's errors are measured.
const SPREAD_GAMES: usize = 300;
/// The prior of a weight is this share of its mean in the phases on either side.
const KINSHIP: f32 = 0.98;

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
    depth: u32,
    threads: usize,
    played: u64,
    goal: u64,
    /// The later games. Earlier ones were labelled by weaker weights.
    recent: VecDeque<Game>,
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

    /// Prepares to improve `weights` by this many more `games`.
    pub fn continuing(weights: Weights, seed: u64, games: u64) -> Trainer {
        let depth = if weights.size() <= Size::STANDARD { 4 } else { 2 };
        Trainer { weights, seed, depth, threads: 1, played: 0, goal: games, recent: VecDeque::new() }
    }

    /// Sets the depth of the search that plays and labels the games. It is 4 up to 8x8, and 2 on larger boards.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Trainer {
        Trainer { depth: depth.max(1), ..self }
    }

    /// Plays games on this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Trainer {
        Trainer { threads: threads.max(1), ..self }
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
        // Short rounds learn fast at first, and long ones learn the rare patterns. Each adds a third to the games so far,
        // and the last takes in any rest that is under an eighth.
        let mut end = self.played + FIRST_ROUND.max(self.played / 3);
        if end + end / 8 > self.goal {
            end = self.goal;
        }
        let mut games = Vec::new();
        while self.played + (games.len() as u64) < end {
            games.extend(self.play(self.played + games.len() as u64, end, stop));
            if stop() {
                return None;
            }
            progress(self.played + games.len() as u64);
        }
        // The fit sees the last three quarters of all games, and every new one.
        let wanted = (end - end / 4) as usize;
        let outdated = self.recent.len().saturating_sub(wanted.saturating_sub(games.len()));
        let window: Vec<&Game> = self.recent.iter().skip(outdated).chain(&games).collect();
        let (model, round) = self.refit(&window, end, stop)?;
        self.recent.drain(..outdated);
        self.recent.extend(games);
        (self.weights, self.played) = (Weights::new(model), end);
        Some(round)
    }

    /// A batch on each thread, from game `first` and not past `end`.
    fn play(&self, first: u64, end: u64, stop: &(dyn Fn() -> bool + Sync)) -> Vec<Game> {
        let batch = |index: u64| {
            let numbers = first + index * BATCH..end.min(first + (index + 1) * BATCH);
            let play = Play { model: &self.weights.0, depth: self.depth, seed: self.seed, numbers, stop };
            Position::start(self.weights.size()).specialize(play)
        };
        thread::scope(|scope| {
            let others: Vec<_> =
                (1..self.threads as u64).map(|index| scope.spawn(move || batch(index))).collect();
            let mut games = batch(0);
            for other in others {
                games.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            games
        })
    }

    /// Fits each phase to `window`, the games up to number `end`, from the end of the game backward.
    fn refit(&self, window: &[&Game], end: u64, stop: &dyn Fn() -> bool) -> Option<(Model, Round)> {
        let (old, start) = (&*self.weights.0, Position::start(self.weights.size()));
        let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
        for (number, &game) in (end - window.len() as u64..).zip(window) {
            if number % HELD_OUT == 1 { &mut held_out } else { &mut fitted }.push(game);
        }
        let as_floats = |phase| old.phase(phase).iter().map(|&weight| f32::from(weight)).collect();
        let mut phases: Vec<Vec<f32>> = (0..old.layout.phases()).map(as_floats).collect();
        let mut model = Model::blank(start.size());
        let mut errors = [(0.0, 0); 2];
        for phase in 0..phases.len() {
            // The first and the last phase have one neighbour, which stands for both.
            let later = &phases[phase.abs_diff(1)];
            let earlier = phases.get(phase + 1).unwrap_or(later);
            let prior: Vec<f32> = later.iter().zip(earlier).map(|(a, b)| (a + b) * KINSHIP / 2.0).collect();
            let samples = [&fitted, &held_out]
                .map(|games| start.specialize(Samples(Slice { model: old, games, phase })));
            fit::fit(&old.layout, &samples[0], &mut phases[phase], &prior, stop);
            for ((squares, count), samples) in errors.iter_mut().zip(&samples) {
                *squares += fit::squared_error(&old.layout, samples, &phases[phase]);
                *count += samples.len() as u64;
            }
            for (weight, fitted) in model.phase_mut(phase).iter_mut().zip(&phases[phase]) {
                *weight = fitted.round() as i16;
            }
            if stop() {
                return None;
            }
        }
        // These searches are slow, so early rounds make do with few games: 8, and one more for every 500 fitted.
        let games = &held_out[held_out.len().saturating_sub(SPREAD_GAMES.min(8 + window.len() / 500))..];
        for phase in 0..phases.len() {
            model.spreads[phase] = start.specialize(Spread(Slice { model: &model, games, phase }));
        }
        let [error, held_out_error] =
            errors.map(|(squares, count)| (squares / count.max(1) as f64).sqrt() / f64::from(DISC));
        Some((model, Round { games: end, positions: errors[0].1, error, held_out_error }))
    }
}

impl fmt::Debug for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("played", &self.played)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}
