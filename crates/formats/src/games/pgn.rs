//! Files modelled on chess's PGN: `[Name "value"]` headers, then `1. f5 d6 2. c3`, perhaps with a result.

use std::collections::VecDeque;
use std::io::BufRead;

use reversi_engine::{GameRecord, Side, Size};

use super::error::GameError;
use super::game::Game;
use super::limits::{LONGEST_GAME, too_long};
use super::outcome::{Ending, Outcome};
use super::transcript;
use crate::ReadError;
use crate::board::fen;
use crate::text::Lines;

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
        if is_result(word) {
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
        let record = match self.header("FEN") {
            None => transcript::replay(&self.moves, size).map_err(fail)?,
            Some(start) => {
                let start = fen::read(start).map_err(|reason| fail(format!("in FEN, {reason}")))?;
                let mut record = GameRecord::from_position(start);
                record.play_transcript(&self.moves).map_err(|error| fail(error.to_string()))?;
                record
            }
        };
        let outcome = self.outcome(&record);
        let mut game = Game::new(record).with_outcome(outcome);
        for side in Side::BOTH {
            let name = self.header(&side.to_string()).filter(|&name| name != "?");
            game = game.with_name(side, name.unwrap_or_default());
        }
        Ok(game.on_line(self.line))
    }

    fn outcome(&self, record: &GameRecord) -> Option<Outcome> {
        let mut texts = [self.header("Result"), self.result.as_deref()].into_iter().flatten();
        let outcome = texts.find_map(|text| Outcome::read(text, record.size()))?;
        let outcome = match self.header("Termination").map(Ending::named) {
            None | Some(Ending::Normal) => outcome,
            Some(ending) => outcome.with_ending(ending),
        };
        Some(if self.header("Site") == Some("edax") { outcome.as_edax_means_it(record) } else { outcome })
    }
}

/// Whether a word is the result that ends a game's moves, such as `*`, `0-1`, `½-½` or `47-17`.
fn is_result(word: &str) -> bool {
    let is_score = |text: &str| {
        matches!(text, "1/2" | "½" | "0.5")
            || (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
    };
    word == "*" || word.split_once('-').is_some_and(|(black, white)| is_score(black) && is_score(white))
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

pub(super) fn write(game: &Game, out: &mut Vec<u8>) {
    /// PGN's own limit for a line.
    const WIDTH: usize = 79;
    let (record, result) = (game.record(), write_result(game));
    let mut text = String::new();
    let mut header = |name: &str, value: &str| {
        text += &format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
    };
    for (name, unknown) in [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")] {
        header(name, unknown);
    }
    for side in Side::BOTH {
        header(&side.to_string(), game.name(side).unwrap_or("?"));
    }
    header("Result", &result);
    match game.outcome().map(Outcome::ending).unwrap_or_default() {
        Ending::Normal => {}
        Ending::Resignation => header("Termination", "resignation"),
        Ending::Time => header("Termination", "time forfeit"),
        Ending::Agreement => header("Termination", "agreement"),
        Ending::Forfeit => header("Termination", "forfeit"),
    }
    if !transcript::moves_tell_start(record) {
        header("FEN", &fen::write(record.start()));
    }
    let plies = record.replay().flat_map(|ply| {
        ply.after_pass.then(|| "pass".to_owned()).into_iter().chain([ply.square.algebraic()])
    });
    let plies: Vec<String> = plies.collect();
    let pairs = (1..).zip(plies.chunks(2)).map(|(number, pair)| format!("{number}. {}", pair.join(" ")));
    let mut width = WIDTH;
    for pair in pairs.chain([result]) {
        let fits = width + 1 + pair.len() <= WIDTH;
        width = pair.len() + if fits { width + 1 } else { 0 };
        text.extend([if fits { " " } else { "\n" }, &pair]);
    }
    out.extend_from_slice(text.as_bytes());
    out.extend_from_slice(b"\n\n");
}

/// The discs of each side if the margin tells them, and else the points.
fn write_result(game: &Game) -> String {
    let Some(outcome) = game.outcome() else { return "*".into() };
    let cells = game.record().size().cells() as i32;
    match (outcome.margin(), outcome.winner()) {
        (_, None) if !game.record().is_over() => "1/2-1/2".into(),
        (Some(margin), _) if margin % 2 == 0 && (-cells..=cells).contains(&margin) => {
            format!("{}-{}", (cells + margin) / 2, (cells - margin) / 2)
        }
        (_, Some(Side::Black)) => "1-0".into(),
        _ => "0-1".into(),
    }
}
