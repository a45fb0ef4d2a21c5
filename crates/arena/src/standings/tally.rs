use std::collections::{BTreeMap, BTreeSet, HashMap};

use reversi_engine::Size;

use super::comparison::Comparison;
use super::model::{SprtState, Standings};
use super::outcome::{Cell, Outcome, Unit, hash};
use super::table::Games;
use super::verdict::{self, Forfeits};
use crate::{PlayedGame, Sample, Sprt};

/// Counts games as they come, in any order, and keeps only a few hashes of each.
///
/// With three or more agents, the games that begin alike count together: see [`PlayedGame::opening`].
#[derive(Clone, Debug)]
pub struct Tally {
    names: Vec<String>,
    is_paired: bool,
    /// By the two agents, the lower number first, and the size. Their samples lack the `halves`.
    cells: BTreeMap<([usize; 2], Size), Cell>,
    units: Vec<Unit>,
    /// How often each of those has occurred.
    results_seen: HashMap<u64, u32>,
    /// Each game whose partner is still to come, by pair.
    halves: HashMap<u64, Unit>,
    forfeits: Forfeits,
}

impl Tally {
    /// For games in which numbers `2n` and `2n + 1` are one opening with the colours swapped.
    pub fn paired(names: Vec<String>) -> Tally {
        let (cells, units, results_seen, halves, forfeits) = Default::default();
        Tally { names, is_paired: true, cells, units, results_seen, halves, forfeits }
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
        self.count(Outcome::of(game, self.is_paired));
    }

    pub(crate) fn count(&mut self, Outcome { number, unit, totals, forfeit }: Outcome) {
        let empty = || Cell { totals: Default::default(), sample: Sample::empty(self.is_paired) };
        let cell = self.cells.entry((unit.agents(), unit.size)).or_insert_with(empty);
        cell.totals.iter_mut().zip(&totals).for_each(|(sum, totals)| sum.merge(totals));
        if let Some((agent, forfeit)) = forfeit {
            let (count, earliest) =
                self.forfeits.entry((agent, forfeit.kind)).or_insert((0, (u64::MAX, "".into())));
            *count += 1;
            *earliest = std::mem::take(earliest).min((number, forfeit.reason));
        }
        let (unit, quarters) = if !self.is_paired {
            (unit, 2 * unit.half_points)
        } else if let Some(partner) = self.halves.remove(&(number / 2)) {
            (unit.with(partner), unit.half_points + partner.half_points)
        } else {
            self.halves.insert(number / 2, unit);
            return;
        };
        let copies = self.results_seen.entry(hash((unit.agents, unit.transcripts))).or_default();
        cell.sample.add(quarters.into(), u64::from(*copies));
        *copies = copies.saturating_add(1);
        self.units.push(unit);
    }

    /// The first agent's whole pairs against everyone.
    pub(crate) fn first_sample(&self) -> Sample {
        let mut sample = Sample::empty(self.is_paired);
        self.cells
            .iter()
            .filter(|((agents, _), _)| agents[0] == 0)
            .for_each(|(_, cell)| sample.merge(&cell.sample));
        sample
    }

    /// The games on one size, or on all.
    fn games_on(&self, size: Option<Size>, is_sequential: bool) -> Games<'_> {
        let fits = |own: Size| size.is_none_or(|size| size == own);
        let mut cells = BTreeMap::<[usize; 2], Cell>::new();
        for (&(agents, _), cell) in self.cells.iter().filter(|((_, own), _)| fits(*own)) {
            let merge = |sum: &mut Cell| {
                sum.totals.iter_mut().zip(&cell.totals).for_each(|(sum, totals)| sum.merge(totals));
                sum.sample.merge(&cell.sample);
            };
            cells.entry(agents).and_modify(merge).or_insert(*cell);
        }
        for half in self.halves.values().filter(|half| fits(half.size)) {
            cells.entry(half.agents()).and_modify(|cell| cell.sample.add_half(half.half_points.into()));
        }
        if is_sequential {
            cells.values_mut().for_each(|cell| cell.sample = cell.sample.sequential());
        }
        let units = self.units.iter().chain(self.halves.values()).filter(|unit| fits(unit.size)).collect();
        Games { names: &self.names, is_paired: self.is_paired, size, cells, units }
    }

    /// Tests between any two agents, on all sizes together. It is meant for three agents or more.
    pub fn comparison(&self) -> Comparison {
        Comparison(self.games_on(None, false).league())
    }

    /// The tables for the games so far.
    pub fn standings(&self) -> Standings {
        self.standings_under(None)
    }

    /// The same for games that a sequential test may stop, with the state of that test.
    pub(crate) fn standings_under(&self, test: Option<Sprt>) -> Standings {
        let sizes: BTreeSet<Size> = self.cells.keys().map(|&(_, size)| size).collect();
        let summary = |size, tables| self.games_on(size, test.is_some()).summary(tables);
        let parts = Vec::from_iter(sizes.iter().map(|&size| summary(Some(size), sizes.len())));
        let mut overall = if let [only] = &parts[..] { only.clone() } else { summary(None, 1) };
        overall.table.size = None;
        let sprt = test.map(|test| {
            let sample = self.first_sample();
            SprtState { test, llr: test.llr(&sample), accepted: test.decide(&sample) }
        });
        let mut notes = Vec::from_iter(sprt.map(|state| verdict::sequential_note(&state, &overall.table)));
        notes.extend(verdict::notes(&self.names, &overall, &parts, &self.forfeits));
        let sizes = parts.into_iter().map(|part| part.table).collect();
        Standings { overall: overall.table, sizes, notes, sprt, seed: None }
    }
}
