//! Where games come from: a file of any format, or a tournament's folder.

use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_arena::{Manifest, Stored};
use reversi_engine::words::counted;
use reversi_engine::{Size, Stop};
use reversi_formats::games::{Format, Game, GameError, Reader};

use crate::{Error, ErrorKind, Result};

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
    path: PathBuf,
    kind: Kind,
    stop: Stop,
}

enum Kind {
    File(Reader<BufReader<File>>),
    Tournament(Stored),
}

/// Whether `path` is a tournament's folder, or one of the two files in it.
pub fn is_tournament(path: &Path) -> bool {
    path.is_dir() || (path.is_file() && (path.ends_with("games.jsonl") || path.ends_with("manifest.json")))
}

impl GameSource {
    /// `size` is for transcripts and PGN, which do not state theirs. Without it, their moves decide.
    ///
    /// # Errors
    /// If there is no such file, or it is of no known format.
    pub fn open(path: impl AsRef<Path>, size: Option<Size>) -> Result<GameSource> {
        let path = path.as_ref();
        let kind = if is_tournament(path) {
            Kind::Tournament(Stored::open(&[path])?)
        } else {
            Kind::File(Reader::open(path, size).map_err(|error| Error::reading(path, error))?)
        };
        Ok(GameSource { path: path.to_owned(), kind, stop: Stop::new() })
    }

    /// Ends the reading with an error when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> GameSource {
        GameSource { stop, ..self }
    }

    /// The file's format, or `None` for a tournament.
    pub const fn format(&self) -> Option<Format> {
        match &self.kind {
            Kind::File(reader) => Some(reader.format()),
            Kind::Tournament(_) => None,
        }
    }

    /// A tournament's agents and settings, or `None` for a file.
    pub fn manifest(&self) -> Option<&Manifest> {
        match &self.kind {
            Kind::File(_) => None,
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
            Kind::File(mut reader) => {
                let found = reader.try_for_each(|game| {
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
