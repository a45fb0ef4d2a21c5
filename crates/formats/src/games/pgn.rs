//! Files modelled on chess's PGN: `[Name "value"]` headers, then `1. f5 d6 2. c3`, perhaps with a result.

use std::collections::VecDeque;
use std::io::BufRead;

use reversi_engine::{Side, Size};

use super::{Game, GameError, LONGEST_GAME, too_long, transcript};
use crate::ReadError;
use crate::text::{Lines, quote};

pub(super) fn starts_game(line: &str) -> bool {
    let numbered = line.strip_prefix("1.").is_some_and(transcript::starts_game);
    numbered || split_header(line).is_some()
}

#[derive(Debug, Default)]
pub(super) struct Parser {
    draft: Draft,
    ready: VecDeque<Draft>,
    /// How many braces or parentheses are open. What they hold is comment.
    depth: usize,
}

/// The text of one game.
#[derive(Debug, Default)]
struct Draft {
    line: Option<u64>,
    headers: Vec<(String, String)>,
    moves: String,
    result: Option<String>,
    length: usize,
    fault: Option<String>,
}

impl Parser {
    pub(super) fn next_game(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        size: Option<Size>,
    ) -> Result<Option<Result<Game, GameError>>, ReadError> {
        while self.ready.is_empty() {
            match lines.next_line()? {
                Some(line) if line.text.len() > LONGEST_GAME => {
                    self.draft.line.get_or_insert(line.number);
                    self.draft.fault = Some(too_long());
                }
                Some(line) => self.read_line(line.number, line.text.trim()),
                None if self.draft.line.is_none() => return Ok(None),
                None => self.end_game(),
            }
        }
        Ok(self.ready.pop_front().map(|draft| draft.finish(size)))
    }

    fn end_game(&mut self) {
        if std::mem::take(&mut self.depth) > 0 {
            self.draft.fault.get_or_insert("a comment is never closed; end it with } or )".into());
        }
        if self.draft.line.is_some() {
            self.ready.push_back(std::mem::take(&mut self.draft));
        }
    }

    fn read_line(&mut self, number: u64, mut text: &str) {
        if text.starts_with(['#', '%']) {
            return;
        }
        while let Some((name, value, rest)) = split_header(text) {
            let draft = &self.draft;
            if !draft.moves.is_empty() || draft.result.is_some() || draft.header(name).is_some() {
                self.end_game();
            }
            if self.draft.grow(number, name.len() + value.len()) {
                self.draft.headers.push((name.to_owned(), value));
            }
            text = rest.trim_start();
        }
        let mut plain = String::new();
        for c in text.chars() {
            match c {
                '{' | '(' => self.depth += 1,
                '}' | ')' if self.depth > 0 => {
                    self.depth -= 1;
                    plain.push(' ');
                }
                ';' if self.depth == 0 => break,
                _ if self.depth == 0 => plain.push(c),
                _ => {}
            }
        }
        // A comment that this line leaves open belongs to its last game.
        let depth = std::mem::take(&mut self.depth);
        plain.split_whitespace().for_each(|word| self.read_word(number, word));
        self.depth = depth;
    }

    fn read_word(&mut self, number: u64, word: &str) {
        if word == "*" || word == "1/2-1/2" || discs(word).is_some() {
            self.draft.result = Some(word.to_owned());
            return;
        }
        let digits = word.len() - word.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let count = if word[digits..].starts_with('.') { &word[..digits] } else { "" };
        let starts_over = count == "1" && !word[digits..].starts_with("..") && !self.draft.moves.is_empty();
        if starts_over || self.draft.result.is_some() {
            self.end_game();
        }
        let played = word[count.len()..].trim_start_matches('.').trim_end_matches(['!', '?']);
        if self.draft.grow(number, word.len()) && !played.is_empty() && !played.starts_with('$') {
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
            self.fault = Some(too_long());
        }
        self.fault.is_none()
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    fn finish(self, size: Option<Size>) -> Result<Game, GameError> {
        let fail = |reason: String| GameError::new(self.line, reason);
        if let Some(fault) = &self.fault {
            return Err(fail(fault.clone()));
        }
        if let Some(start) = self.header("FEN") {
            return Err(fail(format!(
                "a start in FEN, {}, cannot be read; save the game as GGF",
                quote(start)
            )));
        }
        let mut game = Game::new(transcript::replay(&self.moves, size).map_err(fail)?);
        for side in Side::BOTH {
            let name = self.header(&side.to_string()).filter(|&name| name != "?");
            game = game.with_name(side, name.unwrap_or_default());
        }
        let stated = self.header("Result").or(self.result.as_deref()).and_then(discs);
        let cells = game.record().size().cells() as i32;
        game.stated_margin = stated.filter(|(black, white)| black + white == cells).map(|(b, w)| b - w);
        Ok(game.on_line(self.line))
    }
}

/// A result such as `47-17` or `0-1`.
fn discs(word: &str) -> Option<(i32, i32)> {
    let (black, white) = word.split_once('-')?;
    Some((black.parse::<u16>().ok()?.into(), white.parse::<u16>().ok()?.into()))
}

/// The name and the value of a header at the start of `text`, and what follows it.
fn split_header(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return None;
    }
    let mut value = String::new();
    let mut characters = rest.chars();
    loop {
        match characters.next()? {
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            '"' if let Some(rest) = characters.as_str().trim_start().strip_prefix(']') => {
                return Some((name, value, rest));
            }
            other => value.push(other),
        }
    }
}
