use std::fs::File;
use std::io::{BufRead, BufReader, Chain, Cursor, Read, Take};
use std::path::Path;

use reversi_engine::Size;

use super::detect::{Format, HEAD, detect};
use super::error::GameError;
use super::game::Game;
use super::limits::{LARGEST_FILE, LONGEST_LINE, too_large};
use super::{ggf, pgn, transcript, wthor};
use crate::text::Lines;
use crate::{ReadError, results};

/// Reads the games of a file one at a time, and checks each against the rules.
///
/// A game that cannot be read is an `Err` in its place, and the games after it follow. If the rest of the file
/// is unreadable too, that `Err` is the last item.
#[derive(Debug)]
pub struct Reader<R> {
    format: Format,
    source: Source<Chain<Cursor<Vec<u8>>, Limited<R>>>,
    size: Option<Size>,
    games: u64,
    has_ended: bool,
}

#[derive(Debug)]
enum Source<R> {
    Results(results::Reader<R>),
    Transcript(Lines<R>),
    Pgn(Lines<R>, pgn::Parser),
    Ggf(Lines<R>, ggf::Parser),
    Wthor(R, wthor::Parser),
}

impl Reader<BufReader<File>> {
    /// Opens a file. A WTHOR database gets its players' names from the `WTHOR.JOU` beside it.
    ///
    /// # Errors
    /// As [`new`](Reader::new), and if `path` is no file or is larger than 16 GiB.
    pub fn open(path: &Path, size: Option<Size>) -> Result<Self, ReadError> {
        if path.is_dir() {
            return Err(ReadError::Unsuitable("this is a folder, not a file".into()));
        }
        let file = File::open(path)?;
        if file.metadata()?.len() > LARGEST_FILE {
            return Err(ReadError::Unsuitable(too_large()));
        }
        let mut reader = Reader::new(BufReader::with_capacity(1 << 16, file), size)?;
        if let Source::Wthor(_, parser) = &mut reader.source {
            parser.find_players(path);
        }
        Ok(reader)
    }
}

impl<R: BufRead> Reader<R> {
    /// Starts on a stream, such as a slice of bytes.
    ///
    /// Transcripts and PGN do not state their board. They are read on `size`, or without it on the size that
    /// their first two moves fit. Other formats ignore `size`.
    ///
    /// # Errors
    /// If the first bytes cannot be read, or are of no known format.
    pub fn new(mut input: R, size: Option<Size>) -> Result<Reader<R>, ReadError> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD).read_to_end(&mut head)?;
        let format = detect(&head)?;
        let mut input = Cursor::new(head).chain(Limited(input.take(LARGEST_FILE)));
        let source = match format {
            Format::Results => Source::Results(results::Reader::new(input)?),
            Format::Transcript => Source::Transcript(Lines::new(input, LONGEST_LINE)?),
            Format::Pgn => Source::Pgn(Lines::new(input, LONGEST_LINE)?, pgn::Parser::default()),
            Format::Ggf => Source::Ggf(Lines::new(input, LONGEST_LINE)?, ggf::Parser::default()),
            Format::Wthor => {
                let parser = wthor::Parser::new(&mut input)?;
                Source::Wthor(input, parser)
            }
        };
        Ok(Reader { format, source, size, games: 0, has_ended: false })
    }

    /// The format that the content showed.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The outer error ends the file; the inner one costs one game.
    fn next_game(&mut self) -> Result<Option<Result<Game, GameError>>, ReadError> {
        match &mut self.source {
            Source::Results(reader) => {
                let game = reader.next_or_resume();
                let line = Some(reader.first_line());
                Ok(game
                    .map(|game| game.map(|game| Game::new(game).on_line(line)).map_err(GameError::from_read)))
            }
            Source::Transcript(lines) => transcript::next_game(lines, self.size),
            Source::Pgn(lines, parser) => parser.next_game(lines, self.size),
            Source::Ggf(lines, parser) => parser.next_game(lines),
            Source::Wthor(input, parser) => parser.next_game(input),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Game, GameError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let outcome = self.next_game();
        self.has_ended = !matches!(outcome, Ok(Some(_)));
        let game = outcome.unwrap_or_else(|error| Some(Err(GameError::from_read(error))))?;
        self.games += 1;
        Some(game.map(|game| game.with_number(self.games)).map_err(|mut error| {
            error.number = self.games;
            error
        }))
    }
}

/// A stream that fails at its limit, where [`Take`] would end as if nothing were missing.
#[derive(Debug)]
struct Limited<R>(Take<R>);

impl<R: BufRead> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.fill_buf()?;
        self.0.read(buffer)
    }
}

impl<R: BufRead> BufRead for Limited<R> {
    fn fill_buf(&mut self) -> std::io::Result<&[u8]> {
        if self.0.limit() == 0 { Err(std::io::Error::other(too_large())) } else { self.0.fill_buf() }
    }

    fn consume(&mut self, amount: usize) {
        self.0.consume(amount);
    }
}
