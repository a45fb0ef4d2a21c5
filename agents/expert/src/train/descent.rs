//! Gradient descent on the network and its tables, in batches of games.
//!
//! First the threads share the games, and each finds a [`Gradient`]. Then they share the weights, and move them.

use reversi_engine::Rng;
use reversi_engine::bitboard::{Board, Rules};
use reversi_jobs::Context;

use super::adam::{Adam, Settings, accumulate};
use super::errors::Squares;
use super::gradient::{Gradient, PAGE};
use super::selfplay::{Game, replay};
use crate::eval::network::{FIRST_ACCESS, FIRST_TOTAL, HEADS, Head, Network, Row, WIDTH};
use crate::eval::{Evaluator, Model};

const TABLES: Settings = Settings { rate: 1.0 / 16.0, epsilon: 32.0, decay: 0.0, limit: i16::MAX as f32 };
/// The decay keeps the rows' sums within 8 bits, and the file small.
const FIRST_LAYER: Settings =
    Settings { rate: 1.0 / 32.0, epsilon: 32.0, decay: 1.0 / 1024.0, limit: i8::MAX as f32 };
const LAST_LAYERS: Settings = Settings { rate: 0.5, epsilon: 1.0, decay: 0.0, limit: i16::MAX as f32 };

#[derive(Clone)]
pub(super) struct Descent {
    /// Of [twins](crate::eval::Layout::twins), only the first learns, until [`Descent::finish`] copies it.
    model: Model,
    network: Network,
    /// By phase.
    tables: Vec<Adam>,
    /// By page.
    rows: Vec<Adam>,
    heads: Adam,
    shares: Vec<Gradient>,
}

/// Weights that one thread moves, with the number of their phase or page.
enum Part<'a> {
    Tables(usize, &'a mut Adam, &'a mut [i16]),
    Rows(usize, &'a mut Adam, &'a mut [Row]),
    Heads(&'a mut Adam, &'a mut [Head; HEADS]),
}

impl Descent {
    /// Starts from `model` and its network, or a new one. `None` on a board that can have none.
    pub(super) fn new(mut model: Model, rng: &mut Rng) -> Option<Descent> {
        let mut network = model.network.take().or_else(|| Network::blank(&model.layout))?;
        wake(&mut network, rng);
        let tables = model.phases_mut().map(|weights| Adam::new(TABLES, weights)).collect();
        let numbers: Vec<i16> = network.rows.iter().flat_map(|row| row.0).map(i16::from).collect();
        let rows = numbers.chunks(PAGE * WIDTH).map(|page| Adam::new(FIRST_LAYER, page)).collect();
        let heads = network.heads.iter_mut().flat_map(|head| head.weights_mut());
        let heads = Adam::new(LAST_LAYERS, &Vec::from_iter(heads.map(|weight| *weight)));
        Some(Descent { model, network, tables, rows, heads, shares: Vec::new() })
    }

    /// Ends a lesson: returns the weights so far, and adds to `errors` those of the lesson's positions.
    pub(super) fn finish(&mut self, errors: &mut Squares) -> Model {
        let mut corrections = [Squares::default(); HEADS];
        for share in &mut self.shares {
            errors.take_from(&mut share.errors);
            corrections.iter_mut().zip(&mut share.corrections).for_each(|(all, own)| all.take_from(own));
        }
        let mut model = self.model.clone();
        for weights in model.phases_mut() {
            for (index, &twin) in self.model.layout.twins.iter().enumerate() {
                weights[index] = weights[twin as usize];
            }
        }
        model.network.insert(self.network.clone()).reaches = corrections.map(|all| all.root_mean() as u16);
        model
    }

    /// Learns from a batch of `games`, at this share of the full rates.
    pub(super) fn step<R: Rules>(
        &mut self,
        rules: R,
        start: Board<R::Bits>,
        games: &[Game],
        pace: f32,
        threads: &Context,
    ) {
        let Descent { model, network, tables, rows, heads, shares } = self;
        let (evaluator, count) = (Evaluator::new(rules, model), threads.threads().get());
        shares.resize_with(count, Gradient::default);
        let work: &(dyn Fn((usize, &mut Gradient)) + Sync) = &|(number, share)| {
            share.clear(tables.len());
            for game in games.iter().skip(number).step_by(count) {
                rules.enter(
                    #[inline(always)]
                    || {
                        replay(
                            rules,
                            start,
                            game,
                            #[inline(always)]
                            |_, board, label| share.add(&evaluator, network, &evaluator.node(board), label),
                        )
                    },
                );
            }
        };
        threads.map(shares.iter_mut().enumerate(), work);

        let (pages, all_heads) = (network.rows.chunks_mut(PAGE), &mut network.heads);
        let mut parts = vec![Part::Heads(heads, all_heads)];
        parts.extend(
            rows.iter_mut().zip(pages).enumerate().map(|(page, (adam, rows))| Part::Rows(page, adam, rows)),
        );
        let phases = tables.iter_mut().zip(model.phases_mut()).enumerate();
        parts.extend(phases.map(|(phase, (adam, weights))| Part::Tables(phase, adam, weights)));
        let work: &(dyn Fn(Part) + Sync) = &|part| {
            rules.enter(
                #[inline(always)]
                || part.step(shares, pace),
            );
        };
        threads.map(parts, work);
    }
}

impl Part<'_> {
    #[inline(always)]
    fn step(self, shares: &[Gradient], pace: f32) {
        match self {
            Part::Tables(phase, adam, weights) => {
                for &(index, pull) in shares.iter().flat_map(|share| &share.tables[phase]) {
                    adam.gradients[index as usize] += pull;
                }
                adam.step(pace, |first, run| {
                    weights[first..].iter_mut().zip(run).for_each(|(old, new)| *old = new)
                });
            }
            Part::Rows(page, adam, rows) => {
                for share in shares {
                    for &(row, place) in &share.rows[page] {
                        let pulls = share.row_pulls[place as usize].iter().map(|&pull| pull.into());
                        accumulate(&mut adam.gradients[usize::from(row) * WIDTH..][..WIDTH], pulls);
                    }
                }
                adam.step(pace, |first, run| {
                    rows[first / WIDTH].0[first % WIDTH..][..run.len()]
                        .copy_from_slice(&run.map(|new| new as i8));
                });
            }
            Part::Heads(adam, heads) => {
                shares.iter().for_each(|share| accumulate(&mut adam.gradients, share.heads.iter().copied()));
                let mut weights: Vec<_> = heads.iter_mut().flat_map(|head| head.weights_mut()).collect();
                adam.step(pace, |first, run| {
                    weights[first..].iter_mut().zip(run).for_each(|(old, new)| **old = new)
                });
            }
        }
    }
}

/// Gives small random weights to the parts of a network that are blank. With none, they would never learn.
fn wake(network: &mut Network, rng: &mut Rng) {
    let mut random = |most: usize| rng.below(2 * most + 1) as i16 - most as i16;
    let mut heads: Vec<Vec<_>> = network.heads.iter_mut().map(|head| head.weights_mut().collect()).collect();
    for index in 0..Head::WEIGHTS {
        if heads.iter().all(|head| *head[index] == 0) {
            // All heads start alike, so that they agree on what a row means.
            let weight = random(400);
            heads.iter_mut().for_each(|head| *head[index] = weight);
        }
    }
    let totals = &mut network.rows[FIRST_TOTAL..FIRST_ACCESS];
    for column in 0..WIDTH {
        if totals.iter().all(|row| row.0[column] == 0) {
            totals.iter_mut().for_each(|row| row.0[column] = random(3) as i8);
        }
    }
}
