//! Finds the moves among the words of a line.
//!
//! Words before and after the moves are left out. A doubtful word at their edge, and any word in their midst,
//! is kept with them, so that playing them names it as the fault.

use super::words::{Kind, Word, split, starts_game, starts_standard_game};
use crate::text::quote;

/// The moves of one line.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// As the engine reads them.
    pub(super) text: String,
    /// Whether they are one or two squares after a number, as on a score sheet.
    pub(super) is_numbered: bool,
    /// A result right after them, such as `33-31`.
    pub(super) result: Option<String>,
    /// If they cannot be played, the likely reason: the line has two games.
    pub(super) two_games: Option<String>,
}

pub(super) fn find(line: &str) -> Option<Moves> {
    let words = split(line);
    let first = after_label(&words).or_else(|| first_move(&words))?;
    let end = end_of_moves(&words, first);
    let (moves, after) = (&words[first..end], &words[end..]);
    let number =
        words[..first].iter().rfind(|word| word.kind != Kind::Mark).filter(|word| word.kind == Kind::Number);
    let second_game = moves[1..].iter().find(|word| word.kind == Kind::Squares && starts_game(word.text));
    Some(Moves {
        text: join(moves, number),
        is_numbered: number.is_some() && moves[0].kind != Kind::Squares && moves.len() <= 2,
        result: result(after),
        two_games: second_game.filter(|_| starts_game(moves[0].text)).map(|second| {
            format!(
                "either {} or {} may be the game; put one game on a line, or head its column \"moves\"",
                quote(moves[0].text),
                quote(second.text)
            )
        }),
    })
}

/// A text that should be nothing but moves, without its numbering and separators.
pub(crate) fn only_moves(text: &str) -> String {
    let words = split(text);
    match words.split_first() {
        Some((number, moves)) if number.kind == Kind::Number => join(moves, Some(number)),
        _ => join(&words, None),
    }
}

/// The place of a word such as `f5d6c3` that plainly begins a game, so that all before it is a label.
fn after_label(words: &[Word<'_>]) -> Option<usize> {
    let at = words.iter().position(|word| word.kind == Kind::Squares && starts_game(word.text))?;
    let is_move = |word: &Word<'_>| match word.kind {
        Kind::Square | Kind::Squares => starts_standard_game(word.text),
        Kind::Damaged => !words[at].starts_cell(),
        _ => false,
    };
    (!words[..at].iter().any(is_move)).then_some(at)
}

fn first_move(words: &[Word<'_>]) -> Option<usize> {
    let is_filler = |word: &Word<'_>| matches!(word.kind, Kind::Number | Kind::Mark);
    if words.iter().all(|word| word.kind != Kind::Text) {
        return words
            .iter()
            .position(|word| !is_filler(word))
            .filter(|_| words.iter().any(|word| word.text != "--"));
    }
    // Among other words, one square is a move only if it looks meant as one: prose names squares too.
    let first_text = words.iter().position(|word| word.kind == Kind::Text)?;
    let at = (0..words.len()).find(|&at| {
        let (word, mut later) =
            (&words[at], words[at + 1..].iter().filter(|word| !is_filler(word) && word.kind != Kind::Pass));
        match word.kind {
            Kind::Squares => true,
            Kind::Damaged => starts_standard_game(word.text) || word.text.len() > 8 || at < first_text,
            Kind::Square => {
                let stands_alone = (word.starts_cell() || word.gap.contains(':'))
                    && words.get(at + 1).is_none_or(Word::starts_cell);
                let is_numbered = at == 1 && word.gap.starts_with(['.', ')']);
                let next = later.next();
                next.is_some_and(Word::has_squares)
                    || (at < first_text && is_numbered)
                    || (starts_standard_game(word.text)
                        && (at < first_text
                            || stands_alone
                            || next.is_some_and(|next| next.kind == Kind::Slip)))
            }
            _ => false,
        }
    })?;
    Some(if words[..at].last().is_some_and(|word| word.kind == Kind::Slip) { at - 1 } else { at })
}

/// Where the moves that begin at `first` end.
fn end_of_moves(words: &[Word<'_>], first: usize) -> usize {
    let is_spaced = words[first].kind != Kind::Squares;
    let (mut end, mut has_text) = (first + 1, false);
    for (at, word) in words.iter().enumerate().skip(first + 1) {
        let (follows_moves, next) = (at == end, words.get(at + 1));
        // Whether it stands where the next move would: after that move's number, or parted as the moves are.
        let is_in_turn = is_spaced
            || (at == end + 1 && is_numbered(words, first) && is_numbered(words, at))
            || (follows_moves && end > first + 1 && word.gap == words[at - 1].gap && word.starts_cell());
        let is_beside = follows_moves && !word.starts_cell();
        let belongs = match word.kind {
            Kind::Squares => true,
            Kind::Damaged => !has_text || word.text.len() > 8,
            // After moves that are written together, a name may mention a square.
            Kind::Square => is_spaced || !has_text || next.is_some_and(Word::has_squares),
            Kind::Slip => !has_text && (is_in_turn || is_beside),
            Kind::Pass => !has_text && word.text != "--",
            // A digit that only a symbol parts from the last move is a square whose letter is lost.
            Kind::Number => {
                follows_moves
                    && word.text.len() == 1
                    && is_stuck_on(word)
                    && next.is_none_or(|next| next.kind == Kind::Text)
            }
            Kind::Mark => false,
            Kind::Text => {
                let (moves, after) = (&words[first..end], &words[at + 1..]);
                let is_last = || after.iter().all(|word| matches!(word.kind, Kind::Number | Kind::Square));
                let is_half_square = !has_text
                    && word.text.chars().count() <= 2
                    && word.text.len() <= 3
                    && ((is_in_turn && is_last()) || (is_beside && is_begun_square(word, moves, after)));
                has_text = true;
                is_half_square
            }
        };
        if belongs {
            end = at + 1;
        }
    }
    end
}

/// Whether the word at `at` comes after a number such as `3.` or `3)`.
fn is_numbered(words: &[Word<'_>], at: usize) -> bool {
    words[..at].last().is_some_and(|word| word.kind == Kind::Number)
        && words[at].gap.starts_with(['.', ')', ':'])
}

/// Whether a short word beside `moves` that are written together is a square gone wrong, such as `dd`,
/// and not a name or a remark, such as `Ed`, `ok` or `d=6`.
fn is_begun_square(word: &Word<'_>, moves: &[Word<'_>], after: &[Word<'_>]) -> bool {
    let cell = &after[..after.iter().position(Word::starts_cell).unwrap_or(after.len())];
    let is_key = cell.first().is_some_and(|next| next.gap.contains(['=', ':', '+']));
    let bytes = word.text.as_bytes();
    // Before more words it may begin a phrase, such as `by Ann`, but not if it has no vowel.
    let is_no_phrase = cell.iter().all(|word| matches!(word.kind, Kind::Number | Kind::Square))
        || matches!(bytes, [b'b'..=b'd' | b'f'..=b'h', second] if !b"aeiouy".contains(second));
    let is_name = matches!(bytes, [b'A'..=b'Z', b'a'..=b'z']);
    // A column is in the case of the moves, and goes up to h or as far as they do.
    let is_column = moves.iter().flat_map(|word| word.text.bytes()).any(|letter| match letter {
        b'a'..=b'p' => (b'a'..=letter.max(b'h')).contains(&bytes[0]),
        b'A'..=b'P' => (b'A'..=letter.max(b'H')).contains(&bytes[0]),
        _ => false,
    });
    let precedes_square = cell.first().is_some_and(Word::has_squares);
    matches!(word.gap.trim(), "" | "-")
        && is_no_phrase
        && !is_key
        && (precedes_square || (is_column && !is_name))
}

fn is_stuck_on(word: &Word<'_>) -> bool {
    match word.gap.chars().next_back() {
        Some('-' | '.') => word.gap.len() == 1,
        Some(last) => !last.is_whitespace() && !",;|:=([{\"'+".contains(last),
        None => false,
    }
}

/// The words without marks, scores and numbering. `number` stands before the first.
fn join(words: &[Word<'_>], number: Option<&Word<'_>>) -> String {
    let mut count = number.and_then(|word| word.text.parse::<u32>().ok());
    let mut moves = String::new();
    for (at, word) in words.iter().enumerate() {
        if word.kind != Kind::Number {
            if word.kind != Kind::Mark {
                word.push_to(&mut moves);
            }
            continue;
        }
        let value = word.text.parse::<u32>().ok();
        let follows_number = words[..at].last().is_none_or(|before| before.kind == Kind::Number);
        let is_score = word.gap.ends_with(['+', ':', '/', '=', '(', '['])
            || (word.gap.len() > 1 && word.gap.ends_with('-'));
        let is_fraction = follows_number && word.gap == ".";
        let is_dotted = words.get(at + 1).is_some_and(|next| next.gap.starts_with(['.', ')', ':', ']', '°']));
        // A bare number is numbering only in its turn. Any other is a mistyped square.
        let is_next = !follows_number
            && value.zip(count).is_some_and(|(value, count)| matches!(value.wrapping_sub(count), 1 | 2));
        match (is_score || is_fraction, is_dotted || is_next) {
            (true, _) => {}
            (false, true) => count = value,
            (false, false) => word.push_to(&mut moves),
        }
    }
    moves
}

/// A result such as `33-31` or `1-0` at the start of `words`. A date has three numbers.
fn result(words: &[Word<'_>]) -> Option<String> {
    let length = words.iter().skip(1).take_while(|word| matches!(word.gap, "-" | "/" | ".")).count() + 1;
    let (first, others) = words.get(..length).filter(|_| length > 1)?.split_first()?;
    Some(others.iter().fold(first.text.to_owned(), |text, word| text + word.gap + word.text))
}
