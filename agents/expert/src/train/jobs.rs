//! The parts of training that need the rules: playing games, replaying them, and measuring ProbCut's errors.

use std::ops::Range;

use reversi_engine::Rng;
use reversi_engine::bitboard::{Bits, Board, Rules, Search};

use super::fit::Sample;
use super::recipe::Recipe;
use super::selfplay::{Game, SelfPlay, replay};
use crate::eval::{Evaluator, INFINITY, Model, error_shape};
use crate::search::{Plain, Team, TranspositionTable};

/// Plays the games with these `numbers`.
pub(super) struct Play<'a> {
    pub(super) model: &'a Model,
    pub(super) recipe: Recipe,
    pub(super) seed: u64,
    pub(super) numbers: Range<u64>,
    pub(super) stop: &'a (dyn Fn() -> bool + Sync),
}

impl Search for Play<'_> {
    type Output = Vec<Game>;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) -> Vec<Game> {
        let (mut games, mut table) = (Vec::new(), TranspositionTable::new(1));
        for number in self.numbers.take_while(|_| !(self.stop)()) {
            // Each game starts afresh, so that it is the same whichever thread plays it.
            table.begin(false);
            let team = Team::new(&table, 1, &|| false);
            let player = SelfPlay::new(rules, self.model, &team, self.recipe);
            games.push(player.play(start, Rng::new(Rng::derive(self.seed, number))));
        }
        games
    }
}

/// Some games, to be looked at in one phase.
#[derive(Clone, Copy)]
pub(super) struct Slice<'a> {
    pub(super) model: &'a Model,
    pub(super) games: &'a [&'a Game],
    pub(super) phase: usize,
}

impl Slice<'_> {
    /// Calls `visit` with each position of the phase, and its label.
    #[inline(always)]
    fn replay<R: Rules>(self, rules: R, start: Board<R::Bits>, mut visit: impl FnMut(Board<R::Bits>, i16)) {
        let at_start = rules.empties(start).count() as usize;
        let in_phase = |step: &usize| self.model.layout.phase(at_start - step) == self.phase;
        let first = (0..at_start).find(in_phase).unwrap_or(0);
        let end = first + (0..at_start).filter(in_phase).count();
        for game in self.games {
            replay(
                rules,
                start,
                &game[..end.min(game.len())],
                #[inline(always)]
                |index, board, label| {
                    if index >= first {
                        visit(board, label);
                    }
                },
            );
        }
    }
}

/// Turns the positions of a slice into samples.
pub(super) struct Samples<'a>(pub(super) Slice<'a>);

impl Search for Samples<'_> {
    type Output = Vec<Sample>;
    const USES_AVX512: bool = false;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) -> Vec<Sample> {
        let evaluator = Evaluator::new(rules, self.0.model);
        let mut samples = Vec::new();
        self.0.replay(
            rules,
            start,
            #[inline(always)]
            |board, label| {
                let node = evaluator.node(board);
                samples.push(Sample::new(&node, &evaluator.counts(&node, rules.moves(board)), label));
            },
        );
        samples
    }
}

/// Fits a phase's [spread](Model::spreads) to the differences between searches of some of its positions.
pub(super) struct Spread<'a>(pub(super) Slice<'a>);

impl Search for Spread<'_> {
    type Output = u16;
    const USES_AVX512: bool = false;

    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) -> u16 {
        let mut boards = Vec::new();
        self.0.replay(rules, start, |board, _| boards.push(board));
        let mut plain = Plain::new(rules, self.0.model);
        let deepest = if R::Bits::STRIDE == 8 { 6 } else { 4 };
        let (mut squares, mut expected) = (0.0, f32::MIN_POSITIVE);
        // About one position of each game; an odd stride takes both sides' turns.
        for &board in boards.iter().step_by((boards.len() / self.0.games.len().max(1)) | 1) {
            let node = plain.evaluator.node(board);
            let values: Vec<i32> =
                (0..=deepest).map(|depth| plain.search(&node, depth, -INFINITY, INFINITY)).collect();
            for deep in 3..=deepest {
                for shallow in (deep % 2..deep - 1).step_by(2) {
                    squares += ((values[deep as usize] - values[shallow as usize]) as f32).powi(2);
                    expected += error_shape(deep, shallow).powi(2);
                }
            }
        }
        (squares / expected).sqrt().round() as u16
    }
}
