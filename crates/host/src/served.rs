//! An agent that another program drives, on either side and from any position.

use reversi_engine::{
    Agent, Fault, GameRecord, Player, Referee, Rng, Side, Square, Stop, Thought, TimeControl,
};

pub(crate) struct Served {
    agent: Agent,
    players: [Option<Box<dyn Player>>; 2],
    seated: [bool; 2],
    seed: u64,
    /// Whether the seed has been drawn from. If so, the next game needs another.
    has_played: bool,
}

impl Served {
    pub(crate) fn new(agent: Agent, seed: u64) -> Served {
        Served { agent, players: [None, None], seated: [false; 2], seed, has_played: false }
    }

    pub(crate) fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Changes an option for the moves to come, and returns whether the agent takes the value.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> bool {
        (self.players, self.seated) = Default::default();
        self.agent.options_mut().set(name, value).is_ok()
    }

    pub(crate) fn set_seed(&mut self, seed: u64) {
        (self.seed, self.has_played, self.seated) = (seed, false, [false; 2]);
    }

    pub(crate) fn begin_game(&mut self) {
        self.set_seed(if self.has_played { Rng::derive(self.seed, 0) } else { self.seed });
    }

    /// The agent's move in `game`, which it does not play; `None` if the game is over.
    pub(crate) fn think(
        &mut self,
        game: &GameRecord,
        time: TimeControl,
        stop: &Stop,
    ) -> Result<Option<(Square, Thought)>, Fault> {
        if game.is_over() {
            return Ok(None);
        }
        self.has_played = true;
        let side: Side = game.position().to_move();
        let mut referee = Referee::new(game.clone(), self.seed).with_time(time).with_stop(stop.clone());
        // A player that fails is not put back, since it may be in any state.
        let was_seated = std::mem::take(&mut self.seated[side.index()]);
        let player = self.players[side.index()].take().map_or_else(|| self.agent.create(), Ok);
        let mut player = player.map_err(|error| referee.fault(side, error))?;
        if !was_seated {
            referee.seat(side, &mut player)?;
        }
        referee.step(&mut player)?;
        (self.players[side.index()], self.seated[side.index()]) = (Some(player), true);
        let thought = referee.thought().cloned().unwrap_or_default();
        Ok(referee.record().moves().last().map(|played| (played.square, thought)))
    }
}
