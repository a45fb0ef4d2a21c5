//! A round's fit of the network. The tables stay as they are.

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Position, Rng};

use super::descent::{Descent, Example, randomize};
use super::errors::{Errors, Split, Squares};
use super::selfplay::Game;
use crate::eval::network::{HEADS, Head, Inputs, Network, originals};
use crate::eval::{DISC, Evaluator, Model};

/// About this many positions are shuffled together, so that those of one game lie far apart.
const CHUNK: usize = 100_000;

/// `old` with its network, or a new one, taken once through the games. `None` if `stop` says so.
pub(super) fn refit(
    old: &Model,
    games: &Split,
    rng: Rng,
    stop: &dyn Fn() -> bool,
) -> Option<(Model, Errors)> {
    Position::start(old.layout.size()).specialize(Refit { old, games, rng, stop })
}

struct Refit<'a> {
    old: &'a Model,
    games: &'a Split<'a>,
    rng: Rng,
    stop: &'a dyn Fn() -> bool,
}

impl Search for Refit<'_> {
    type Output = Option<(Model, Errors)>;

    #[inline(always)]
    fn run<R: Rules>(self, rules: R, start: Board<R::Bits>) -> Self::Output {
        let Refit { old, games, mut rng, stop } = self;
        let mut network = old.network.clone().or_else(|| Network::blank(&old.layout))?;
        if old.network.is_none() {
            randomize(&mut network, Rng::new(rng.next_u64()));
        }
        let mut descent = Descent::new(network, originals(old.layout.network_shapes.as_ref()?));
        let (evaluator, mut errors) = (Evaluator::new(rules, old), Errors::default());
        let mut fitted = games.fitted.clone();
        rng.shuffle(&mut fitted);
        let games_in_chunk = CHUNK / rules.size().cells();
        let total = fitted.iter().map(|game| game.len()).sum::<usize>() as f64;
        for chunk in fitted.chunks(games_in_chunk) {
            let mut examples = examples(&evaluator, start, chunk);
            rng.shuffle(&mut examples);
            if errors.fitted.count == 0 {
                descent.set_rates(&examples);
            }
            for example in &examples {
                // The steps shrink to nothing, so that the weights settle.
                let pace = 1.0 - errors.fitted.count as f64 / total;
                errors.fitted.add(descent.step(example, pace as f32).into());
            }
            if stop() {
                return None;
            }
        }
        let mut network = descent.finish();
        let mut corrections = [Squares::default(); HEADS];
        for chunk in games.held_out.chunks(games_in_chunk) {
            for Example { inputs, head, estimate, miss } in examples(&evaluator, start, chunk) {
                let correction = f64::from(network.correction(&inputs, head, estimate));
                errors.held_out.add(f64::from(miss) - correction / f64::from(DISC));
                corrections[head].add(correction);
            }
        }
        network.reaches = corrections.map(|squares| squares.root_mean().round() as u16);
        Some((old.with_network(network), errors))
    }
}

fn examples<R: Rules>(evaluator: &Evaluator<R>, start: Board<R::Bits>, games: &[&Game]) -> Vec<Example> {
    let (rules, size) = (evaluator.rules, evaluator.rules.size());
    rules.enter(
        #[inline(always)]
        || {
            let mut examples = Vec::with_capacity(games.len() * size.cells());
            for game in games {
                let mut node = evaluator.node(start);
                for step in game.iter() {
                    if rules.moves(node.board).is_empty() {
                        node = evaluator.pass(&node);
                    }
                    let counts = evaluator.counts(&node, rules.moves(node.board));
                    let estimate = evaluator.look_up(&node, &counts);
                    examples.push(Example {
                        inputs: Inputs::new(&node, &counts, &evaluator.model.layout),
                        head: Head::index(node.empties, size),
                        estimate: Head::scaled(estimate, size),
                        miss: (i32::from(step.label) - estimate) as f32 / DISC as f32,
                    });
                    node = evaluator.play(&node, step.cell.into());
                }
            }
            examples
        },
    )
}
