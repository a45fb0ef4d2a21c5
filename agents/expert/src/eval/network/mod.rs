//! A small quantised network in the manner of NNUE, which corrects the value that the tables give.
//!
//! The tables add up patterns one by one, so they cannot see that two weaknesses at a corner are worse than the sum
//! of both. The network can:
//!
//! 1. Each corner adds up rows of 8-bit numbers, one row for each pattern around it and for a few counts.
//! 2. Negative sums become 0 (a ReLU), and the four corners are added together.
//! 3. A hidden layer and an output turn that into discs. These last two make a *head*, and each stage of the game
//!    has its own.
//!
//! The loops have fixed lengths, so the compiler turns them into the vector instructions of each kernel. It never
//! reorders or fuses floating-point operations, so all kernels give the same result.

mod inputs;

use std::hint::black_box;

pub(crate) use inputs::{CODES, FIRST_TOTAL, Inputs, ROWS, SHAPES};
use reversi_engine::Size;

use super::{DISC, Layout};

/// The numbers in a row. They fill a cache line.
pub(crate) const WIDTH: usize = 64;
/// What stands for 1 in a row.
pub(crate) const ROW_UNIT: f32 = 32.0;
/// The units of the hidden layer.
pub(crate) const HIDDEN: usize = 8;
/// The least output of each. The first has no ReLU, so the corners also have a linear path to the output.
pub(crate) const FLOORS: [f32; HIDDEN] = {
    let mut floors = [0.0; HIDDEN];
    floors[0] = f32::MIN;
    floors
};
/// Eight stages of the game, each with an even and an odd number of empty squares.
pub(crate) const HEADS: usize = 16;
/// A head's weights are multiples of one over this, so that a file can hold them in 16 bits.
pub(crate) const HEAD_UNIT: f32 = 2048.0;

/// The network of one board size.
#[derive(Clone)]
pub(crate) struct Network {
    rows: Box<[CacheLine; ROWS]>,
    pub(crate) heads: [Head; HEADS],
    /// By head, the root mean square of the corrections.
    pub(crate) reaches: [u16; HEADS],
}

type Row = [i8; WIDTH];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine(Row);

/// The weights of the hidden layer for each sum of the corners, for the tables' value and for the constant 1. Then
/// those of the output.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Head(pub(crate) [[f32; HIDDEN]; WIDTH + 3]);

impl Head {
    pub(crate) const ESTIMATE: usize = WIDTH;
    pub(crate) const BIAS: usize = WIDTH + 1;
    pub(crate) const OUTPUT: usize = WIDTH + 2;

    /// Which head serves a position.
    #[inline(always)]
    pub(crate) fn index(empties: u32, size: Size) -> usize {
        (empties * 8 / size.cells() as u32 * 2 + empties % 2) as usize % HEADS
    }

    /// The tables' value, in [units](unit), as an input: about -1 to 1 in a close game.
    #[inline(always)]
    pub(crate) fn scaled(estimate: f32) -> f32 {
        estimate / 16.0
    }

    /// The outputs of the hidden layer.
    #[inline(always)]
    pub(crate) fn hidden(&self, sums: &[f32; WIDTH], estimate: f32) -> [f32; HIDDEN] {
        // Four partial sums keep the additions from waiting on each other.
        let mut parts = [self.0[Head::BIAS], [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        add_scaled(&mut parts[1], estimate, &self.0[Head::ESTIMATE]);
        for first in (0..WIDTH).step_by(4) {
            for (offset, part) in parts.iter_mut().enumerate() {
                add_scaled(part, sums[first + offset], &self.0[first + offset]);
            }
        }
        let mut hidden = FLOORS;
        for (unit, output) in hidden.iter_mut().enumerate() {
            let sum = (parts[0][unit] + parts[1][unit]) + (parts[2][unit] + parts[3][unit]);
            *output = if sum > *output { sum } else { *output };
        }
        // Unless it must store the whole vector, the compiler works on two units at a time.
        black_box(hidden)
    }

    /// The correction, in [units](unit).
    #[inline(always)]
    pub(crate) fn output(&self, hidden: &[f32; HIDDEN]) -> f32 {
        dot(hidden, &self.0[Head::OUTPUT])
    }
}

/// The score that the network counts as 1. It is a disc on 8x8, and grows with the board as the worth of a corner
/// does, so that a network means much the same on every size.
#[inline(always)]
pub(crate) fn unit(size: Size) -> f32 {
    (DISC as usize * size.get() / 8) as f32
}

impl Network {
    /// A network that corrects nothing, or `None` on a board below 8x8, where a search sees nearly to the end.
    pub(crate) fn blank(layout: &Layout) -> Option<Network> {
        layout.network_shapes.as_ref()?;
        Some(Network {
            rows: vec![CacheLine([0; WIDTH]); ROWS].try_into().ok()?,
            heads: [Head([[0.0; HIDDEN]; WIDTH + 3]); HEADS],
            reaches: [0; HEADS],
        })
    }

    #[inline(always)]
    pub(crate) fn row(&self, index: usize) -> &Row {
        &self.rows[index].0
    }

    pub(crate) fn row_mut(&mut self, index: usize) -> &mut Row {
        &mut self.rows[index].0
    }

    /// What to add to the tables' `estimate` of a position.
    #[inline(always)]
    pub(crate) fn correction(&self, inputs: &Inputs, head: usize, estimate: i32, size: Size) -> i32 {
        let mut totals = [0; WIDTH];
        for row in inputs.total_rows() {
            add_row(&mut totals, self.row(row));
        }
        let mut sums = [0_i16; WIDTH];
        for corner in 0..4 {
            // Saturating sums depend on their order, so each side has its own, and a mirror only swaps the two.
            let (mut sum, mut other_side) = ([0; WIDTH], [0; WIDTH]);
            for shape in 0..SHAPES {
                add_row(&mut sum, self.row(inputs.shape_row(shape, corner, 0)));
                add_row(&mut other_side, self.row(inputs.shape_row(shape, corner, 1)));
            }
            let [region, contest] = inputs.access_rows(corner);
            for row in [&other_side, self.row(region), self.row(contest), &totals] {
                add_row(&mut sum, row);
            }
            for (all, own) in sums.iter_mut().zip(sum) {
                *all += i16::from(own.max(0));
            }
        }
        let mut scaled = [0.0; WIDTH];
        for (scaled, sum) in scaled.iter_mut().zip(sums) {
            *scaled = f32::from(sum) / ROW_UNIT;
        }
        let head = &self.heads[head];
        let hidden = head.hidden(&scaled, Head::scaled(estimate as f32 / unit(size)));
        // The limit keeps even a file of wild weights from overflowing a score.
        i32::from((head.output(&hidden) * unit(size)) as i16)
    }
}

#[inline(always)]
fn add_row(sums: &mut Row, row: &Row) {
    for (sum, &number) in sums.iter_mut().zip(row) {
        *sum = sum.saturating_add(number);
    }
}

#[inline(always)]
pub(crate) fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, values: &[f32; N]) {
    let mut new = *sums;
    for (sum, value) in new.iter_mut().zip(*values) {
        *sum += factor * value;
    }
    *sums = new;
}

/// The products are added in a tree, which suits vectors.
#[inline(always)]
pub(crate) fn dot(a: &[f32; HIDDEN], b: &[f32; HIDDEN]) -> f32 {
    let sums: [f32; 4] = std::array::from_fn(|index| a[index] * b[index] + a[index + 4] * b[index + 4]);
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}
