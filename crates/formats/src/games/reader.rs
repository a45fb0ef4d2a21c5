use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufReader, Chain, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use reversi_engine::{Side, Size};

use super::detect::detect;
use super::draft::{Draft, Parsed};
use super::error::GameError;
use super::format::Format;
use super::game::Game;
use super::limits::{LARGEST_FILE, LONGEST_TEXT, too_long};
use super::{ggf, json, pgn, sgf, transcript, wthor};
use crate::text::{self, Head, Limited, Lines, Whole, Window, is_blank, quote};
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
    /// It stays one game ahead, and so knows from the start whether there is any.
    upcoming: Option<Result<Game, GameError>>,
    games: u64,
}

#[derive(Debug)]
enum Source<R> {
    Wthor(wthor::Parser<Whole<R>>),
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
        Reader::start(BufReader::with_capacity(1 << 16, text::open(path, LARGEST_FILE)?), size, Some(path))
    }
}

impl<'a> Reader<Chain<&'a [u8], &'a [u8]>> {
    /// Starts on a text that has been decoded already, which a byte-order mark before it says.
    pub(crate) fn of_text(text: &'a str) -> Result<Self, ReadError> {
        Reader::new("\u{feff}".as_bytes().chain(text.as_bytes()), None)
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

    fn start(input: R, size: Option<Size>, path: Option<&Path>) -> Result<Reader<R>, ReadError> {
        let head = Head::read(Limited::new(input, LARGEST_FILE))?;
        let likely = head.likely_encoding();
        let text = likely.decode(&head.bytes).0.into_owned();
        let format = detect(&head.bytes, &text).map_err(ReadError::Unsuitable)?;
        let stated = sgf::stated_encoding(&text).filter(|_| format == Format::Sgf);
        let is_known = likely == UTF_8 || stated.is_some() || head.has_byte_order_mark();
        let guess = (!is_known).then_some(likely);
        let lines = |head, longest| Lines::tolerant(head, stated.unwrap_or(likely), longest);
        let window = |head| Window::new(lines(head, LONGEST_TEXT));
        let source = match format {
            Format::Wthor => Source::Wthor(wthor::Parser::new(head.into_whole(), path)?),
            Format::Results => Source::Results(results::Reader::of(lines(head, results::LONGEST_LINE))),
            Format::Transcript => Source::Transcript(window(head), Box::default()),
            Format::Pgn => Source::Records(window(head), pgn::parse, VecDeque::new()),
            Format::Ggf => Source::Records(window(head), ggf::parse, VecDeque::new()),
            Format::Sgf => Source::Records(window(head), sgf::parse, VecDeque::new()),
            Format::Json => Source::Records(window(head), json::parse, VecDeque::new()),
        };
        let mut reader = Reader { format, source, size, guess, upcoming: None, games: 0 };
        reader.advance();
        if reader.upcoming.is_some() || format == Format::Wthor { Ok(reader) } else { Err(no_game(&text)) }
    }

    /// The format that the content showed.
    pub const fn format(&self) -> Format {
        self.format
    }

    fn advance(&mut self) {
        self.games += 1;
        let next =
            self.read_game().unwrap_or_else(|error| Some(Err(GameError::from_read(error).costing(None))));
        self.upcoming = next.map(|game| game.map_err(|error| error.in_game(self.games, None)));
    }

    /// The outer error ends the file; the inner one costs one game.
    fn read_game(&mut self) -> Result<Option<Result<Game, GameError>>, ReadError> {
        let (draft, window) = match &mut self.source {
            Source::Wthor(parser) => return parser.next_game(self.games),
            Source::Results(reader) => {
                let Some(record) = reader.next_or_resume()? else { return Ok(None) };
                return Ok(Some(record.map_err(GameError::from_read).map(|record| {
                    let mut game = Game::new(record).with_number(self.games);
                    game.line = Some(reader.first_line);
                    game
                })));
            }
            Source::Transcript(window, parser) => (parser.next_draft(window, self.size), window),
            Source::Records(window, parse, found) => {
                while found.is_empty() && !window.ahead().is_empty() {
                    found.extend(next_records(window, *parse)?);
                }
                (found.pop_front(), window)
            }
        };
        let Some(draft) = draft else { return window.finish().map(|()| None) };
        Ok(Some(draft.into_game(self.games, self.size).map(|game| self.check_names(game))))
    }

    /// Warns of a name that may show the wrong letters.
    fn check_names(&mut self, mut game: Game) -> Game {
        let names = Side::BOTH.map(|side| game.name(side).unwrap_or_default()).concat();
        let doubt = match self.guess.take_if(|_| !names.is_ascii()) {
            Some(guess) => format!("the file is not UTF-8, and is read as {}", guess.name()),
            None if names.contains('\u{fffd}') => "a name is not in the file's encoding".into(),
            None => return game,
        };
        game.doubt(doubt + "; if names look wrong, save the file as UTF-8");
        game
    }
}

/// What `parse` finds first. If that reaches the edge of the window, it may go on, and is parsed again in a wider one.
fn next_records(window: &mut Window<impl Read>, parse: fn(&str) -> Parsed) -> Result<Vec<Draft>, ReadError> {
    loop {
        let text = window.ahead();
        let ((place, mut drafts), length) = (parse(text), text.len());
        window.skip(place.start);
        if place.len() > LONGEST_TEXT {
            return Err(ParseError::new(window.line(), 1, too_long(LONGEST_TEXT)).into());
        }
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
        let next = self.upcoming.take()?;
        if !matches!(&next, Err(error) if error.games_lost().is_none()) {
            self.advance();
        }
        Some(next)
    }
}
