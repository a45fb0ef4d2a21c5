//! The Smart Game Format: `(;GM[2]SZ[8]PB[ann]PW[bob];B[fe];W[df])`. Of a tree of moves, the main line is read.

use std::io::BufRead;

use reversi_engine::{GameRecord, Position, Side, Size, Square, SquareSet};

use super::error::GameError;
use super::game::Game;
use super::limits::{LONGEST_GAME, too_long};
use super::outcome::{Ending, Outcome};
use super::replay::play_as;
use super::transcript::is_pass;
use super::tree;
use crate::ReadError;
use crate::text::{Cursor, quote};

pub(super) fn next_game(
    cursor: &mut Cursor<impl BufRead>,
) -> Result<Option<Result<Game, GameError>>, ReadError> {
    tree::next_game(cursor, |cursor| Ok(read_tree(cursor)?.and_then(|properties| parse(&properties))))
}

/// Collects the properties of a game's main line, a character at a time.
#[derive(Default)]
struct Tree {
    /// A property with several values is listed once for each.
    properties: Vec<(String, String)>,
    name: String,
    value: Option<String>,
    is_escaped: bool,
    follows_value: bool,
    /// How many variations are open.
    depth: usize,
    /// The main line ends where the first variation closes.
    has_main_line_ended: bool,
    length: usize,
    fault: Option<String>,
}

impl Tree {
    /// True if `c` closes the game.
    fn push(&mut self, c: char) -> bool {
        self.length += usize::from(!self.has_main_line_ended && self.name != "C");
        if self.length > LONGEST_GAME {
            self.fault.get_or_insert_with(too_long);
        }
        let is_kept = !self.has_main_line_ended && self.fault.is_none() && self.name != "C";
        match (&mut self.value, c) {
            (Some(_), '\\') if !self.is_escaped => self.is_escaped = true,
            (Some(value), ']') if !self.is_escaped => {
                if is_kept {
                    self.properties.push((self.name.clone(), value.trim().to_owned()));
                }
                (self.value, self.follows_value) = (None, true);
            }
            (Some(value), _) => {
                self.is_escaped = false;
                value.extend(is_kept.then_some(c));
            }
            (None, '[') if !self.name.is_empty() => self.value = Some(String::new()),
            (None, _) if c.is_ascii_alphabetic() => {
                if std::mem::take(&mut self.follows_value) || self.name.len() > 20 {
                    self.name.clear();
                }
                self.name.push(c.to_ascii_uppercase());
            }
            (None, '(') => self.depth += 1,
            (None, ')') if self.depth == 0 => return true,
            (None, ')') => (self.depth, self.has_main_line_ended) = (self.depth - 1, true),
            (None, ';') => self.name.clear(),
            (None, _) if c.is_whitespace() => {}
            (None, _) => drop(self.fault.get_or_insert_with(|| format!("expected NAME[value], found {c:?}"))),
        }
        false
    }
}

fn read_tree(cursor: &mut Cursor<impl BufRead>) -> Result<Result<Vec<(String, String)>, String>, ReadError> {
    let mut tree = Tree::default();
    loop {
        let rest = cursor.rest();
        let next_game = |at: usize| ["(;GM[", "(;FF["].iter().any(|start| rest[at..].starts_with(start));
        match rest.char_indices().find(|&(at, c)| (c == '(' && next_game(at)) || tree.push(c)) {
            Some((at, ')')) => {
                cursor.skip(at + 1);
                return Ok(tree.fault.map_or(Ok(tree.properties), Err));
            }
            Some((at, _)) => cursor.skip(at),
            None if cursor.advance()? => {
                tree.push(' ');
                continue;
            }
            None => {}
        }
        return Ok(Err("the game is cut short: it has no closing \")\"".into()));
    }
}

fn parse(properties: &[(String, String)]) -> Result<Game, String> {
    let find = |wanted| properties.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
    if let Some(other) =
        find("GM").filter(|game| !["2", "othello", "reversi"].contains(&&*game.to_lowercase()))
    {
        return Err(format!("this is a game of kind {}, and Othello is GM[2]", quote(other)));
    }
    let size = find("SZ").map_or(Ok(Size::STANDARD), |size| size.replace(':', "x").parse());
    let size = size.map_err(|error| format!("in SZ, {error}"))?;
    let first_move =
        properties.iter().position(|(name, _)| mover(name).is_some()).unwrap_or(properties.len());
    let (setup, play) = properties.split_at(first_move);
    let side = find("PL").or(play.first().map(|(name, _)| name.as_str())).and_then(mover);
    let mut record = GameRecord::from_position(read_setup(setup, size, side.unwrap_or(Side::Black))?);
    let mut outcome = find("RE")
        .and_then(|text| if text == "0" { Some(Outcome::by_margin(0)) } else { Outcome::read(text, size) });
    for (name, value) in play {
        let number = record.moves().len() + 1;
        match (mover(name), read_square(value, size)) {
            (Some(side), Some(square)) => play_as(&mut record, side, Some(square))?,
            (Some(side), None) if is_pass(value) || ["", "tt"].contains(&value.as_str()) => {
                play_as(&mut record, side, None)?
            }
            (Some(side), None) if value.eq_ignore_ascii_case("resign") => {
                outcome = Some(Outcome::win(side.opponent()).with_ending(Ending::Resignation));
            }
            (Some(_), None) => return Err(format!("move {number}: {}", no_square(value))),
            (None, _) if ["AB", "AW", "AE"].contains(&name.as_str()) => {
                return Err(format!("move {number}: {name} changes the board in the middle of the game"));
            }
            (None, _) => {}
        }
    }
    Ok(Game::new(record)
        .with_outcome(outcome)
        .with_names(&["PB", "PW"].map(|name| find(name).unwrap_or_default())))
}

fn mover(name: &str) -> Option<Side> {
    match name {
        "B" | "b" | "1" => Some(Side::Black),
        "W" | "w" | "2" => Some(Side::White),
        _ => None,
    }
}

/// The discs that `AB` and `AW` place, or the standard start if they place none.
fn read_setup(properties: &[(String, String)], size: Size, side: Side) -> Result<Position, String> {
    let discs = |wanted| {
        let mut values = properties.iter().filter(|(name, _)| name == wanted);
        values.try_fold(SquareSet::EMPTY, |discs, (_, value)| {
            // `aa:cc` is a rectangle.
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let corners = read_square(from, size).zip(read_square(to, size));
            let (from, to) = corners.ok_or_else(|| format!("in {wanted}, {}", no_square(value)))?;
            let rows = from.row()..=to.row();
            let squares = rows.flat_map(|row| {
                (from.column()..=to.column()).filter_map(move |column| Square::new(row, column))
            });
            Ok::<_, String>(discs | squares.collect())
        })
    };
    let (black, white) = match (discs("AB")?, discs("AW")?) {
        (SquareSet::EMPTY, SquareSet::EMPTY) => {
            Side::BOTH.map(|side| Position::start(size).discs(side)).into()
        }
        placed => placed,
    };
    Position::new(size, black, white, side)
        .ok_or_else(|| "AB and AW place two discs on one square, or one off the board".into())
}

/// SGF's own `fe`, column first, or Edax's `f5`.
fn read_square(value: &str, size: Size) -> Option<Square> {
    match *value.to_ascii_lowercase().as_bytes() {
        // Edax's pass is also a square of the 16x16 board.
        _ if is_pass(value) && (size.get() < 16 || value != "pa") => None,
        [column @ b'a'..=b'p', row @ b'a'..=b'p'] => Square::new((row - b'a').into(), (column - b'a').into()),
        _ => value.parse().ok(),
    }
}

fn no_square(value: &str) -> String {
    format!("{} is not a square; write one like fe or f5", quote(value))
}
