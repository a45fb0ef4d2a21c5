use std::io::{self, Read};

use reversi_engine::{GameRecord, Side, Size, Square};

use super::line::{MoveLine, ROOM};
use super::{is_tie, name, outcome};
use crate::text::{Lines, quote};
use crate::{ParseError, ReadError};

/// No correct line comes near this many bytes.
pub(crate) const LONGEST_LINE: usize = 1 << 16;

/// Reads the games of a `results.txt` one at a time, and checks every line against the rules.
///
/// It stops after the first wrong line, and says what was expected there.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    strict: bool,
    games: u64,
    has_ended: bool,
    /// The line in hand.
    line: String,
    expected: Vec<u8>,
    /// Where the game in hand starts.
    pub(crate) first_line: u64,
    /// Whether the text itself has failed, so that more may follow unread.
    has_failed: bool,
}

impl<R: Read> Reader<R> {
    /// A reader that accepts flips in any order, any encoding and line end, trailing space, any number of
    /// empty lines between games, and a tie in [any plain spelling](super::is_tie).
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn new(reader: R) -> io::Result<Reader<R>> {
        Lines::new(reader, LONGEST_LINE).map(Reader::of)
    }

    pub(crate) fn of(lines: Lines<R>) -> Reader<R> {
        let (line, expected) = (String::new(), vec![0; ROOM]);
        Reader {
            lines,
            strict: false,
            games: 0,
            has_ended: false,
            line,
            expected,
            first_line: 0,
            has_failed: false,
        }
    }

    /// A reader that accepts only the bytes that [`write_game`](super::write_game) writes.
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn strict(reader: R) -> io::Result<Reader<R>> {
        Ok(Reader { strict: true, ..Reader::new(reader)? })
    }

    /// As `next`, but after a wrong line it goes on with the following game.
    /// The outer error is one that nothing can be read after.
    pub(crate) fn next_or_resume(&mut self) -> Result<Option<Result<GameRecord, ReadError>>, ReadError> {
        match self.read_next() {
            Some(Err(error)) if self.has_failed => Err(error),
            game => Ok(game),
        }
    }

    fn read_next(&mut self) -> Option<Result<GameRecord, ReadError>> {
        let found = if self.has_ended { self.skip_game() } else { self.find_game() };
        let game = found.and_then(|found| found.then(|| self.read_game()).transpose()).transpose();
        self.has_ended = !matches!(game, Some(Ok(_)));
        game
    }

    /// Moves from a wrong line to the first line of the next game, if there is one.
    fn skip_game(&mut self) -> Result<bool, ReadError> {
        let mut has_result = false;
        loop {
            let opens = self.line.starts_with("size") || (has_result && !self.line.is_empty());
            if opens && self.lines.count() > self.first_line {
                self.first_line = self.lines.count();
                return Ok(true);
            }
            has_result |= self.line.starts_with("win");
            if !self.advance()? {
                return Ok(false);
            }
        }
    }

    fn read_game(&mut self) -> Result<GameRecord, ReadError> {
        let mut game = GameRecord::new(self.read_size()?);
        while !game.is_over() {
            if self.skip_exact_move(&mut game).is_none() {
                self.read_move(&mut game)?;
            }
        }
        for side in Side::BOTH {
            self.expect(&format!("{} = {}", name(side), game.count(side)))?;
        }
        if let Err(error) = self.expect(&format!("win = {}", outcome(&game))) {
            let is_other_spelling = game.winner().is_none() && is_tie(&self.line);
            if self.strict || !is_other_spelling {
                return Err(error);
            }
        }
        self.games += 1;
        Ok(game)
    }

    /// Moves to the first line of the next game, if there is one.
    fn find_game(&mut self) -> Result<bool, ReadError> {
        if self.strict && self.lines.is_marked {
            return Err(
                ParseError::new(1, 1, "expected plain ASCII, found a byte-order mark or UTF-16").into()
            );
        }
        let mut empty = 0;
        while self.advance()? {
            let wanted = u64::from(self.games > 0);
            if !self.line.is_empty() {
                self.first_line = self.lines.count();
                return if empty < wanted {
                    Err(self.wrong("an empty line between games"))
                } else {
                    Ok(true)
                };
            }
            empty += 1;
            if self.strict && empty > wanted {
                return Err(self.wrong("\"size = N\""));
            }
        }
        match (self.games, empty) {
            (0, _) => Err(ParseError::new(1, 1, "the file is empty").into()),
            (_, 1..) if self.strict => Err(self.error(1, "expected no empty line after the last game")),
            _ => Ok(false),
        }
    }

    fn read_size(&self) -> Result<Size, ReadError> {
        let number = self.line.strip_prefix("size = ").ok_or_else(|| self.wrong("\"size = N\""))?;
        let size: Size = number.parse().map_err(|error| self.error(8, error))?;
        self.compare(&format!("size = {}", size.get()))?;
        Ok(size)
    }

    /// Plays the next line if it has the very bytes that we write, as nearly all have. It then needs no
    /// copy. Any other line, and any failure to read, is left to [`read_move`](Reader::read_move).
    fn skip_exact_move(&mut self, game: &mut GameRecord) -> Option<()> {
        let bytes = self.lines.upcoming().ok()?;
        let (square, _) = Square::leading(bytes)?;
        let end =
            game.legal_moves().contains(square).then(|| write_expected(game, square, &mut self.expected))?;
        let length = match bytes.strip_prefix(&self.expected[..end])? {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] if !self.strict => end + 2,
            _ => return None,
        };
        game.play(square).ok()?;
        self.lines.skip_line(length);
        Some(())
    }

    fn read_move(&mut self, game: &mut GameRecord) -> Result<(), ReadError> {
        let side = game.position().to_move();
        let legal = game.legal_moves();
        let a_move = || {
            let squares: Vec<String> = legal.iter().map(|square| square.to_string()).collect();
            format!("a move by {} on one of {}", name(side), squares.join(" "))
        };
        if !self.advance()? {
            return Err(self.ended(&a_move()));
        }
        let square = self.line.split([' ', ',']).next().and_then(|word| word.parse::<Square>().ok());
        let square = square.filter(|&square| legal.contains(square)).ok_or_else(|| self.wrong(&a_move()))?;
        let length = write_expected(game, square, &mut self.expected);
        if self.line.as_bytes() != &self.expected[..length] {
            let expected = String::from_utf8_lossy(&self.expected[..length]);
            if self.strict || unordered(&self.line) != unordered(&expected) {
                self.compare(&expected)?;
            }
        }
        game.play(square).map_err(|error| self.error(1, error))
    }

    fn expect(&mut self, expected: &str) -> Result<(), ReadError> {
        if self.advance()? { self.compare(expected) } else { Err(self.ended(&quote(expected))) }
    }

    /// Takes the next line in hand. False at the end of the file.
    fn advance(&mut self) -> Result<bool, ReadError> {
        self.line.clear();
        let Some(line) = self.lines.next_line().inspect_err(|_| self.has_failed = true)? else {
            return Ok(false);
        };
        self.line.push_str(if self.strict { line.text } else { line.text.trim_end() });
        if self.strict && line.ending != "\n" {
            let found = if line.ending.is_empty() { "the end of the file" } else { "a carriage return" };
            return Err(
                self.error(self.line.chars().count() + 1, format!("expected a line feed, found {found}"))
            );
        }
        Ok(true)
    }

    fn compare(&self, expected: &str) -> Result<(), ReadError> {
        if self.line == expected {
            return Ok(());
        }
        let same =
            self.line.chars().zip(expected.chars()).take_while(|(found, wanted)| found == wanted).count();
        Err(self.error(same + 1, format!("expected {expected:?}, found {}", quote(&self.line))))
    }

    fn wrong(&self, expected: &str) -> ReadError {
        let found = if self.line.is_empty() { "an empty line".into() } else { quote(&self.line) };
        self.error(1, format!("expected {expected}, found {found}"))
    }

    fn ended(&self, expected: &str) -> ReadError {
        ParseError::new(self.lines.count() + 1, 1, format!("expected {expected}, found the end of the file"))
            .into()
    }

    fn error(&self, column: usize, message: impl std::fmt::Display) -> ReadError {
        ParseError::new(self.lines.count(), column, message).into()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<GameRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended { None } else { self.read_next() }
    }
}

/// The words of a move line, with the flips sorted.
fn unordered(line: &str) -> Vec<&str> {
    let mut words: Vec<&str> = line.split(' ').collect();
    if let Some(flips) = words.get_mut(2..) {
        flips.sort_unstable();
    }
    words
}

/// Writes the line of the legal move on `square`, and returns its length without the newline.
fn write_expected(game: &GameRecord, square: Square, line: &mut [u8]) -> usize {
    game.position().specialize(MoveLine { side: game.position().to_move(), square, line }) - 1
}
