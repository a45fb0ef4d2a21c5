//! A round's fit of the tables.

use reversi_engine::Position;

use super::errors::{Errors, Split};
use super::fit;
use super::jobs::{Samples, Slice};
use crate::eval::Model;

/// The prior of a weight is this share of its mean in the phases on either side.
const KINSHIP: f32 = 0.98;

/// Fits each phase, from the end of the game backward. `None` if `stop` says so.
pub(super) fn refit(old: &Model, games: &Split, stop: &dyn Fn() -> bool) -> Option<(Model, Errors)> {
    let start = Position::start(old.layout.size());
    let mut phases = old.phases_as_floats();
    let (mut model, mut errors) = (Model::blank(start.size()), Errors::default());
    for phase in 0..phases.len() {
        // The first and the last phase have one neighbour, which stands for both.
        let later = &phases[phase.abs_diff(1)];
        let earlier = phases.get(phase + 1).unwrap_or(later);
        let prior: Vec<f32> = later.iter().zip(earlier).map(|(a, b)| (a + b) * KINSHIP / 2.0).collect();
        let samples = [&games.fitted, &games.held_out]
            .map(|games| start.specialize(Samples(Slice { model: old, games, phase })));
        fit::fit(&old.layout, &samples[0], &mut phases[phase], &prior, stop);
        for (squares, samples) in [&mut errors.fitted, &mut errors.held_out].into_iter().zip(&samples) {
            samples.iter().for_each(|sample| squares.add(sample.error(&old.layout, &phases[phase])));
        }
        for (weight, fitted) in model.phase_mut(phase).iter_mut().zip(&phases[phase]) {
            *weight = fitted.round() as i16;
        }
        if stop() {
            return None;
        }
    }
    Some((model, errors))
}
