//! Only an agent's own fault is a forfeit. `docs/fair-play.md` has the rules.

mod pauses;
mod stopwatch;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use reversi_engine::{Agent, Fault, FaultKind, Referee, Stop, TimeControl};

use self::pauses::PauseDetector;
pub(crate) use self::stopwatch::Stopwatch;
use self::stopwatch::{Timed, processor_time};
use crate::Players;

/// An agent that is killed this often in one game is doing it itself.
const MOST_KILLS: u32 = 3;
/// A machine that pauses in so many attempts at one game will go on pausing.
const MOST_PAUSED_ATTEMPTS: u32 = 3;
/// In a game without a time control, a shorter pause adds too little to the thinking times to matter.
const LONG_PAUSE: Duration = Duration::from_millis(400);
/// A shutdown signals one process after another, and an agent that handles the signal ends as if it had crashed. Our
/// own turn comes within this time.
const SHUTDOWN_TIME: Duration = Duration::from_millis(500);

/// Plays games whose results are kept. All the threads of a job share one.
pub struct FairPlay {
    time: TimeControl,
    pauses: PauseDetector,
    /// Whether pauses come so often that playing a game again is of no use.
    stutters: AtomicBool,
    /// Whether any thread has found the machine short of memory, processes, open files or disk space.
    is_short: AtomicBool,
    /// An agent that is known to crash gets no benefit of the doubt, since waiting would slow every game.
    crashed: Mutex<BTreeSet<usize>>,
    /// Only in timed games, on a system that does not say how long an agent waited for a core. Games share the lock,
    /// and one that was lost on time takes it to be played again alone.
    machine: Option<RwLock<()>>,
}

/// Why a game has no result. Nobody is to blame, and it can be played later.
#[derive(Debug)]
pub(crate) enum Unplayed {
    /// The stop was requested, or another game has met a shortage.
    CalledOff,
    /// The machine could not run a player: a fault of the kind [`FaultKind::Host`].
    Shortage(Fault),
}

impl FairPlay {
    /// For games with this time control.
    ///
    /// # Errors
    /// If no thread can be started.
    pub(crate) fn new(time: TimeControl) -> io::Result<FairPlay> {
        let (stutters, is_short, crashed) = Default::default();
        let machine = (time != TimeControl::Unlimited && processor_time().is_none()).then(RwLock::default);
        Ok(FairPlay { time, pauses: PauseDetector::start()?, stutters, is_short, crashed, machine })
    }

    /// How many of the `wanted` games may run at once. A timed game needs a core of its own.
    pub fn threads(time: TimeControl, wanted: NonZeroUsize) -> NonZeroUsize {
        match thread::available_parallelism() {
            Ok(cores) if time != TimeControl::Unlimited => wanted.min(cores),
            _ => wanted,
        }
    }

    /// Plays a game between two of `agents`, given by number, Black first, and again if something else disturbs it.
    /// `referee` makes the game at its start, and gets its time control and `stop` here. A fault is a forfeit.
    ///
    /// # Errors
    /// If the game is called off, or the machine cannot run a player.
    ///
    /// # Panics
    /// If a number is outside `agents`.
    pub(crate) fn play(
        &self,
        players: &mut Players,
        agents: &[Agent],
        seats: [usize; 2],
        stop: &Stop,
        mut referee: impl FnMut() -> Referee,
    ) -> Result<(Referee, Option<Fault>), Unplayed> {
        let (mut kills, mut paused_attempts, mut is_alone) = ([0; 2], 0, false);
        loop {
            let mut referee = referee().with_time(self.time).with_stop(stop.clone());
            let (fault, pause) = self.attempt(players, agents, seats, &mut referee, is_alone);
            let stands = match &fault {
                None => !self.is_spoilt(pause, false, &mut paused_attempts),
                Some(fault) => match (fault.kind(), fault.side().index()) {
                    (FaultKind::Stopped, _) => return Err(Unplayed::CalledOff),
                    (FaultKind::Host, _) => {
                        self.is_short.store(true, Relaxed);
                        return Err(Unplayed::Shortage(fault.clone()));
                    }
                    (FaultKind::Killed, side) => {
                        kills[side] += 1;
                        kills[side] == MOST_KILLS
                    }
                    (FaultKind::Timeout, _) if self.machine.is_some() && !is_alone => {
                        is_alone = true;
                        false
                    }
                    (FaultKind::Timeout, _) => !self.is_spoilt(pause, true, &mut paused_attempts),
                    (_, side) => {
                        self.await_shutdown(seats[side], stop);
                        true
                    }
                },
            };
            // During a shutdown or a shortage, any failure may be of its making.
            if fault.is_some() && (stop.is_requested() || self.is_short.load(Relaxed)) {
                return Err(Unplayed::CalledOff);
            }
            if stands {
                return Ok((referee, fault));
            }
        }
    }

    /// Plays the game once, and also returns how long the program stood still meanwhile.
    fn attempt(
        &self,
        players: &mut Players,
        agents: &[Agent],
        seats: [usize; 2],
        referee: &mut Referee,
        is_alone: bool,
    ) -> (Option<Fault>, Duration) {
        let _shared = self.machine.as_ref().filter(|_| !is_alone).map(RwLock::read);
        let _alone = self.machine.as_ref().filter(|_| is_alone).map(RwLock::write);
        let (pauses, before) = (&self.pauses, self.pauses.total());
        let outcome = players.lend(agents, seats, referee, |referee, [black, white], stopwatch| {
            if self.time == TimeControl::Unlimited {
                return referee.play(black, white);
            }
            let (mut black, mut white) =
                (Timed { player: black, stopwatch, pauses }, Timed { player: white, stopwatch, pauses });
            referee.play(&mut black, &mut white)
        });
        (outcome.err(), pauses.total() - before)
    }

    /// Whether to play a game again for a pause. No agent is charged for one, but it cuts a timed search short.
    fn is_spoilt(&self, pause: Duration, was_lost_on_time: bool, paused_attempts: &mut u32) -> bool {
        if pause.is_zero() {
            if self.stutters.load(Relaxed) {
                self.stutters.store(false, Relaxed);
            }
            return false;
        }
        if self.time == TimeControl::Unlimited && !was_lost_on_time && pause < LONG_PAUSE {
            return false;
        }
        *paused_attempts += 1;
        if *paused_attempts == MOST_PAUSED_ATTEMPTS {
            self.stutters.store(true, Relaxed);
        }
        *paused_attempts < MOST_PAUSED_ATTEMPTS && !self.stutters.load(Relaxed)
    }

    fn await_shutdown(&self, agent: usize, stop: &Stop) {
        let (crashed, began) =
            (|| self.crashed.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
        while !crashed().contains(&agent) && !stop.is_requested() && began.elapsed() < SHUTDOWN_TIME {
            thread::sleep(SHUTDOWN_TIME / 25);
        }
        crashed().insert(agent);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use reversi_engine::{AgentInfo, Factory, GameRecord, Player, PlayerError, Size, Square, Turn};

    use super::*;

    /// Late whenever it sees another game being played, or always.
    struct Crowded {
        thinking: Arc<AtomicUsize>,
        is_always_late: bool,
    }

    impl Player for Crowded {
        fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
            let others = self.thinking.fetch_add(1, SeqCst);
            thread::sleep(Duration::from_millis(1));
            self.thinking.fetch_sub(1, SeqCst);
            if others > 0 || self.is_always_late {
                return Err(PlayerError::with_kind(FaultKind::Timeout, "late"));
            }
            Ok(turn.random_move())
        }
    }

    #[test]
    fn where_waits_are_not_counted_a_time_out_stands_only_in_a_game_played_alone() {
        for (is_always_late, expected) in [(false, 0), (true, 4)] {
            let fair = FairPlay::new(TimeControl::PerMove(Duration::from_secs(60))).unwrap();
            let (fair, thinking) = (FairPlay { machine: Some(RwLock::new(())), ..fair }, Arc::default());
            let create = move |_: &_| Ok(Crowded { thinking: Arc::clone(&thinking), is_always_late });
            let agents = [Agent::new(Factory::new(AgentInfo::new("crowded", ""), create))];
            let is_forfeit = || {
                let referee = || Referee::new(GameRecord::new(Size::ALL[0]), 1);
                fair.play(&mut Players::default(), &agents, [0, 0], &Stop::new(), referee)
                    .unwrap()
                    .1
                    .is_some()
            };
            let games =
                thread::scope(|scope| [(); 4].map(|()| scope.spawn(is_forfeit)).map(|game| game.join()));
            assert_eq!(games.into_iter().flatten().map(usize::from).sum::<usize>(), expected);
        }
    }
}
