//! A small quantised network in the manner of NNUE, which corrects the value that the tables give.
//!
//! The tables add up patterns one by one, so they cannot see that two weaknesses at a corner are worse than the sum
//! of both. The network can:
//!
//! 1. Each corner adds up rows of 8-bit numbers, one row for each pattern around it, for who may move there, and
//!    for a few counts.
//! 2. Negative sums become 0 (a ReLU), and the four corners are added together.
//! 3. A hidden layer and an output turn that into discs. These last two make a *head*, and each stage of the game
//!    has its own.
//!
//! All of it is done in whole numbers, so every kernel gives the same result. The loops have fixed lengths, which
//! the compiler turns into the kernel's vector instructions.

mod access;
mod head;
mod inputs;

pub(crate) use head::{HEADS, HIDDEN, Head};
pub(crate) use inputs::{CODES, FIRST_ACCESS, FIRST_TOTAL, Inputs, ROWS, SHAPES};
use reversi_engine::Size;
use reversi_engine::bitboard::Bits;

use super::{DISC, Layout};

/// The numbers in a row, which fill a cache line.
pub(crate) const WIDTH: usize = 64;

/// The network of one board size.
#[derive(Clone)]
pub(crate) struct Network {
    /// The first layer. In it, 32 stands for 1.
    pub(crate) rows: Box<[Row; ROWS]>,
    pub(crate) heads: Box<[Head; HEADS]>,
    /// By head, the root mean square of the corrections.
    pub(crate) reaches: [u16; HEADS],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i8; WIDTH]);

/// What each layer made of a position. Play needs only the last, and training needs them all.
pub(crate) struct Activations {
    /// By corner, its sums after the ReLU.
    pub(crate) corners: [[i8; WIDTH]; 4],
    pub(crate) sums: [i16; WIDTH],
    /// The tables' estimate, scaled to 8x8.
    pub(crate) estimate: i16,
    pub(crate) hidden: [i32; HIDDEN],
    /// What to add to the tables' estimate.
    pub(crate) correction: i32,
}

/// The score that the network counts as 1. It is a disc on 8x8, and grows with the board as the worth of a corner
/// does, so that a network means much the same on every size.
#[inline(always)]
pub(crate) fn unit(size: Size) -> i32 {
    DISC * size.get() as i32 / 8
}

/// The size of a board that has a network. On narrow bitboards that is a constant, which spares several divisions.
#[inline(always)]
pub(super) fn size<B: Bits>(layout: &Layout) -> Size {
    if B::STRIDE == 8 { Size::STANDARD } else { layout.size() }
}

impl Network {
    /// A network that corrects nothing, or `None` on a board below 8x8, where a search sees nearly to the end.
    pub(crate) fn blank(layout: &Layout) -> Option<Network> {
        layout.network_shapes.as_ref()?;
        Some(Network {
            rows: vec![Row([0; WIDTH]); ROWS].try_into().ok()?,
            heads: vec![Head::BLANK; HEADS].try_into().ok()?,
            reaches: [0; HEADS],
        })
    }

    /// The forward pass, for a position of which the tables gave this `estimate`.
    #[inline(always)]
    pub(crate) fn forward(&self, inputs: &Inputs, head: usize, estimate: i32, size: Size) -> Activations {
        let row = |row: usize| &self.rows[row].0;
        let (mut corners, mut sums, mut totals) = ([[0; WIDTH]; 4], [0; WIDTH], [0; WIDTH]);
        for total in inputs.total_rows() {
            add(&mut totals, row(total));
        }
        for (corner, outputs) in corners.iter_mut().enumerate() {
            // Saturating sums depend on their order, so each side has its own, and a mirror only swaps the two.
            let (mut sum, mut other_side) = ([0; WIDTH], [0; WIDTH]);
            for shape in 0..SHAPES {
                add(&mut sum, row(inputs.shape_row(shape, corner, 0)));
                add(&mut other_side, row(inputs.shape_row(shape, corner, 1)));
            }
            for (side, sum) in [&mut sum, &mut other_side].into_iter().enumerate() {
                if let Some(rows) = inputs.access_rows(corner, side) {
                    for access in rows {
                        add(sum, row(access));
                    }
                }
            }
            let [region, contest] = inputs.region_rows(corner);
            for more in [&other_side, row(region), row(contest), &totals] {
                add(&mut sum, more);
            }
            for (all, own) in sums.iter_mut().zip(&mut sum) {
                *own = (*own).max(0);
                *all += i16::from(*own);
            }
            *outputs = sum;
        }
        let head = &self.heads[head];
        let estimate = (estimate * 8 / size.get() as i32).clamp(-32767, 32767) as i16;
        let hidden = head.hidden(&sums, estimate);
        Activations { corners, sums, estimate, hidden, correction: head.output(&hidden, unit(size)) }
    }
}

#[inline(always)]
fn add(sums: &mut [i8; WIDTH], row: &[i8; WIDTH]) {
    for (sum, &number) in sums.iter_mut().zip(row) {
        *sum = sum.saturating_add(number);
    }
}
