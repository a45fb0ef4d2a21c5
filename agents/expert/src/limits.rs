use std::time::{Duration, Instant};

use reversi_engine::{Position, Size};

use crate::search::Plan;

/// How far a search goes. The default answers in a fraction of a second on every size.
///
/// ```
/// use std::time::Duration;
/// use reversi_expert::Limits;
///
/// let quick = Limits::default().with_depth(6).with_exact(14);
/// let timed = Limits::default().with_time(Duration::from_millis(200));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u32>,
    exact: Option<u32>,
    pub(crate) time: Option<Duration>,
}

impl Limits {
    /// Looks this many moves ahead, and at least one.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Limits {
        Limits { depth: Some(depth.max(1)), ..self }
    }

    /// Solves positions with at most this many empty squares, whatever the depth.
    #[must_use]
    pub fn with_exact(self, empties: u32) -> Limits {
        Limits { exact: Some(empties), ..self }
    }

    /// Answers within this time. With no depth set, it deepens until the time is spent or the game is solved.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    pub(crate) fn plan(self, position: &Position, last_start: Option<Instant>, every_move: bool) -> Plan {
        let empties = position.empties() as u32;
        let (best_depth, rating_depth, usual_exact) = usual(position.size());
        // A shallow search does not come with a deep solve unless that is asked for.
        let exact = self.exact.unwrap_or(usual_exact.min(self.depth.unwrap_or(u32::MAX).saturating_mul(2)));
        let depth = match self.depth {
            _ if empties <= exact => empties,
            Some(depth) => depth,
            None if self.time.is_some() => empties,
            None if every_move => rating_depth,
            None => best_depth,
        };
        Plan::new(empties, depth, last_start, every_move)
    }
}

/// The depth to find the best move, the depth to rate them all, and the empty squares from which to solve.
fn usual(size: Size) -> (u32, u32, u32) {
    match size.get() {
        ..=6 => (14, 12, 20),
        8 => (14, 10, 18),
        10 => (11, 8, 16),
        12 => (9, 7, 14),
        _ => (8, 6, 14),
    }
}
