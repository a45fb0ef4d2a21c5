//! How moves are spelled: text becomes [`Word`]s, and words become [`Step`]s. Nothing here knows the rules.

use reversi_engine::{Side, Square};

use crate::text::folded;

/// One thing that a file says was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Square(Square),
    Pass,
    /// Whose the next step is, in a format that says so.
    Turn(Side),
    /// Something else where a move should be, with the words to refuse it.
    Wrong(String),
}

/// A run of letters and digits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    /// The spaces and punctuation before it.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

/// What a word's spelling makes of it. `docs/game-files.md` has this grammar as a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `f5` or `r4c5`.
    Square,
    Pass,
    /// Squares and passes, written together: `f5d6c3`.
    Joined,
    /// Mostly pairs of a letter and a digit, but not all squares: `f5z6c3`.
    Misspelt,
    /// A digit and one other character, or a square and one or two: `z6`, `6d`, `c33`.
    Typo,
    Number,
    /// A word that only introduces a move, such as `Black` in `Black f5`.
    Colour,
    Text,
}

const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "パス"];
const COLOURS: [&str; 9] = ["black", "white", "move", "plays", "played", "黒", "白", "手", "手目"];

pub(crate) fn is_pass(word: &str) -> bool {
    PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass))
}

/// Whether a word is a result in points or discs, such as `0-1`, `½-½` or `47-17`.
pub(super) fn is_result(word: &str) -> bool {
    let is_score = |text: &str| matches!(text, "1/2" | "½" | "0.5") || is_number(text);
    word.split_once('-').is_some_and(|(black, white)| is_score(black) && is_score(white))
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Step {
    /// The step that one name stands for.
    #[inline(always)]
    pub(super) fn read(name: &str) -> Step {
        match name.parse() {
            Ok(square) => Step::Square(square),
            Err(_) if is_pass(name) => Step::Pass,
            Err(error) => Step::Wrong(error.to_string()),
        }
    }

    pub(super) const fn square(&self) -> Option<Square> {
        if let Step::Square(square) = self { Some(*square) } else { None }
    }
}

/// The names in a word: each is a pass, or ends after its digits. `r2c3` has two runs of them.
pub(super) fn names(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = word.as_bytes();
        let skip = |from: usize, digits: bool| {
            from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit() == digits).count()
        };
        let after_digits = |from| skip(skip(from, false), true);
        let is_start =
            |pass: &&str| word.get(..pass.len()).is_some_and(|start| start.eq_ignore_ascii_case(pass));
        let length = match bytes {
            [] => return None,
            [b'r' | b'R', b'0'..=b'9', ..] => after_digits(after_digits(0)),
            [_, b'0'..=b'9', ..] => after_digits(0),
            _ => PASSES.into_iter().find(is_start).map_or_else(|| after_digits(0), str::len),
        };
        let name;
        (name, word) = word.split_at(length);
        Some(name)
    })
}

fn kind(word: &str) -> Kind {
    if is_number(word) {
        return Kind::Number;
    }
    if matches!(word, "B" | "W" | "X" | "O") || COLOURS.iter().any(|colour| word.eq_ignore_ascii_case(colour))
    {
        return Kind::Colour;
    }
    let is_square = |name: &str| name.parse::<Square>().is_ok();
    if names(word).all(|name| is_pass(name) || is_square(name)) {
        return match names(word).nth(1) {
            _ if names(word).all(is_pass) => Kind::Pass,
            None => Kind::Square,
            Some(_) => Kind::Joined,
        };
    }
    let pairs =
        word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
    let (pairs, length) = (pairs.count(), word.chars().count());
    let has_square_at = |at: usize| word.get(at..at + 2).is_some_and(is_square);
    match length {
        _ if pairs > 1 && (4 * pairs >= length || names(word).take(2).all(is_square)) => Kind::Misspelt,
        2 if word.contains(|c: char| c.is_ascii_digit()) => Kind::Typo,
        3 | 4 if has_square_at(0) || (length == 3 && has_square_at(1)) => Kind::Typo,
        _ => Kind::Text,
    }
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

/// The words of a text whose characters have been [folded](crate::text::fold).
pub(super) fn words(mut rest: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let is_pass_at = |text: &str, at: usize| {
        text[at..].starts_with("--") && !text[..at].ends_with('-') && !text[at + 2..].starts_with(['-', '>'])
    };
    while let Some((start, first)) =
        rest.char_indices().find(|&(at, c)| !separates(c) || is_pass_at(rest, at))
    {
        let (gap, text) = rest.split_at(start);
        let ends = |c| separates(c) || is_east_asian(c) != is_east_asian(first);
        let (text, after) =
            text.split_at(if first == '-' { 2 } else { text.find(ends).unwrap_or(text.len()) });
        words.push(Word { gap, text, kind: kind(text) });
        rest = after;
    }
    words
}

impl Word<'_> {
    pub(super) const fn has_squares(&self) -> bool {
        matches!(self.kind, Kind::Square | Kind::Joined | Kind::Misspelt)
    }

    /// Whether it may stand between any two moves.
    pub(super) const fn is_filler(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Colour)
    }
}

/// The steps of words that should all be moves, without their numbering, colours and scores.
#[derive(Debug, Default)]
pub(super) struct Sequence {
    pub(super) steps: Vec<Step>,
    /// The last number of the numbering.
    pub(super) count: u32,
}

impl Sequence {
    pub(super) fn push_text(&mut self, text: &str) {
        let text = folded(text);
        let words = words(&text);
        let end = &text[text.trim_end_matches(separates).len()..];
        for (at, word) in words.iter().enumerate() {
            self.push(word, words.get(at + 1).map_or(end, |next| next.gap));
        }
    }

    /// `after` is the gap that follows `word`.
    pub(super) fn push(&mut self, word: &Word<'_>, after: &str) {
        match word.kind {
            Kind::Colour => {}
            // A score has a sign, a point or a bracket before it.
            Kind::Number if word.gap.ends_with(['+', '-', '.', ':', '/', '=', '(', '[', '$']) => {}
            Kind::Number => {
                // Numbering has a mark after it, or counts on by moves or by pairs. Any other number is a typo.
                let is_next = |number: &u32| matches!(number.wrapping_sub(self.count), 1 | 2);
                let is_marked = after.starts_with(['.', ')', ':', ']', '°']);
                match word.text.parse().ok().filter(|number| is_marked || is_next(number)) {
                    Some(number) => self.count = number,
                    None => self.steps.push(Step::read(word.text)),
                }
            }
            Kind::Text => self.steps.push(Step::read(word.text)),
            _ => self.steps.extend(names(word.text).map(Step::read)),
        }
    }
}
