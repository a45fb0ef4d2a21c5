//! The learned evaluation: a sum of table entries, one for each pattern of squares, and a few counts.

mod error;
mod file;
mod layout;
mod model;
mod shapes;

pub use error::{WeightsError, WeightsErrorKind};
pub use file::Weights;
pub(crate) use layout::{COUNT_RANGE, Codes, GROUPS, Layout, TERMS};
pub(crate) use model::{Model, error_shape};
use reversi_engine::bitboard::{Bits, Board, Rules};

use crate::zones::Zones;

/// Scores count in this fraction of a disc. The largest, 256 discs, fits 16 bits with room to spare.
pub(crate) const DISC: i32 = 32;
/// Beyond every score.
pub(crate) const INFINITY: i32 = 258 * DISC;
/// The weights of the linear terms are this much finer, since a term can be large.
pub(crate) const TERM_SCALE: i32 = 8;

/// A board, with what the evaluation keeps up to date from move to move.
#[derive(Clone, Copy)]
pub(crate) struct Node<B> {
    pub(crate) codes: Codes,
    pub(crate) board: Board<B>,
    pub(crate) empties: u32,
}

/// What the evaluation sees beside the patterns.
#[derive(Clone, Copy)]
pub(crate) struct Counts {
    /// Each is multiplied by a weight.
    pub(crate) terms: [i16; TERMS],
    /// Each is the index of a weight.
    pub(crate) entries: [u8; 3],
}

/// A [`Model`] joined to the rules of its board.
pub(crate) struct Evaluator<'a, R: Rules> {
    pub(crate) rules: R,
    pub(crate) model: &'a Model,
    pub(crate) zones: Zones<R::Bits>,
}

impl<'a, R: Rules> Evaluator<'a, R> {
    pub(crate) fn new(rules: R, model: &'a Model) -> Evaluator<'a, R> {
        Evaluator { rules, model, zones: Zones::new(rules.size()) }
    }

    #[inline(always)]
    pub(crate) fn node(&self, board: Board<R::Bits>) -> Node<R::Bits> {
        Node { codes: self.model.layout.codes(board), board, empties: self.rules.empties(board).count() }
    }

    #[inline(always)]
    pub(crate) fn play(&self, node: &Node<R::Bits>, cell: usize) -> Node<R::Bits> {
        let flips = self.rules.flips(node.board, cell);
        Node {
            codes: self.model.layout.after(&node.codes, cell, flips),
            board: node.board.after(cell, flips),
            empties: node.empties - 1,
        }
    }

    #[inline(always)]
    pub(crate) fn pass(&self, node: &Node<R::Bits>) -> Node<R::Bits> {
        Node { codes: self.model.layout.swapped(&node.codes), board: node.board.swapped(), ..*node }
    }

    /// The expected final margin of the side to move.
    #[inline(always)]
    pub(crate) fn value(&self, node: &Node<R::Bits>) -> i32 {
        self.value_with(node, self.rules.moves(node.board))
    }

    /// The same, given the mover's `moves`.
    #[inline(always)]
    pub(crate) fn value_with(&self, node: &Node<R::Bits>, moves: R::Bits) -> i32 {
        if moves.is_empty() { self.value_after_pass(node) } else { self.estimate(node, moves) }
    }

    #[cold]
    fn value_after_pass(&self, node: &Node<R::Bits>) -> i32 {
        let replies = self.rules.moves(node.board.swapped());
        if replies.is_empty() {
            return DISC * final_margin(node.board, node.empties);
        }
        -self.estimate(&self.pass(node), replies)
    }

    #[inline(always)]
    fn estimate(&self, node: &Node<R::Bits>, moves: R::Bits) -> i32 {
        let weights = self.model.tables(node.empties);
        let mut sum = 0;
        for group in 0..GROUPS {
            let start = self.model.layout.starts[group] as usize % model::START_LIMIT;
            for code in node.codes.group(group) {
                sum += i32::from(weights[start + usize::from(code)]);
            }
        }
        let counts = self.counts(node, moves);
        for entry in counts.entries {
            sum += i32::from(weights[usize::from(entry)]);
        }
        let mut linear = 0;
        for (term, &weight) in counts.terms.into_iter().zip(weights) {
            linear += i32::from(term) * i32::from(weight);
        }
        // No estimate reaches a wipeout, which is certain.
        let limit = (self.rules.size().cells() as i32 - 1) * DISC;
        (sum + linear / TERM_SCALE).max(-limit).min(limit)
    }

    #[inline(always)]
    pub(crate) fn counts(&self, node: &Node<R::Bits>, moves: R::Bits) -> Counts {
        let (Board { own, other }, zones) = (node.board, &self.zones);
        let replies = self.rules.moves(node.board.swapped());
        let frontier = self.rules.empties(node.board).neighbours();
        let count = |cells: R::Bits| cells.count() as i16;
        let entry = |table: usize, count: u32| {
            (TERMS + table * COUNT_RANGE + (count as usize).min(COUNT_RANGE - 1)) as u8
        };
        Counts {
            terms: [
                count(moves),
                count(replies),
                count(moves & zones.corners),
                count(replies & zones.corners),
                count(moves & zones.beside_corners),
                count(replies & zones.beside_corners),
                count(own & frontier),
                count(other & frontier),
                count(own) - count(other),
                count(own & zones.edges) - count(other & zones.edges),
            ],
            entries: [entry(0, moves.count()), entry(1, replies.count()), entry(2, node.empties % 4)],
        }
    }
}

/// The mover's margin in discs when the game is over, with the empty squares given to the winner.
#[inline(always)]
pub(crate) fn final_margin<B: Bits>(board: Board<B>, empties: u32) -> i32 {
    let lead = board.own.count() as i32 - board.other.count() as i32;
    lead + lead.signum() * empties as i32
}
