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
        Moves { start: game.start().to_string(), moves: line(game) }
    }

    pub(super) fn replay(&self) -> Result<GameRecord, Refusal> {
        self.replay_other(&self.moves)
    }

    /// Another line from the same start.
    pub(super) fn replay_other(&self, line: &[usize]) -> Result<GameRecord, Refusal> {
        line.iter().try_fold(begin(&self.start)?, |game, &number| extend(game, number))
    }
}

pub(super) fn begin(start: &str) -> Result<GameRecord, Refusal> {
    start.parse::<Position>().map(GameRecord::from_position).map_err(Refusal::bad_request)
}

pub(super) fn extend(mut game: GameRecord, number: usize) -> Result<GameRecord, Refusal> {
    let square = square(number, game.size())
        .ok_or_else(|| Refusal::bad_request(format_args!("square {number} is off the board")))?;
    game.play(square).map_err(Refusal::bad_request)?;
    Ok(game)
}

pub(super) fn line(game: &GameRecord) -> Vec<usize> {
    game.moves().iter().map(|made| number(made.square, game.size())).collect()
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
