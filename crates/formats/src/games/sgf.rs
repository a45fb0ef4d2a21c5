//! The Smart Game Format: `(;GM[2]SZ[8]PB[ann]PW[bob];B[fe];W[df])`. The first line of its tree is the game.

use encoding_rs::Encoding;
use reversi_engine::{Position, Side, Size, Square, SquareSet};

use super::draft::{Draft, Parsed};
use super::field::Field;
use super::moves::{Step, is_pass};
use super::tree::{self, Dialect, Token};
use crate::text::quote;

pub(super) fn parse(text: &str) -> Parsed {
    tree::parse(text, Dialect::Sgf, draft)
}

/// The encoding that the first `CA` in `text` states.
pub(super) fn stated_encoding(text: &str) -> Option<&'static Encoding> {
    let (label, _) = text.split_once("CA[")?.1.split_once(']')?;
    // A text in which that could be read is not UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn draft(tokens: &[Token<'_>]) -> Result<Draft, String> {
    // The main line ends where the first branch closes.
    let main_line = tokens.iter().take_while(|token| **token != Token::Close);
    let items = main_line.filter_map(|token| match *token {
        Token::Item(name, value) => Some((name.to_ascii_uppercase(), value)),
        _ => None,
    });
    let items: Vec<(String, &str)> = items.collect();
    let find = |wanted| items.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value);
    if let Some(other) =
        find("GM").filter(|game| !["2", "othello", "reversi"].contains(&&*game.to_lowercase()))
    {
        return Err(format!("this is a game of kind {}, and Othello is GM[2]", quote(other)));
    }
    let size = find("SZ").map_or(Ok(Size::STANDARD), |size| size.replace(':', "x").parse());
    let size = size.map_err(|error| format!("in SZ, {error}"))?;
    let (setup, play) = items.split_at(items.iter().take_while(|(name, _)| mover(name).is_none()).count());
    let side = find("PL").or(play.first().map(|(name, _)| name.as_str())).and_then(mover);
    let start = read_setup(setup, size, side.unwrap_or(Side::Black))?;
    let mut draft = Draft { start: Some(start), ..Draft::default() };
    for (name, value) in &items {
        match (name.as_str(), mover(name)) {
            ("PB", _) => draft.set(Field::Name(Side::Black), name, &unescaped(value)),
            ("PW", _) => draft.set(Field::Name(Side::White), name, &unescaped(value)),
            ("RE", _) => draft.set(Field::Result, name, if *value == "0" { "draw" } else { value }),
            ("RU" | "KM", _) => draft.set(Field::Rules, name, value),
            (_, Some(side)) if is_resignation(value) => {
                draft.set(Field::Status, name, &format!("{side} resigned"));
            }
            _ => {}
        }
    }
    read_lines(tokens, size, &mut draft);
    Ok(draft)
}

/// Each leaf of the tree ends a line of play.
fn read_lines(tokens: &[Token<'_>], size: Size, draft: &mut Draft) {
    let (mut line, mut forks, mut is_leaf, mut is_first) = (Vec::new(), Vec::new(), true, true);
    for token in tokens.iter().chain([&Token::Close]) {
        match *token {
            Token::Open => {
                forks.push(line.len());
                is_leaf = true;
            }
            Token::Close => {
                if std::mem::take(&mut is_first) {
                    draft.moves.clone_from(&line);
                } else if is_leaf {
                    draft.add_variation(draft.variations.len(), &line);
                }
                line.truncate(forks.pop().unwrap_or(0));
                is_leaf = false;
            }
            Token::Item(name, value) => match mover(name) {
                Some(_) if is_resignation(value) => {}
                Some(side) => line.extend([Step::Turn(side), read_move(value, size)]),
                None if !line.is_empty() && ["AB", "AW", "AE"].contains(&&*name.to_ascii_uppercase()) => {
                    line.push(Step::Wrong(format!("{name} changes the board in the middle of the game")));
                }
                None => {}
            },
        }
    }
}

fn read_move(value: &str, size: Size) -> Step {
    match read_square(value, size) {
        Some(square) => Step::Square(square),
        None if is_pass(value) || ["", "tt"].contains(&value) => Step::Pass,
        None => Step::Wrong(no_square(value)),
    }
}

const fn is_resignation(value: &str) -> bool {
    value.eq_ignore_ascii_case("resign")
}

fn unescaped(value: &str) -> String {
    value.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\")
}

fn mover(name: &str) -> Option<Side> {
    match name {
        "B" | "b" | "1" => Some(Side::Black),
        "W" | "w" | "2" => Some(Side::White),
        _ => None,
    }
}

/// The discs that `AB` and `AW` place, or the standard start if they place none.
fn read_setup(items: &[(String, &str)], size: Size, side: Side) -> Result<Position, String> {
    let discs = |wanted| {
        let mut values = items.iter().filter(|(name, _)| name == wanted);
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
