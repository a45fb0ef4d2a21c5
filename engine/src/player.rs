use std::{error::Error, fmt, io};

use crate::{FaultKind, Options, Side, Size, Square, Turn};

/// Something that chooses moves. See the [crate's front page](crate) for a whole example.
///
/// One player may play many games, one after another. For a seeded run to repeat exactly, draw random numbers
/// only from [`Turn::rng`], and forget in [`new_game`](Player::new_game) whatever would change a later choice.
pub trait Player {
    /// Picks one of [`Turn::legal_moves`], of which there is always at least one.
    ///
    /// # Errors
    /// An error forfeits the game.
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError>;

    /// Prepares for a game. The time that this takes is not charged to a move.
    ///
    /// # Errors
    /// An error forfeits the game.
    fn new_game(&mut self, _game: &GameInfo) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Becomes, between games, the player that its factory would make with `options`, or returns `false` and is
    /// replaced. A tuner changes options all the time, so this is worth writing if the player is slow to start.
    ///
    /// # Errors
    /// If the player cannot play with these options.
    fn change_options(&mut self, _options: &Options) -> Result<bool, PlayerError> {
        Ok(false)
    }
}

impl<P: Player + ?Sized> Player for Box<P> {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        (**self).choose(turn)
    }

    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        (**self).new_game(game)
    }

    fn change_options(&mut self, options: &Options) -> Result<bool, PlayerError> {
        (**self).change_options(options)
    }
}

/// What a player is told before a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameInfo {
    size: Size,
    side: Side,
    seed: u64,
    number: Option<u64>,
}

impl GameInfo {
    /// Describes a game to the player of `side`.
    pub const fn new(size: Size, side: Side, seed: u64) -> GameInfo {
        GameInfo { size, side, seed, number: None }
    }

    pub(crate) const fn numbered(self, number: Option<u64>) -> GameInfo {
        GameInfo { number, ..self }
    }

    /// Which game of its run or tournament this is, from 1. It is for messages, and no move should depend on it.
    pub const fn number(&self) -> Option<u64> {
        self.number
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The side that this player has.
    pub const fn side(&self) -> Side {
        self.side
    }

    /// The game's seed.
    pub const fn seed(&self) -> u64 {
        self.seed
    }
}

/// Why a player could not be made, or could not move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerError(Box<(FaultKind, String)>);

impl PlayerError {
    /// An error that a player reports about itself.
    pub fn new(message: impl fmt::Display) -> PlayerError {
        PlayerError::with_kind(FaultKind::Error, message)
    }

    /// An error of a given kind, for a player that stands in for another program.
    pub fn with_kind(kind: FaultKind, message: impl fmt::Display) -> PlayerError {
        PlayerError(Box::new((kind, message.to_string())))
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> FaultKind {
        self.0.0
    }
}

impl fmt::Display for PlayerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl Error for PlayerError {}

impl From<io::Error> for PlayerError {
    fn from(error: io::Error) -> PlayerError {
        PlayerError::new(error)
    }
}

impl From<String> for PlayerError {
    fn from(message: String) -> PlayerError {
        PlayerError::new(message)
    }
}

impl From<&str> for PlayerError {
    fn from(message: &str) -> PlayerError {
        PlayerError::new(message)
    }
}
