use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use reversi_engine::{Side, Size};

use super::{Standings, table, verdict};
use crate::{PlayedGame, Sample};

/// Counts games as they come, in any order, and keeps only a hash of each.
#[derive(Clone, Debug)]
pub struct Tally {
    names: Vec<String>,
    is_paired: bool,
    /// By the two agents, the lower number first, and the size.
    cells: BTreeMap<([usize; 2], Size), Cell>,
    games_seen: HashSet<u64>,
    /// How often each pair, or each game if they are not paired, has occurred.
    results_seen: HashMap<u64, u32>,
    /// Half points and hash of each game whose partner is still to come, by pair.
    halves: HashMap<u64, (usize, u64)>,
    forfeits: Forfeits,
}

/// By agent and kind: how many, and the number and reason of the earliest.
pub(super) type Forfeits = BTreeMap<(usize, String), (u64, (u64, String))>;

/// One agent's totals in some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    /// Losses, draws and wins.
    pub(super) results: [u64; 3],
    pub(super) forfeits: u64,
    /// Games that nobody forfeited, and the sum of the margins in them.
    pub(super) finished: u64,
    pub(super) margin: i64,
    pub(super) thinking: Duration,
    pub(super) moves: u64,
    pub(super) distinct: u64,
}

impl Totals {
    pub(super) fn merge(&mut self, other: &Totals) {
        self.results = std::array::from_fn(|result| self.results[result] + other.results[result]);
        self.forfeits += other.forfeits;
        self.finished += other.finished;
        self.margin += other.margin;
        self.thinking = self.thinking.saturating_add(other.thinking);
        self.moves += other.moves;
        self.distinct += other.distinct;
    }
}

/// The games between two agents.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) totals: [Totals; 2],
    /// As the first agent sees it.
    pub(super) sample: Sample,
}

/// All that a tally needs of a game. Threads work it out, so that the one that counts has little to do.
pub(crate) struct Outcome {
    pub(crate) number: u64,
    key: ([usize; 2], Size),
    totals: [Totals; 2],
    half_points: usize,
    hash: u64,
    forfeit: Option<(usize, crate::Forfeit)>,
}

impl Outcome {
    pub(crate) fn agents(&self) -> [usize; 2] {
        self.key.0
    }

    pub(crate) fn of(game: &PlayedGame) -> Outcome {
        let (record, mut sides) = (&game.record, Side::BOTH);
        sides.sort_by_key(|side| game.seats[side.index()]);
        let winner = game.winner();
        let half_points = |side| winner.map_or(1, |winner| if winner == side { 2 } else { 0 });
        let totals = sides.map(|side| Totals {
            results: std::array::from_fn(|result| u64::from(result == half_points(side))),
            forfeits: u64::from(game.forfeit.as_ref().is_some_and(|forfeit| forfeit.side == side)),
            finished: u64::from(game.forfeit.is_none()),
            margin: if game.forfeit.is_none() { i64::from(record.position().margin(side)) } else { 0 },
            thinking: game.thinking[side.index()],
            moves: record.moves().iter().skip(game.opening).filter(|made| made.side == side).count() as u64,
            distinct: 0,
        });
        let mut squares = [0; 256];
        squares.iter_mut().zip(record.moves()).for_each(|(byte, made)| *byte = made.square.index() as u8);
        Outcome {
            number: game.number,
            key: (sides.map(|side| game.seats[side.index()]), record.size()),
            totals,
            half_points: half_points(sides[0]),
            hash: hash((game.seats, record.size(), &squares[..record.moves().len()])),
            forfeit: game.forfeit.clone().map(|forfeit| (game.seats[forfeit.side.index()], forfeit)),
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Tally {
    /// For games in which numbers `2n` and `2n + 1` are one opening with the colours swapped.
    pub fn paired(names: Vec<String>) -> Tally {
        let (cells, games_seen, results_seen, halves, forfeits) = Default::default();
        Tally { names, is_paired: true, cells, games_seen, results_seen, halves, forfeits }
    }

    /// For games that each stand alone.
    pub fn unpaired(names: Vec<String>) -> Tally {
        Tally { is_paired: false, ..Tally::paired(names) }
    }

    /// Adds an agent that was not known at the start, and returns its number.
    pub fn enter(&mut self, name: &str) -> usize {
        self.names.push(name.to_owned());
        self.names.len() - 1
    }

    /// Counts a game.
    ///
    /// # Panics
    /// Unless its seats are two different numbers of the names.
    pub fn add(&mut self, game: &PlayedGame) {
        let [black, white] = game.seats;
        assert!(black != white && black.max(white) < self.names.len(), "no such seats: {black} and {white}");
        self.count(Outcome::of(game));
    }

    pub(crate) fn count(&mut self, outcome: Outcome) {
        let empty = || Cell { totals: Default::default(), sample: Sample::empty(self.is_paired) };
        let cell = self.cells.entry(outcome.key).or_insert_with(empty);
        let distinct = u64::from(self.games_seen.insert(outcome.hash));
        for (sum, totals) in cell.totals.iter_mut().zip(outcome.totals) {
            sum.merge(&Totals { distinct, ..totals });
        }
        if let Some((agent, forfeit)) = outcome.forfeit {
            let (count, earliest) =
                self.forfeits.entry((agent, forfeit.kind)).or_insert((0, (u64::MAX, "".into())));
            *count += 1;
            *earliest = std::mem::take(earliest).min((outcome.number, forfeit.reason));
        }
        let partner = if self.is_paired {
            self.halves.remove(&(outcome.number / 2))
        } else {
            Some((outcome.half_points, 0))
        };
        let Some((half_points, hash)) = partner else {
            self.halves.insert(outcome.number / 2, (outcome.half_points, outcome.hash));
            return;
        };
        let copies = self.results_seen.entry(hash.wrapping_add(outcome.hash)).or_default();
        cell.sample.add(half_points + outcome.half_points, u64::from(*copies));
        *copies = copies.saturating_add(1);
    }

    /// The first agent's results against everyone.
    pub(crate) fn first_sample(&self) -> Sample {
        let mut sample = Sample::empty(self.is_paired);
        self.cells
            .iter()
            .filter(|((agents, _), _)| agents[0] == 0)
            .for_each(|(_, cell)| sample.merge(&cell.sample));
        sample
    }

    /// The tables for the games so far.
    pub fn standings(&self) -> Standings {
        let table = |size: Option<Size>| {
            let mut pairings = BTreeMap::<[usize; 2], Cell>::new();
            for (&(agents, _), cell) in
                self.cells.iter().filter(|((_, own), _)| size.is_none_or(|size| size == *own))
            {
                let merge = |sum: &mut Cell| {
                    sum.totals.iter_mut().zip(&cell.totals).for_each(|(sum, totals)| sum.merge(totals));
                    sum.sample.merge(&cell.sample);
                };
                pairings.entry(agents).and_modify(merge).or_insert(*cell);
            }
            table::build(&self.names, size, &pairings, self.is_paired)
        };
        let sizes: BTreeSet<Size> = self.cells.keys().map(|&(_, size)| size).collect();
        let (overall, sizes) = (table(None), sizes.into_iter().map(Some).map(table).collect::<Vec<_>>());
        let notes = verdict::notes(&self.names, &overall, &sizes, &self.forfeits);
        Standings { overall, sizes, notes, sprt: None, seed: None }
    }
}
