//! The best of all guesses, judged against all candidates.

use super::cost::{Cost, Measure};
use super::symmetry::Symmetry;
use crate::partition::{CodePlanes, Lanes, Layout, Partitioner};
use crate::{Code, Knowledge};

/// The guess of least cost. Candidates are tried first, each list lowest first, and only a strictly better
/// guess replaces the best: that is Knuth's tie-break.
pub(super) fn best_guess(knowledge: &Knowledge, measure: Measure) -> Code {
    let (layout, candidates) = (knowledge.layout(), knowledge.candidates());
    let table = CodePlanes::new(layout, candidates);
    let mut search = Search {
        layout,
        candidates: candidates.len(),
        partitioner: Partitioner::new(layout, candidates, &table),
        symmetry: Symmetry::new(knowledge.rules(), knowledge.clues()),
        cost: Cost::new(measure, candidates.len()),
        best: candidates[0],
        least_cost: u64::MAX,
    };
    search.scan(candidates, &table, true);
    if candidates.len() < knowledge.codes().len() && search.class_limit(false).is_some() {
        search.scan(knowledge.codes(), knowledge.table_of_codes(), false);
    }
    search.best
}

struct Search<'a> {
    layout: &'a Layout,
    candidates: usize,
    partitioner: Partitioner<'a>,
    symmetry: Symmetry,
    cost: Cost,
    best: Code,
    least_cost: u64,
}

impl Search<'_> {
    /// The largest class that a better guess can have, or `None` if there cannot be a better guess.
    fn class_limit(&self, may_win: bool) -> Option<usize> {
        let limit = self.cost.largest_class_below(self.least_cost, may_win);
        let room = limit * (self.layout.class_count() - 1) + usize::from(may_win);
        (room >= self.candidates).then_some(limit)
    }

    fn scan(&mut self, guesses: &[Code], table: &CodePlanes, may_win: bool) {
        for (guesses, block) in guesses.chunks(Lanes::COUNT).zip(table.blocks()) {
            let Some(limit) = self.class_limit(may_win) else { return };
            let mut lanes = self.symmetry.representatives(self.layout, block);
            // Screening takes a step for each candidate, and weighing a step for each guess.
            if limit < self.candidates && self.candidates <= lanes.len() {
                lanes = self.partitioner.screen(block, lanes, limit);
            }
            for lane in lanes.iter() {
                if self.improves_with(guesses[lane]) && self.class_limit(may_win).is_none() {
                    return;
                }
            }
        }
    }

    fn improves_with(&mut self, guess: Code) -> bool {
        let cost = self.cost.of(self.partitioner.class_sizes(guess));
        let better = cost < self.least_cost;
        if better {
            (self.best, self.least_cost) = (guess, cost);
        }
        better
    }
}
