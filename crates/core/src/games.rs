//! Where games come from: a file of any format, or a tournament's folder.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_arena::{Manifest, Stored};
use reversi_engine::words::counted;
use reversi_engine::{Size, Stop};
use reversi_formats::games::{Format, Game, GameError, Reader};

use crate::{Error, ErrorKind, Result, Warning};

/// The games at a path, to be read once: results.txt, any other game file, or a tournament's folder.
///
/// ```no_run
/// use reversi_lab::{GameSource, Side};
///
/// for game in GameSource::open("results.txt", None)?.games()? {
///     println!("{}: {} black discs", game.number(), game.record().count(Side::Black));
/// }
/// # Ok::<(), reversi_lab::Error>(())
/// ```
pub struct GameSource {
    pub(crate) path: PathBuf,
    pub(crate) size: Option<Size>,
    kind: Kind,
    stop: Stop,
}

enum Kind {
    File(Format, Box<dyn Iterator<Item = Result<Game, GameError>> + Send + Sync>),
    Tournament(Box<Stored>),
}

/// The games of a source, with all that the commands would say about them.
#[derive(Debug)]
#[non_exhaustive]
pub struct GameList {
    /// In the order of their numbers.
    pub games: Vec<Game>,
    /// What was left out, is missing or is doubtful.
    pub warnings: Vec<Warning>,
}

/// Whether `path` is a tournament's folder, or one of the two files in it.
pub fn is_tournament(path: &Path) -> bool {
    let is_inside = path.ends_with("games.jsonl") || path.ends_with("manifest.json");
    path.is_dir() || (is_inside && path.is_file() && path.with_file_name("manifest.json").is_file())
}

impl GameSource {
    /// `size` is the board that [`list`](GameSource::list) keeps to, and the one for a game whose moves fit two.
    ///
    /// # Errors
    /// If there is no such file, or it is of no known format.
    pub fn open(path: impl AsRef<Path>, size: Option<Size>) -> Result<GameSource> {
        GameSource::open_path(path.as_ref(), size)
    }

    /// Not generic, so that the parsers are compiled once, here, and not by every caller.
    fn open_path(path: &Path, size: Option<Size>) -> Result<GameSource> {
        let kind = if is_tournament(path) {
            Kind::Tournament(Stored::open(&[path])?.into())
        } else {
            let reader = Reader::open(path, size).map_err(|error| Error::reading(path, error))?;
            Kind::File(reader.format(), Box::new(reader))
        };
        Ok(GameSource { path: path.to_owned(), size, kind, stop: Stop::new() })
    }

    /// The games in the content of a file, which messages call `name`.
    ///
    /// # Errors
    /// If it is of no known format.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: Vec<u8>) -> Result<GameSource> {
        GameSource::named(name.into(), bytes)
    }

    fn named(path: PathBuf, bytes: Vec<u8>) -> Result<GameSource> {
        let reader = Reader::new(Cursor::new(bytes), None).map_err(|error| Error::reading(&path, error))?;
        Ok(GameSource {
            path,
            size: None,
            kind: Kind::File(reader.format(), Box::new(reader)),
            stop: Stop::new(),
        })
    }

    /// Ends the reading with an error when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> GameSource {
        GameSource { stop, ..self }
    }

    /// The file's format, or `None` for a tournament.
    pub const fn format(&self) -> Option<Format> {
        match &self.kind {
            Kind::File(format, _) => Some(*format),
            Kind::Tournament(_) => None,
        }
    }

    /// A tournament's agents and settings, or `None` for a file.
    pub fn manifest(&self) -> Option<&Manifest> {
        match &self.kind {
            Kind::File(..) => None,
            Kind::Tournament(stored) => Some(stored.manifest()),
        }
    }

    /// Shows `visit` each game, or the error that names it, until `visit` breaks with a value.
    fn find<T>(self, mut visit: impl FnMut(Result<Game>, u64) -> ControlFlow<T>) -> Result<Option<T>> {
        let stopped = || Error::new(ErrorKind::Stopped, format_args!("{} was not read", self.path.display()));
        let mut visit = |game, number| match self.stop.is_requested() {
            true => ControlFlow::Break(Err(stopped())),
            false => visit(game, number).map_break(Ok),
        };
        match self.kind {
            Kind::File(_, games) => {
                let found = in_order(games).try_for_each(|game| {
                    let number = game.as_ref().map_or_else(GameError::number, Game::number);
                    visit(
                        game.map_err(|error| {
                            Error::new(ErrorKind::Read, error.in_file(self.path.display())).caused_by(error)
                        }),
                        number,
                    )
                });
                found.break_value().transpose()
            }
            Kind::Tournament(stored) => {
                let names = stored.manifest().names();
                let found = stored.for_each_game(|played| {
                    let number = played.number + 1;
                    visit(Ok(played.into_game(&names)), number)
                });
                found?.transpose()
            }
        }
    }

    /// Shows `visit` each game, or the error that names a game that cannot be read. Only one game is in memory
    /// at a time.
    ///
    /// # Errors
    /// The first that `visit` returns.
    pub fn for_each<E>(self, mut visit: impl FnMut(Result<Game>) -> Result<(), E>) -> Result<(), E> {
        match self.find(|game, _| visit(game).map_or_else(ControlFlow::Break, ControlFlow::Continue)) {
            Ok(failure) => failure.map_or(Ok(()), Err),
            // A tournament cannot be read past a damaged line, but the games before it stand.
            Err(damage) => visit(Err(damage)),
        }
    }

    /// Every game, in the order of their numbers.
    ///
    /// # Errors
    /// If one of them cannot be read.
    pub fn games(self) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        self.for_each(|game| game.map(|game| games.push(game)))?;
        games.sort_by_key(Game::number);
        Ok(games)
    }

    /// The first `most` games that can be read, and the warnings. It is what a front end shows.
    ///
    /// # Errors
    /// If no game can be read, none is on the board that was asked for, or the stop is requested.
    pub fn list(self, most: usize) -> Result<GameList> {
        let (path, mut games, mut warnings, mut seen) = (self.path.clone(), Vec::new(), Vec::new(), 0);
        let mut reading = self.reading(|warning| warnings.push(warning));
        let ending = self.for_each(|game| match game {
            Err(error) if error.kind() == ErrorKind::Stopped => Err(Some(error)),
            _ if seen == most => Err(None),
            game => {
                let is_error = game.is_err();
                let taken = reading.sift(game);
                seen += usize::from(is_error || taken.is_some());
                games.extend(taken);
                Ok(())
            }
        });
        let is_whole = ending.map(|()| true).or_else(|error| error.map_or(Ok(false), Err))?;
        reading.planned.take_if(|_| !is_whole);
        reading.check_size()?;
        reading.finish();
        if games.is_empty() {
            return Err(match warnings.into_iter().next() {
                Some(Warning::LeftOut(error)) => error,
                _ => Error::unsuitable(format_args!("{} holds no game", path.display())),
            });
        }
        if !is_whole {
            warnings.insert(
                0,
                Warning::Doubtful(format!("only the first {most} games of {} are listed", path.display())),
            );
        }
        Ok(GameList { games, warnings })
    }

    /// The game with this number, from 1. Damage in other games does not matter.
    ///
    /// # Errors
    /// If there is no such game, or it cannot be read.
    pub fn game(self, wanted: u64) -> Result<Game> {
        let (path, mut games, mut lowest) = (self.path.clone(), 0, u64::MAX);
        let found = self.find(|game, number| {
            (games, lowest) = (games + 1, lowest.min(number));
            if number == wanted { ControlFlow::Break(game) } else { ControlFlow::Continue(()) }
        })?;
        found.unwrap_or_else(|| {
            let first =
                if games > 0 && lowest > 1 { format!(", from number {lowest}") } else { String::new() };
            let (path, games) = (path.display(), counted(games, "game") + &first);
            Err(Error::unsuitable(format_args!(
                "{path} has no game {wanted}: it holds {games}; choose one with --game"
            )))
        })
    }
}

/// The games of a file in the order of their numbers. Only a tournament's games.jsonl, whose games have seeds, is in
/// another: that in which they ended.
fn in_order(
    games: impl Iterator<Item = Result<Game, GameError>>,
) -> impl Iterator<Item = Result<Game, GameError>> {
    let (mut games, mut sorted) = (games.peekable(), Vec::new());
    if matches!(games.peek(), Some(Ok(first)) if first.seed().is_some()) {
        sorted.extend(&mut games);
        sorted.sort_by_key(|game| game.as_ref().map_or(u64::MAX, Game::number));
    }
    sorted.into_iter().chain(games)
}
