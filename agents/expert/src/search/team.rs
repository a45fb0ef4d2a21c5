//! How threads share a search, and how a search is called off.
//!
//! Every thread runs the same search on one table. A thread puts off a move that another is already in, unless it
//! is the first of its position (this is ABDADA), and leaves any position that another has settled.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use reversi_engine::bitboard::Rules;

use super::{TranspositionTable, Worker};

/// Nodes between two looks at the clock and at the other threads' results.
const POLL_INTERVAL: u64 = 2048;
const CLAIMS: usize = 1 << 12;

/// What the threads of one search have in common.
pub(crate) struct Team<'a> {
    pub(super) table: &'a TranspositionTable,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    finished: AtomicBool,
    /// The keys of positions that some thread is searching. It is empty if there is only one thread.
    claims: Vec<AtomicU64>,
    nodes: AtomicU64,
    /// Those of the `nodes` that are not the endgame's, which has no use for the table.
    upper_nodes: AtomicU64,
}

impl<'a> Team<'a> {
    pub(crate) fn new(
        table: &'a TranspositionTable,
        threads: usize,
        should_stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Team<'a> {
        let claims = (0..if threads > 1 { CLAIMS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let (finished, nodes, upper_nodes) = Default::default();
        Team { table, should_stop, finished, claims, nodes, upper_nodes }
    }

    /// Calls off every thread that is still searching.
    pub(crate) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// The positions that all threads have visited, as far as they have reported.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn is_parallel(&self) -> bool {
        !self.claims.is_empty()
    }

    /// Marks a position as being searched, and says whether it was free. A race only costs repeated work.
    #[inline(always)]
    pub(super) fn claim(&self, key: u64) -> bool {
        self.claims[key as usize % CLAIMS].swap(key, Relaxed) != key
    }

    #[inline(always)]
    pub(super) fn release(&self, key: u64) {
        self.claims[key as usize % CLAIMS].store(0, Relaxed);
    }
}

/// A search that a thread is in the middle of, and that another may finish first.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) key: u64,
    pub(super) depth: u32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

/// Why a thread is returning from its searches without results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Retreat {
    /// The whole search is called off.
    Stopped,
    /// Another thread found this `score` for the question at this `level` of the path.
    Answered { level: usize, score: i32 },
}

impl<R: Rules> Worker<'_, R> {
    /// Sets [`Worker::retreat`] if it is time to.
    #[inline(always)]
    pub(super) fn poll(&mut self) {
        if self.plain.nodes + self.endgame.nodes >= POLL_INTERVAL {
            self.look_up();
        }
    }

    #[cold]
    fn look_up(&mut self) {
        self.report_nodes();
        self.team.table.make_room(self.team.upper_nodes.load(Relaxed), self.team.should_stop);
        if self.may_stop && (self.team.finished.load(Relaxed) || (self.team.should_stop)()) {
            self.retreat = Some(Retreat::Stopped);
            return;
        }
        self.retreat = self.path.iter().enumerate().find_map(|(level, asked)| {
            let score = self.team.table.probe(asked.key)?.decides(asked.depth, asked.alpha, asked.beta)?;
            Some(Retreat::Answered { level, score })
        });
    }

    pub(super) fn report_nodes(&mut self) {
        self.team.nodes.fetch_add(self.plain.nodes + self.endgame.nodes, Relaxed);
        self.team.upper_nodes.fetch_add(self.plain.nodes, Relaxed);
        (self.plain.nodes, self.endgame.nodes) = (0, 0);
    }
}
