//! Backpropagation: what some positions say about each weight of the network and its tables.
//!
//! The forward pass is the one of play, with rounded weights, so the network learns to live with the rounding. The
//! backward pass is in whole numbers too. Its divisions only keep them within their bits, since [Adam](super::adam)
//! does not care for a gradient's scale. A *pull* is how much the error would shrink if a number grew.

use reversi_engine::bitboard::Rules;

use super::adam::accumulate;
use super::errors::Squares;
use super::fit::Sample;
use crate::eval::network::{Activations, HEADS, HIDDEN, Head, Inputs, Network, ROWS, SHAPES, WIDTH, unit};
use crate::eval::{Evaluator, Node, TERM_SCALE, TERMS};

/// The rows of the first layer learn in pages of this many, each on one thread, whose cache it fits.
pub(super) const PAGE: usize = 512;
/// An error of more [units](unit) than this pulls no harder (the Huber loss), so that wild labels do little harm.
const LARGEST_ERROR: i32 = 8;
/// With few discs left, a wild label is a wipeout, and the very thing to learn.
const LARGEST_ERROR_IN_DANGER: i32 = 64;

/// The gradient of one thread's share of a batch. A position uses few of the weights, so it lists those.
#[derive(Clone, Default)]
pub(super) struct Gradient {
    /// By phase, weights of the tables with their pulls.
    pub(super) tables: Vec<Vec<(u32, i32)>>,
    /// By page, rows on it with their places in `row_pulls`.
    pub(super) rows: Vec<Vec<(u16, u32)>>,
    pub(super) row_pulls: Vec<[i16; WIDTH]>,
    /// The pulls on all weights of the heads.
    pub(super) heads: Vec<i32>,
    pub(super) errors: Squares,
    /// By head.
    pub(super) corrections: [Squares; HEADS],
}

impl Gradient {
    /// Starts a batch, and keeps the memory of the last.
    pub(super) fn clear(&mut self, phases: usize) {
        self.tables.resize(phases, Vec::new());
        self.tables.iter_mut().for_each(Vec::clear);
        self.rows.resize(ROWS.div_ceil(PAGE), Vec::new());
        self.rows.iter_mut().for_each(Vec::clear);
        self.row_pulls.clear();
        self.heads.clear();
        self.heads.resize(HEADS * Head::WEIGHTS, 0);
    }

    /// Adds a position with its `label`. Of [twins](crate::eval::Layout::twins), only the first is read and pulled.
    #[inline(always)]
    pub(super) fn add<R: Rules>(
        &mut self,
        evaluator: &Evaluator<R>,
        network: &Network,
        node: &Node<R::Bits>,
        label: i16,
    ) {
        let (layout, size) = (&evaluator.model.layout, evaluator.rules.size());
        let counts = evaluator.counts(node, evaluator.rules.moves(node.board));
        let (sample, inputs) = (Sample::new(node, &counts, label), Inputs::new(node, &counts, layout));
        let (phase, head) = (layout.phase(node.empties as usize), Head::index(node.empties, size));
        let (weights, mut sums) = (evaluator.model.phase(phase), [0_i32; 2]);
        let first = self.tables[phase].len();
        sample.counted_features(layout, |index, count| {
            sums[usize::from(index < TERMS)] += count * i32::from(weights[layout.twins[index] as usize]);
            self.tables[phase].push((layout.twins[index], count));
        });
        let estimate = sums[0] + sums[1] / TERM_SCALE;
        let activations = network.forward(&inputs, head, estimate, size);
        let value = estimate + activations.correction;
        self.errors.add(i32::from(label) - value);
        self.corrections[head].add(activations.correction);

        let is_safe = counts.shortfalls == [0, 0];
        let largest = unit(size) * if is_safe { LARGEST_ERROR } else { LARGEST_ERROR_IN_DANGER };
        let pull = |value: i32| (i32::from(label) - value).clamp(-largest, largest);
        // The tables learn from their own error, since they also order moves and judge lopsided positions alone.
        self.tables[phase][first..].iter_mut().for_each(|(_, count)| *count *= pull(estimate));
        let sum_pulls = self.pull_head(network, head, &activations, pull(value));
        self.pull_rows(&inputs, &activations, &sum_pulls);
    }

    /// Takes the `pull` on the output back through a head, and returns those on the corners' sums.
    #[inline(always)]
    fn pull_head(
        &mut self,
        network: &Network,
        head: usize,
        activations: &Activations,
        pull: i32,
    ) -> [i16; WIDTH] {
        let weights = &network.heads[head];
        let (of_sums, others) = self.heads[head * Head::WEIGHTS..].split_at_mut(HIDDEN * WIDTH);
        let mut sum_pulls = [0; WIDTH];
        for (unit, &output) in activations.hidden.iter().enumerate() {
            if unit > 0 && output == 0 {
                continue;
            }
            let own = pull * i32::from(weights.outputs[unit]) / 256;
            let times = |number: &i16| own.wrapping_mul((*number).into());
            accumulate(
                &mut of_sums[unit * WIDTH..][..WIDTH],
                activations.sums.iter().map(|sum| times(sum) / 16),
            );
            let more = [times(&activations.estimate) / 256, own * 2, pull.wrapping_mul(output) / 16];
            for (gradients, more) in others.chunks_mut(HIDDEN).zip(more) {
                accumulate(&mut gradients[unit..], [more]);
            }
            accumulate(&mut sum_pulls, weights.of_sums[unit].iter().map(times));
        }
        let mut scaled = [0; WIDTH];
        // Those of four corners are added, and must still fit.
        scaled.iter_mut().zip(sum_pulls).for_each(|(to, pull)| *to = (pull / 4096).clamp(-8191, 8191) as i16);
        scaled
    }

    /// Passes the pulls on to the rows that each corner added up.
    #[inline(always)]
    fn pull_rows(&mut self, inputs: &Inputs, activations: &Activations, sum_pulls: &[i16; WIDTH]) {
        let mut total_pulls = [0; WIDTH];
        for (corner, sums) in activations.corners.iter().enumerate() {
            let mut pulls = *sum_pulls;
            // A sum that the ReLU cut off, or that saturated, passes nothing on.
            for ((pull, total), &sum) in pulls.iter_mut().zip(&mut total_pulls).zip(sums) {
                *pull = if (sum > 0) & (sum < i8::MAX) { *pull } else { 0 };
                *total += *pull;
            }
            let shapes = (0..2 * SHAPES).map(|shape| inputs.shape_row(shape / 2, corner, shape % 2));
            let access = (0..2).filter_map(|side| inputs.access_rows(corner, side)).flatten();
            self.pull(shapes.chain(access).chain(inputs.region_rows(corner)), pulls);
        }
        self.pull(inputs.total_rows(), total_pulls);
    }

    #[inline(always)]
    fn pull(&mut self, rows: impl IntoIterator<Item = usize>, pulls: [i16; WIDTH]) {
        let place = self.row_pulls.len() as u32;
        rows.into_iter().for_each(|row| self.rows[row / PAGE].push(((row % PAGE) as u16, place)));
        self.row_pulls.push(pulls);
    }
}
