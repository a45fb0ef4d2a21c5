//! What a position at the search's horizon is worth to the side to move.

use reversi_engine::bitboard::{Bits, Board, Rules};
use reversi_engine::{OptionSpec, Options};

use crate::weights::{Weights, Zone};

/// Added to the margin of a finished game, so that any win beats any estimate.
const WIN: i32 = 1_000_000;

/// How [`Minimax`](crate::Minimax) judges an unfinished game. Each is the mover's count less the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Eval {
    /// Corners, mobility, exposed discs and risky squares together.
    #[default]
    Mixed,
    /// Discs.
    Discs,
    /// Discs, weighted by the table of [`CornerWeighted`](crate::CornerWeighted).
    Weights,
    /// Legal moves.
    Mobility,
}

impl Eval {
    pub(super) fn option() -> OptionSpec {
        let names = ["mixed", "discs", "weights", "mobility"];
        OptionSpec::choice("eval", &names, "How to judge an unfinished game").with_default("mixed")
    }

    pub(super) fn from_options(options: &Options) -> Eval {
        match options.text("eval") {
            Some("discs") => Eval::Discs,
            Some("weights") => Eval::Weights,
            Some("mobility") => Eval::Mobility,
            _ => Eval::Mixed,
        }
    }
}

/// An [`Eval`] with the zones of one board size as bitboards.
pub(super) struct Evaluator<R: Rules> {
    rules: R,
    eval: Eval,
    zones: [R::Bits; Zone::ALL.len()],
}

impl<R: Rules> Evaluator<R> {
    pub(super) fn new(rules: R, eval: Eval) -> Evaluator<R> {
        Evaluator { rules, eval, zones: Zone::ALL.map(|zone| R::Bits::from_set(zone.squares(rules.size()))) }
    }

    /// The value of `board`, on which the mover has `moves`.
    #[inline(always)]
    pub(super) fn value(&self, board: Board<R::Bits>, moves: R::Bits) -> i32 {
        let replies = self.rules.moves(board.swapped());
        if (moves | replies).is_empty() {
            return final_value(board);
        }
        let mobility = moves.count() as i32 - replies.count() as i32;
        match self.eval {
            Eval::Discs => lead(board, self.rules.cells()),
            Eval::Mobility => mobility,
            Eval::Weights => {
                let mut value = 0;
                for zone in Zone::ALL {
                    value += Weights::default().of(zone) * lead(board, self.zones[zone as usize]);
                }
                value
            }
            Eval::Mixed => {
                let (corners, edges) = (self.zones[Zone::Corner as usize], self.zones[Zone::Edge as usize]);
                let empties = self.rules.empties(board);
                // A disc beside an empty square gives the opponent moves; one beside an empty corner, that corner.
                let (exposed, risky) = (empties.neighbours(), (empties & corners).neighbours());
                120 * lead(board, corners) + 10 * mobility + 6 * lead(board, edges)
                    - 5 * lead(board, exposed)
                    - 30 * lead(board, risky)
            }
        }
    }
}

/// The value of a finished game.
#[inline(always)]
pub(super) fn final_value<B: Bits>(board: Board<B>) -> i32 {
    let margin = lead(board, !B::EMPTY);
    margin + margin.signum() * WIN
}

/// The disc margin behind a [`final_value`]; an estimate stays as it is.
pub(super) fn in_discs(value: i32) -> f64 {
    f64::from(value % WIN)
}

/// How many more of `cells` the mover holds than the opponent.
#[inline(always)]
fn lead<B: Bits>(board: Board<B>, cells: B) -> i32 {
    (board.own & cells).count() as i32 - (board.other & cells).count() as i32
}
