//! The expert's value of every move in a position. They are remembered, so a game that grows by a move costs one
//! more search.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::available_parallelism;

use reversi_engine::{Position, Stop};
use reversi_expert::{Expert, Limits, MoveValue};
use tokio::sync::Semaphore;

use crate::refusal::Refusal;
use crate::stop_on_drop::StopOnDrop;

/// Each search has a table of its own.
const MOST_AT_ONCE: usize = 4;
/// Of this many positions, the half that were rated first are forgotten.
const MOST_REMEMBERED: usize = 10_000;

pub(crate) struct Ratings {
    /// How many searches run side by side.
    pub(crate) at_once: usize,
    turns: Arc<Semaphore>,
    idle: Mutex<Vec<Expert>>,
    /// The later half, then the earlier.
    known: Mutex<[HashMap<Position, Vec<MoveValue>>; 2]>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ratings {
    pub(crate) fn new() -> Ratings {
        let at_once = available_parallelism().map_or(1, |cores| cores.get().min(MOST_AT_ONCE));
        // With one turn more, a hint need not wait for the graph.
        let turns = Arc::new(Semaphore::new(at_once + 1));
        Ratings { at_once, turns, idle: Mutex::default(), known: Mutex::default() }
    }

    /// The values, if they need no search.
    pub(crate) fn known(&self, position: &Position) -> Option<Vec<MoveValue>> {
        lock(&self.known).iter().find_map(|half| half.get(position)).cloned()
    }

    /// The value of each legal move, best first.
    pub(crate) async fn rate(self: Arc<Self>, position: Position) -> Result<Vec<MoveValue>, Refusal> {
        if let Some(values) = self.known(&position) {
            return Ok(values);
        }
        let turn = self.turns.clone().acquire_owned().await.map_err(Refusal::broken)?;
        let guard = StopOnDrop(Stop::new());
        let stop = guard.0.clone();
        let search = move || {
            let mut expert = lock(&self.idle).pop().unwrap_or_default();
            let values = expert.rate_moves(&position, Limits::default(), &|| stop.is_requested());
            lock(&self.idle).push(expert);
            // A search that was cut short has shallower values than `analyze` would find.
            if !stop.is_requested() {
                self.remember(position, values.clone());
            }
            drop(turn);
            values
        };
        tokio::task::spawn_blocking(search).await.map_err(Refusal::broken)
    }

    fn remember(&self, position: Position, values: Vec<MoveValue>) {
        let [later, earlier] = &mut *lock(&self.known);
        if later.len() >= MOST_REMEMBERED / 2 {
            *earlier = std::mem::take(later);
        }
        later.insert(position, values);
    }
}
