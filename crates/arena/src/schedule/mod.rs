//! Which game has which number. Stored tournaments depend on this, so a change needs a new manifest version.

mod openings;
mod settings;

use std::ops::Range;

pub(crate) use openings::Book;
pub use openings::{Openings, random_opening};
use reversi_engine::{Rng, Size};
use serde::{Deserialize, Serialize};
pub use settings::{Settings, Shard};

use crate::error::TournamentError;

/// Round by round, every pairing plays one opening twice on every size. A run that ends early is thus balanced.
///
/// The games of a late entrant are numbered after all that were planned before, so no game ever changes its number.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    blocks: Vec<Block>,
    sizes: Vec<Size>,
    seed: u64,
    /// A number for each agent that follows from its name, if the games do.
    lots: Option<Vec<u64>>,
}

/// How large a tournament was when more agents joined it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub(crate) agents: usize,
    /// For each pairing and size.
    pub(crate) games: u64,
}

/// Some rounds of some pairings, whose pairs of games have the numbers in `pairs`.
#[derive(Clone, Debug)]
struct Block {
    pairs: Range<u64>,
    rounds: Range<u64>,
    /// Sorted.
    pairings: Vec<[usize; 2]>,
}

pub(crate) struct Fixture {
    /// Its place in the book.
    pub(crate) opening: u64,
    pub(crate) size: Size,
    pub(crate) seats: [usize; 2],
    pub(crate) seed: u64,
}

/// Each two agents that meet, the lower number first.
pub(crate) fn pairings(agents: usize, gauntlet: bool) -> impl Iterator<Item = [usize; 2]> {
    let firsts = if gauntlet { 1 } else { agents };
    (0..firsts).flat_map(move |a| (a + 1..agents).map(move |b| [a, b]))
}

impl Schedule {
    pub(crate) fn new(
        names: &[&str],
        settings: &Settings,
        earlier: &[Stage],
    ) -> Result<Schedule, TournamentError> {
        let agents = names.len();
        settings.check(agents)?;
        let stages = [&[Stage { agents: 0, games: 0 }], earlier, &[Stage { agents, games: settings.games }]];
        let stages = stages.concat();
        if !stages.is_sorted_by(|a, b| a.agents < b.agents && a.games <= b.games) {
            return Err(TournamentError::settings("its earlier stages do not grow to its present size"));
        }
        let (mut blocks, mut pairs) = (Vec::new(), 0);
        for [before, stage] in stages.array_windows() {
            // The newcomers catch up, and then all go on together.
            let (played, planned) = (before.games / 2, stage.games / 2);
            for (rounds, first_new) in [(0..played, before.agents), (played..planned, 0)] {
                if rounds.is_empty() {
                    continue;
                }
                let all = pairings(stage.agents, settings.gauntlet);
                let pairings: Vec<_> = all.filter(|pairing| pairing[1] >= first_new).collect();
                let first = pairs;
                pairs += (rounds.end - rounds.start) * (pairings.len() * settings.sizes.len()) as u64;
                blocks.push(Block { pairs: first..pairs, rounds, pairings });
            }
        }
        let lot = |name: &&str| name.bytes().fold(settings.seed, |lot, byte| Rng::derive(lot, byte.into()));
        let lots = settings.by_name.then(|| names.iter().map(lot).collect());
        Ok(Schedule { blocks, sizes: settings.sizes.clone(), seed: settings.seed, lots })
    }

    fn pairs_a_round(&self, block: &Block) -> u64 {
        (block.pairings.len() * self.sizes.len()) as u64
    }

    pub(crate) fn games(&self) -> u64 {
        2 * self.blocks.last().map_or(0, |block| block.pairs.end)
    }

    /// A game's block, its round, and its pair's place in that round.
    fn locate(&self, game: u64) -> (&Block, u64, u64) {
        let block = &self.blocks[self.blocks.partition_point(|block| block.pairs.end <= game / 2)];
        let (pair, width) = (game / 2 - block.pairs.start, self.pairs_a_round(block));
        (block, block.rounds.start + pair / width, pair % width)
    }

    /// The number of a pairing's first game in a round, if there is such a round. Its other games in that round
    /// follow: two for each size.
    pub(crate) fn first_game(&self, pairing: [usize; 2], round: u64) -> Option<u64> {
        self.blocks.iter().filter(|block| block.rounds.contains(&round)).find_map(|block| {
            let place = (block.pairings.binary_search(&pairing).ok()? * self.sizes.len()) as u64;
            Some(2 * (block.pairs.start + (round - block.rounds.start) * self.pairs_a_round(block) + place))
        })
    }

    /// Shards take whole pairs, and shift by one each round so that each gets every pairing and size.
    pub(crate) fn is_in(&self, shard: Shard, game: u64) -> bool {
        shard == Shard::WHOLE || {
            let (_, round, place) = self.locate(game);
            (round + place) % u64::from(shard.count()) + 1 == u64::from(shard.index())
        }
    }

    pub(crate) fn games_in(&self, shard: Shard) -> u64 {
        let count = u64::from(shard.count());
        let rounds_with = |place: u64, rounds: u64| {
            let first = (u64::from(shard.index()) - 1 + count - place % count) % count;
            rounds.saturating_sub(first).div_ceil(count)
        };
        let pairs_in = |block: &Block| {
            let at = |place| rounds_with(place, block.rounds.end) - rounds_with(place, block.rounds.start);
            (0..self.pairs_a_round(block)).map(at).sum::<u64>()
        };
        2 * self.blocks.iter().map(pairs_in).sum::<u64>()
    }

    pub(crate) fn fixture(&self, game: u64) -> Fixture {
        let (block, round, place) = self.locate(game);
        let [a, b] = block.pairings[place as usize / self.sizes.len()];
        let size = self.sizes[place as usize % self.sizes.len()];
        let seats = if game.is_multiple_of(2) { [a, b] } else { [b, a] };
        let (opening, seed) = match self.lots.as_ref().map(|lots| seats.map(|seat| lots[seat])) {
            None => (round, Rng::derive(self.seed, game)),
            Some([black, white]) => (
                (Rng::derive(black.min(white), black.max(white)) >> 32) + round,
                [white, round, size.get() as u64].into_iter().fold(black, Rng::derive),
            ),
        };
        // JSON readers keep 53 bits.
        Fixture { opening, size, seats, seed: seed >> 11 }
    }
}
