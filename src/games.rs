//! Where commands get their games: a file of any format, or a tournament's folder.

use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_arena::{PlayedGame, Stored};
use reversi_engine::{Side, Size};
use reversi_formats::games::{Format, Game, GameError, Reader};
use reversi_report::Notation;

use crate::cli::{Error, Result, counted, would_replace};

/// The games at a path, to be read once.
pub(crate) struct GameSource {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    File(Reader<BufReader<File>>),
    Tournament(Stored),
}

/// Whether `path` is a tournament's folder, or one of the two files in it.
pub(crate) fn is_tournament(path: &Path) -> bool {
    path.is_dir() || (path.is_file() && (path.ends_with("games.jsonl") || path.ends_with("manifest.json")))
}

impl GameSource {
    /// `size` is for transcripts and PGN, which do not state theirs. Without it, their moves decide.
    pub(crate) fn open(path: &Path, size: Option<Size>) -> Result<GameSource> {
        let kind = if is_tournament(path) {
            Kind::Tournament(Stored::open(&[path]).map_err(Error::failed)?)
        } else {
            Kind::File(Reader::open(path, size).map_err(|error| Error::reading(path, error))?)
        };
        Ok(GameSource { path: path.to_owned(), kind })
    }

    /// The file's format, or `None` for a tournament.
    pub(crate) const fn format(&self) -> Option<Format> {
        match &self.kind {
            Kind::File(reader) => Some(reader.format()),
            Kind::Tournament(_) => None,
        }
    }

    /// How the source names squares.
    pub(crate) fn notation(&self) -> Notation {
        if self.format() == Some(Format::Results) { Notation::RowColumn } else { Notation::Algebraic }
    }

    /// Shows `visit` each game, or the error that names it, until `visit` breaks with a value.
    fn find<T>(self, mut visit: impl FnMut(Result<Game>, u64) -> ControlFlow<T>) -> Result<Option<T>> {
        match self.kind {
            Kind::File(mut reader) => {
                let found = reader.try_for_each(|game| {
                    let number = game.as_ref().map_or_else(GameError::number, Game::number);
                    visit(game.map_err(|error| Error::Failed(error.in_file(self.path.display()))), number)
                });
                Ok(found.break_value())
            }
            Kind::Tournament(stored) => {
                let names = stored.manifest().names();
                let found = stored.for_each_game(|played| {
                    let number = played.number + 1;
                    visit(Ok(named(played, &names).with_number(number)), number)
                });
                found.map_err(Error::failed)
            }
        }
    }

    /// Shows `visit` each game, or the error that names a game that cannot be read. Stops at the first error
    /// that `visit` returns.
    pub(crate) fn for_each(self, mut visit: impl FnMut(Result<Game>) -> Result) -> Result {
        match self.find(|game, _| visit(game).map_or_else(ControlFlow::Break, ControlFlow::Continue)) {
            Ok(failure) => failure.map_or(Ok(()), Err),
            // A tournament cannot be read past a damaged line, but the games before it stand.
            Err(damage) => visit(Err(damage)),
        }
    }

    /// The game with this number, from 1. Damage in other games does not matter.
    pub(crate) fn game(self, wanted: u64) -> Result<Game> {
        let (path, mut games, mut lowest) = (self.path.clone(), 0, u64::MAX);
        let found = self.find(|game, number| {
            (games, lowest) = (games + 1, lowest.min(number));
            if number == wanted { ControlFlow::Break(game) } else { ControlFlow::Continue(()) }
        })?;
        found.unwrap_or_else(|| {
            let first =
                if games > 0 && lowest > 1 { format!(", from number {lowest}") } else { String::new() };
            let (path, games) = (path.display(), counted(games, "game") + &first);
            Err(Error::failed(format_args!(
                "{path} has no game {wanted}: it holds {games}; choose one with --game"
            )))
        })
    }
}

fn named(played: PlayedGame, names: &[String]) -> Game {
    let [black, white] = played.seats.map(|seat| &names[seat]);
    let game = Game::new(played.record)
        .with_opening(played.opening)
        .with_name(Side::Black, black)
        .with_name(Side::White, white);
    match played.forfeit {
        Some(forfeit) => game.with_forfeit(forfeit.side),
        None => game,
    }
}

/// Refuses to write `output` over the games that it is made from.
pub(crate) fn keep_input(input: &Path, output: &Path) -> Result {
    let inputs = [input.to_owned(), input.join("games.jsonl"), input.join("manifest.json")];
    if would_replace(output, inputs) {
        return Err(Error::bad_call(format_args!(
            "{} is the input; give --output another name",
            output.display()
        )));
    }
    Ok(())
}

/// Reads the value of `--game`.
pub(crate) fn parse_game_number(text: &str) -> std::result::Result<u64, &'static str> {
    text.trim().parse().ok().filter(|&number| number > 0).ok_or("games are numbered from 1")
}

/// What `--names` calls Black and White.
#[derive(Clone, Debug)]
pub(crate) struct Names(pub(crate) [String; 2]);

impl Names {
    const LONGEST: usize = 200;

    pub(crate) fn onto(game: Game, Names([black, white]): &Names) -> Game {
        game.with_name(Side::Black, black).with_name(Side::White, white)
    }

    /// Reads `A,B`. An agent's options may follow its name with commas of their own: `minimax:depth=2,eval=discs,B`.
    pub(crate) fn parse(text: &str) -> std::result::Result<Names, String> {
        let mut names: Vec<String> = Vec::new();
        let has_options = text.matches(',').count() > 1;
        for part in text.split(',').map(str::trim) {
            match names.last_mut() {
                Some(name)
                    if has_options && name.contains(':') && part.contains('=') && !part.contains(':') =>
                {
                    name.extend([",", part]);
                }
                _ => names.push(part.to_owned()),
            }
        }
        let is_usable = |name: &String| {
            (1..=Names::LONGEST).contains(&name.chars().count()) && !name.contains(char::is_control)
        };
        let names = <[String; 2]>::try_from(names).ok().filter(|names| names.iter().all(is_usable));
        names.map(Names).ok_or_else(|| {
            format!(
                "write two names of up to {} characters with a comma between, such as minimax,greedy",
                Names::LONGEST
            )
        })
    }
}
