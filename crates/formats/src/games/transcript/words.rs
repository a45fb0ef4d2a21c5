//! Cuts a line into words, and tells how much each looks like moves.

use reversi_engine::{Position, Size, Square};

use crate::games::replay::is_opening;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// One square: `f5`.
    Square,
    /// Several, perhaps with passes: `f5d6c3`.
    Squares,
    /// Squares but for a slip: `f5z6c3`.
    Damaged,
    /// What a slip makes of one square: `z6`, `6d`.
    Slip,
    Pass,
    Number,
    /// A word that only introduces a move, such as `Black` in `Black f5`.
    Mark,
    Text,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    /// The separators before it.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "パス"];

pub(crate) fn is_pass(word: &str) -> bool {
    PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass))
}

/// Whether any word of `text` holds a move.
pub(crate) fn has_square(text: &str) -> bool {
    split(text).iter().any(Word::has_squares)
}

/// Spaces, punctuation, bullets, arrows, circled numbers and drawn discs.
fn separates(c: char) -> bool {
    c.is_whitespace()
        || c.is_ascii_punctuation()
        || matches!(c, '·' | '•' | '…' | '・' | '«' | '»' | '°' | '\u{fe0f}')
        || matches!(c, '\u{2190}'..='\u{21ff}' | '\u{2460}'..='\u{27bf}' | '\u{3000}'..='\u{303f}')
}

/// Chinese and Japanese put no space between a word of theirs and the moves.
fn is_east_asian(c: char) -> bool {
    ('\u{3040}'..='\u{d7af}').contains(&c)
}

/// The words of a line whose characters have been [folded](crate::text::fold).
pub(super) fn split(line: &str) -> Vec<Word<'_>> {
    let (mut words, mut rest) = (Vec::new(), line);
    loop {
        let is_pass_at = |at: usize| {
            rest[at..].starts_with("--")
                && !rest[..at].ends_with('-')
                && !rest[at + 2..].starts_with(['-', '>'])
        };
        let Some((start, first)) = rest.char_indices().find(|&(at, c)| !separates(c) || is_pass_at(at))
        else {
            break;
        };
        let (gap, from_word) = rest.split_at(start);
        let ends = |c| separates(c) || is_east_asian(c) != is_east_asian(first);
        let text =
            &from_word[..if first == '-' { 2 } else { from_word.find(ends).unwrap_or(from_word.len()) }];
        words.push(Word { gap, text, kind: kind(text) });
        rest = &rest[gap.len() + text.len()..];
    }
    find_marks(&mut words);
    words
}

/// A colour or the word `move` before a square is a mark. So is a colour's letter, if the first square has one.
fn find_marks(words: &mut [Word<'_>]) {
    let is_letter = |word: &Word<'_>| matches!(word.text, "B" | "W" | "X" | "O");
    let Some(first) = words.iter().position(|word| word.kind == Kind::Square) else { return };
    let has_letters = words[..first].last().is_some_and(is_letter);
    let mut precedes_square = false;
    for word in words.iter_mut().rev() {
        let names = ["black", "white", "move", "plays", "played", "黒", "白", "手", "手目"];
        let is_name = names.iter().any(|name| word.text.eq_ignore_ascii_case(name));
        if precedes_square && (is_name || (has_letters && is_letter(word))) {
            word.kind = Kind::Mark;
        } else if word.kind != Kind::Number {
            precedes_square = matches!(word.kind, Kind::Square | Kind::Pass | Kind::Slip);
        }
    }
}

/// The square with which `text` begins, and what follows it.
pub(super) fn split_square(text: &str) -> Option<(Square, &str)> {
    let bytes = text.as_bytes();
    let after_digits =
        |from: usize| from + bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let end = if matches!(bytes.first()?, b'r' | b'R') {
        after_digits(after_digits(1) + 1)
    } else {
        after_digits(1)
    };
    let (name, rest) = text.split_at_checked(end).filter(|_| end > 1 && bytes[0].is_ascii_alphabetic())?;
    Some((name.parse().ok()?, rest))
}

fn strip_pass(text: &str) -> Option<&str> {
    PASSES
        .iter()
        .find_map(|pass| {
            text.split_at_checked(pass.len()).filter(|(head, _)| head.eq_ignore_ascii_case(pass))
        })
        .map(|(_, rest)| rest)
}

fn kind(text: &str) -> Kind {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Kind::Number;
    }
    let (mut squares, mut passes, mut others, mut rest) = (0, 0, 0, text);
    while let Some(next) = rest.chars().next() {
        if let Some((_, after)) = split_square(rest) {
            (squares, rest) = (squares + 1, after);
        } else if let Some(after) = strip_pass(rest) {
            (passes, rest) = (passes + 1, after);
        } else {
            (others, rest) = (others + 1, &rest[next.len_utf8()..]);
        }
    }
    let starts_with_two = split_square(text).and_then(|(_, rest)| split_square(rest)).is_some();
    let alternates = || matches!(text.as_bytes(), [_, b'0'..=b'9', b'A'..=b'z', b'0'..=b'9']);
    let is_odd = |c: char| c.is_ascii_digit() || c.is_control() || c == char::REPLACEMENT_CHARACTER;
    match (squares, others) {
        (0, 0) if passes == 1 => Kind::Pass,
        (1, 0) if passes == 0 => Kind::Square,
        (1.., 0) => Kind::Squares,
        (2.., _) if others <= 2 + squares / 4 || starts_with_two => Kind::Damaged,
        (1, ..=3) if starts_standard_game(text) || alternates() => Kind::Damaged,
        _ if text.chars().count() <= 3 && text.contains(is_odd) => Kind::Slip,
        _ => Kind::Text,
    }
}

/// Whether `text` begins with one of the four first moves of the 8x8 board.
pub(super) fn starts_standard_game(text: &str) -> bool {
    let first = text.get(..2).and_then(split_square);
    first.is_some_and(|(square, _)| !Position::start(Size::STANDARD).flips(square).is_empty())
}

/// Whether `moves` begins with two squares with which a game can begin.
pub(super) fn starts_game(moves: &str) -> bool {
    let second = |rest: &str| split_square(rest.trim_start()).map(|(square, _)| square);
    split_square(moves)
        .is_some_and(|(first, rest)| second(rest).is_some_and(|second| is_opening(first, second)))
}

impl Word<'_> {
    pub(super) const fn has_squares(&self) -> bool {
        matches!(self.kind, Kind::Square | Kind::Squares | Kind::Damaged)
    }

    /// Whether it is the first of a table's cell.
    pub(super) fn starts_cell(&self) -> bool {
        self.gap.contains([',', ';', '\t', '|']) || self.gap.contains("  ")
    }

    /// Appends it as the engine spells moves.
    pub(super) fn push_to(&self, moves: &mut String) {
        if !moves.is_empty() {
            moves.push(' ');
        }
        match self.kind {
            Kind::Pass => moves.push_str("pass"),
            Kind::Squares | Kind::Damaged if self.text.contains(['s', 'S']) => {
                moves.push_str(&self.text.to_ascii_lowercase().replace("ps", "pa"));
            }
            _ => moves.push_str(self.text),
        }
    }
}
