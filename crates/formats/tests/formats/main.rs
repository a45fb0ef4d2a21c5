//! Tests of the readers and writers.

mod boards;
mod fields;
mod games;
mod moves;
mod obf;
mod openings;
mod outcomes;
mod outside_data;
mod results;
mod saved;
mod sizes;
mod text;
mod variations;

use reversi_engine::{GameRecord, Rng, Size};
use reversi_formats::games::{Game, GameError, Reader};

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Game, GameError>> {
    Reader::new(bytes.as_ref(), None).unwrap().collect()
}

/// Each game's moves, or its error.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |item: Result<Game, GameError>| match item {
        Ok(game) => game.record().transcript(),
        Err(error) => error.to_string(),
    };
    read(bytes).into_iter().map(describe).collect()
}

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
