//! Games in JSON: Othello Quest's, Egaroucid's saved games, and any object with a list of `moves`.

use reversi_engine::{Position, Side, Size, Square, SquareSet};
use serde_json::{Deserializer, Value};

use super::draft::{Draft, Parsed};
use super::field::Field;
use super::moves::{Sequence, Step};
use super::outcome::{Ending, Outcome};
use crate::board;
use crate::text::quote;

/// The games of the first object in `text`. Objects are read one at a time, be they in an array or on lines of
/// their own, so that a damaged one costs no other.
pub(super) fn parse(text: &str) -> Parsed {
    let start = text.len() - skip_to_object(text).len();
    let mut stream = Deserializer::from_str(&text[start..]).into_iter::<Value>();
    let (end, reason) = match stream.next() {
        None => return (start..start, Vec::new()),
        Some(Ok(object)) if object.is_object() => {
            let games = Some(games_in(&object)).filter(|games| !games.is_empty()).unwrap_or(vec![&object]);
            let drafts = games.into_iter().map(|game| draft(game).unwrap_or_else(Draft::faulty));
            return (start..start + stream.byte_offset(), drafts.collect());
        }
        Some(Ok(other)) => {
            (next_sibling(text, start), format!("expected {{, found {}", quote(&other.to_string())))
        }
        Some(Err(error)) if error.is_eof() => (text.len(), "it is cut short".into()),
        Some(Err(error)) => (next_sibling(text, start), format!("{error} of it")),
    };
    (start..end, vec![Draft::faulty(format!("the JSON that starts here is damaged: {reason}"))])
}

/// Passes over an array's punctuation, comments, and lines such as the fence of a block of code.
fn skip_to_object(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "[],\u{feff}".contains(c));
        let stop =
            if text.starts_with(['#', '/']) { text.find('\n') } else { text.find(['\n', '{', '}', '"']) };
        match stop.map(|at| &text[at..]).filter(|rest| rest.starts_with('\n')) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// Where the object after a damaged one at `start` begins: with the same first key, or at the same indentation.
fn next_sibling(text: &str, start: usize) -> usize {
    let indentation = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        before.ends_with('\n').then_some(at - before.len())
    };
    let first_key =
        text[start..].bytes().take(100).position(|byte| byte == b':').map(|end| &text[start..=start + end]);
    let own_indentation = Some(indentation(start).unwrap_or(0));
    let mut braces = text[start..].match_indices('{').map(|(at, _)| start + at).filter(|&at| at > start);
    let is_sibling = |&at: &usize| {
        indentation(at) == own_indentation || first_key.is_some_and(|key| text[at..].starts_with(key))
    };
    braces.find(is_sibling).unwrap_or(text.len())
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

fn draft(game: &Value) -> Result<Draft, String> {
    let mut draft = match moves_of(game) {
        Some((position, moves)) => read_moves(position, moves)?,
        None => read_egaroucid(game).ok_or("this JSON object has no \"moves\", so it is not a game")??,
    };
    for (side, colour) in Side::BOTH.into_iter().zip(["black", "white"]) {
        let players = [&game["players"][side.index()], &game["players"][colour], &game[colour]];
        let name = players.iter().find_map(|player| player.as_str().or(player["name"].as_str()));
        draft.set(Field::Name(side), "players", name.unwrap_or_default());
    }
    for (key, value) in [game, &game["position"]].into_iter().filter_map(Value::as_object).flatten() {
        match (Field::named(key), value) {
            (Some(field), Value::String(text)) => draft.set(field, key, text),
            (Some(Field::Name(_)), _) => {}
            (Some(field), Value::Number(_) | Value::Bool(_)) => draft.set(field, key, &value.to_string()),
            _ => {}
        }
    }
    // A line of a tournament's games.jsonl has its own number, and Black's points for a result.
    if ["game", "pair", "seed"].iter().all(|&key| game[key].is_u64()) {
        let winner = if game["result"].as_f64() > Some(0.5) { Side::Black } else { Side::White };
        draft.outcome =
            game["forfeit"].is_string().then(|| Outcome::win(winner).with_ending(Ending::Forfeit));
        (draft.number, draft.seed) = (game["game"].as_u64(), game["seed"].as_u64());
        draft.fields.retain(|(field, _)| matches!(field, Field::Name(_) | Field::Size));
        draft.set(Field::Opening, "opening", &game["opening"].to_string());
    }
    Ok(draft)
}

fn read_moves(position: &Value, moves: &Value) -> Result<Draft, String> {
    let (mut draft, mut line) = (Draft::default(), Sequence::default());
    let start = position["startPos"].as_str().or(position["start"].as_str()).unwrap_or_default();
    match board::parse_line(start) {
        Some(board) => draft.start = Some(board?),
        // Othello Quest gives a drawn opening as moves.
        None => line.push_text(start),
    }
    line.push_text(moves.as_str().unwrap_or_default());
    for entry in moves.as_array().into_iter().flatten() {
        let name = entry.as_str().or_else(|| entry["m"].as_str()).or_else(|| entry["move"].as_str());
        // Othello Quest ends the list with how the game ended.
        let status = entry["s"].as_str().inspect(|status| draft.set(Field::MoverStatus, "s", status));
        match name {
            Some(name) => line.push_text(name),
            None if status.is_some() => {}
            None => line.steps.push(Step::Wrong(format!("{} names no square", quote(&entry.to_string())))),
        }
    }
    Ok(Draft { moves: line.steps, ..draft })
}

/// Egaroucid saves each position under its number of discs, as two bitboards whose highest bit is a1.
fn read_egaroucid(object: &Value) -> Option<Result<Draft, String>> {
    let positions = (1..=64).filter_map(|discs| {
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
    let positions: Vec<Position> = positions.collect();
    let start = Some(*positions.first()?);
    let discs = |position: &Position| Side::BOTH.map(|side| position.discs(side));
    let steps = (1..).zip(positions.windows(2)).map(|(number, pair)| {
        let before = if pair[0].legal_moves().is_empty() { pair[0].pass() } else { pair[0] };
        let played =
            before.legal_moves().iter().find(|&square| discs(&before.after(square)) == discs(&pair[1]));
        played
            .map(Step::Square)
            .ok_or_else(|| format!("move {number}: the saved board does not follow from the one before"))
    });
    Some(steps.collect::<Result<_, _>>().map(|moves| Draft { start, moves, ..Draft::default() }))
}
