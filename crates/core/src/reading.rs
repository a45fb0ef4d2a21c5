//! What every job does with the games of a source: keep to one board, pass on doubts, and count what is lost.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use reversi_engine::Size;
use reversi_engine::words::counted;
use reversi_formats::games::{Game, GameError};

use crate::{Error, GameSource, Result, Warning};

/// An archive can have thousands of games that were given up, and their warnings would bury any other.
const MOST_DOUBTS: u64 = 10;

/// One pass over the games at a path.
pub struct Reading<W> {
    path: PathBuf,
    size: Option<Size>,
    warn: W,
    doubts: u64,
    on_other_boards: u64,
    /// The boards of all the games so far.
    sizes: BTreeSet<Size>,
    /// The number of the last game, how many lower ones were not there, and the first of those.
    number: u64,
    missing: u64,
    first_missing: Option<u64>,
    /// How many games there should be, if that is known.
    pub(crate) planned: Option<u64>,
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

impl GameSource {
    /// A pass over these games, which keeps to the board that they were opened for.
    pub fn reading<W: FnMut(Warning)>(&self, warn: W) -> Reading<W> {
        // A sequential test may end at any game.
        let planned = self.manifest().filter(|plan| plan.settings().sprt.is_none()).map(|plan| plan.games());
        Reading { size: self.size, planned, ..Reading::new(&self.path, warn) }
    }
}

impl<W: FnMut(Warning)> Reading<W> {
    /// For what is not read through a [`GameSource`].
    pub fn new(path: &Path, warn: W) -> Reading<W> {
        Reading {
            path: path.into(),
            size: None,
            warn,
            doubts: 0,
            on_other_boards: 0,
            sizes: BTreeSet::new(),
            number: 0,
            missing: 0,
            first_missing: None,
            planned: None,
            lost: Lost::default(),
        }
    }

    /// Goes on to game `number`, and counts those that it passes as missing.
    fn reach(&mut self, number: u64) {
        let due = self.number.saturating_add(1);
        self.number = number.max(self.number);
        if self.number > due {
            self.missing += self.number - due;
            self.first_missing.get_or_insert(due);
        }
    }

    /// The game, unless it is left out.
    pub fn sift(&mut self, game: Result<Game>) -> Option<Game> {
        self.reach(game.as_ref().map_or(self.number.saturating_add(1), Game::number));
        let game = game.map_err(|error| self.leave_out(error)).ok()?;
        self.sizes.insert(game.record().size());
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

    /// To be called after the last game.
    ///
    /// # Errors
    /// If a size was asked for, and the games are all on other boards.
    pub fn check_size(&self) -> Result {
        match self.size {
            Some(size) if !self.sizes.is_empty() => require_size(&self.path, size, &self.sizes),
            _ => Ok(()),
        }
    }

    /// Ends the reading, and tells what it lost.
    pub fn finish(mut self) -> Lost {
        if let Some(planned) = self.planned.filter(|_| !self.lost.has_rest) {
            self.reach(planned + 1);
        }
        let path = self.path.display();
        if self.doubts > MOST_DOUBTS {
            let more = counted(self.doubts - MOST_DOUBTS, "more warning");
            (self.warn)(Warning::Doubtful(format!("{path} has {more}")));
        }
        if let Some(first) = self.first_missing {
            let which =
                if self.missing == 1 { String::new() } else { format!("{} games, from ", self.missing) };
            (self.warn)(Warning::Doubtful(format!("{path} lacks {which}game {first}")));
        }
        if let (Some(size), 1..) = (self.size, self.on_other_boards) {
            (self.warn)(Warning::OtherBoards(self.on_other_boards, size));
        }
        self.lost
    }
}

/// Refuses a `size` that is not among the `sizes` of the games at `path`.
pub(crate) fn require_size(path: &Path, size: Size, sizes: &BTreeSet<Size>) -> Result {
    if sizes.contains(&size) {
        return Ok(());
    }
    let (path, sizes) =
        (path.display(), Vec::from_iter(sizes.iter().map(|size| format!("{size}x{size}"))).join(", "));
    Err(Error::unsuitable(format_args!(
        "{path} has no game on {size}x{size}, only on {sizes}; ask for a size that it has, or for none"
    )))
}

/// The number of the first game on a board of `size`.
///
/// # Errors
/// If the games at `path` are all on other boards.
pub fn first_on_board(path: &Path, size: Size) -> Result<u64> {
    // A pipe cannot be read twice.
    if !path.is_file() && !path.is_dir() {
        return Ok(1);
    }
    let source = GameSource::open(path, Some(size))?;
    let mut reading = source.reading(drop);
    let found = source.for_each(|game| reading.sift(game).map_or(Ok(()), |game| Err(game.number())));
    reading.check_size().map(|()| found.err().unwrap_or(1))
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
