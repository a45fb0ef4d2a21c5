//! The engine's public behaviour.

mod agent;
mod levels;
mod search;
mod solver;
mod training;

use reversi_engine::{Position, Rng, Size};

/// A position of a random game with at most `empties` squares left, unless the game ended sooner.
fn random_position(size: Size, empties: usize, seed: u64) -> Position {
    let (mut position, mut rng) = (Position::start(size), Rng::new(seed));
    while position.empties() > empties && !position.is_over() {
        let moves = position.legal_moves();
        position =
            moves.iter().nth(rng.below(moves.len())).map_or(position.pass(), |square| position.after(square));
    }
    position
}

fn size(length: usize) -> Size {
    Size::new(length).unwrap()
}

fn never() -> bool {
    false
}
