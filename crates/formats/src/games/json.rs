//! Games in JSON: Othello Quest's, Egaroucid's saved games, and any object with a list of `moves`.

use std::collections::VecDeque;
use std::io::BufRead;

use reversi_engine::{GameRecord, Position, Side, Size, Square, SquareSet};
use serde_json::Value;

use super::error::GameError;
use super::game::Game;
use super::limits::{LONGEST_GAME, LONGEST_LINE, too_long};
use super::outcome::{Ending, Outcome};
use super::replay::{play_as, play_on, replay};
use super::transcript::only_moves;
use crate::text::{Cursor, folded, quote};
use crate::{ReadError, board};

/// Reads one object at a time, be they in an array or on lines of their own, so that a damaged one costs no other.
#[derive(Debug, Default)]
pub(super) struct Parser {
    /// An object may hold a whole list of games.
    ready: VecDeque<Result<Game, GameError>>,
}

impl Parser {
    pub(super) fn next_game(
        &mut self,
        cursor: &mut Cursor<impl BufRead>,
        size: Option<Size>,
    ) -> Result<Option<Result<Game, GameError>>, ReadError> {
        while self.ready.is_empty() {
            let Some((line, text)) = next_object(cursor)? else { return Ok(None) };
            let games = match serde_json::from_str::<Value>(&text) {
                Ok(object) => match games_in(&object) {
                    games if games.is_empty() => vec![parse(&object, line, size)],
                    games => games.into_iter().map(|game| parse(game, line, size)).collect(),
                },
                Err(error) => vec![Err(format!("the JSON that starts here is damaged: {error} of it"))],
            };
            let placed =
                |game: Result<Game, String>| game.map_err(|reason| GameError::new(Some(line), reason));
            self.ready.extend(games.into_iter().map(placed));
        }
        Ok(self.ready.pop_front())
    }
}

/// The objects with moves, however deeply a web service has wrapped them. A list with one is a list of games.
fn games_in(value: &Value) -> Vec<&Value> {
    match value {
        _ if moves_of(value).is_some() || value["4"].is_object() => vec![value],
        Value::Array(list) if list.iter().any(|item| !games_in(item).is_empty()) => list.iter().collect(),
        Value::Object(fields) => fields.values().flat_map(games_in).collect(),
        _ => Vec::new(),
    }
}

/// The object that has the game's moves, and those moves.
fn moves_of(game: &Value) -> Option<(&Value, &Value)> {
    let position = if game["position"].is_object() { &game["position"] } else { game };
    let mut lists = ["moves", "transcript", "kifu"].into_iter().map(|key| &position[key]);
    Some((position, lists.find(|moves| moves.is_array() || moves.is_string())?))
}

/// The text of the next object that is inside no other, after its line.
fn next_object(cursor: &mut Cursor<impl BufRead>) -> Result<Option<(u64, String)>, ReadError> {
    let is_filler = |c: char| c.is_whitespace() || "[],\u{feff}".contains(c);
    loop {
        cursor.skip(cursor.rest().len() - cursor.rest().trim_start_matches(is_filler).len());
        // A line with no brace and no key is a comment, or the fence of a block of code.
        let is_note = cursor.is_at_line_start() && !cursor.rest().contains(['{', '}', '"']);
        if !cursor.rest().is_empty() && !is_note {
            break;
        } else if !cursor.advance()? {
            return Ok(None);
        }
    }
    // An object whose brace is damaged still ends at its closing one.
    let mut depth = usize::from(!cursor.rest().starts_with('{'));
    let (line, mut text) = (cursor.number(), String::new());
    let is_one_line = cursor.rest().trim_end().trim_end_matches(',').ends_with('}');
    loop {
        let (mut in_string, mut is_escaped) = (false, false);
        let rest = cursor.rest();
        let end = rest.bytes().position(|byte| {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' if !in_string => depth += 1,
                b'}' if !in_string => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        let taken = end.map_or(rest.len(), |end| end + 1);
        text.extend([&rest[..taken], "\n"]);
        cursor.skip(taken);
        if text.len() > LONGEST_LINE {
            return Err(ReadError::Unsuitable(format!(
                "a JSON object is longer than the limit of {LONGEST_LINE} bytes; save the games as an array"
            )));
        }
        let has_ended = end.is_some() || !cursor.advance()?;
        let is_next = cursor.number() == line + 1
            && cursor.rest().starts_with("{\"")
            && (is_one_line || !text.trim_end().ends_with([',', '[']));
        if has_ended || is_next {
            return Ok(Some((line, text)));
        }
    }
}

fn parse(object: &Value, line: u64, size: Option<Size>) -> Result<Game, String> {
    let first_text =
        |values: &[&Value]| values.iter().find_map(|value| value.as_str()).unwrap_or_default().to_owned();
    let names = [("black", "black_player", 0), ("white", "white_player", 1)].map(|(colour, player, seat)| {
        first_text(&[
            &object["players"][seat]["name"],
            &object["players"][seat],
            &object[colour],
            &object[player],
        ])
    });
    let record = match moves_of(object) {
        Some((position, moves)) => play(position, moves, size)?,
        None => read_egaroucid(object).ok_or("this JSON object has no \"moves\", so it is not a game")??,
    };
    let status = moves_of(object)
        .and_then(|(_, moves)| moves.as_array())
        .and_then(|moves| moves.iter().rev().find_map(|entry| entry["s"].as_str()));
    let game = Game::new(record).with_names(&names).on_line(Some(line));
    Ok(match status.or(object["finalStatus"].as_str()) {
        Some(status) => {
            let outcome = read_status(status, game.record());
            game.with_outcome(outcome)
        }
        None => with_result(game, object),
    })
}

fn play(position: &Value, moves: &Value, size: Option<Size>) -> Result<GameRecord, String> {
    let start = position["startPos"].as_str().or(position["start"].as_str()).unwrap_or_default();
    let mut text = moves.as_str().unwrap_or_default().to_owned();
    for (number, entry) in (1..).zip(moves.as_array().into_iter().flatten()) {
        match [entry, &entry["m"], &entry["move"]].iter().find_map(|name| name.as_str()) {
            Some(name) => text.extend([" ", name]),
            // Othello Quest ends the list with how the game ended.
            None if entry["s"].is_string() => {}
            None => return Err(format!("move {number}: {} names no square", quote(&entry.to_string()))),
        }
    }
    if start.len() + text.len() > LONGEST_GAME {
        return Err(too_long());
    }
    match board::parse_line(start) {
        Some(start) => play_on(GameRecord::from_position(start?), &only_moves(&folded(&text))),
        // Othello Quest gives a drawn opening as moves.
        None => {
            let stated = position["size"].as_u64().map(|size| size.to_string().parse::<Size>());
            let size = stated.transpose().map_err(|error| error.to_string())?.or(size);
            replay(&only_moves(&folded(&format!("{start} {text}"))), size)
        }
    }
}

/// Othello Quest's `LOSE:RESIGN` or `WIN:TIMEUP`, which speak of the side to move.
fn read_status(status: &str, record: &GameRecord) -> Option<Outcome> {
    let (verdict, reason) = status.split_once(':').unwrap_or((status, ""));
    let outcome = match verdict.to_ascii_uppercase().as_str() {
        _ if record.is_over() => return None,
        "WIN" => Outcome::win(record.position().to_move()),
        "LOSE" => Outcome::win(record.position().to_move().opponent()),
        "DRAW" => Outcome::by_margin(0),
        _ => return None,
    };
    Some(outcome.with_ending(Ending::named(reason)))
}

fn with_result(game: Game, object: &Value) -> Game {
    // A line of a tournament's games.jsonl has Black's points.
    if let (Some(kind), Some(points)) = (object["forfeit"].as_str(), object["result"].as_f64()) {
        let ending = if kind == "timeout" { Ending::Time } else { Ending::Forfeit };
        let winner = if points > 0.5 { Side::Black } else { Side::White };
        return game.with_outcome(Outcome::win(winner).with_ending(ending));
    }
    let text = |key: &str| match &object[key] {
        Value::Number(number) if key == "winner" => number.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    let game = game.with_results(&["result", "winner"].map(text));
    let discs = |key: &str| object[key].as_u64().and_then(|discs| u16::try_from(discs).ok()).map(i32::from);
    let count = discs("black_discs").zip(discs("white_discs"));
    let counted = count.and_then(|(black, white)| Outcome::by_discs(black, white, game.record().size()));
    // The discs add the margin to a bare winner.
    let outcome = match game.stated_outcome() {
        Some(stated) if object["result"].is_string() => Some(stated),
        Some(stated) => counted.filter(|counted| !counted.contradicts(stated)).or(Some(stated)),
        None => counted,
    };
    game.with_outcome(outcome)
}

/// Egaroucid saves each position under its number of discs, as two bitboards whose highest bit is a1.
fn read_egaroucid(object: &Value) -> Option<Result<GameRecord, String>> {
    let mut positions = (1..=64).filter_map(|discs| {
        let saved = &object[discs.to_string()];
        let set = |key: &str| {
            let bits = saved[key].as_u64()?;
            let cells = (0..64).filter(|cell| bits << cell >> 63 == 1);
            Some(cells.filter_map(|cell| Square::new(cell / 8, cell % 8)).collect::<SquareSet>())
        };
        let (own, other) = (set("board_player")?, set("board_opponent")?);
        match saved["player"].as_u64()? {
            0 => Position::new(Size::STANDARD, own, other, Side::Black),
            _ => Position::new(Size::STANDARD, other, own, Side::White),
        }
    });
    let discs = |position: &Position| position.discs(Side::Black) | position.discs(Side::White);
    let start = GameRecord::from_position(positions.next()?);
    Some(positions.try_fold(start, |mut record, next| {
        let (side, placed) = (record.position().to_move(), discs(&next) & !discs(record.position()));
        play_as(&mut record, side, placed.first())?;
        if Side::BOTH.iter().any(|&side| record.position().discs(side) != next.discs(side)) {
            return Err(format!(
                "move {}: the saved board does not follow from the one before",
                record.moves().len()
            ));
        }
        Ok(record)
    }))
}
