//! Only an agent's own fault is a forfeit. A game that something else has disturbed is played again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use reversi_engine::{Fault, FaultKind, Referee, Stop, TimeControl};

use super::pulse::Pulse;

/// An agent that is killed this often in one game is doing it itself.
const MOST_KILLS: u32 = 3;
/// After this many fresh starts, a game is played again only for a time-out after a long pause. A machine that
/// always stutters thus still gets its games done.
const PATIENCE: u32 = 3;
const LONG_PAUSE: Duration = Duration::from_millis(400);
/// A shutdown signals one process after another, and an agent that handles the signal ends as if it had crashed. We
/// wait this many times `GLANCE` for our own turn.
const GLANCES: u32 = 25;
const GLANCE: Duration = Duration::from_millis(20);

pub(super) struct FairPlay {
    pulse: Arc<Pulse>,
    is_timed: bool,
    /// By agent. One that is known to crash gets no benefit of the doubt, since waiting would slow every game.
    has_crashed: Vec<AtomicBool>,
}

impl FairPlay {
    pub(super) fn new(agents: usize, time: TimeControl, pulse: Arc<Pulse>) -> FairPlay {
        let has_crashed = (0..agents).map(|_| AtomicBool::new(false)).collect();
        FairPlay { pulse, is_timed: time != TimeControl::Unlimited, has_crashed }
    }

    /// Repeats `attempt`, which plays the game from its start, until its ending stands.
    pub(super) fn play(
        &self,
        seats: [usize; 2],
        stop: &Stop,
        mut attempt: impl FnMut() -> (Referee, Option<Fault>),
    ) -> (Referee, Option<Fault>) {
        let (mut kills, mut restarts) = ([0; 2], 0);
        loop {
            let before = self.pulse.paused();
            let (referee, mut fault) = attempt();
            let pause = self.pulse.paused().saturating_sub(before);
            let stands = match fault.as_ref().map(|fault| (fault.kind(), fault.side())) {
                Some((FaultKind::Stopped | FaultKind::Host, _)) => true,
                Some((FaultKind::Killed, side)) => {
                    kills[side.index()] += 1;
                    kills[side.index()] == MOST_KILLS
                }
                Some((FaultKind::Timeout, _)) => {
                    pause.is_zero() || restarts >= PATIENCE && pause < LONG_PAUSE
                }
                Some((_, side)) => {
                    self.await_shutdown(seats[side.index()], stop);
                    // The referee blames nobody once the game is called off.
                    fault = fault.map(|fault| referee.fault(side, fault.error().clone()));
                    true
                }
                // A pause cuts a timed search short, and in any game it would count as thinking.
                None => pause.is_zero() || restarts >= PATIENCE || !self.is_timed && pause < LONG_PAUSE,
            };
            if stands {
                return (referee, fault);
            }
            restarts += 1;
        }
    }

    fn await_shutdown(&self, agent: usize, stop: &Stop) {
        let is_in_doubt = || !self.has_crashed[agent].load(Relaxed) && !stop.is_requested();
        (0..GLANCES).take_while(|_| is_in_doubt()).for_each(|_| std::thread::sleep(GLANCE));
        self.has_crashed[agent].store(true, Relaxed);
    }
}
