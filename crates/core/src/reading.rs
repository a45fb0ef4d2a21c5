//! What every job does with the games of a source: keep to one board, pass on doubts, and count what is lost.

use std::fmt;
use std::path::Path;

use reversi_engine::Size;
use reversi_engine::words::counted;
use reversi_formats::games::{Game, GameError};

use crate::{Error, GameSource, Result, Warning};

/// An archive can have thousands of games that were given up, and their warnings would bury any other.
const MOST_DOUBTS: u64 = 10;

/// One pass over the games at a path.
pub struct Reading<'a, W> {
    path: &'a Path,
    size: Option<Size>,
    warn: W,
    doubts: u64,
    on_other_boards: u64,
    lost: Lost,
}

/// The games that could not be read or written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lost {
    /// How many there are.
    pub games: u64,
    /// Whether the reading ended early, before an unknown number of others.
    has_rest: bool,
}

impl<'a, W: FnMut(Warning)> Reading<'a, W> {
    /// With a `size`, only games on that board are taken.
    pub fn new(path: &'a Path, size: Option<Size>, warn: W) -> Reading<'a, W> {
        Reading { path, size, warn, doubts: 0, on_other_boards: 0, lost: Lost::default() }
    }

    /// As `new`, but if no game is on that board, all are taken.
    pub fn lenient(path: &'a Path, size: Option<Size>, mut warn: W) -> Reading<'a, W> {
        let size = size.filter(|&size| first_on_board(path, size, &mut warn).is_some());
        Reading::new(path, size, warn)
    }

    /// The game, unless it is left out.
    pub fn sift(&mut self, game: Result<Game>) -> Option<Game> {
        let game = game.map_err(|error| self.leave_out(error)).ok()?;
        if self.size.is_some_and(|size| size != game.record().size()) {
            self.on_other_boards += 1;
            return None;
        }
        game.warnings().iter().for_each(|doubt| self.doubt(doubt));
        Some(game)
    }

    /// Warns of a game that was read, but perhaps not as it was meant.
    pub fn doubt(&mut self, doubt: &GameError) {
        self.doubts += 1;
        if self.doubts <= MOST_DOUBTS {
            (self.warn)(Warning::Doubtful(doubt.in_file(self.path.display())));
        }
    }

    /// Counts a game as lost, and warns of it.
    pub fn leave_out(&mut self, error: Error) {
        let games = error.cause().and_then(GameError::games_lost);
        self.lost.add(Lost { games: games.unwrap_or(1), has_rest: games.is_none() });
        (self.warn)(Warning::LeftOut(error));
    }

    /// Ends the reading, and tells what it lost.
    pub fn finish(mut self) -> Lost {
        let path = self.path.display();
        if self.doubts > MOST_DOUBTS {
            let more = counted(self.doubts - MOST_DOUBTS, "more warning");
            (self.warn)(Warning::Doubtful(format!("{path} has {more}")));
        }
        if let (Some(size), 1..) = (self.size, self.on_other_boards) {
            (self.warn)(Warning::OtherBoards(self.on_other_boards, size));
        }
        self.lost
    }
}

/// The number of the first game on a board of `size`. If there are only others, `warn` is told.
pub fn first_on_board(path: &Path, size: Size, mut warn: impl FnMut(Warning)) -> Option<u64> {
    // A pipe cannot be read twice.
    if !path.is_file() && !path.is_dir() {
        return Some(1);
    }
    let mut has_others = false;
    let found = GameSource::open(path, Some(size)).ok()?.for_each(|game| match game {
        Ok(game) if game.record().size() == size => Err(game.number()),
        other => {
            has_others |= other.is_ok();
            Ok(())
        }
    });
    if found.is_ok() && has_others {
        warn(Warning::Doubtful(format!(
            "{} has no game on {size}x{size}, so --size is ignored",
            path.display()
        )));
    }
    found.err()
}

impl Lost {
    pub(crate) const fn add(&mut self, other: Lost) {
        self.games += other.games;
        self.has_rest |= other.has_rest;
    }

    /// What follows the count in a message.
    pub const fn rest(self) -> &'static str {
        if self.has_rest { " and whatever follows in the file" } else { "" }
    }
}

/// `3 games`, and whether more are unread.
impl fmt::Display for Lost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", counted(self.games, "game"), self.rest())
    }
}
