//! How a network learns: from a few games at a time, so that the next games already play by what it has learned.

use std::collections::VecDeque;

use reversi_engine::bitboard::{Board, Rules, Search};
use reversi_engine::{Position, Rng, Size};

use super::descent::{Descent, randomize};
use super::errors::{Errors, Split, Squares};
use super::fit::Sample;
use super::selfplay::{Game, replay};
use super::table_descent::TableDescent;
use crate::eval::network::{HEADS, Head, Inputs, Network, unit};
use crate::eval::{DISC, Evaluator, INFINITY, Model};

/// The new positions in a lesson. They are shuffled, so that those of one game lie far apart.
const POSITIONS: usize = 100_000;
/// Playing a game costs more than learning from it, so each lesson also repeats as many games from this many before.
const REMEMBERED_LESSONS: usize = 200;

pub(super) fn games_in_lesson(size: Size) -> usize {
    POSITIONS / size.cells()
}

/// What lasts from one lesson to the next.
#[derive(Clone)]
pub(super) struct Learner {
    tables: TableDescent,
    network: Descent,
    remembered: VecDeque<Game>,
    /// By head, the corrections of this round.
    corrections: [Squares; HEADS],
    rng: Rng,
}

impl Learner {
    /// Starts from the network of `model`, or from a new one. `None` on a board that can have none.
    pub(super) fn new(model: &Model, mut rng: Rng) -> Option<Learner> {
        let mut network = model.network.clone().or_else(|| Network::blank(&model.layout))?;
        if model.network.is_none() {
            randomize(&mut network, Rng::new(rng.next_u64()));
        }
        let network = Descent::new(network);
        let (tables, remembered) = (TableDescent::new(model), VecDeque::new());
        Some(Learner { tables, network, remembered, corrections: Default::default(), rng })
    }

    /// Improves `model` by `games`, while the share of the full rates falls from one of `paces` to the other.
    ///
    /// `errors` is the round's so far.
    pub(super) fn learn(&mut self, model: &mut Model, games: &Split, paces: [f32; 2], errors: &mut Errors) {
        let size = model.layout.size();
        Position::start(size).specialize(Lesson { learner: self, model, games, paces, errors });
        self.remembered.extend(games.fitted.iter().copied().cloned());
        self.remembered
            .drain(..self.remembered.len().saturating_sub(REMEMBERED_LESSONS * games_in_lesson(size)));
    }
}

struct Lesson<'a> {
    learner: &'a mut Learner,
    model: &'a mut Model,
    games: &'a Split<'a>,
    paces: [f32; 2],
    errors: &'a mut Errors,
}

impl Search for Lesson<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) {
        let Lesson { learner, model, games, paces: [first_pace, last_pace], errors } = self;
        let Learner { tables, network, remembered, corrections, rng } = learner;
        let mut taught = games.fitted.clone();
        let repeats = taught.len().min(remembered.len());
        taught.extend((0..repeats).map(|_| &remembered[rng.below(remembered.len())]));
        let mut positions = labelled(rules, start, &taught);
        rng.shuffle(&mut positions);

        let (evaluator, layout, size) = (Evaluator::new(rules, model), &model.layout, rules.size());
        if errors.fitted.count == 0 {
            for &(board, label) in &positions {
                let (sample, inputs, _) = see(&evaluator, board, label);
                tables.count(layout, &sample);
                network.count(&inputs);
            }
            tables.set_rates(positions.len());
            network.set_rates(positions.len());
            *corrections = Default::default();
        }
        let (unit, slope) = (unit(size), (last_pace - first_pace) / positions.len() as f32);
        for (index, &(board, label)) in positions.iter().enumerate() {
            let (sample, inputs, empties) = see(&evaluator, board, label);
            let (head, pace) = (Head::index(empties, size), first_pace + slope * index as f32);
            let estimate = tables.step(layout, layout.phase(empties as usize), &sample, pace);
            let correction =
                unit * network.step(&inputs, head, estimate / unit, f32::from(label) / unit, pace);
            corrections[head].add(correction.into());
            errors.fitted.add(f64::from(f32::from(label) - estimate - correction) / f64::from(DISC));
        }

        tables.round_into(model);
        model.network.insert(network.rounded()).reaches =
            corrections.map(|squares| squares.root_mean() as u16);
        check(&Evaluator::new(rules, model), &labelled(rules, start, &games.held_out), &mut errors.held_out);
    }
}

fn labelled<R: Rules>(rules: R, start: Board<R::Bits>, games: &[&Game]) -> Vec<(Board<R::Bits>, i16)> {
    rules.enter(
        #[inline(always)]
        || {
            let mut positions = Vec::with_capacity(games.len() * rules.size().cells());
            for game in games {
                replay(rules, start, game, |_, board, label| positions.push((board, label)));
            }
            positions
        },
    )
}

/// A position as the tables see it and as the network does, and its empty squares.
#[inline(never)]
fn see<R: Rules>(evaluator: &Evaluator<R>, board: Board<R::Bits>, label: i16) -> (Sample, Inputs, u32) {
    evaluator.rules.enter(
        #[inline(always)]
        || {
            let node = evaluator.node(board);
            let counts = evaluator.counts(&node, evaluator.rules.moves(board));
            (
                Sample::new(&node, &counts, label),
                Inputs::new(&node, &counts, &evaluator.model.layout),
                node.empties,
            )
        },
    )
}

/// Adds the errors in discs that the rounded weights make on `positions`.
fn check<R: Rules>(evaluator: &Evaluator<R>, positions: &[(Board<R::Bits>, i16)], errors: &mut Squares) {
    evaluator.rules.enter(
        #[inline(always)]
        || {
            for &(board, label) in positions {
                let (node, moves) = (evaluator.node(board), evaluator.rules.moves(board));
                let value = evaluator.value(&node, moves, Some((-INFINITY, INFINITY)));
                errors.add(f64::from(i32::from(label) - value) / f64::from(DISC));
            }
        },
    );
}
