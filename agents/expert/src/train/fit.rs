//! Least squares for the weights of one phase, by preconditioned conjugate gradients.

use crate::eval::{Codes, Counts, GROUPS, Layout, Node, TERM_SCALE, TERMS};

/// A weight leaves its prior only as far as the evidence outweighs this many positions.
const STIFFNESS: f32 = 160.0;
const ITERATIONS: usize = 24;

/// A position as the evaluation sees it, and its label.
pub(super) struct Sample {
    codes: Codes,
    terms: [i16; TERMS],
    entries: [u8; 3],
    shortfalls: [u8; 2],
    pub(super) label: i16,
}

impl Sample {
    #[inline(always)]
    pub(super) fn new<B>(node: &Node<B>, counts: &Counts<B>, label: i16) -> Sample {
        Sample {
            codes: node.codes,
            terms: counts.terms,
            entries: counts.entries,
            shortfalls: counts.shortfalls,
            label,
        }
    }

    /// Calls `visit` with the index of every weight that the position uses, and how many times it does.
    #[inline(always)]
    pub(super) fn counted_features(&self, layout: &Layout, mut visit: impl FnMut(usize, i32)) {
        for group in 0..GROUPS {
            for code in self.codes.group(group) {
                visit(layout.starts[group] as usize + usize::from(code), 1);
            }
        }
        for entry in self.entries {
            visit(entry.into(), 1);
        }
        if let Some(index) = layout.shortfall_weight(self.shortfalls) {
            visit(index, 1);
        }
        for term in 0..TERMS {
            visit(term, self.terms[term].into());
        }
    }

    /// The same with each weight's factor in the estimate.
    #[inline(always)]
    fn features(&self, layout: &Layout, mut visit: impl FnMut(usize, f32)) {
        let scale = |index| if index < TERMS { 1.0 / TERM_SCALE as f32 } else { 1.0 };
        self.counted_features(layout, |index, count| visit(index, count as f32 * scale(index)));
    }

    #[inline(always)]
    fn predict(&self, layout: &Layout, weights: &[f32]) -> f32 {
        // Four sums keep the additions from waiting on each other.
        let mut sums = [0.0; 4];
        self.features(layout, |index, factor| {
            sums = [sums[1], sums[2], sums[3], sums[0] + weights[index] * factor]
        });
        sums.into_iter().sum()
    }

    pub(super) fn error(&self, layout: &Layout, weights: &[f32]) -> i32 {
        self.predict(layout, weights).round() as i32 - i32::from(self.label)
    }
}

/// Moves `weights` toward the least sum of squared errors plus [`STIFFNESS`] times squared distances from `prior`.
///
/// It gives up early, leaving them half fitted, if `stop` says so.
pub(super) fn fit(
    layout: &Layout,
    samples: &[Sample],
    weights: &mut [f32],
    prior: &[f32],
    stop: &dyn Fn() -> bool,
) {
    let mut diagonal = vec![0.0; layout.len()];
    for sample in samples {
        sample.features(layout, |index, factor| diagonal[index] += factor * factor);
    }
    join_twins(layout, &mut diagonal);
    let mut residual =
        spread(layout, samples, |sample| f32::from(sample.label) - sample.predict(layout, weights));
    for index in 0..layout.len() {
        residual[index] += STIFFNESS * (prior[index] - weights[index]);
    }
    let mut direction = vec![0.0; layout.len()];
    let mut last_size = f64::INFINITY;
    for _ in 0..ITERATIONS {
        let scaled: Vec<f32> = residual.iter().zip(&diagonal).map(|(r, d)| r / (d + STIFFNESS)).collect();
        let size = dot(layout, &residual, &scaled);
        if size < 1e-6 || stop() {
            return;
        }
        let keep = (size / last_size) as f32;
        direction.iter_mut().zip(scaled).for_each(|(old, new)| *old = new + keep * *old);
        let mut response = spread(layout, samples, |sample| sample.predict(layout, &direction));
        add_scaled(&mut response, STIFFNESS, &direction);
        let length = (size / dot(layout, &direction, &response)) as f32;
        add_scaled(weights, length, &direction);
        add_scaled(&mut residual, -length, &response);
        last_size = size;
    }
}

/// Gives each sample's `amount` to every weight that it uses.
fn spread(layout: &Layout, samples: &[Sample], amount: impl Fn(&Sample) -> f32) -> Vec<f32> {
    let mut sums = vec![0.0; layout.len()];
    for sample in samples {
        let amount = amount(sample);
        sample.features(layout, |index, factor| sums[index] += amount * factor);
    }
    join_twins(layout, &mut sums);
    sums
}

/// Twins are one weight, so each gets the sum of both.
fn join_twins(layout: &Layout, sums: &mut [f32]) {
    let twins =
        || layout.twins.iter().map(|&twin| twin as usize).enumerate().filter(|(index, twin)| index != twin);
    twins().for_each(|(index, twin)| sums[twin] += sums[index]);
    twins().for_each(|(index, twin)| sums[index] = sums[twin]);
}

fn dot(layout: &Layout, a: &[f32], b: &[f32]) -> f64 {
    let distinct = (0..layout.len()).filter(|&index| layout.twins[index] as usize == index);
    distinct.map(|index| f64::from(a[index]) * f64::from(b[index])).sum()
}

fn add_scaled(sums: &mut [f32], factor: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
