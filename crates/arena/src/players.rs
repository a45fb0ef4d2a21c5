use reversi_engine::{Agent, Fault, Options, Player, Referee, Side, guarded};

use crate::fair_play::Stopwatch;

/// One thread's players. Each is created on first use, and again after a fault.
pub struct Players {
    /// By agent number, the most recently used last.
    idle: Vec<(usize, Box<dyn Player>)>,
    most: usize,
    stopwatch: Stopwatch,
}

impl Default for Players {
    /// It keeps only a few, since each can be a process or a large table.
    fn default() -> Players {
        Players { idle: Vec::new(), most: 8, stopwatch: Stopwatch::default() }
    }
}

impl Players {
    /// Plays the referee's game to its end between two of `agents`, given by number, Black first. A game whose
    /// result is kept goes through [`FairPlay`](crate::FairPlay) instead.
    ///
    /// # Errors
    /// If a player cannot be created or breaks a rule.
    ///
    /// # Panics
    /// If a number is outside `agents`.
    pub fn play(&mut self, agents: &[Agent], seats: [usize; 2], referee: &mut Referee) -> Result<(), Fault> {
        self.lend(agents, seats, referee, |referee, [black, white], _| referee.play(black, white))
    }

    /// Never has more players alive than this, or than the two of a game. The longest unused make room.
    pub(crate) fn keep_at_most(&mut self, most: usize) {
        self.most = most;
    }

    /// Gives the players of agent `number` other options. One that cannot change is let go, and made again when it
    /// is next needed.
    pub fn change_options(&mut self, number: usize, options: &Options) {
        let is_stale = |(agent, player): &mut (usize, Box<dyn Player>)| {
            *agent == number && guarded(|| player.change_options(options)) != Ok(true)
        };
        self.idle.extract_if(.., is_stale).for_each(|(_, player)| discard(player));
    }

    /// How many are alive.
    pub(crate) fn len(&self) -> usize {
        self.idle.len()
    }

    /// Hands two players to `play`, and keeps those that were not at fault.
    pub(crate) fn lend(
        &mut self,
        agents: &[Agent],
        seats: [usize; 2],
        referee: &mut Referee,
        play: impl FnOnce(&mut Referee, [&mut dyn Player; 2], &Stopwatch) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut seated = seats.map(|number| {
            self.idle.iter().rposition(|(agent, _)| *agent == number).map(|at| self.idle.remove(at).1)
        });
        let surplus = self.idle.len().saturating_sub(self.most.saturating_sub(2));
        self.idle.drain(..surplus).for_each(|(_, player)| discard(player));
        let mut outcome = Side::BOTH.into_iter().try_for_each(|side| {
            let player = seated[side.index()].take().map_or_else(|| agents[seats[side.index()]].create(), Ok);
            seated[side.index()] = Some(player.map_err(|error| referee.fault(side, error))?);
            Ok(())
        });
        if let [Some(black), Some(white)] = &mut seated {
            outcome = play(referee, [black.as_mut(), white.as_mut()], &self.stopwatch);
        }
        for (side, player) in Side::BOTH.into_iter().zip(seated) {
            let Some(player) = player else { continue };
            if outcome.as_ref().is_err_and(|fault| fault.side() == side) {
                discard(player);
            } else {
                self.idle.push((seats[side.index()], player));
            }
        }
        outcome
    }
}

impl Drop for Players {
    fn drop(&mut self) {
        self.idle.drain(..).for_each(|(_, player)| discard(player));
    }
}

/// A player that panics as it goes has no game left to lose.
fn discard(player: Box<dyn Player>) {
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(player)));
}
