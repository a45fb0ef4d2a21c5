//! An order of the games for threads that cannot keep every agent running.
//!
//! By number, each pairing plays one round and waits, so nearly every pair of games would start a player. Here a
//! pairing plays many rounds in a row, and a few agents stay while the others pass by them, as in a blocked matrix
//! product. Each thread works through a stretch of its own, so that no two start the same players for a few games each.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::schedule::{Schedule, Settings, pairings};

/// How many rounds a pairing plays in a row. In a long tournament the others then get their turn.
const LONGEST_VISIT: u64 = 50;

pub(super) struct Lanes {
    pairings: Vec<[usize; 2]>,
    rounds: u64,
    /// The games of one pairing in one round.
    games_a_round: u64,
    /// For each thread, the places in the order that it has yet to play. The first thread starts with all.
    stretches: Mutex<Vec<Range<u64>>>,
}

impl Lanes {
    /// For threads that each keep so many `players`.
    pub(super) fn new(agents: usize, players: usize, settings: &Settings) -> Lanes {
        // One place is for the agent that passes by, and one for the one before it, which is the next to go.
        let staying = players.saturating_sub(2).max(1);
        let mut pairings: Vec<_> = pairings(agents, settings.gauntlet).collect();
        pairings.sort_by_key(|&[a, b]| (a / staying, b, a));
        let (rounds, games_a_round) = (settings.games / 2, 2 * settings.sizes.len() as u64);
        Lanes { pairings, rounds, games_a_round, stretches: Mutex::default() }
    }

    fn visit(&self) -> u64 {
        self.rounds.min(LONGEST_VISIT)
    }

    /// How many places the order has. Those in the last visits that lie beyond the last round are empty.
    pub(super) fn len(&self) -> u64 {
        self.rounds.next_multiple_of(self.visit()) * self.games_a_round * self.pairings.len() as u64
    }

    /// Takes the next place of a thread's `lane`, and returns its game if it has one.
    pub(super) fn next(&self, lane: &mut Option<usize>, schedule: &Schedule) -> Option<u64> {
        let place = self.take(lane)?;
        let (pairing_round, game) = (place / self.games_a_round, place % self.games_a_round);
        let (visit, round) = (pairing_round / self.visit(), pairing_round % self.visit());
        let (lap, pairing) = (visit / self.pairings.len() as u64, visit % self.pairings.len() as u64);
        Some(schedule.first_game(self.pairings[pairing as usize], lap * self.visit() + round)? + game)
    }

    /// Work stealing: a thread with nothing left takes the far half of the longest stretch.
    fn take(&self, lane: &mut Option<usize>) -> Option<u64> {
        let mut stretches = self.stretches.lock().unwrap_or_else(PoisonError::into_inner);
        let lane = *lane.get_or_insert_with(|| {
            let places = if stretches.is_empty() { self.len() } else { 0 };
            stretches.push(0..places);
            stretches.len() - 1
        });
        if stretches[lane].is_empty() {
            let longest = stretches.iter_mut().max_by_key(|stretch| stretch.end - stretch.start)?;
            let stolen = longest.start.midpoint(longest.end)..longest.end;
            longest.end = stolen.start;
            stretches[lane] = stolen;
        }
        stretches[lane].next()
    }
}
