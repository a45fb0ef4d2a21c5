//! The ways to say whose turn it is.

use reversi_engine::Side;

use super::cells::{is_cell, plain};

fn named(word: &str) -> Option<Side> {
    let mut letters = word.chars();
    match (letters.next().and_then(plain), letters.next()) {
        (Some('X'), None) => Some(Side::Black),
        (Some('O'), None) => Some(Side::White),
        _ => Side::BOTH.into_iter().find(|side| word.eq_ignore_ascii_case(&side.to_string())),
    }
}

/// The side whose letter or name `text` begins with, and what follows. Moves may follow a letter at once.
pub(super) fn leading(text: &str) -> Option<(Side, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || ",;:/|\"'([".contains(c));
    let word =
        text.split_at_checked("black".len()).filter(|(word, _)| word.is_ascii() && named(word).is_some());
    let (name, rest) = word.or_else(|| text.split_at_checked(text.chars().next()?.len_utf8()))?;
    let starts_move = rest.get(..2).is_some_and(|next| {
        next.as_bytes()[1].is_ascii_digit() || ["pa", "ps"].iter().any(|pass| next.eq_ignore_ascii_case(pass))
    });
    let is_whole = match rest.chars().next() {
        Some(next) if next.is_ascii_digit() => false,
        Some(next) => starts_move || !(next.is_ascii_alphabetic() || is_cell(next)),
        None => true,
    };
    named(name).filter(|_| is_whole).map(|side| (side, rest))
}

/// The side that a phrase such as `* to move`, `Black's turn` or `Turn: white` names.
pub(crate) fn stated(text: &str) -> Option<Side> {
    let text = text.to_lowercase().replace("'s ", " ").replace('番', " turn ");
    let words = text.split(|c: char| !c.is_alphanumeric() && plain(c).is_none_or(|cell| cell == '-'));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let side_first = (0..words.len()).find_map(|at| match words[at..] {
        [side, "to", "move" | "play", ..] | [side, "turn", ..] => named(side),
        _ => None,
    });
    side_first.or_else(|| {
        words.windows(2).find_map(|pair| match *pair {
            ["turn" | "move" | "play" | "side" | "next" | "player", side] => named(side),
            _ => None,
        })
    })
}

/// The side on a line of its own, and what follows it. `Black: Ann` and `White wins` name none.
pub(super) fn of_line(line: &str) -> Option<(Side, &str)> {
    let has_words = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2);
    let alone =
        || leading(line).filter(|(_, rest)| !has_words(rest) && !rest.trim_start().starts_with(['*', '.']));
    stated(line).map(|side| (side, "")).or_else(alone)
}
