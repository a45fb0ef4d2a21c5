use reversi_engine::{GameRecord, Position};

use crate::ParseError;
use crate::games::Reader;

/// Reads one position as a person types or pastes it: a board in any form, or a game, which ends in it.
///
/// ```
/// use reversi_formats::parse_position;
///
/// let after_b1 = parse_position("[4 -*-- -**- -*O- ---- O]")?;
/// assert_eq!(after_b1.start().to_string(), "-X---XX--XO----- O");
/// assert_eq!(parse_position("1. b1")?.position(), after_b1.position());
/// # Ok::<(), reversi_formats::ParseError>(())
/// ```
///
/// # Errors
/// If the text holds no position, a damaged one, or several.
pub fn parse_position(text: &str) -> Result<GameRecord, ParseError> {
    let games = Reader::of_text(text).map(|reader| reader.take(2).collect::<Vec<_>>());
    // A board string may be broken into lines anywhere.
    match (&games.unwrap_or_default()[..], text.parse::<Position>()) {
        ([Ok(game)], _) => Ok(game.record().clone()),
        (_, Ok(position)) => Ok(GameRecord::from_position(position)),
        ([], Err(error)) => Err(ParseError::new(1, 1, error)),
        ([Err(error), ..] | [_, Err(error), ..], _) => {
            Err(ParseError::new(error.line().unwrap_or(1), 1, error.reason()))
        }
        ([_, Ok(second), ..], _) => Err(ParseError::new(
            second.line.unwrap_or(1),
            1,
            "a second game or board starts here; give only one",
        )),
    }
}
