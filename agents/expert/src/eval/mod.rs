//! The learned evaluation. Tables give a first estimate, as a sum of entries for patterns of squares and for a few
//! counts. A [`network`] then corrects it, unless the search has no need for that much care.

mod cache;
mod error;
mod file;
mod layout;
mod model;
pub(crate) mod network;
mod shapes;

pub use error::{WeightsError, WeightsErrorKind};
pub use file::Weights;
pub(crate) use layout::{COUNT_RANGE, Codes, GROUPS, Layout, SAFE_DISCS, TERMS};
pub(crate) use model::{Model, error_shape};
use reversi_engine::bitboard::{Bits, Board, Rules};

use self::cache::{Cache, Cached};
use self::network::{Head, Inputs, Network};
use crate::key::key;
use crate::zones::Zones;

/// Scores count in this fraction of a disc. The largest, 256 discs, fits 16 bits with room to spare.
pub(crate) const DISC: i32 = 32;
/// Beyond every score.
pub(crate) const INFINITY: i32 = 258 * DISC;
/// The weights of the linear terms are this much finer, since a term can be large.
pub(crate) const TERM_SCALE: i32 = 8;

/// The network is asked only if the tables' estimate is within this many of its usual corrections of the window.
/// Less saves little time, and loses much of what the network knows.
const LAZINESS: f32 = 2.5;

/// The scores between which a search needs to know a value.
pub(crate) type Window = (i32, i32);

/// A board, with what the evaluation keeps up to date from move to move.
#[derive(Clone, Copy)]
pub(crate) struct Node<B> {
    pub(crate) codes: Codes,
    pub(crate) board: Board<B>,
    pub(crate) empties: u32,
}

/// What the evaluation sees beside the patterns.
#[derive(Clone, Copy)]
pub(crate) struct Counts<B> {
    pub(crate) moves: B,
    pub(crate) replies: B,
    /// Each is multiplied by a weight.
    pub(crate) terms: [i16; TERMS],
    /// Each is the index of a weight.
    pub(crate) entries: [u8; 3],
    /// The [`shortfall`] of the mover and of the opponent.
    pub(crate) shortfalls: [u8; 2],
}

/// A [`Model`] joined to the rules of its board.
pub(crate) struct Evaluator<'a, R: Rules> {
    pub(crate) rules: R,
    pub(crate) model: &'a Model,
    pub(crate) zones: Zones<R::Bits>,
    cache: Cache,
}

impl<'a, R: Rules> Evaluator<'a, R> {
    pub(crate) fn new(rules: R, model: &'a Model) -> Evaluator<'a, R> {
        Evaluator { rules, model, zones: Zones::new(rules.size()), cache: Cache::new() }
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

    /// The expected final margin of the side to move, which has these `moves`.
    ///
    /// This is lazy evaluation: a value far outside the `window` comes from the tables alone, as do all with none.
    #[inline(always)]
    pub(crate) fn value(&mut self, node: &Node<R::Bits>, moves: R::Bits, window: Option<Window>) -> i32 {
        if moves.is_empty() {
            self.value_after_pass(node, window)
        } else {
            self.estimate(node, moves, window)
        }
    }

    #[cold]
    fn value_after_pass(&mut self, node: &Node<R::Bits>, window: Option<Window>) -> i32 {
        let replies = self.rules.moves(node.board.swapped());
        if replies.is_empty() {
            return DISC * final_margin(node.board, node.empties);
        }
        -self.estimate(&self.pass(node), replies, window.map(|(alpha, beta)| (-beta, -alpha)))
    }

    #[inline(always)]
    fn estimate(&mut self, node: &Node<R::Bits>, moves: R::Bits, window: Option<Window>) -> i32 {
        let (key, size, mut counts) = (key(node.board), self.rules.size(), None);
        let mut known = match self.cache.get(key) {
            Some(known) => known,
            None => Cached::new(key, self.look_up(node, counts.insert(self.counts(node, moves)))),
        };
        let mut value = i32::from(known.estimate);
        if let (Some(network), Some((alpha, beta))) = (&self.model.network, window) {
            let head = Head::index(node.empties, size);
            let margin = (LAZINESS * f32::from(network.reaches[head])) as i32;
            if alpha - margin < value && value < beta + margin {
                if known.correction == Cached::UNASKED {
                    let counts = if let Some(counts) = counts { counts } else { self.counts(node, moves) };
                    known.correction = self.correction(network, node, &counts, head, value) as i16;
                }
                value += i32::from(known.correction);
            }
        }
        self.cache.set(key, known);
        // No estimate reaches a wipeout, which is certain.
        let limit = (size.cells() as i32 - 1) * DISC;
        value.max(-limit).min(limit)
    }

    #[inline(never)]
    fn correction(
        &self,
        network: &Network,
        node: &Node<R::Bits>,
        counts: &Counts<R::Bits>,
        head: usize,
        estimate: i32,
    ) -> i32 {
        self.rules.enter(
            #[inline(always)]
            || {
                let size = network::size::<R::Bits>(&self.model.layout);
                network
                    .forward(&Inputs::new(node, counts, &self.model.layout), head, estimate, size)
                    .correction
            },
        )
    }

    /// The tables' estimate.
    #[inline(always)]
    pub(crate) fn look_up(&self, node: &Node<R::Bits>, counts: &Counts<R::Bits>) -> i32 {
        let weights = self.model.tables(node.empties);
        let mut sum = 0;
        for group in 0..GROUPS {
            let start = self.model.layout.starts[group] as usize % model::START_LIMIT;
            for code in node.codes.group(group) {
                sum += i32::from(weights[start + usize::from(code)]);
            }
        }
        for entry in counts.entries {
            sum += i32::from(weights[usize::from(entry)]);
        }
        if let Some(index) = self.model.layout.shortfall_weight(counts.shortfalls) {
            sum += i32::from(weights[index]);
        }
        let mut linear = 0;
        for (term, &weight) in counts.terms.into_iter().zip(weights) {
            linear += i32::from(term) * i32::from(weight);
        }
        sum + linear / TERM_SCALE
    }

    #[inline(always)]
    pub(crate) fn counts(&self, node: &Node<R::Bits>, moves: R::Bits) -> Counts<R::Bits> {
        let (Board { own, other }, zones) = (node.board, &self.zones);
        let replies = self.rules.moves(node.board.swapped());
        let frontier = self.rules.empties(node.board).neighbours();
        let count = |cells: R::Bits| cells.count() as i16;
        let entry = |table: usize, count: u32| {
            (TERMS + table * COUNT_RANGE + (count as usize).min(COUNT_RANGE - 1)) as u8
        };
        Counts {
            moves,
            replies,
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
            shortfalls: [shortfall(node.board), shortfall(node.board.swapped())],
        }
    }
}

/// How many discs the mover lacks to be safe from a wipeout, on a board above 8x8.
///
/// Few discs are usually good, and without this input the weights take that too far there: an opponent that hunts
/// the last of them wins one game in ten against a shallow search.
#[inline(always)]
fn shortfall<B: Bits>(board: Board<B>) -> u8 {
    let safe = if B::STRIDE == 8 { 0 } else { (board.other.count() / 3).min(SAFE_DISCS as u32) };
    safe.saturating_sub(board.own.count()) as u8
}

/// The mover's margin in discs when the game is over, with the empty squares given to the winner.
#[inline(always)]
pub(crate) fn final_margin<B: Bits>(board: Board<B>, empties: u32) -> i32 {
    let lead = board.own.count() as i32 - board.other.count() as i32;
    lead + lead.signum() * empties as i32
}
