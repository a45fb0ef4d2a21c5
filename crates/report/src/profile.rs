//! How an agent's games on one board size went, as sums that do not grow with the number of games.

use reversi_engine::{GameRecord, Side, Size, Square};

/// The count, mean and spread of some whole numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(crate) count: u64,
    sum: i64,
    squares: u64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: i32) {
        self.count += 1;
        self.sum += i64::from(value);
        self.squares += u64::from(value.unsigned_abs().pow(2));
    }

    pub(crate) fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    pub(crate) fn deviation(&self) -> f64 {
        (self.squares as f64 / self.count.max(1) as f64 - self.mean().powi(2)).max(0.0).sqrt()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub(crate) size: Size,
    pub(crate) games: u64,
    /// How many games ended at each margin, from the worst possible.
    margins: Vec<u64>,
    /// The disc lead after each move, from move 0. A game that ends early keeps its last lead.
    pub(crate) lead: Vec<Moments>,
    /// In how many games the agent placed a disc on each square.
    placed: Vec<u64>,
    /// In how many games each square was filled before the agents had a choice.
    given: Vec<u64>,
}

impl Profile {
    pub(crate) fn new(size: Size) -> Profile {
        let cells = size.cells();
        let (margins, lead) = (vec![0; 2 * cells + 1], vec![Moments::default(); cells - 3]);
        Profile { size, games: 0, margins, lead, placed: vec![0; cells], given: vec![0; cells] }
    }

    /// Adds a finished game in which the agent had `side`. It did not choose its first `opening` moves.
    pub(crate) fn add(&mut self, game: &GameRecord, leads: &[i32], side: Side, opening: usize) {
        let sign = if side == Side::Black { 1 } else { -1 };
        self.games += 1;
        self.margins[(self.size.cells() as i32 + game.position().margin(side)) as usize] += 1;
        // A game from another position joins at the move that has as many discs.
        let empties = game.start().empties();
        for (moments, moves) in self.lead.iter_mut().rev().zip((0..=empties).rev()) {
            moments.add(sign * leads[moves.min(leads.len() - 1)]);
        }
        let (opening, chosen) = game.moves().split_at(opening.min(game.moves().len()));
        let start = game.start().discs(Side::Black) | game.start().discs(Side::White);
        for square in start.iter().chain(opening.iter().map(|played| played.square)) {
            self.given[cell(self.size, square)] += 1;
        }
        for played in chosen.iter().filter(|played| played.side == side) {
            self.placed[cell(self.size, played.square)] += 1;
        }
    }

    /// Each final margin that occurred, in rising order, with its number of games.
    pub(crate) fn margins(&self) -> impl DoubleEndedIterator<Item = (i32, u64)> + '_ {
        let cells = self.size.cells() as i32;
        let counts = self.margins.iter().enumerate().filter(|(_, games)| **games > 0);
        counts.map(move |(index, &games)| (index as i32 - cells, games))
    }

    /// The share of games in which the agent placed a disc on `square`, of those in which it was free to take.
    pub(crate) fn share(&self, square: Square) -> Option<f64> {
        let free = self.games - self.given[cell(self.size, square)];
        (free > 0).then(|| self.placed[cell(self.size, square)] as f64 / free as f64)
    }
}

/// A square's place among a board's cells, row by row.
pub(crate) const fn cell(size: Size, square: Square) -> usize {
    square.row() * size.get() + square.column()
}

/// Black's disc lead at the start and after each move.
pub(crate) fn leads(game: &GameRecord) -> Vec<i32> {
    let later = game.replay().map(|ply| ply.after.margin(Side::Black));
    std::iter::once(game.start().margin(Side::Black)).chain(later).collect()
}
