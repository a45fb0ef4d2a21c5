use std::fmt;
use std::str::FromStr;

use reversi_engine::{Size, TimeControl};

use crate::{Sprt, TournamentError};

/// Everything but the agents and openings that decides which games a tournament plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The source of the openings and of every game's own seed.
    pub seed: u64,
    /// The board sizes.
    pub sizes: Vec<Size>,
    /// Games for each pairing and size: an even number. With a test, the most that are played.
    pub games: u64,
    /// Whether only the first agent meets the others.
    pub gauntlet: bool,
    /// The time that each agent has.
    pub time: TimeControl,
    /// A test that ends the tournament as soon as it has an answer. It takes two agents.
    pub sprt: Option<Sprt>,
    /// The share of the games to play.
    pub shard: Shard,
}

impl Settings {
    /// The most agents in a tournament.
    pub const MOST_AGENTS: usize = 200;
    /// The most games in a tournament.
    pub const MOST_GAMES: u64 = 100_000_000;

    /// A round robin of 100 games a pairing on 8x8, with no clock.
    pub fn new(seed: u64) -> Settings {
        let (sizes, time) = (vec![Size::STANDARD], TimeControl::Unlimited);
        Settings { seed, sizes, games: 100, gauntlet: false, time, sprt: None, shard: Shard::WHOLE }
    }
}

/// One of some equal shares of a tournament's games, written `2/5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All the games.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };
    /// The most shards of a tournament.
    pub const MOST: u32 = 10_000;

    /// Share `index` of `count`, from 1.
    pub fn new(index: u32, count: u32) -> Option<Shard> {
        ((1..=count).contains(&index) && count <= Shard::MOST).then_some(Shard { index, count })
    }

    /// Which share, from 1.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Of how many.
    pub const fn count(self) -> u32 {
        self.count
    }
}

impl FromStr for Shard {
    type Err = TournamentError;

    fn from_str(text: &str) -> Result<Shard, TournamentError> {
        let parse =
            |(index, count): (&str, &str)| Shard::new(index.trim().parse().ok()?, count.trim().parse().ok()?);
        text.split_once('/').and_then(parse).ok_or_else(|| {
            let most = Shard::MOST;
            TournamentError::new(format_args!(
                "{text:?} is not a shard; write I/N with I from 1 to N and N up to {most}, such as 2/5"
            ))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
