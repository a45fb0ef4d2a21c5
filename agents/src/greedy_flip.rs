use reversi_engine::{AgentInfo, Factory, Player, PlayerError, Square, Turn};

use crate::Ties;

/// Plays the move that flips the most discs.
#[derive(Clone, Copy, Debug, Default)]
pub struct GreedyFlip {
    ties: Ties,
}

impl GreedyFlip {
    /// Describes the agent `greedy-flip` and makes its players.
    pub fn factory() -> Factory {
        let info =
            AgentInfo::new("greedy-flip", "The move that flips the most discs").with_option(Ties::option());
        Factory::new(info, |options| Ok(GreedyFlip { ties: Ties::from_options(options) }))
    }
}

impl Player for GreedyFlip {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let position = turn.position();
        let best = turn.all_best_by_key(|square| position.flips(square).len());
        Ok(self.ties.pick(turn, best))
    }
}
