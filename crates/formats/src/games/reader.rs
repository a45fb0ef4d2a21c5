use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Read, Take};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use reversi_engine::{Side, Size};

use super::detect::{detect, why_not_text};
use super::draft::{Draft, Parsed};
use super::error::GameError;
use super::format::Format;
use super::game::Game;
use super::limits::{LARGEST_FILE, LONGEST_TEXT, too_large, too_long};
use super::{ggf, json, pgn, sgf, transcript, wthor};
use crate::text::{Head, Lines, Whole, Window, is_blank, quote};
use crate::{ParseError, ReadError, results};

/// Reads the games of a file one at a time, and checks each against the rules.
///
/// A game that cannot be read is an `Err` in its place, and the games after it follow. If the rest of the file
/// is unreadable too, that `Err` is the last item.
#[derive(Debug)]
pub struct Reader<R> {
    format: Format,
    source: Source<Limited<R>>,
    size: Option<Size>,
    /// The encoding that the text only seems to have, until the user has been told.
    guess: Option<&'static Encoding>,
    /// The first game, which is read at once to see that there is one.
    first: Option<Result<Game, GameError>>,
    games: u64,
    has_ended: bool,
}

#[derive(Debug)]
enum Source<R> {
    Wthor(Whole<R>, wthor::Parser),
    Results(results::Reader<R>),
    Transcript(Window<R>, Box<transcript::Parser>),
    /// A format whose games do not depend on each other: its parser, and the games that it has found.
    Records(Window<R>, fn(&str) -> Parsed, VecDeque<Draft>),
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

impl<'a> Reader<&'a [u8]> {
    /// Starts on a text that has been decoded already.
    pub(crate) fn of_text(text: &'a str) -> Result<Self, ReadError> {
        Reader::start(text.as_bytes(), None, Some(UTF_8))
    }
}

impl<R: Read> Reader<R> {
    /// Starts on a stream, such as a slice of bytes.
    ///
    /// A game that does not state its board is read on the one that its first two moves fit. One move alone may
    /// fit two, and then `size` is preferred.
    ///
    /// # Errors
    /// If the first bytes cannot be read, or the text holds nothing like a game.
    pub fn new(input: R, size: Option<Size>) -> Result<Reader<R>, ReadError> {
        Reader::start(input, size, None)
    }

    fn start(input: R, size: Option<Size>, known: Option<&'static Encoding>) -> Result<Reader<R>, ReadError> {
        let reader = |format, source, guess| Reader {
            format,
            source,
            size,
            guess,
            first: None,
            games: 0,
            has_ended: false,
        };
        let head = Head::read(Limited(input.take(LARGEST_FILE)))?;
        if wthor::is_header(&head.bytes) {
            let mut input = head.into_whole();
            let parser = wthor::Parser::new(&mut input)?;
            return Ok(reader(Format::Wthor, Source::Wthor(input, parser), None));
        }
        let likely = known.unwrap_or_else(|| head.likely_encoding());
        let text = likely.decode(&head.bytes).0.into_owned();
        if let Some(reason) = why_not_text(&head.bytes, &text) {
            return Err(ReadError::Unsuitable(reason));
        }
        let format = detect(&text);
        let stated = known.or_else(|| sgf::stated_encoding(&text).filter(|_| format == Format::Sgf));
        let guess =
            Some(likely).filter(|_| likely != UTF_8 && stated.is_none() && !head.has_byte_order_mark());
        let longest = if format == Format::Results { results::LONGEST_LINE } else { LONGEST_TEXT };
        let lines = Lines::tolerant(head, stated.unwrap_or(likely), longest);
        let records = |lines, parse| Source::Records(Window::new(lines), parse, VecDeque::new());
        let source = match format {
            Format::Results => Source::Results(results::Reader::of(lines)),
            Format::Pgn => records(lines, pgn::parse as fn(&str) -> Parsed),
            Format::Ggf => records(lines, ggf::parse),
            Format::Sgf => records(lines, sgf::parse),
            Format::Json => records(lines, json::parse),
            _ => Source::Transcript(Window::new(lines), Box::default()),
        };
        let mut reader = reader(format, source, guess);
        reader.first = Some(reader.next().ok_or_else(|| no_game(&text))?);
        Ok(reader)
    }

    /// The format that the content showed.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The outer error ends the file; the inner one costs one game.
    fn next_game(&mut self, number: u64) -> Result<Option<Result<Game, GameError>>, ReadError> {
        let numbered = |game: Result<Game, GameError>| {
            game.map(|game| game.with_number(number)).map_err(|error| error.with_number(number))
        };
        let draft = match &mut self.source {
            Source::Wthor(input, parser) => return Ok(parser.next_game(input)?.map(numbered)),
            Source::Results(reader) => {
                let Some(record) = reader.next_or_resume()? else { return Ok(None) };
                let game = record.map(|record| Game::new(record).on_line(Some(reader.first_line())));
                return Ok(Some(numbered(game.map_err(GameError::from_read))));
            }
            Source::Transcript(window, parser) => parser.next_draft(window, self.size)?,
            Source::Records(window, parse, found) => {
                while found.is_empty() && !window.ahead().is_empty() {
                    found.extend(next_records(window, *parse)?);
                }
                if found.is_empty() {
                    window.finish()?;
                }
                found.pop_front()
            }
        };
        Ok(draft.map(|draft| draft.into_game(number, self.size).map(|game| self.check_names(game))))
    }

    /// Warns of a name that may show the wrong letters.
    fn check_names(&mut self, game: Game) -> Game {
        let names = Side::BOTH.map(|side| game.name_or_label(side));
        let doubt = match self.guess.take_if(|_| !names.iter().all(|name| name.is_ascii())) {
            Some(guess) => format!("the file is not UTF-8, and is read as {}", guess.name()),
            None if names.iter().any(|name| name.contains('\u{fffd}')) => {
                "a name is not in the file's encoding".into()
            }
            None => return game,
        };
        let line = game.line();
        game.with_doubt(line, doubt + "; if names look wrong, save the file as UTF-8")
    }
}

/// What `parse` finds first. If that reaches the edge of the window, it may go on, and is parsed again in a wider one.
fn next_records(window: &mut Window<impl Read>, parse: fn(&str) -> Parsed) -> Result<Vec<Draft>, ReadError> {
    loop {
        let text = window.ahead();
        let ((place, mut drafts), length) = (parse(text), text.len());
        if place.len() > LONGEST_TEXT {
            window.skip(place.start);
            return Err(ParseError::new(window.line(), 1, too_long(LONGEST_TEXT)).into());
        }
        window.skip(place.start);
        if place.end == length && !place.is_empty() && window.widen() {
            continue;
        }
        drafts.iter_mut().for_each(|draft| draft.line = Some(window.line()));
        window.skip(place.len());
        return Ok(drafts);
    }
}

/// The error for a text that begins with `head`, and holds no game.
fn no_game(head: &str) -> ReadError {
    let Some((number, first)) = (1..).zip(head.lines()).find(|(_, line)| !is_blank(line)) else {
        let comments = if head.contains(['#', '%']) { " but for comments" } else { "" };
        return ReadError::Unsuitable(format!("the file is empty{comments}"));
    };
    let known = "moves such as f5d6c3, a board, or a results.txt, PGN, GGF, SGF, JSON or WTHOR file";
    let message =
        format!("this file holds no game: it starts with {}; expected {known}", quote(first.trim()));
    ParseError::new(number, 1, message).into()
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, GameError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.first.is_some() || self.has_ended {
            return self.first.take();
        }
        self.games += 1;
        let outcome = self.next_game(self.games);
        self.has_ended = !matches!(outcome, Ok(Some(_)));
        outcome.unwrap_or_else(|error| {
            let mut error = GameError::from_read(error).with_number(self.games);
            error.games = None;
            Some(Err(error))
        })
    }
}

/// A stream that fails at its limit, where [`Take`] would end as if nothing were missing.
#[derive(Debug)]
struct Limited<R>(Take<R>);

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 { Err(io::Error::other(too_large())) } else { self.0.read(buffer) }
    }
}
