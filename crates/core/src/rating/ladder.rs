//! The rungs, and their ratings as `bench/ladder.py` measured them. Run that again if a rung's play changes.

use reversi_engine::Size;

/// A built-in agent whose strength is known. It thinks to a set depth, so it plays alike on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rung {
    /// Its name with its options.
    pub agent: &'static str,
    /// Its lead in Elo over `random`.
    pub rating: i32,
}

/// Each rung's rating on 4x4, 6x6 and so on. A ladder ends where its rungs get too slow, or no stronger.
const RATINGS: &[(&str, [Option<i32>; 7])] = &[
    ("random", [Some(0); 7]),
    ("greedy-flip", [Some(60); 7]),
    ("corner-weighted", [Some(300); 7]),
    ("minimax:depth=1", [Some(600); 7]),
    ("minimax:depth=3", [Some(900); 7]),
];

/// The rungs on a board, weakest first.
pub fn ladder(size: Size) -> Vec<Rung> {
    let rung = |&(agent, ratings): &(_, [Option<i32>; 7])| {
        Some(Rung { agent, rating: ratings[size.get() / 2 - 2]? })
    };
    let mut rungs = Vec::from_iter(RATINGS.iter().filter_map(rung));
    rungs.sort_by_key(|rung| rung.rating);
    rungs
}
