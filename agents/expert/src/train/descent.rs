//! Fits the network by stochastic gradient descent: after each position, every weight that it used takes a small
//! step toward a smaller error. It works on a copy in floating point, which is rounded for play.

use reversi_engine::Rng;

use crate::eval::network::{
    FIRST_TOTAL, FLOORS, HEAD_UNIT, HEADS, HIDDEN, Head, Inputs, Network, ROW_UNIT, ROWS, SHAPES, WIDTH,
    add_scaled, dot,
};

/// The learning rates at the start of training, for a rare row and for the heads.
const ROW_RATE: f32 = 0.004;
const HEAD_RATE: f32 = 0.0002;
/// Each step also shrinks a row by this share, which keeps sums within 8 bits and the file small (weight decay).
const DECAY: f32 = 0.00002;
/// A weight learns more slowly once more than about this share of the positions use it.
const RARE: f32 = 0.005;
/// A greater error than this pulls no harder (the Huber loss), so that a few wild labels do little harm.
const LARGEST_ERROR: f32 = 8.0;
/// Where a corner's 8-bit sum saturates.
const CEILING: f32 = i8::MAX as f32 / ROW_UNIT;

/// The share of the full rate for a weight with so many `uses` among so many `positions`, as in AdaGrad.
pub(super) fn slowing(uses: f32, positions: usize) -> f32 {
    1.0 / (1.0 + uses / (RARE * positions as f32)).sqrt()
}

/// How hard an `error` pulls at this share of the full rates.
#[inline(always)]
pub(super) fn pull(error: f32, pace: f32) -> f32 {
    pace * error.clamp(-LARGEST_ERROR, LARGEST_ERROR)
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

#[derive(Clone)]
pub(super) struct Descent {
    network: Network,
    rows: Vec<Row>,
    uses: Vec<f32>,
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
    pub(super) fn new(network: Network) -> Descent {
        let rows = (0..ROWS).map(|row| Row(network.row(row).map(|number| f32::from(number) / ROW_UNIT)));
        Descent { rows: rows.collect(), uses: vec![0.0; ROWS], rates: vec![0.0; ROWS], network }
    }

    /// The network so far, rounded.
    #[inline(always)]
    pub(super) fn rounded(&self) -> Network {
        let mut network = self.network.clone();
        for (row, Row(weights)) in self.rows.iter().enumerate() {
            for (number, weight) in network.row_mut(row).iter_mut().zip(weights) {
                // Past 2^23 a float has no fraction, so the sum is rounded and its low bits are the number.
                *number = ((weight * ROW_UNIT).clamp(-127.0, 127.0) + (3 << 22) as f32).to_bits() as i8;
            }
        }
        for weight in network.heads.iter_mut().flat_map(|head| head.0.as_flattened_mut()) {
            *weight = f32::from((*weight * HEAD_UNIT).round() as i16) / HEAD_UNIT;
        }
        network
    }

    /// Notes which rows a position uses, for [`set_rates`](Descent::set_rates).
    pub(super) fn count(&mut self, inputs: &Inputs) {
        for corner in 0..4 {
            for row in self.corner_rows(inputs, corner).into_iter().chain(inputs.total_rows()) {
                self.uses[row] += 1.0;
            }
        }
    }

    /// Slows the rows that many of the counted `positions` use, and starts a new count.
    pub(super) fn set_rates(&mut self, positions: usize) {
        self.rates = self.uses.iter().map(|&uses| ROW_RATE * slowing(uses, positions)).collect();
        self.uses.fill(0.0);
    }

    #[inline(always)]
    fn corner_rows(&self, inputs: &Inputs, corner: usize) -> [usize; 2 * SHAPES + 2] {
        let mut rows = [0; 2 * SHAPES + 2];
        for shape in 0..SHAPES {
            let row = |side| inputs.shape_row(shape, corner, side);
            (rows[2 * shape], rows[2 * shape + 1]) = (row(0), row(1));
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
    fn nudge(&mut self, rows: &[usize], gradient: &[f32; WIDTH], keep: f32) {
        for &row in rows {
            let (rate, Row(weights)) = (self.rates[row], &mut self.rows[row]);
            for (weight, pull) in weights.iter_mut().zip(gradient) {
                *weight = keep * *weight + rate * pull;
            }
        }
    }

    /// Learns that a position with the tables' `estimate` is worth `label`, at this share of the full rates. Returns
    /// the correction that it gave before. Values are in [units](crate::eval::network::unit).
    #[inline(always)]
    pub(super) fn step(&mut self, inputs: &Inputs, head: usize, estimate: f32, label: f32, pace: f32) -> f32 {
        // The forward pass, as in `Network::correction`.
        let total_rows = inputs.total_rows();
        let totals = self.sum([0.0; WIDTH], &total_rows);
        let (mut rows, mut corners, mut sums) = ([[0; 2 * SHAPES + 2]; 4], [totals; 4], [0.0; WIDTH]);
        for corner in 0..4 {
            rows[corner] = self.corner_rows(inputs, corner);
            corners[corner] = self.sum(totals, &rows[corner]);
            for (all, own) in sums.iter_mut().zip(corners[corner]) {
                *all += own.clamp(0.0, CEILING);
            }
        }
        let head = &mut self.network.heads[head % HEADS];
        let hidden = head.hidden(&sums, Head::scaled(estimate));
        let correction = head.output(&hidden);

        // Backpropagation. A `pull` is how much the error would shrink if a number grew.
        let pull = pull(label - estimate - correction, pace);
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
        add_scaled(&mut head.0[Head::ESTIMATE], HEAD_RATE * Head::scaled(estimate), &hidden_pulls);
        add_scaled(&mut head.0[Head::BIAS], HEAD_RATE, &hidden_pulls);
        add_scaled(&mut head.0[Head::OUTPUT], HEAD_RATE * pull, &hidden);
        let mut total_pulls = [0.0; WIDTH];
        for (rows, corner) in rows.iter().zip(&corners) {
            let mut pulls = sum_pulls;
            for (pull, &sum) in pulls.iter_mut().zip(corner) {
                *pull = if (sum > 0.0) & (sum < CEILING) { *pull } else { 0.0 };
            }
            self.nudge(rows, &pulls, 1.0 - DECAY * pace);
            add_scaled(&mut total_pulls, 1.0, &pulls);
        }
        self.nudge(&total_rows, &total_pulls, 1.0);
        correction
    }
}
