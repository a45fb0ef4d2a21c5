//! How much a job of many games asks of the machine.
//!
//! Limits on files, processes and memory come from many places, and other programs use them up too. So a job does not
//! predict them: it asks for all that it could use, and for less each time the machine runs short.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reversi_engine::{Agent, Fault, Referee, Stop, TimeControl};
use reversi_jobs::{Context, Job, Runner};

use crate::fair_play::Unplayed;
use crate::{FairPlay, Players, TournamentError, TournamentErrorKind};

/// The threads together keep at most so many plugins and engines running, unless that is too few for each.
const MOST_PROCESSES: usize = 128;
const FEWEST_PROCESSES_A_THREAD: usize = 8;
/// What the players that have just gone held may take a moment to come free.
const RETRY_AFTER: Duration = Duration::from_millis(300);
const MOST_FAILURES: u32 = 3;

/// Threads that play games fairly, within what the machine is thought to hold.
pub struct GameRunner {
    budget: ResourceBudget,
    stop: Stop,
    fair_play: FairPlay,
    /// How many players the threads hold.
    alive: AtomicUsize,
    /// The first that any thread has met.
    shortage: OnceLock<Shortage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ResourceBudget {
    threads: NonZeroUsize,
    /// How many players each thread keeps alive: at least the two of a game.
    players: usize,
}

/// The machine refused something while so many players were `alive`.
#[derive(Clone)]
struct Shortage {
    reason: String,
    alive: usize,
}

impl GameRunner {
    /// Has `play` play all the games that are left. If the machine runs short meanwhile, it is called again with a
    /// runner that asks for less. `play` returns whether it got any further.
    ///
    /// # Errors
    /// That of `play`, or if the machine cannot hold even one game.
    pub fn until_done<E: From<TournamentError>>(
        context: &Context,
        time: TimeControl,
        agents: &[Agent],
        mut warn: impl FnMut(String),
        mut play: impl FnMut(&Arc<GameRunner>) -> Result<bool, E>,
    ) -> Result<(), E> {
        let threads = FairPlay::threads(time, context.threads());
        if threads < context.threads() {
            warn(format!("a timed game needs a core of its own; going on with --threads {threads}"));
        }
        let (mut budget, mut failures) = (ResourceBudget::new(threads, agents), 0);
        while !context.stop.is_requested() {
            let (has_progressed, shortage) = match FairPlay::new(time) {
                Ok(fair_play) => {
                    let (stop, (alive, shortage)) = (context.stop.clone(), Default::default());
                    let runner = Arc::new(GameRunner { budget, stop, fair_play, alive, shortage });
                    (play(&runner)?, runner.shortage.get().cloned())
                }
                Err(error) => (false, Some(Shortage::of_threads(&error))),
            };
            let Some(Shortage { reason, alive }) = shortage else { break };
            let less = budget.after_shortage(alive);
            if less.threads < budget.threads {
                warn(format!("{reason}; going on with --threads {}", less.threads));
            } else if less == budget {
                failures = if has_progressed { 1 } else { failures + 1 };
                if failures == MOST_FAILURES {
                    let message = format!(
                        "the machine cannot hold even one game: {reason}; no agent was blamed, so mend that and run \
                         the command again"
                    );
                    return Err(TournamentError::new(TournamentErrorKind::Shortage, message).into());
                }
                std::thread::sleep(RETRY_AFTER);
            }
            budget = less;
        }
        Ok(())
    }

    pub(crate) fn players_a_thread(&self) -> usize {
        self.budget.players
    }

    /// As [`Runner::run`]. The job plays its games with [`play`](GameRunner::play).
    pub fn run<J: Job, T>(
        &self,
        job: J,
        items: u64,
        in_order: bool,
        receive: impl FnMut(J::Batch) -> ControlFlow<T>,
    ) -> Option<T> {
        let runner = Runner::new(self.budget.threads, &self.stop);
        let ending = if in_order { runner } else { runner.in_any_order() }.run(job, items, receive);
        ending.inspect_err(|error| _ = self.shortage.set(Shortage::of_threads(error))).ok()?
    }

    /// Plays one game [fairly](FairPlay). `None` means that the game has no result, and the thread should play no more.
    pub fn play(
        &self,
        players: &mut Players,
        agents: &[Agent],
        seats: [usize; 2],
        stop: &Stop,
        referee: impl FnMut() -> Referee,
    ) -> Option<(Referee, Option<Fault>)> {
        let held = players.len();
        players.keep_at_most(self.budget.players);
        let played = self.fair_play.play(players, agents, seats, stop, referee);
        if players.len() != held {
            self.alive.fetch_add(players.len().wrapping_sub(held), Relaxed);
        }
        if let Err(Unplayed::Shortage(fault)) = &played {
            let (agent, error) = (agents[seats[fault.side().index()]].name(), fault.error().to_string());
            let reason = format!("{agent} {}: {}", fault.kind(), error.lines().next().unwrap_or_default());
            let _ = self.shortage.set(Shortage { reason, alive: self.alive.load(Relaxed) });
        }
        played.ok()
    }
}

impl Shortage {
    fn of_threads(error: &std::io::Error) -> Shortage {
        Shortage { reason: format!("cannot start a thread: {error}"), alive: 0 }
    }
}

impl ResourceBudget {
    /// Every thread keeps every agent, unless that makes very many processes.
    fn new(threads: NonZeroUsize, agents: &[Agent]) -> ResourceBudget {
        let processes = agents.iter().filter(|agent| !agent.files().is_empty()).count();
        let most = (MOST_PROCESSES / threads).max(FEWEST_PROCESSES_A_THREAD);
        ResourceBudget { threads, players: if processes > most { most } else { agents.len() } }
    }

    /// What to try next: less, unless this is one game at a time already.
    fn after_shortage(self, alive: usize) -> ResourceBudget {
        // A quarter is left for what the agents themselves open and allocate. Players that were still starting are
        // not in the count, so it alone never takes more than half of the threads.
        let room = (alive.min(self.threads.get() * self.players) * 3 / 4).max(self.threads.get());
        let threads = NonZeroUsize::new(room / 2).map_or(NonZeroUsize::MIN, |fit| fit.min(self.threads));
        ResourceBudget { threads, players: (room / threads).clamp(2, self.players) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortage_asks_for_less_until_nothing_is_left() {
        let size = |budget: ResourceBudget| budget.threads.get() * budget.players;
        for (threads, players, alive) in
            [(16, 8, 60), (3, 2, 6), (1, 3, 3), (2, 200, 0), (64, 30, usize::MAX)]
        {
            let mut budget = ResourceBudget { threads: NonZeroUsize::new(threads).unwrap(), players };
            while size(budget) > 2 {
                let less = budget.after_shortage(alive);
                assert!(size(less) < size(budget), "{budget:?} {less:?}");
                budget = less;
            }
            assert_eq!(budget.after_shortage(alive), budget);
        }
    }
}
