//! Tests of the readers and writers.

mod games;
mod obf;
mod openings;
mod outcomes;
mod outside_data;
mod results;
mod sizes;
mod text;

use reversi_engine::{GameRecord, Rng, Size};

/// A finished game of random moves.
fn random_game(size: Size, seed: u64) -> GameRecord {
    let (mut game, mut rng) = (GameRecord::new(size), Rng::new(seed));
    while !game.is_over() {
        let moves = game.legal_moves();
        game.play(moves.iter().nth(rng.below(moves.len())).unwrap()).unwrap();
    }
    game
}

/// A seeded property test.
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
