//! A game in progress as one line of GGF. Unlike a stored game, it must say whether a forced pass has been made.

use reversi_engine::{GameRecord, PlayerError, Side};
use reversi_formats::games::{Game, Reader, Writer};

/// The game, with the forced pass that may follow its last move.
pub(crate) fn write(record: GameRecord) -> Result<String, PlayerError> {
    let pass = match record.position().to_move() {
        _ if record.is_over() || !record.follows_pass() => "",
        Side::Black => "W[PA]",
        Side::White => "B[PA]",
    };
    let mut text = Vec::new();
    Writer::ggf().write(&Game::new(record), &mut text).map_err(PlayerError::new)?;
    Ok(format!("{}{pass};)", String::from_utf8_lossy(&text).trim_end().trim_end_matches(";)")))
}

/// The game, and whether its last item is a pass.
pub(crate) fn read(text: &str) -> Result<(GameRecord, bool), String> {
    let game = Reader::new(text.as_bytes(), None).map_err(|error| error.to_string())?.next();
    let game = game.ok_or("there is no game")?.map_err(|error| error.to_string())?;
    let last_value = text.rsplit('[').next().and_then(|item| item.split([']', '/']).next());
    Ok((game.into_record(), last_value.is_some_and(is_pass)))
}

pub(crate) fn is_pass(word: &str) -> bool {
    ["pass", "pa", "--"].iter().any(|pass| word.trim().eq_ignore_ascii_case(pass))
}
