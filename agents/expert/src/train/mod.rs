//! Learning the evaluation: rounds of self-play, each followed by a fit to the recent games.

mod descent;
mod errors;
mod fit;
mod jobs;
mod network;
mod recipe;
mod selfplay;
mod tables;

use std::collections::VecDeque;
use std::{fmt, thread};

use reversi_engine::{Position, Rng, Size};

use self::errors::{Errors, Split};
use self::jobs::{Play, Slice, Spread};
use self::recipe::Recipe;
use self::selfplay::Game;
use crate::Weights;
use crate::eval::Model;

const FIRST_ROUND: u64 = 200;
/// Games that a thread plays between two reports of progress.
const BATCH: u64 = 100;
/// One game in this many is held out of the fit.
const HELD_OUT: u64 = 32;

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

    /// Prepares to improve `weights` by this many more `games`: their network if they have one, and else their tables.
    pub fn continuing(weights: Weights, seed: u64, games: u64) -> Trainer {
        let (size, has_network) = (weights.size(), weights.0.network.is_some());
        let recipe = if has_network { Recipe::for_network(size) } else { Recipe::for_tables(size) };
        let recent = VecDeque::new();
        Trainer { weights, seed, depth: None, recipe, threads: 1, played: 0, goal: games, recent }
    }

    /// Leaves the tables as they are, and learns a network that corrects them, so train those first.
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
        // Short rounds learn fast at first, and long ones learn the rare patterns. Each adds a third to the games
        // so far, and the last takes in any rest that is under an eighth.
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
        // The fit sees the later games, and every new one.
        let wanted = self.recipe.window(end) as usize;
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
        let recipe = Recipe { depth: self.depth.unwrap_or(self.recipe.depth), ..self.recipe };
        let batch = |index: u64| {
            let numbers = first + index * BATCH..end.min(first + (index + 1) * BATCH);
            let play = Play { model: &self.weights.0, recipe, seed: self.seed, numbers, stop };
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

    /// Fits new weights to `window`, the games up to number `end`.
    fn refit(&self, window: &[&Game], end: u64, stop: &dyn Fn() -> bool) -> Option<(Model, Round)> {
        let (old, mut games) = (&*self.weights.0, Split::default());
        for (number, &game) in (end - window.len() as u64..).zip(window) {
            if number % HELD_OUT == 1 { &mut games.held_out } else { &mut games.fitted }.push(game);
        }
        let (mut model, Errors { fitted, held_out }) = if self.recipe.is_for_network {
            // The seed itself is taken: the games' random numbers come from it.
            network::refit(old, &games, Rng::new(Rng::derive(!self.seed, end)), stop)?
        } else {
            tables::refit(old, &games, stop)?
        };
        if let Some(count) = self.recipe.spread_games(window.len(), end == self.goal) {
            let games = &games.held_out[games.held_out.len().saturating_sub(count)..];
            for phase in 0..old.layout.phases() {
                let spread = Spread(Slice { model: &model, games, phase });
                model.spreads[phase] = Position::start(old.layout.size()).specialize(spread);
                if stop() {
                    return None;
                }
            }
        }
        let (error, held_out_error) = (fitted.root_mean(), held_out.root_mean());
        Some((model, Round { games: end, positions: fitted.count, error, held_out_error }))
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
