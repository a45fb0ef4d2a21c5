//! An agent that another program drives, on either side and from any position.

use std::time::Duration;

use reversi_engine::{
    Agent, Fault, FaultKind, GameRecord, Referee, Rng, Seat, Square, Stop, Thought, TimeControl,
};

pub(crate) struct Served {
    /// One for each side, since an agent may be asked to play both.
    seats: [Seat; 2],
    seed: u64,
    /// Whether the seed has been drawn from. If so, the next game needs another.
    has_played: bool,
}

impl Served {
    pub(crate) fn new(agent: Agent, seed: u64) -> Served {
        Served { seats: seats(agent), seed, has_played: false }
    }

    pub(crate) fn agent(&self) -> &Agent {
        self.seats[0].agent()
    }

    /// Changes an option for the moves to come, and returns whether the agent takes the value.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> bool {
        let mut agent = self.agent().clone();
        let is_taken = agent.options_mut().set(name, value).is_ok();
        self.seats = seats(agent);
        is_taken
    }

    pub(crate) fn set_seed(&mut self, seed: u64) {
        (self.seed, self.has_played) = (seed, false);
        self.seats.iter_mut().for_each(Seat::leave_game);
    }

    pub(crate) fn begin_game(&mut self) {
        self.set_seed(if self.has_played { Rng::derive(self.seed, 0) } else { self.seed });
    }

    /// The agent's move in `game`, which it does not play; `None` if the game is over. `observer` hears its reports.
    ///
    /// The other program keeps the clock, and judges whether a move is late. Here a late move beats none.
    pub(crate) fn think(
        &mut self,
        game: &GameRecord,
        time: TimeControl,
        stop: &Stop,
        observer: &mut (dyn FnMut(&Thought) + Send),
    ) -> Result<Option<(Square, Thought)>, Fault> {
        self.has_played |= !game.is_over();
        let mut referee =
            Referee::new(game.clone(), self.seed).with_time(some_time(time)).with_stop(stop.clone());
        let outcome = self.seats[game.position().to_move().index()].play_with(&mut referee, &mut *observer);
        let thought = referee.thought().cloned().unwrap_or_default();
        match outcome {
            Err(fault) if fault.kind() == FaultKind::Timeout && time != TimeControl::Unlimited => {
                match thought.line.first().filter(|&&square| game.legal_moves().contains(square)) {
                    Some(&square) => Ok(Some((square, thought))),
                    None => self.think(game, TimeControl::Unlimited, stop, observer),
                }
            }
            outcome => Ok(outcome?.map(|square| (square, thought))),
        }
    }
}

/// A clock that shows 0 may have most of a second left, since the protocols round it.
fn some_time(time: TimeControl) -> TimeControl {
    const LEAST: Duration = Duration::from_millis(200);
    match time {
        TimeControl::Clock { remaining, increment } => {
            TimeControl::Clock { remaining: remaining.max(LEAST), increment }
        }
        TimeControl::PerMove(Duration::ZERO) => TimeControl::PerMove(LEAST),
        other => other,
    }
}

fn seats(agent: Agent) -> [Seat; 2] {
    [Seat::new(agent.clone()), Seat::new(agent)]
}
