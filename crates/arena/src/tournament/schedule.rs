//! Which game has which number. Stored tournaments depend on this, so a change needs a new manifest version.

use reversi_engine::{Rng, Size};

use crate::{Settings, Shard, TournamentError};

/// Round by round, every pairing plays one opening twice on every size. A run that ends early is thus balanced.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    sizes: Vec<Size>,
    rounds: u64,
    seed: u64,
}

pub(crate) struct Fixture {
    pub(crate) round: u64,
    pub(crate) size: Size,
    pub(crate) seats: [usize; 2],
    pub(crate) seed: u64,
}

impl Schedule {
    pub(crate) fn new(agents: usize, settings: &Settings) -> Result<Schedule, TournamentError> {
        let Settings { games, seed, ref sizes, .. } = *settings;
        let refuse = |message: String| Err(TournamentError::new(message));
        if !(2..=Settings::MOST_AGENTS).contains(&agents) {
            return refuse(format!("a tournament takes 2 to {} agents, not {agents}", Settings::MOST_AGENTS));
        }
        if games == 0 || games % 2 == 1 {
            let next = games.saturating_add(2) & !1;
            return refuse(format!(
                "games cannot be {games}: each opening is played with both colours, so choose an even number such as {next}"
            ));
        }
        if sizes.is_empty() || !sizes.is_sorted_by(|a, b| a < b) {
            return refuse("a tournament needs board sizes, each once and in rising order".into());
        }
        if settings.sprt.is_some() && (agents != 2 || settings.shard != Shard::WHOLE) {
            return refuse(
                "an SPRT follows the games of two agents in order; name two agents, and use no shards".into(),
            );
        }
        let firsts = if settings.gauntlet { 1 } else { agents };
        let pairings: Vec<[usize; 2]> =
            (0..firsts).flat_map(|a| (a + 1..agents).map(move |b| [a, b])).collect();
        let total = u128::from(games) * (pairings.len() * sizes.len()) as u128;
        if total > u128::from(Settings::MOST_GAMES) {
            return refuse(format!(
                "that is {total} games in all, and the limit is {}; ask for fewer",
                Settings::MOST_GAMES
            ));
        }
        Ok(Schedule { pairings, sizes: sizes.clone(), rounds: games / 2, seed })
    }

    fn pairs_a_round(&self) -> u64 {
        (self.pairings.len() * self.sizes.len()) as u64
    }

    pub(crate) fn games(&self) -> u64 {
        2 * self.rounds * self.pairs_a_round()
    }

    /// Shards take whole pairs, and shift by one each round so that each gets every pairing and size.
    pub(crate) fn is_in(&self, shard: Shard, game: u64) -> bool {
        let (round, place) = (game / 2 / self.pairs_a_round(), game / 2 % self.pairs_a_round());
        (round + place) % u64::from(shard.count()) + 1 == u64::from(shard.index())
    }

    pub(crate) fn games_in(&self, shard: Shard) -> u64 {
        let count = u64::from(shard.count());
        let rounds_with = |place: u64| {
            let first = (u64::from(shard.index()) - 1 + count - place % count) % count;
            self.rounds.saturating_sub(first).div_ceil(count)
        };
        2 * (0..self.pairs_a_round()).map(rounds_with).sum::<u64>()
    }

    pub(crate) fn fixture(&self, game: u64) -> Fixture {
        let place = (game / 2 % self.pairs_a_round()) as usize;
        let [a, b] = self.pairings[place / self.sizes.len()];
        Fixture {
            round: game / 2 / self.pairs_a_round(),
            size: self.sizes[place % self.sizes.len()],
            seats: if game.is_multiple_of(2) { [a, b] } else { [b, a] },
            // JSON readers keep 53 bits.
            seed: Rng::derive(self.seed, game) >> 11,
        }
    }
}
