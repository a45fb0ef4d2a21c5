//! How much a tournament asks of the machine.
//!
//! Limits on files, processes and memory come from many places, and other programs use them up too. So a tournament
//! does not predict them: it asks for all that it could use, and for less each time the machine runs short.

use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use reversi_engine::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Means {
    pub(super) threads: NonZeroUsize,
    /// How many players each thread keeps alive: at least the two of a game.
    pub(super) players: usize,
    /// How often in a row the least means have failed.
    failures: u32,
}

/// The machine has run short of something.
#[derive(Clone)]
pub(super) struct Shortage {
    pub(super) reason: String,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// The machine refused something while so many players were alive.
    Refusal(usize),
    /// Memory was low with so many. That is only a warning sign, and takes no thread away.
    LowMemory(usize),
}

/// What the players that have just gone held may take a moment to come free.
const RETRY_AFTER: Duration = Duration::from_millis(300);
const MOST_FAILURES: u32 = 3;

impl Shortage {
    pub(super) fn in_game(agent: &str, fault: &Fault, players: usize) -> Shortage {
        let error = fault.error().to_string();
        let reason = format!("{agent} {}: {}", fault.kind(), error.lines().next().unwrap_or_default());
        Shortage { reason, kind: Kind::Refusal(players) }
    }

    pub(super) fn of_threads(error: &io::Error) -> Shortage {
        Shortage { reason: format!("cannot start a thread: {error}"), kind: Kind::Refusal(0) }
    }

    pub(super) fn of_memory(players: usize) -> Shortage {
        Shortage { reason: "memory is low".into(), kind: Kind::LowMemory(players) }
    }
}

impl Means {
    /// Every thread keeps every agent.
    pub(super) fn new(threads: NonZeroUsize, agents: usize) -> Means {
        Means { threads, players: agents, failures: 0 }
    }

    /// What to try next, if anything. `has_progressed` is whether these means got any game played.
    pub(super) fn after(self, shortage: &Shortage, has_progressed: bool) -> Option<Means> {
        let (Kind::Refusal(alive) | Kind::LowMemory(alive), threads) = (shortage.kind, self.threads.get());
        if (threads, self.players) == (1, 2) {
            std::thread::sleep(RETRY_AFTER);
            let failures = if has_progressed { 1 } else { self.failures + 1 };
            return (failures < MOST_FAILURES).then_some(Means { failures, ..self });
        }
        // A quarter is left for what the agents themselves open and allocate. Players that were still starting are
        // not in the count, so it alone never takes more than half of the threads.
        let room = (alive.min(threads * self.players) * 3 / 4).max(threads);
        let threads = if matches!(shortage.kind, Kind::Refusal(_)) { threads.min(room / 2) } else { threads };
        let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        Some(Means { threads, players: (room / threads).clamp(2, self.players), failures: 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortage_asks_for_less_until_nothing_is_left() {
        let size = |means: Means| means.threads.get() * means.players;
        for (threads, agents, alive) in [(16, 8, 60), (3, 2, 6), (1, 3, 3), (2, 200, 0), (64, 30, usize::MAX)]
        {
            let mut means = Means::new(NonZeroUsize::new(threads).unwrap(), agents);
            while size(means) > 2 {
                let shortage = Shortage { reason: String::new(), kind: Kind::Refusal(alive) };
                let less = means.after(&shortage, true).unwrap();
                assert!(size(less) < size(means), "{means:?} {less:?}");
                means = less;
            }
        }
    }

    #[test]
    fn low_memory_costs_idle_players_and_no_thread() {
        let means = Means::new(NonZeroUsize::new(4).unwrap(), 30);
        let after = |alive| means.after(&Shortage::of_memory(alive), true).unwrap();
        assert_eq!([80, 5].map(after).map(|less| (less.threads.get(), less.players)), [(4, 15), (4, 2)]);
    }
}
