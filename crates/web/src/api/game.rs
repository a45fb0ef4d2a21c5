//! A game as the page holds it. A square is `row * size + column`.

use reversi_engine::{GameRecord, Position, Size, Square, SquareSet};
use serde::{Deserialize, Serialize};

use crate::refusal::Refusal;

#[derive(Deserialize, Serialize)]
pub(super) struct Moves {
    /// A board string.
    start: String,
    moves: Vec<usize>,
}

impl Moves {
    pub(super) fn of(game: &GameRecord) -> Moves {
        let moves = game.moves().iter().map(|made| number(made.square, game.size())).collect();
        Moves { start: game.start().to_string(), moves }
    }

    pub(super) fn replay(&self) -> Result<GameRecord, Refusal> {
        let start: Position = self.start.parse().map_err(Refusal::bad_request)?;
        let mut game = GameRecord::from_position(start);
        for &number in &self.moves {
            let square = square(number, start.size())
                .ok_or_else(|| Refusal::bad_request(format_args!("square {number} is off the board")))?;
            game.play(square).map_err(Refusal::bad_request)?;
        }
        Ok(game)
    }
}

pub(super) fn square(number: usize, size: Size) -> Option<Square> {
    Square::new(number / size.get(), number % size.get())
}

pub(super) fn number(square: Square, size: Size) -> usize {
    square.row() * size.get() + square.column()
}

pub(super) fn numbers(squares: SquareSet, size: Size) -> Vec<usize> {
    squares.iter().map(|square| number(square, size)).collect()
}
