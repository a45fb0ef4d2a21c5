//! The grammar of a line with moves: a label, the moves, a result and a remark, of which only the moves are needed.
//!
//! Whatever stands between two moves and is no filler becomes a wrong step, and so does a word like a square at
//! their edge. The rules then name it as the fault.

use reversi_engine::{Position, Square};

use crate::games::draft::Draft;
use crate::games::error::GameError;
use crate::games::field::Field;
use crate::games::moves::{Kind, Sequence, Step, Word, is_result, names, words};
use crate::games::rules::{is_first_move, opens_game, play_from_start};
use crate::text::{is_padding, offset, quote};

/// The moves of one line.
#[derive(Debug, Default)]
pub(super) struct Moves {
    pub(super) steps: Vec<Step>,
    /// How many of the steps are only a label that looks like moves, if the line begins a game.
    label: usize,
    /// The number before them.
    pub(super) number: Option<u32>,
    /// Whether they are one or two squares after a number, as on a score sheet.
    pub(super) is_sheet_row: bool,
    pub(super) result: String,
    /// The fault of a line with two games.
    two_games: Option<String>,
}

impl Moves {
    /// The moves of a line that is one word of nothing else, as most are.
    pub(super) fn of_word(line: &str) -> Option<Moves> {
        let (mut steps, mut rest) = (Vec::with_capacity(line.len() / 2), line.as_bytes());
        while !rest.is_empty() {
            let (square, after) = Square::leading(rest)?;
            steps.push(Step::Square(square));
            rest = after;
        }
        (steps.len() > 1).then(|| Moves { steps, ..Moves::default() })
    }

    /// `line` must be folded.
    pub(super) fn find(line: &str) -> Option<Moves> {
        // In `Game #3`, the sign starts no comment.
        let comment = line.match_indices('#').find(|(at, _)| !line[at + 1..].starts_with(char::is_numeric));
        let line = comment.map_or(line, |(at, _)| &line[..at]);
        let words = words(line);
        let first = first_move(&words)?;
        let moves = &words[first..end_of_moves(&words, first)];
        let number = words[..first]
            .iter()
            .rfind(|word| word.kind != Kind::Colour)
            .and_then(|word| word.text.parse().ok());
        let mut sequence = Sequence { steps: Vec::new(), count: number.unwrap_or(0) };
        let mut offsets = Vec::new();
        for (at, word) in moves.iter().enumerate() {
            offsets.push(sequence.steps.len());
            sequence.push(word, moves.get(at + 1).map_or("", |next| next.gap));
        }
        let last = moves[moves.len() - 1].text;
        let after = &line[offset(line, last) + last.len()..];
        let next_word = after.split(|c| is_padding(c) || "()[]|".contains(c)).find(|word| !word.is_empty());
        let steps = sequence.steps;
        let mut found = Moves {
            label: 0,
            number,
            is_sheet_row: number.is_some() && moves[0].kind != Kind::Joined && moves.len() <= 2,
            result: next_word.filter(|word| is_result(word)).unwrap_or_default().to_owned(),
            two_games: two_games(moves, &steps, offsets[moves.len() - 1]),
            steps,
        };
        if !found.begins_game() {
            let mut starts = (1..moves.len()).filter(|&at| may_follow_label(moves, at)).map(|at| offsets[at]);
            found.label = starts.find(|&start| opens_game(&found.steps[start..])).unwrap_or(0);
        }
        Some(found)
    }

    /// The steps, as those of a game of their own.
    pub(super) fn game(&self) -> &[Step] {
        &self.steps[self.label..]
    }

    /// Whether the line is plainly meant to begin a game, though its second move may be wrong.
    pub(super) fn begins_game(&self) -> bool {
        opens_game(self.game()) || self.game().first().and_then(Step::square).is_some_and(is_first_move)
    }

    pub(super) fn into_doubtful_draft(self, doubt: String) -> Draft {
        Draft { doubts: vec![GameError::new(None, doubt)], ..self.into_draft(None) }
    }

    /// The game of these moves, from the standard start or from a board.
    pub(super) fn into_draft(mut self, start: Option<Position>) -> Draft {
        let mut draft = Draft { start, ..Draft::default() };
        if start.is_none() {
            self.steps.drain(..self.label);
            draft.fault = self.two_games.map(|reason| GameError::new(None, reason));
        }
        draft.moves = self.steps;
        draft.set(Field::Closing, "", &self.result);
        draft
    }
}

/// Where the moves begin. On a line without text that is the first word that is no filler.
fn first_move(words: &[Word<'_>]) -> Option<usize> {
    if words.iter().all(|word| word.kind != Kind::Text) {
        return words.iter().position(|word| !word.is_filler() && word.text != "--");
    }
    // Prose names squares too, so one alone is a move only if it is numbered or is a game's first.
    let at = (0..words.len()).find(|&at| match words[at].kind {
        Kind::Joined => true,
        Kind::Misspelt if words[at].text.len() > 4 => true,
        Kind::Square | Kind::Misspelt => {
            let next = words[at + 1..].iter().find(|word| !word.is_filler() && word.kind != Kind::Pass);
            let is_in_prose = at > 0 && words[at - 1].kind == Kind::Text && words[at].gap == " ";
            let is_first =
                names(words[at].text).next().is_some_and(|name| name.parse().is_ok_and(is_first_move));
            let is_numbered = words[0].kind == Kind::Number
                && words[at].kind == Kind::Square
                && !words[1].gap.starts_with('-');
            next.is_some_and(Word::has_squares) || (!is_in_prose && (is_first || is_numbered))
        }
        _ => false,
    })?;
    Some(if at > 0 && words[at - 1].kind == Kind::Typo { at - 1 } else { at })
}

/// Where the moves that begin at `first` end.
fn end_of_moves(words: &[Word<'_>], first: usize) -> usize {
    // `texts` counts the other words since the last move, and `joined` the words of several moves.
    let (mut end, mut texts, mut joined) = (first + 1, 0, usize::from(words[first].kind == Kind::Joined));
    for (at, word) in words.iter().enumerate().skip(first + 1) {
        let next = words.get(at + 1);
        // A game in one word is whole, so only what stands right beside it is taken for more of it.
        let is_in_turn = joined != 1 || words[end - 1].kind != Kind::Joined;
        let is_near = is_in_turn || !(starts_cell(word) || word.gap.contains(['(', '[']));
        let is_move = match word.kind {
            Kind::Number | Kind::Colour => continue,
            Kind::Joined => true,
            Kind::Misspelt => texts == 0 || word.text.len() > 8,
            Kind::Square => {
                texts == 0 || is_in_turn || (texts == 1 && is_near) || next.is_some_and(Word::has_squares)
            }
            Kind::Pass if word.text == "--" => continue,
            Kind::Pass => texts == 0,
            Kind::Typo => texts == 0 && is_near,
            Kind::Text => {
                let begins_phrase = next.is_some_and(|next| {
                    (next.kind == Kind::Text && !starts_cell(next)) || next.gap.contains('=')
                });
                texts == 0 && is_near && is_half_square(word.text) && !begins_phrase
            }
        };
        (end, texts) = if is_move { (at + 1, 0) } else { (end, texts + 1) };
        joined += usize::from(word.kind == Kind::Joined);
    }
    end
}

/// Whether a word is a column of the 8x8 board, alone or with one more character.
fn is_half_square(word: &str) -> bool {
    word.starts_with(|c| matches!(c, 'a'..='h' | 'A'..='H')) && word.chars().count() <= 2
}

/// Whether a table's cell may begin with `word`.
fn starts_cell(word: &Word<'_>) -> bool {
    word.gap.contains([',', ';', '\t', '|']) || word.gap.contains("  ")
}

/// Whether the words before `at` may be a label, though some look like moves: the game's first word follows text,
/// or is the only word of several moves, or is the last and has a cell of its own.
fn may_follow_label(moves: &[Word<'_>], at: usize) -> bool {
    let is_joined = |word: &Word<'_>| word.kind == Kind::Joined;
    let is_own_cell = at + 1 == moves.len() && (starts_cell(&moves[at]) || moves[at].gap.starts_with(':'));
    match moves[at].kind {
        Kind::Square | Kind::Joined if matches!(moves[at - 1].kind, Kind::Text | Kind::Typo) => true,
        Kind::Joined => {
            is_own_cell || !moves[..at].iter().any(|word| is_joined(word) || word.kind == Kind::Misspelt)
        }
        _ => false,
    }
}

/// The fault of a line whose first and last word each begin a game. The last word's steps begin at `second`.
fn two_games(moves: &[Word<'_>], steps: &[Step], second: usize) -> Option<String> {
    let [first, between @ .., last] = moves else { return None };
    let are_games = first.kind == Kind::Joined && opens_game(steps) && opens_game(&steps[second..]);
    (are_games && !between.iter().any(Word::has_squares) && play_from_start(steps, None).is_err()).then(|| {
        let (first, last) = (quote(first.text), quote(last.text));
        format!("either {first} or {last} may be the game; put one game on a line, or head its column \"moves\"")
    })
}
