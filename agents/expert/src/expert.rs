use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use reversi_engine::bitboard::{Bits, Board, Rules, Search};
use reversi_engine::{Position, Size, Square, Thought};

use crate::eval::{DISC, Model};
use crate::search::{Found, Plan, Team, TranspositionTable, Worker};
use crate::{Limits, Weights};

pub(crate) const USUAL_HASH: usize = 16;
/// A thread's stack holds a few frames for each move of the longest game.
const STACK_BYTES: usize = 8 << 20;
/// By what share a small score would be [`stretched`] on an empty board. It fits the expert's games on 6x6 to 16x16.
const STRETCH: f64 = 0.5;

/// The built-in weights by size, each unpacked when first needed.
pub(crate) type Library = Arc<[OnceLock<Weights>; Size::ALL.len()]>;

/// The engine. It is cheap to make, and worth keeping: its table and weights are set up on first use.
///
/// Scores are final margins in discs for the side to move, with empty squares given to the winner. With one thread
/// and no time limit, an answer depends only on the position and the settings.
pub struct Expert {
    library: Library,
    own_weights: Vec<Weights>,
    threads: usize,
    hash: usize,
    table: Option<TranspositionTable>,
    /// The size of board that the table's entries are for, if a timed search may use them.
    remembered: Option<Size>,
}

/// What one move is worth to the side that makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub square: Square,
    /// The final margin in discs that it leads to.
    pub score: f64,
    /// Whether the score is the proven result of perfect play.
    pub exact: bool,
    /// How many moves ahead the search looked.
    pub depth: u32,
    /// The moves expected, this one first. Passes are left out.
    pub line: Vec<Square>,
}

impl Default for Expert {
    fn default() -> Expert {
        Expert::sharing(Library::default())
    }
}

impl Expert {
    /// An engine with the built-in weights, one thread and a table of 16 MiB.
    pub fn new() -> Expert {
        Expert::default()
    }

    pub(crate) fn sharing(library: Library) -> Expert {
        Expert {
            library,
            own_weights: Vec::new(),
            threads: 1,
            hash: USUAL_HASH,
            table: None,
            remembered: None,
        }
    }

    /// Searches with this many threads, and at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Expert {
        Expert { threads: threads.max(1), ..self }
    }

    /// Sets the size to which the transposition table may grow in a long search.
    #[must_use]
    pub fn with_hash(self, mebibytes: usize) -> Expert {
        Expert { hash: mebibytes, table: None, ..self }
    }

    /// Uses `weights` on boards of their size.
    #[must_use]
    pub fn with_weights(mut self, weights: Weights) -> Expert {
        self.own_weights.insert(0, weights);
        Expert { remembered: None, ..self }
    }

    /// The best move with its score and line, as far as the search got before `stop` said so.
    ///
    /// If the side to move must pass, the line begins with the opponent's move. If the game is over, it is empty.
    pub fn think(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Thought {
        self.best(position, limits, limits.time, stop, &mut |_| {})
    }

    /// The value of every legal move, best first. Even if `stop` says so at once, each has a shallow value.
    pub fn rate_moves(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Vec<MoveValue> {
        if position.legal_moves().is_empty() {
            return Vec::new();
        }
        let plan =
            |start: Instant| limits.plan(position, limits.time.and_then(|t| start.checked_add(t)), true);
        let (found, _) = self.run(position, limits.time, plan, stop, &mut |_, _| {});
        let value = |Found { score, depth, exact, line }| MoveValue {
            square: line[0],
            score: in_discs(score),
            exact,
            depth,
            line,
        };
        found.into_iter().map(value).collect()
    }

    /// Like [`think`](Expert::think) with no limit: the result is exact unless `stop` ended the search.
    ///
    /// `progress` hears each estimate on the way.
    pub fn solve(
        &mut self,
        position: &Position,
        stop: &(dyn Fn() -> bool + Sync),
        progress: &mut dyn FnMut(&Thought),
    ) -> Thought {
        self.best(position, Limits::default().with_exact(u32::MAX), None, stop, progress)
    }

    /// Does the setting up that the first search on this size would, and forgets earlier searches.
    pub(crate) fn prepare(&mut self, size: Size) {
        self.weights(size);
        self.table.get_or_insert_with(|| TranspositionTable::new(self.hash));
        self.remembered = None;
    }

    /// No deeper search starts once `patience` is spent.
    pub(crate) fn best(
        &mut self,
        position: &Position,
        limits: Limits,
        patience: Option<Duration>,
        stop: &(dyn Fn() -> bool + Sync),
        progress: &mut dyn FnMut(&Thought),
    ) -> Thought {
        if position.is_over() {
            let score = DISC * position.official_margin(position.to_move());
            return thought(&Found { score, depth: 0, exact: true, line: Vec::new() }, 1, 1);
        }
        let (position, sign) =
            if position.legal_moves().is_empty() { (position.pass(), -1) } else { (*position, 1) };
        let plan =
            |start: Instant| limits.plan(&position, patience.and_then(|t| start.checked_add(t)), false);
        let mut progress = |found: &Found, nodes| progress(&thought(found, sign, nodes));
        let (found, nodes) = self.run(&position, limits.time, plan, stop, &mut progress);
        thought(&found[0], sign, nodes)
    }

    fn weights(&self, size: Size) -> Weights {
        let built_in = || self.library[size.get() / 2 - 2].get_or_init(|| Weights::built_in(size));
        self.own_weights.iter().find(|weights| weights.size() == size).unwrap_or_else(built_in).clone()
    }

    fn run(
        &mut self,
        position: &Position,
        time: Option<Duration>,
        plan: impl FnOnce(Instant) -> Plan,
        stop: &(dyn Fn() -> bool + Sync),
        progress: &mut dyn FnMut(&Found, u64),
    ) -> (Vec<Found>, u64) {
        let start = Instant::now();
        let weights = self.weights(position.size());
        let table = self.table.get_or_insert_with(|| TranspositionTable::new(self.hash));
        table.begin(self.remembered.replace(position.size()) == Some(position.size()) && time.is_some());
        let should_stop = || stop() || time.is_some_and(|time| start.elapsed() >= time);
        let (team, plan) = (Team::new(table, self.threads, &should_stop), plan(start));
        let work = |progress: &mut dyn FnMut(&Found)| {
            position.specialize(Deepen { model: &weights.0, team: &team, plan: &plan, progress })
        };
        let found = thread::scope(|scope| {
            for _ in 1..self.threads {
                // If the system has no more threads, the others do the work.
                let _ =
                    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(&mut |_| {}));
            }
            let found = work(&mut |found| progress(found, team.nodes()));
            team.finish();
            found
        });
        (found, team.nodes())
    }
}

impl fmt::Debug for Expert {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expert")
            .field("threads", &self.threads)
            .field("hash", &self.hash)
            .finish_non_exhaustive()
    }
}

fn in_discs(score: i32) -> f64 {
    f64::from(score) / f64::from(DISC)
}

fn thought(found: &Found, sign: i32, nodes: u64) -> Thought {
    let mut thought = Thought::default();
    (thought.score, thought.exact) = (Some(in_discs(sign * found.score)), found.exact);
    (thought.depth, thought.nodes, thought.line) = (Some(found.depth), Some(nodes), found.line.clone());
    thought
}

struct Deepen<'a, 'p> {
    model: &'a Model,
    team: &'a Team<'a>,
    plan: &'a Plan,
    progress: &'p mut dyn FnMut(&Found),
}

impl Search for Deepen<'_, '_> {
    type Output = Vec<Found>;

    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> Vec<Found> {
        let (cells, empties) = (rules.size().cells(), rules.empties(board).count());
        let stretch = |found: &Found| stretched(found, empties, cells);
        let mut progress = |found: &Found| (self.progress)(&stretch(found));
        let found = Worker::new(rules, self.model, self.team).deepen(board, self.plan, &mut progress);
        let mut found = Vec::from_iter(found.iter().map(stretch));
        found.sort_by_key(|found| Reverse(found.score));
        found
    }
}

/// Undoes an estimate's regression toward the mean.
///
/// A fitted evaluation hedges toward 0, and each phase learns from the next one's values, so the hedges add up. A
/// search averages out the evaluation's noise, but keeps that bias: early on 8x8, its +15 ends as +18. The correction
/// fades toward a wipeout, and keeps the order of scores, so it changes no choice of move.
fn stretched(found: &Found, empties: u32, cells: usize) -> Found {
    if found.depth >= empties {
        return found.clone();
    }
    let (score, cells) = (f64::from(found.score), cells as f64);
    let room = 1.0 - in_discs(found.score.abs()) / cells;
    let gain = STRETCH * f64::from(empties) / cells * room * room;
    Found { score: (score * (1.0 + gain)).round() as i32, ..found.clone() }
}
