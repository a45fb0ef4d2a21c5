use reversi_engine::{AgentInfo, Factory, Player, PlayerError, Square, Turn};

/// Plays any legal move, each as likely as any other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Random {
    /// Describes the agent `random` and makes its players.
    pub fn factory() -> Factory {
        Factory::new(AgentInfo::new("random", "Any legal move, each as likely as any other"), |_| Ok(Random))
    }
}

impl Player for Random {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        Ok(turn.random_move())
    }
}
