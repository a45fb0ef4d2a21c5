//! The Adam optimiser: each weight follows the running mean of its gradients, divided by their usual size.
//!
//! Play uses whole numbers. The exact weights are kept here, so that many small steps can add up to one.

/// This many weights move together, in one or two vectors.
const RUN: usize = 16;

/// How one kind of weight learns.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// About the length of a step at the start of training.
    pub(super) rate: f32,
    /// Gradients that are smaller than this make shorter steps.
    pub(super) epsilon: f32,
    /// Weight decay: each step also takes away this share of a weight, times the rate.
    pub(super) decay: f32,
    /// No weight gets further than this from 0.
    pub(super) limit: f32,
}

#[derive(Clone, Copy, Default)]
struct Run {
    exact: [f32; RUN],
    mean: [f32; RUN],
    mean_square: [f32; RUN],
}

#[derive(Clone)]
pub(super) struct Adam {
    settings: Settings,
    runs: Vec<Run>,
    /// By weight, how much the batch's error would shrink if it grew. Whole numbers add up alike in any order.
    pub(super) gradients: Vec<i32>,
}

impl Adam {
    pub(super) fn new(settings: Settings, weights: &[i16]) -> Adam {
        let mut runs = vec![Run::default(); weights.len().div_ceil(RUN)];
        for (exact, &weight) in runs.iter_mut().flat_map(|run| &mut run.exact).zip(weights) {
            *exact = weight.into();
        }
        Adam { settings, gradients: vec![0; runs.len() * RUN], runs }
    }

    /// Ends a batch, at this share of the full rate, and moves each weight that has a gradient. `store` gets the
    /// rounded weights in runs, each with the index of its first.
    #[inline(always)]
    pub(super) fn step(&mut self, pace: f32, mut store: impl FnMut(usize, [i16; RUN])) {
        let (Settings { epsilon, decay, limit, .. }, rate) = (self.settings, self.settings.rate * pace);
        let runs = self.runs.iter_mut().zip(self.gradients.as_chunks_mut::<RUN>().0);
        for (number, (run, gradients)) in runs.enumerate() {
            // Most patterns are in no position of a batch.
            if gradients.iter().fold(0, |all, gradient| all | gradient) == 0 {
                continue;
            }
            let mut rounded = [0; RUN];
            for lane in 0..RUN {
                let gradient = std::mem::take(&mut gradients[lane]) as f32;
                let update = |old: f32, new: f32| if gradient == 0.0 { old } else { new };
                let mean = 0.9 * run.mean[lane] + 0.1 * gradient;
                let mean_square = 0.99 * run.mean_square[lane] + 0.01 * (gradient * gradient);
                let change = rate * mean / (mean_square.sqrt() + epsilon);
                let exact = ((1.0 - decay * rate) * run.exact[lane] + change).clamp(-limit, limit);
                run.mean[lane] = update(run.mean[lane], mean);
                run.mean_square[lane] = update(run.mean_square[lane], mean_square);
                run.exact[lane] = update(run.exact[lane], exact);
                rounded[lane] = round(run.exact[lane]);
            }
            store(number * RUN, rounded);
        }
    }
}

/// Floats from 2^23 to 2^24 are whole numbers, so this sum is rounded and has the result in its low bits. Unlike
/// `as`, it becomes one vector instruction.
#[inline(always)]
fn round(number: f32) -> i16 {
    (number + (3 << 22) as f32).to_bits() as i16
}

/// Adds `more` to `gradients`.
#[inline(always)]
pub(super) fn accumulate(gradients: &mut [i32], more: impl IntoIterator<Item = i32>) {
    for (gradient, more) in gradients.iter_mut().zip(more) {
        *gradient = gradient.wrapping_add(more);
    }
}
