//! The expert's opinion, for hints and the graph.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use reversi_engine::{Position, Stop};
use reversi_expert::{Expert, Limits, MoveValue};
use tokio::sync::Semaphore;

use crate::refusal::Refusal;
use crate::server::StopOnDrop;

const AT_ONCE: usize = 4;
const LONGEST_SEARCH: Duration = Duration::from_secs(3);

pub(crate) struct Judge {
    turns: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<Expert>>>,
}

impl Default for Judge {
    fn default() -> Judge {
        Judge { turns: Arc::new(Semaphore::new(AT_ONCE)), idle: Arc::default() }
    }
}

impl Judge {
    /// The value of each legal move, best first.
    pub(crate) async fn rate(&self, position: Position) -> Result<Vec<MoveValue>, Refusal> {
        let turn = self.turns.clone().acquire_owned().await.map_err(Refusal::broken)?;
        let (idle, guard) = (self.idle.clone(), StopOnDrop(Stop::new()));
        let stop = guard.0.clone();
        let search = move || {
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut expert = idle().pop().unwrap_or_default();
            // Quick enough to fill in a whole game's graph while the user looks at it.
            let (depth, exact) = if position.size().get() <= 8 { (8, 16) } else { (4, 12) };
            let (limits, began) = (Limits::default().with_depth(depth).with_exact(exact), Instant::now());
            let values = expert
                .rate_moves(&position, limits, &|| stop.is_requested() || began.elapsed() > LONGEST_SEARCH);
            idle().push(expert);
            drop(turn);
            values
        };
        tokio::task::spawn_blocking(search).await.map_err(Refusal::broken)
    }
}
