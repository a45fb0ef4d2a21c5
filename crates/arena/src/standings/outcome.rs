//! What is kept of games once they are counted.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use reversi_engine::{Side, Size};

use crate::game::{own_start, usual_opening};
use crate::{Forfeit, PlayedGame, Sample};

/// One agent's totals in some games.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    /// Losses, draws and wins.
    pub(super) results: [u64; 3],
    pub(super) forfeits: u64,
    /// Games that nobody forfeited, and the sum of the margins in them.
    pub(super) finished: u64,
    pub(super) margin: i64,
    /// In the games that it did not forfeit. In one that it did, the time includes a move that was never made.
    pub(super) thinking: Duration,
    pub(super) moves: u64,
}

impl Totals {
    pub(super) fn merge(&mut self, other: &Totals) {
        self.results = std::array::from_fn(|result| self.results[result] + other.results[result]);
        self.forfeits += other.forfeits;
        self.finished += other.finished;
        self.margin += other.margin;
        self.thinking = self.thinking.saturating_add(other.thinking);
        self.moves += other.moves;
    }
}

/// The games between two agents.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) totals: [Totals; 2],
    /// As the first agent sees it.
    pub(super) sample: Sample,
}

/// One result for the statistics: a pair of games with swapped colours, or a game that stands alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// The lower number first.
    pub(super) agents: [u32; 2],
    pub(super) size: Size,
    /// The first agent's.
    pub(super) half_points: u8,
    /// Whether the games were given their opening. If not, it is what the agents happened to begin with.
    pub(super) is_opening_given: bool,
    /// A hash of the opening.
    pub(super) opening: u64,
    /// A hash of the moves of the game in which each agent had Black, or 0 if there is no such game.
    pub(super) transcripts: [u64; 2],
}

impl Unit {
    pub(super) fn agents(&self) -> [usize; 2] {
        self.agents.map(|agent| agent as usize)
    }

    pub(super) fn games(&self) -> impl Iterator<Item = u64> {
        self.transcripts.into_iter().filter(|&transcript| transcript != 0)
    }

    /// The pair of this game and its partner.
    pub(super) fn with(mut self, partner: Unit) -> Unit {
        self.transcripts[usize::from(self.transcripts[0] != 0)] = partner.games().sum();
        self.half_points += partner.half_points;
        self
    }
}

/// All that a tally needs of a game. Threads work it out, so that the one that counts has little to do.
pub(crate) struct Outcome {
    pub(crate) number: u64,
    pub(super) unit: Unit,
    pub(super) totals: [Totals; 2],
    pub(super) forfeit: Option<(usize, Forfeit)>,
}

impl Outcome {
    pub(crate) fn of(game: &PlayedGame, is_paired: bool) -> Outcome {
        let (record, mut sides) = (&game.record, Side::BOTH);
        sides.sort_by_key(|side| game.seats[side.index()]);
        let winner = game.winner();
        let half_points = |side| winner.map_or(1, |winner| if winner == side { 2 } else { 0 });
        let has_forfeited = |side| game.forfeit.as_ref().is_some_and(|forfeit| forfeit.side == side);
        let moves_of =
            |side| record.moves().iter().skip(game.opening).filter(|made| made.side == side).count();
        let totals = sides.map(|side| Totals {
            results: std::array::from_fn(|result| u64::from(result == half_points(side))),
            forfeits: u64::from(has_forfeited(side)),
            finished: u64::from(game.forfeit.is_none()),
            margin: if game.forfeit.is_none() { i64::from(record.position().margin(side)) } else { 0 },
            thinking: if has_forfeited(side) { Duration::ZERO } else { game.thinking[side.index()] },
            moves: if has_forfeited(side) { 0 } else { moves_of(side) as u64 },
        });
        let mut squares = [0; 256];
        squares.iter_mut().zip(record.moves()).for_each(|(byte, made)| *byte = made.square.index() as u8);
        let (size, start) = (record.size(), own_start(record));
        let first_moves = |count: usize| hash((size, start, &squares[..count.min(record.moves().len())]));
        let is_opening_given = game.opening > 0 || start.is_some();
        // A file does not say how long its games' openings were, so they are taken to be as long as ours.
        let opening = if is_opening_given || is_paired { game.opening } else { usual_opening(size) };
        let transcript = first_moves(usize::MAX) | 1;
        let unit = Unit {
            agents: sides.map(|side| game.seats[side.index()] as u32),
            size,
            half_points: half_points(sides[0]) as u8,
            is_opening_given,
            opening: first_moves(opening),
            transcripts: sides.map(|side| if side == Side::Black { transcript } else { 0 }),
        };
        let forfeit = game.forfeit.clone().map(|forfeit| (game.seats[forfeit.side.index()], forfeit));
        Outcome { number: game.number, unit, totals, forfeit }
    }

    pub(crate) fn agents(&self) -> [usize; 2] {
        self.unit.agents()
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
