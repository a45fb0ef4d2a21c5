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
    ("random", [Some(0), Some(0), Some(0), Some(0), Some(0), Some(0), Some(0)]),
    ("greedy-flip", [Some(0), Some(60), Some(50), Some(70), Some(120), Some(170), Some(180)]),
    ("corner-weighted", [Some(190), Some(240), Some(300), Some(300), Some(290), Some(290), Some(270)]),
    ("minimax:depth=1", [Some(250), Some(380), Some(460), Some(440), Some(370), Some(400), Some(400)]),
    ("minimax:depth=2", [Some(320), Some(500), Some(720), Some(820), Some(760), Some(830), Some(850)]),
    ("minimax:depth=3", [Some(310), Some(600), Some(910), Some(1050), Some(1000), Some(1040), Some(1070)]),
    ("minimax:depth=4", [Some(340), Some(670), Some(1070), Some(1290), Some(1210), Some(1290), Some(1300)]),
    ("expert:depth=1", [Some(330), Some(690), Some(1270), Some(1320), Some(1150), Some(1120), Some(1100)]),
    ("expert:depth=2", [Some(400), Some(790), Some(1460), Some(1630), Some(1510), Some(1490), Some(1480)]),
    ("expert:depth=4", [Some(390), Some(910), Some(1690), Some(2000), Some(2020), Some(2080), Some(2030)]),
    ("expert:depth=6", [Some(390), Some(980), Some(1830), Some(2290), None, None, None]),
    ("expert:depth=8", [None, Some(1010), Some(1920), None, None, None, None]),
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
