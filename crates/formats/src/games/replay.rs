//! Plays a list of moves, on the board that they fit if the file names none.

use reversi_engine::{GameRecord, Position, Side, Size, Square};

/// Plays `moves` from the standard start.
///
/// No two sizes share their first two moves, so without `size` it is the one on which play gets furthest. One
/// move alone can fit two sizes: then 8x8 comes first, and after it the smaller.
pub(super) fn replay(moves: &str, size: Option<Size>) -> Result<GameRecord, String> {
    let mut best = match GameRecord::from_transcript(size.unwrap_or(Size::STANDARD), moves) {
        Ok(game) => return Ok(game),
        Err(error) => (size.unwrap_or(Size::STANDARD), error),
    };
    for other in Size::ALL.into_iter().filter(|_| size.is_none()) {
        match GameRecord::from_transcript(other, moves) {
            Ok(game) => return Ok(game),
            Err(error) if error.move_number() > best.1.move_number().max(2) => best = (other, error),
            Err(_) => {}
        }
    }
    let (size, error) = best;
    Err(format!("{error}, on the {size}x{size} board"))
}

/// `record` after `moves`.
pub(super) fn play_on(mut record: GameRecord, moves: &str) -> Result<GameRecord, String> {
    record.play_transcript(moves).map_err(|error| error.to_string())?;
    Ok(record)
}

/// Plays a move of a format that names the mover. No square is a pass.
pub(super) fn play_as(record: &mut GameRecord, side: Side, square: Option<Square>) -> Result<(), String> {
    let number = record.moves().len() + 1;
    let has_move = !record.is_over() && record.position().to_move() == side;
    let outcome = match square {
        None if has_move => Err(format!("{side} passes but has a move")),
        None => Ok(()),
        Some(square) if !has_move && !record.is_over() => {
            Err(format!("{side} plays {}, but it is {}'s turn", square.algebraic(), side.opponent()))
        }
        Some(square) => record.play(square).map_err(|error| error.to_string()),
    };
    outcome.map_err(|reason| format!("move {number}: {reason}"))
}

/// Whether a game on some board can begin with these two moves.
pub(super) fn is_opening(first: Square, second: Square) -> bool {
    let after_first = |size| Position::start(size).try_after(first).ok();
    let mut positions = [Size::STANDARD].into_iter().chain(Size::ALL).filter_map(after_first);
    positions.any(|position| !position.flips(second).is_empty())
}

/// Whether a reader that is given only the moves finds the same start.
pub(super) fn moves_tell_start(game: &GameRecord) -> bool {
    *game.start() == Position::start(game.size())
        && match game.moves().len() {
            0 => false,
            1 => replay(&game.transcript(), None).is_ok_and(|read| read.size() == game.size()),
            _ => true,
        }
}
