//! Monte Carlo tree search: the agent here, its tree in `tree`, and its rule for growing that in `uct`.

mod tree;
mod uct;

use reversi_engine::{AgentInfo, Factory, OptionKind, OptionSpec, Player, PlayerError, Square, Turn};

pub use self::tree::{Leaf, Node, Tree};
use self::uct::Uct;

const USUAL_PLAYOUTS: u32 = 1000;
/// A node sums its results in an `f32`, which counts exactly up to 2^24.
const MOST_PLAYOUTS: u32 = 16_000_000;
const USUAL_EXPLORATION: f32 = 1.0;
/// So many playouts take under a millisecond on any board, and then the agent looks at the clock.
const BETWEEN_LOOKS: u32 = 32;

/// Plays random games from the position, more of them after the moves that win most, and picks the move most tried.
#[derive(Clone, Copy, Debug)]
pub struct Mcts {
    playouts: Option<u32>,
    exploration: f32,
}

impl Mcts {
    /// Describes the agent `mcts` and makes its players.
    pub fn factory() -> Factory {
        let playouts = "Random games for each move; left unset under a time limit, as many as time allows";
        let exploration = "How much it tries moves that look worse, where a win is 1 and a loss -1";
        let info = AgentInfo::new("mcts", "Monte Carlo tree search (UCT) with random playouts")
            .with_option(
                OptionSpec::integer("playouts", 1..=MOST_PLAYOUTS.into(), playouts)
                    .with_default(USUAL_PLAYOUTS),
            )
            .with_option(
                OptionSpec::new("exploration", OptionKind::Number(0.0..=100.0), exploration)
                    .with_default(USUAL_EXPLORATION),
            );
        Factory::new(info, |options| {
            let playouts = options.is_given("playouts").then(|| options.get("playouts")).transpose()?;
            Ok(Mcts { playouts, exploration: options.get("exploration")? })
        })
    }
}

impl Player for Mcts {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let is_timed = turn.budget().is_some();
        let playouts = self.playouts.unwrap_or(if is_timed { MOST_PLAYOUTS } else { USUAL_PLAYOUTS });
        let mut search = Uct::new(self.exploration);
        // The first simulation only gives the root its children.
        search.simulate(turn.position(), 1, turn.rng());
        let mut done = 0;
        loop {
            let count = BETWEEN_LOOKS.min(playouts - done);
            search.simulate(turn.position(), count, turn.rng());
            done += count;
            if done == playouts || turn.should_stop() {
                break;
            }
            if turn.is_observed() && done.is_power_of_two() {
                turn.report(search.thought());
            }
        }
        let thought = search.thought();
        let square = thought.line[0];
        turn.report(thought);
        Ok(square)
    }
}
