//! One game a line: squares in playing order, after a board string if the game does not begin at the start.

use std::io::BufRead;

use reversi_engine::{GameRecord, Position, Size, Square};

use super::error::GameError;
use super::game::Game;
use super::limits::{LONGEST_GAME, too_long};
use crate::ReadError;
use crate::text::{Lines, is_blank, is_padding as separates};

pub(super) fn next_game(
    lines: &mut Lines<impl BufRead>,
    size: Option<Size>,
) -> Result<Option<Result<Game, GameError>>, ReadError> {
    while let Some(line) = lines.next_line()? {
        if !is_blank(line.text) {
            let number = Some(line.number);
            let game = parse(line.text, size).map(|record| Game::new(record).on_line(number));
            return Ok(Some(game.map_err(|reason| GameError::new(number, reason))));
        }
    }
    Ok(None)
}

pub(super) fn starts_game(line: &str) -> bool {
    let text = line.trim_start_matches(separates);
    let opens = |length| text.get(..length).is_some_and(|name| name.parse::<Square>().is_ok());
    opens(2) || opens(4) || split_board(text).is_some()
}

fn parse(line: &str, size: Option<Size>) -> Result<GameRecord, String> {
    if line.len() > LONGEST_GAME {
        return Err(too_long());
    }
    let text = line.split('#').next().unwrap_or_default().trim_matches(separates);
    let Some((board, moves)) = split_board(text) else {
        return replay(&text.replace(separates, " "), size);
    };
    let mut game = GameRecord::from_position(board.parse::<Position>().map_err(|error| error.to_string())?);
    // What follows a semicolon in an OBF line is scores, not moves.
    let moves = moves.split(';').next().unwrap_or_default().replace(separates, " ");
    game.play_transcript(&moves).map_err(|error| error.to_string())?;
    Ok(game)
}

/// Splits after the longest board string at the start of `text`.
fn split_board(text: &str) -> Option<(&str, &str)> {
    let symbols = text.char_indices().filter(|(_, c)| !c.is_whitespace());
    let ends: Vec<usize> =
        symbols.take_while(|&(_, c)| "XxOo*-._".contains(c)).map(|(at, _)| at + 1).collect();
    let size = Size::ALL.into_iter().rfind(|size| size.cells() < ends.len())?;
    // A pass or a square in column `o` may lengthen the run. More than that is a board with cells missing.
    let end = if ends.len() - size.cells() > 4 { ends[ends.len() - 1] } else { ends[size.cells()] };
    Some(text.split_at(end))
}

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

/// Whether a reader that is given only the moves finds the same start.
pub(super) fn moves_tell_start(game: &GameRecord) -> bool {
    *game.start() == Position::start(game.size())
        && match game.moves().len() {
            0 => false,
            1 => replay(&game.transcript(), None).is_ok_and(|read| read.size() == game.size()),
            _ => true,
        }
}

pub(super) fn write(game: &GameRecord, out: &mut Vec<u8>) {
    let moves = game.transcript();
    let line = if moves_tell_start(game) { moves } else { format!("{} {moves}", game.start()) };
    out.extend_from_slice(line.trim_end().as_bytes());
    out.push(b'\n');
}
