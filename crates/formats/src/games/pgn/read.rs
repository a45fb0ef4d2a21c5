use std::io::BufRead;

use reversi_engine::{GameRecord, Size};

use crate::ReadError;
use crate::board::{self, fen};
use crate::games::error::GameError;
use crate::games::game::Game;
use crate::games::limits::{LONGEST_GAME, too_long};
use crate::games::outcome::{Ending, Outcome};
use crate::games::replay::{play_on, replay};
use crate::games::transcript::{has_square, only_moves};
use crate::text::{Cursor, fold, folded, quote};

pub(crate) fn is_header(line: &str) -> bool {
    split_header(line).is_some()
}

#[derive(Debug, Default)]
pub(crate) struct Parser {
    draft: Draft,
    /// The game before `draft`, once it is known to be whole.
    done: Option<Draft>,
    in_comment: bool,
    /// How many variations are open.
    depth: usize,
}

/// The text of one game.
#[derive(Debug, Default)]
struct Draft {
    line: Option<u64>,
    headers: Vec<(String, String)>,
    moves: String,
    is_numbered: bool,
    result: Option<String>,
    length: usize,
    fault: Option<String>,
}

impl Parser {
    pub(crate) fn next_game(
        &mut self,
        cursor: &mut Cursor<impl BufRead>,
        size: Option<Size>,
    ) -> Result<Option<Result<Game, GameError>>, ReadError> {
        while self.done.is_none() {
            if !cursor.rest().is_empty() {
                let left = self.read_some(cursor.number(), cursor.rest(), cursor.is_at_line_start()).len();
                cursor.skip(cursor.rest().len() - left);
            } else if !cursor.advance()? {
                self.end_game();
                break;
            }
        }
        Ok(self.done.take().map(|draft| draft.finish(size)))
    }

    fn end_game(&mut self) {
        if std::mem::take(&mut self.in_comment) | (std::mem::take(&mut self.depth) > 0) {
            self.draft.fault.get_or_insert("a comment is never closed; end it with } or )".into());
        }
        // Words with no header and no move are a title or a signature.
        let is_game =
            |draft: &Draft| !draft.headers.is_empty() || draft.fault.is_some() || has_square(&draft.moves);
        self.done =
            Some(std::mem::take(&mut self.draft)).filter(|draft| draft.line.is_some() && is_game(draft));
    }

    /// Reads a header, a comment or a word from the start of `text`, and returns the rest.
    fn read_some<'a>(&mut self, number: u64, text: &'a str, starts_line: bool) -> &'a str {
        let is_aside = self.in_comment || self.depth > 0;
        // Most of a file is squares and move numbers between single spaces.
        if !is_aside && self.draft.is_numbered && self.draft.result.is_none() && !text.ends_with(']') {
            let rest = self.read_plain_moves(number, text);
            if rest.len() < text.len() {
                return rest;
            }
        }
        let text = text.trim_start_matches(|c| fold(c).is_whitespace());
        if (starts_line || !is_aside)
            && let Some((name, value, rest)) = split_header(text)
        {
            self.read_header(number, name, value);
            return rest;
        }
        if self.in_comment {
            let rest = text.split_once('}').map(|(_, rest)| rest);
            self.in_comment = rest.is_none();
            return rest.unwrap_or_default();
        }
        let Some(first) = text.chars().next() else { return text };
        match first {
            '#' | '%' if starts_line => return "",
            _ if starts_line && !is_aside && (first == '[' || text.ends_with("\"]")) => {
                self.read_header(number, "", String::new());
                self.draft.fault.get_or_insert(format!("expected [Name \"value\"], found {}", quote(text)));
                return "";
            }
            ';' => return "",
            '{' => self.in_comment = true,
            '(' => self.depth += 1,
            ')' if self.depth > 0 => self.depth -= 1,
            _ => {
                let ends = |c: char| {
                    c.is_whitespace() || matches!(c, '{' | '(' | ';' | '[') || (c == ')' && self.depth > 0)
                };
                let end = text.char_indices().skip(1).find(|&(_, c)| ends(c));
                let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
                if self.depth == 0 {
                    self.read_word(number, &folded(word));
                }
                return rest;
            }
        }
        &text[1..]
    }

    /// Takes words such as `f5` and `12.` from the start of `text`, and returns the rest.
    fn read_plain_moves<'a>(&mut self, number: u64, mut text: &'a str) -> &'a str {
        loop {
            let rest = text.strip_prefix(' ').unwrap_or(text);
            let word = &rest[..rest.bytes().take(4).position(|byte| byte == b' ').unwrap_or(rest.len())];
            let is_square = match word.as_bytes() {
                [b'a'..=b'p' | b'A'..=b'P', b'1'..=b'9'] => true,
                [b'2'..=b'9', b'.'] | [b'1'..=b'9', b'0'..=b'9', b'.'] => false,
                _ => return text,
            };
            if self.draft.grow(number, word.len()) && is_square {
                self.draft.moves.extend([word, " "]);
            }
            text = &rest[word.len()..];
        }
    }

    fn read_header(&mut self, number: u64, name: &str, value: String) {
        let draft = &self.draft;
        // Edax writes its Date twice, so only the headers that make a game count.
        let is_once_a_game =
            ["Event", "Black", "White", "Result"].iter().any(|key| key.eq_ignore_ascii_case(name));
        let is_repeated = is_once_a_game && draft.header(name).is_some();
        if !draft.moves.is_empty()
            || draft.result.is_some()
            || is_repeated
            || self.in_comment
            || self.depth > 0
        {
            self.end_game();
        }
        if self.draft.grow(number, name.len() + value.len()) {
            self.draft.headers.push((name.to_owned(), value));
        }
    }

    fn read_word(&mut self, number: u64, word: &str) {
        if is_result(word) {
            self.draft.result = Some(word.to_owned());
            return;
        }
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let count = if word[digits..].starts_with('.') { &word[..digits] } else { "" };
        let has_begun = self.draft.is_numbered || self.draft.headers.is_empty();
        let starts_over =
            count == "1" && !word[digits..].starts_with("..") && has_begun && !self.draft.moves.is_empty();
        if starts_over || self.draft.result.is_some() {
            self.end_game();
        }
        self.draft.is_numbered |= !count.is_empty();
        let played = word[count.len()..].trim_start_matches('.').trim_end_matches(['!', '?']);
        let is_glyph =
            played.strip_prefix('$').is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_digit()));
        if self.draft.grow(number, word.len()) && !played.is_empty() && !is_glyph {
            self.draft.moves.extend([played, " "]);
        }
    }
}

impl Draft {
    /// Counts more text from line `number`. False if the game has no room for it.
    fn grow(&mut self, number: u64, length: usize) -> bool {
        self.line.get_or_insert(number);
        // Each piece counts for more than its letters, which bounds the number of headers too.
        self.length += length + 32;
        if self.length > LONGEST_GAME {
            self.fault.get_or_insert_with(too_long);
        }
        self.length <= LONGEST_GAME
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    fn finish(self, size: Option<Size>) -> Result<Game, GameError> {
        let fail = |reason: String| GameError::new(self.line, reason);
        if let Some(fault) = &self.fault {
            return Err(fail(fault.clone()));
        }
        let start = self.header("FEN").filter(|start| !start.is_empty());
        let start = start.map(|start| board::parse_line(start).unwrap_or_else(|| fen::read(start)));
        let start = start.transpose().map_err(|reason| fail(format!("in FEN, {reason}")))?;
        let play = |moves: &str| match start {
            Some(start) => play_on(GameRecord::from_position(start), moves),
            None => replay(moves, size),
        };
        // Few games need the slower look for other separators, numbering and passes.
        let record = play(&self.moves).or_else(|_| play(&only_moves(&self.moves))).map_err(fail)?;
        let names = ["Black", "White"].map(|side| self.header(side).unwrap_or_default());
        let results = [self.header("Result"), self.result.as_deref()].map(Option::unwrap_or_default);
        let game = Game::new(record).with_names(&names).on_line(self.line).with_results(&results);
        let outcome = game.stated_outcome().map(|outcome| self.explain(outcome, game.record()));
        Ok(game.with_outcome(outcome))
    }

    /// `outcome` in the light of the other headers.
    fn explain(&self, outcome: Outcome, record: &GameRecord) -> Outcome {
        let outcome = match self.header("Termination").map(Ending::named) {
            None | Some(Ending::Normal) => outcome,
            Some(ending) => outcome.with_ending(ending),
        };
        if self.header("Site") == Some("edax") { outcome.as_edax_means_it(record) } else { outcome }
    }
}

/// Whether a word is the result that ends a game's moves, such as `*`, `0-1`, `½-½` or `47-17`.
fn is_result(word: &str) -> bool {
    let is_score = |text: &str| {
        matches!(text, "1/2" | "½" | "0.5")
            || (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
    };
    word == "*"
        || word.split_once(['-', ':']).is_some_and(|(black, white)| is_score(black) && is_score(white))
}

/// The name and the value of a header at the start of `text`, and what follows it.
fn split_header(text: &str) -> Option<(&str, String, &str)> {
    /// A search for the end of a damaged header must not run on through a long line.
    const LONGEST: usize = 4096;
    let is_quote = |c| fold(c) == '"';
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let mut characters = rest.trim_start().strip_prefix(is_quote).filter(|_| !name.is_empty())?.chars();
    let mut value = String::new();
    while value.len() < LONGEST {
        match characters.next()? {
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            c if is_quote(c)
                && let Some(rest) = characters.as_str().trim_start().strip_prefix(']') =>
            {
                return Some((name, value, rest));
            }
            other => value.push(other),
        }
    }
    None
}
