//! Stochastic gradient descent for the tables, so that they keep learning beside the network.
//!
//! They learn from their own error, since they also order moves and judge lopsided positions alone.

use super::descent::{pull, slowing};
use super::fit::Sample;
use crate::eval::network::unit;
use crate::eval::{Layout, Model};

/// The learning rate of a rare weight at the start of training.
const RATE: f32 = 0.0015;

/// The weights of all phases in floating point. Of [twins](Layout::twins), only the first learns.
#[derive(Clone)]
pub(super) struct TableDescent {
    phases: Vec<Vec<f32>>,
    /// These two are by weight of a phase.
    uses: Vec<f32>,
    rates: Vec<f32>,
}

impl TableDescent {
    pub(super) fn new(model: &Model) -> TableDescent {
        let zeros = vec![0.0; model.layout.len()];
        TableDescent { phases: model.phases_as_floats(), uses: zeros.clone(), rates: zeros }
    }

    /// Rounds the weights so far into `model`.
    #[inline(always)]
    pub(super) fn round_into(&self, model: &mut Model) {
        let twins = model.layout.twins.clone();
        for (phase, fitted) in self.phases.iter().enumerate() {
            for (weight, &twin) in model.phase_mut(phase).iter_mut().zip(&twins) {
                *weight = fitted[twin as usize].round_ties_even() as i16;
            }
        }
    }

    /// Notes which weights a position uses, for [`set_rates`](TableDescent::set_rates).
    pub(super) fn count(&mut self, layout: &Layout, sample: &Sample) {
        sample.features(layout, |index, factor| self.uses[layout.twins[index] as usize] += factor * factor);
    }

    /// Slows the weights that many of the counted `positions` use, and starts a new count.
    pub(super) fn set_rates(&mut self, positions: usize) {
        self.rates = self.uses.iter().map(|&uses| RATE * slowing(uses, positions)).collect();
        self.uses.fill(0.0);
    }

    /// Learns from one position at this share of the full rates. Returns the estimate that it gave before.
    #[inline(always)]
    pub(super) fn step(&mut self, layout: &Layout, phase: usize, sample: &Sample, pace: f32) -> f32 {
        let (weights, twin) = (&mut self.phases[phase], |index: usize| layout.twins[index] as usize);
        let (mut estimate, unit) = (0.0, unit(layout.size()));
        sample.features(layout, |index, factor| estimate += weights[twin(index)] * factor);
        let pull = unit * pull((f32::from(sample.label) - estimate) / unit, pace);
        sample.features(layout, |index, factor| {
            weights[twin(index)] += self.rates[twin(index)] * pull * factor
        });
        estimate
    }
}
