//! A rung in a timed game. The clock must neither cut its search short nor make it lose.

use std::time::Duration;

use reversi_engine::{Agent, AgentInfo, Factory, GameInfo, Player, PlayerError, Square, Turn};

struct Untimed(Box<dyn Player>);

pub(super) fn untimed(rung: Agent) -> Agent {
    Agent::new(Factory::new(AgentInfo::new(rung.name(), ""), move |_| Ok(Untimed(rung.create()?))))
}

impl Player for Untimed {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        *turn.time_taken() = Some(Duration::ZERO);
        let (position, is_cancelled) = (turn.position(), || turn.is_cancelled());
        let unlimited = Turn::new(&position, turn.seed()).expect("a turn has a legal move");
        self.0.choose(&mut unlimited.with_cancel(&is_cancelled))
    }

    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        self.0.new_game(game)
    }
}
