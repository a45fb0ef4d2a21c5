//! The table only counts forfeits. This tells each agent's first in full.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use reversi_engine::{Agent, Fault, TimeControl};

use crate::cli::{move_time_flag, note};
use crate::registry::Registry;

#[derive(Default)]
pub(super) struct FirstFaults(Mutex<BTreeMap<String, (u64, Agent, Fault)>>);

impl FirstFaults {
    pub(super) fn add(&self, game: u64, agent: &Agent, fault: &Fault) {
        let mut faults = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if faults.get(agent.name()).is_none_or(|(first, ..)| game < *first) {
            faults.insert(agent.name().to_owned(), (game, agent.clone(), fault.clone()));
        }
    }

    pub(super) fn print(&self, registry: &Registry, time: TimeControl) {
        let flag = move_time_flag(time);
        for (game, agent, fault) in self.0.lock().unwrap_or_else(PoisonError::into_inner).values() {
            note!("{}{flag}\n", registry.explain(fault, agent, &format!("game {}", game + 1)));
        }
    }
}
