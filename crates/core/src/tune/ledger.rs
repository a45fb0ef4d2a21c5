//! Where the steps of a search go: to its folder, its history, and a watch on faults.

use reversi_jobs::Journal;

use super::folder::lines;
use super::search::Step;
use crate::{FirstFault, Result};

/// So many steps in a row that tell nothing, because every game was forfeited, end a search.
const PATIENCE: usize = 10;
/// The history has about so many points, which is all that a figure can show.
const POINTS: u64 = 400;

pub(super) struct Ledger {
    pub(super) journal: Option<Journal>,
    steps: u64,
    games_a_step: u64,
    /// The steps that are recorded.
    pub(super) done: u64,
    /// The values after some numbers of games.
    pub(super) history: Vec<(u64, Vec<f64>)>,
    /// The latest steps, as long as they told nothing. They are not kept unless the agents recover.
    doubtful: Vec<Step>,
    pub(super) forfeits: u64,
    pub(super) first_fault: Option<FirstFault>,
}

impl Ledger {
    pub(super) fn new(steps: u64, games_a_step: u64, start: Vec<f64>) -> Ledger {
        let (history, doubtful) = (vec![(0, start)], Vec::new());
        Ledger {
            journal: None,
            steps,
            games_a_step,
            done: 0,
            history,
            doubtful,
            forfeits: 0,
            first_fault: None,
        }
    }

    /// Counts a step after which the search stands at `values`.
    pub(super) fn count(&mut self, values: impl FnOnce() -> Vec<f64>) {
        self.done += 1;
        if self.done.is_multiple_of(self.steps.div_ceil(POINTS)) || self.done == self.steps {
            self.history.push((self.done * self.games_a_step, values()));
        }
    }

    /// Records steps. If it is hopeless to go on, it returns the fault that shows why.
    pub(super) fn add(&mut self, steps: Vec<Step>) -> Result<Option<FirstFault>> {
        let (mut sound, mut hopeless) = (Vec::new(), None);
        for step in steps {
            let tells_nothing = step.lead == 0 && step.faults.len() as u64 == self.games_a_step;
            let is_last = step.number + 1 == self.steps;
            self.doubtful.push(step);
            if tells_nothing && self.doubtful.len() >= PATIENCE.min(self.steps as usize) {
                hopeless = self.doubtful[0].faults.first().cloned();
                break;
            } else if !tells_nothing || is_last {
                sound.append(&mut self.doubtful);
            }
        }
        if let Some(journal) = self.journal.as_mut().filter(|_| !sound.is_empty()) {
            journal.append(lines(&sound).as_bytes())?;
        }
        for Step { values, faults, .. } in sound {
            self.count(|| values);
            self.forfeits += faults.len() as u64;
            self.first_fault = self.first_fault.take().or(faults.into_iter().next());
        }
        Ok(hopeless)
    }
}
