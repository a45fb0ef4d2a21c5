use std::fs::File;
use std::io::{BufRead, BufReader, Read, Take};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

use reversi_engine::{Side, Size};

use super::detect::{HEAD, detect};
use super::error::GameError;
use super::format::Format;
use super::game::Game;
use super::limits::{LARGEST_FILE, LONGEST_LINE, too_large};
use super::{ggf, json, pgn, sgf, transcript, wthor};
use crate::text::{Cursor, Lines, Lookahead, Rewind};
use crate::{ReadError, results};

/// Reads the games of a file one at a time, and checks each against the rules.
///
/// A game that cannot be read is an `Err` in its place, and the games after it follow. If the rest of the file
/// is unreadable too, that `Err` is the last item.
#[derive(Debug)]
pub struct Reader<R> {
    format: Format,
    source: Source<Rewind<Limited<R>>>,
    size: Option<Size>,
    games: u64,
    has_ended: bool,
}

// Looking ahead can meet an `io::Error`, which is kept until its turn and lacks these traits. Nothing changes it
// meanwhile, so a panic cannot leave it half done.
impl<R: UnwindSafe> UnwindSafe for Reader<R> {}
impl<R: RefUnwindSafe> RefUnwindSafe for Reader<R> {}

#[derive(Debug)]
enum Source<R> {
    Results(results::Reader<R>),
    Transcript(Lookahead<R>, Box<transcript::Parser>),
    Pgn(Cursor<R>, Box<pgn::Parser>),
    Ggf(Cursor<R>),
    Sgf(Cursor<R>),
    Json(Cursor<R>, json::Parser),
    Wthor(R, wthor::Parser),
}

impl Reader<BufReader<File>> {
    /// Opens a file. A WTHOR database gets its players' names from the `.jou` file beside it.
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
    /// Transcripts, PGN and JSON need not state their board. They are then read on `size`, or without it on the size that
    /// their first two moves fit. Other formats ignore `size`.
    ///
    /// # Errors
    /// If the first bytes cannot be read, or are of no known format.
    pub fn new(input: R, size: Option<Size>) -> Result<Reader<R>, ReadError> {
        let mut input = Rewind::new(Limited(input.take(LARGEST_FILE)));
        let format = detect(input.peek(HEAD)?)?;
        let lines = |input| Lines::tolerant(input, LONGEST_LINE);
        let cursor = |input| lines(input).map(Cursor::new);
        let source = match format {
            Format::Results => Source::Results(results::Reader::tolerant(input)?),
            Format::Transcript => Source::Transcript(Lookahead::new(lines(input)?), Box::default()),
            Format::Pgn => Source::Pgn(cursor(input)?, Box::default()),
            Format::Ggf => Source::Ggf(cursor(input)?),
            Format::Sgf => Source::Sgf(cursor(input)?),
            Format::Json => Source::Json(cursor(input)?, json::Parser::default()),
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
                let game = reader.next_or_resume()?;
                let line = Some(reader.first_line());
                Ok(game
                    .map(|game| game.map(|game| Game::new(game).on_line(line)).map_err(GameError::from_read)))
            }
            Source::Transcript(input, parser) => parser.next_game(input, self.size),
            Source::Pgn(cursor, parser) => parser.next_game(cursor, self.size),
            Source::Ggf(cursor) => ggf::next_game(cursor),
            Source::Sgf(cursor) => sgf::next_game(cursor),
            Source::Json(cursor, parser) => parser.next_game(cursor, self.size),
            Source::Wthor(input, parser) => parser.next_game(input),
        }
    }

    /// Tells the first game with a name outside ASCII that the file's encoding is a guess.
    fn doubt_names(&mut self, game: Game) -> Game {
        let lines = match &mut self.source {
            _ if Side::BOTH.iter().all(|&side| game.name_or_label(side).is_ascii()) => return game,
            Source::Results(_) | Source::Wthor(..) => return game,
            Source::Transcript(input, _) => &mut input.lines,
            Source::Pgn(cursor, _) | Source::Ggf(cursor) | Source::Sgf(cursor) | Source::Json(cursor, _) => {
                &mut cursor.lines
            }
        };
        let Some(encoding) = lines.take_guess() else { return game };
        let line = game.line();
        game.with_doubt(
            line,
            format!(
                "the file is not UTF-8, and is read as {encoding}; if names look wrong, save it as UTF-8"
            ),
        )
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
        let game = outcome.unwrap_or_else(|error| {
            let mut error = GameError::from_read(error);
            error.games = None;
            Some(Err(error))
        })?;
        self.games += 1;
        Some(game.map(|game| self.doubt_names(game).with_number(self.games)).map_err(|mut error| {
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
