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
    /// Files of the agents that may change, such as logs: names of files or folders, in which `*` stands for any
    /// text. A stored tournament remembers them.
    pub ignore: Vec<String>,
    /// Whether a game's seed and opening follow from its two agents' names, and not from its number. It is then the
    /// same game whoever else plays, and whenever they joined, and each pairing has openings of its own.
    pub by_name: bool,
}

impl Settings {
    /// The most agents in a tournament.
    pub const MOST_AGENTS: usize = 200;
    /// The most games in a tournament.
    pub const MOST_GAMES: u64 = 100_000_000;

    /// A round robin of 100 games a pairing on 8x8, with no clock.
    pub fn new(seed: u64) -> Settings {
        let (sizes, time) = (vec![Size::STANDARD], TimeControl::Unlimited);
        let (shard, ignore) = (Shard::WHOLE, Vec::new());
        Settings { seed, sizes, games: 100, gauntlet: false, time, sprt: None, shard, ignore, by_name: false }
    }

    /// Checks that so many agents can play with these settings, without the cost of loading them.
    ///
    /// # Errors
    /// If the settings do not fit together or pass a limit.
    pub fn check(&self, agents: usize) -> Result<(), TournamentError> {
        let refuse = |message: String| Err(TournamentError::settings(message));
        let games = self.games;
        if !(2..=Settings::MOST_AGENTS).contains(&agents) {
            return refuse(format!("a tournament takes 2 to {} agents, not {agents}", Settings::MOST_AGENTS));
        }
        if games == 0 || games % 2 == 1 {
            let next = games.saturating_add(2) & !1;
            return refuse(format!(
                "games cannot be {games}: each opening is played with both colours, so choose an even number such as {next}"
            ));
        }
        if self.sizes.is_empty() || !self.sizes.is_sorted_by(|a, b| a < b) {
            return refuse("a tournament needs board sizes, each once and in rising order".into());
        }
        if self.sprt.is_some() && (agents != 2 || self.shard != Shard::WHOLE) {
            return refuse(
                "an SPRT follows the games of two agents in order; name two agents, and use no shards".into(),
            );
        }
        let pairings = if self.gauntlet { agents - 1 } else { agents * (agents - 1) / 2 };
        let total = u128::from(games) * (pairings * self.sizes.len()) as u128;
        if total > u128::from(Settings::MOST_GAMES) {
            return refuse(format!(
                "that is {total} games in all, and the limit is {}; ask for fewer",
                Settings::MOST_GAMES
            ));
        }
        Ok(())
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
            TournamentError::settings(format_args!(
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
