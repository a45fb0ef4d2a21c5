//! What GGF and SGF share: a game begins with `(;`.

use std::io::BufRead;

use super::error::GameError;
use super::game::Game;
use crate::ReadError;
use crate::text::{Cursor, is_blank, quote};

/// The next game, as `read` makes it of the text after its `(;`.
pub(super) fn next_game<R: BufRead>(
    cursor: &mut Cursor<R>,
    read: impl FnOnce(&mut Cursor<R>) -> Result<Result<Game, String>, ReadError>,
) -> Result<Option<Result<Game, GameError>>, ReadError> {
    let Some(found) = find_game(cursor)? else { return Ok(None) };
    let line = Some(cursor.number());
    Ok(Some(match found {
        Ok(()) => read(cursor)?.map(|game| game.on_line(line)).map_err(|reason| GameError::new(line, reason)),
        Err(damage) => Err(damage),
    }))
}

/// Moves past the next `(;`, or gives `None` at the end of the text.
///
/// Titles and a server's count of games are skipped. Items outside any game are a game whose start is damaged.
fn find_game(cursor: &mut Cursor<impl BufRead>) -> Result<Option<Result<(), GameError>>, ReadError> {
    let mut damage = None;
    loop {
        let rest = cursor.rest();
        let start = rest.find("(;");
        let before = &rest[..start.unwrap_or(rest.len())];
        let has_items = before.contains('[')
            && before.contains(']')
            && ["B[", "W[", "BO["].iter().any(|item| before.contains(item));
        if has_items && !is_blank(before) && damage.is_none() {
            let reason = format!("expected a game that starts with \"(;\", found {}", quote(before.trim()));
            damage = Some(GameError::new(Some(cursor.number()), reason));
        }
        let closes = before.trim_end().ends_with(')');
        cursor.skip(before.len());
        match (start, damage.take_if(|_| closes || start.is_some())) {
            (_, Some(damage)) => return Ok(Some(Err(damage))),
            (Some(_), None) => {
                cursor.skip("(;".len());
                return Ok(Some(Ok(())));
            }
            (None, None) if cursor.advance()? => {}
            (None, None) => return Ok(damage.map(Err)),
        }
    }
}
