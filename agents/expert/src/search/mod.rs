//! The main search: principal-variation search with a transposition table, Multi-ProbCut and several threads.
//!
//! A *depth* below the number of empty squares is a horizon. From that number on, the search runs to the end of
//! the game, and the excess is its *selectivity level*, which says how sure it must be before it skips a move:
//! at [`CERTAIN`] it never does. So a greater depth is always the better result, and depth and empties fall
//! together from move to move.

mod deepen;
mod order;
mod plain;
mod probcut;
mod pvs;
mod table;
mod team;

pub(crate) use deepen::{Found, Plan};
pub(crate) use plain::Plain;
use reversi_engine::bitboard::Rules;
pub(crate) use table::TranspositionTable;
pub(crate) use team::Team;

use crate::endgame::Endgame;
use crate::eval::{DISC, Model};

/// The excess of depth over empty squares at which a search is exact.
const CERTAIN: u32 = 3;
/// Final scores are even numbers of discs, so they lie this far apart.
const FINAL_STEP: i32 = 2 * DISC;

/// One thread's part in a search.
pub(crate) struct Worker<'a, R: Rules> {
    rules: R,
    team: &'a Team<'a>,
    pub(crate) plain: Plain<'a, R>,
    pub(crate) endgame: Endgame<R>,
    /// The moves still to try in every open position, each as a rank above its cell.
    pending: Vec<i32>,
    /// The open positions that other threads may be in too, root first.
    path: Vec<team::Question>,
    retreat: Option<team::Retreat>,
    /// False until there is a move to answer with.
    may_stop: bool,
}

impl<'a, R: Rules> Worker<'a, R> {
    pub(crate) fn new(rules: R, model: &'a Model, team: &'a Team<'a>) -> Worker<'a, R> {
        Worker {
            rules,
            team,
            plain: Plain::new(rules, model),
            endgame: Endgame::new(rules),
            pending: Vec::new(),
            path: Vec::new(),
            retreat: None,
            may_stop: false,
        }
    }
}

/// The width of a null window.
#[inline(always)]
fn step(depth: u32, empties: u32) -> i32 {
    if depth >= empties { FINAL_STEP } else { 1 }
}
