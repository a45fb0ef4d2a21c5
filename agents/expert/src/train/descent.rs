//! Fits the network by stochastic gradient descent: after each position, every weight that it used takes a small
//! step toward a smaller error. It works on a copy in floating point, which is rounded at the end.

use reversi_engine::Rng;

use crate::eval::network::{
    FIRST_TOTAL, FLOORS, HEAD_UNIT, HEADS, HIDDEN, Head, Inputs, Network, ROW_UNIT, ROWS, SHAPES, WIDTH,
    add_scaled, dot,
};

/// The learning rates at the start of a round, for a rare row and for the heads.
const ROW_RATE: f32 = 0.006;
const HEAD_RATE: f32 = 0.0002;
/// A row learns more slowly once more than about this share of the positions use it.
const RARE: f32 = 0.005;
/// An error of more discs than this pulls no harder (the Huber loss), so that a few wild labels do little harm.
const LARGEST_ERROR: f32 = 8.0;
/// Where a corner's 8-bit sum saturates.
const CEILING: f32 = i8::MAX as f32 / ROW_UNIT;

/// A position as the network sees it.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub(super) inputs: Inputs,
    pub(super) head: usize,
    /// The tables' value, [scaled](Head::scaled).
    pub(super) estimate: f32,
    /// How many discs the label lies above the tables' value.
    pub(super) miss: f32,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

pub(super) struct Descent {
    network: Network,
    /// See [`originals`](crate::eval::network::originals). Only those rows learn.
    originals: Vec<u32>,
    rows: Vec<Row>,
    rates: Vec<f32>,
}

/// Gives a blank network small random weights. With none, all its units would learn the same thing.
pub(super) fn randomize(network: &mut Network, mut rng: Rng) {
    let mut random = |most: f32| (2.0 * rng.fraction() as f32 - 1.0) * most;
    // All heads start alike, so that they agree on what a row means.
    let mut head = network.heads[0];
    for (input, weights) in head.0[..WIDTH].iter_mut().enumerate() {
        weights.fill_with(|| random(0.2));
        weights[0] = if input % 2 == 0 { 0.5 } else { -0.5 };
    }
    head.0[Head::BIAS].fill(0.1);
    head.0[Head::OUTPUT] = std::array::from_fn(|unit| if unit % 2 == 0 { 0.5 } else { -0.5 });
    head.0[Head::OUTPUT][0] = 1.0;
    network.heads.fill(head);
    for row in FIRST_TOTAL..ROWS {
        network.row_mut(row).fill_with(|| (random(0.08) * ROW_UNIT).round() as i8);
    }
}

impl Descent {
    pub(super) fn new(network: Network, originals: Vec<u32>) -> Descent {
        let rows = (0..ROWS).map(|row| Row(network.row(row).map(|number| f32::from(number) / ROW_UNIT)));
        Descent { rows: rows.collect(), rates: vec![0.0; ROWS], network, originals }
    }

    /// The fitted network, rounded.
    pub(super) fn finish(mut self) -> Network {
        for (row, &original) in self.originals.iter().enumerate() {
            *self.network.row_mut(row) = self.rows[original as usize].0.map(|x| (x * ROW_UNIT).round() as i8);
        }
        for weight in self.network.heads.iter_mut().flat_map(|head| head.0.as_flattened_mut()) {
            *weight = f32::from((*weight * HEAD_UNIT).round() as i16) / HEAD_UNIT;
        }
        self.network
    }

    /// Slows the rows that many of `examples` use, as AdaGrad does.
    pub(super) fn set_rates(&mut self, examples: &[Example]) {
        let mut uses = vec![0_u32; ROWS];
        for Example { inputs, .. } in examples {
            for corner in 0..4 {
                let rows = self.corner_rows(inputs, corner);
                rows.into_iter().chain(inputs.total_rows()).for_each(|row| uses[row] += 1);
            }
        }
        let few = RARE * examples.len() as f32;
        self.rates = uses.into_iter().map(|uses| ROW_RATE / (1.0 + uses as f32 / few).sqrt()).collect();
    }

    #[inline(always)]
    fn corner_rows(&self, inputs: &Inputs, corner: usize) -> [usize; 2 * SHAPES + 2] {
        let mut rows = [0; 2 * SHAPES + 2];
        for shape in 0..SHAPES {
            let row = |side| inputs.shape_row(shape, corner, side);
            (rows[2 * shape], rows[2 * shape + 1]) = (row(0), self.originals[row(1)] as usize);
        }
        [rows[2 * SHAPES], rows[2 * SHAPES + 1]] = inputs.access_rows(corner);
        rows
    }

    #[inline(always)]
    fn sum(&self, start: [f32; WIDTH], rows: &[usize]) -> [f32; WIDTH] {
        let mut sum = start;
        for &row in rows {
            add_scaled(&mut sum, 1.0, &self.rows[row].0);
        }
        sum
    }

    #[inline(always)]
    fn nudge(&mut self, rows: &[usize], gradient: &[f32; WIDTH]) {
        for &row in rows {
            add_scaled(&mut self.rows[row].0, self.rates[row], gradient);
        }
    }

    /// Learns from one example, at this share of the full rates. Returns its error before that, in discs.
    #[inline(always)]
    pub(super) fn step(&mut self, example: &Example, pace: f32) -> f32 {
        // The forward pass, as in `Network::correction`.
        let total_rows = example.inputs.total_rows();
        let totals = self.sum([0.0; WIDTH], &total_rows);
        let (mut rows, mut corners, mut sums) = ([[0; 2 * SHAPES + 2]; 4], [totals; 4], [0.0; WIDTH]);
        for corner in 0..4 {
            rows[corner] = self.corner_rows(&example.inputs, corner);
            corners[corner] = self.sum(totals, &rows[corner]);
            for (all, own) in sums.iter_mut().zip(corners[corner]) {
                *all += own.clamp(0.0, CEILING);
            }
        }
        let head = &mut self.network.heads[example.head % HEADS];
        let hidden = head.hidden(&sums, example.estimate);
        let error = example.miss - head.output(&hidden);

        // Backpropagation. A `pull` is how much the error would shrink if a number grew.
        let pull = pace * error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let mut hidden_pulls = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let weight = head.0[Head::OUTPUT][unit];
            hidden_pulls[unit] = if hidden[unit] > FLOORS[unit] { pull * weight } else { 0.0 };
        }
        let mut sum_pulls = [0.0; WIDTH];
        for input in 0..WIDTH {
            sum_pulls[input] = dot(&hidden_pulls, &head.0[input]);
            add_scaled(&mut head.0[input], HEAD_RATE * sums[input], &hidden_pulls);
        }
        add_scaled(&mut head.0[Head::ESTIMATE], HEAD_RATE * example.estimate, &hidden_pulls);
        add_scaled(&mut head.0[Head::BIAS], HEAD_RATE, &hidden_pulls);
        add_scaled(&mut head.0[Head::OUTPUT], HEAD_RATE * pull, &hidden);
        let mut total_pulls = [0.0; WIDTH];
        for (rows, corner) in rows.iter().zip(&corners) {
            let mut pulls = sum_pulls;
            for (pull, &sum) in pulls.iter_mut().zip(corner) {
                *pull = if (sum > 0.0) & (sum < CEILING) { *pull } else { 0.0 };
            }
            self.nudge(rows, &pulls);
            add_scaled(&mut total_pulls, 1.0, &pulls);
        }
        self.nudge(&total_rows, &total_pulls);
        error
    }
}
