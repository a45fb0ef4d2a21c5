use reversi_engine::{AgentInfo, Factory, OptionSpec, Player, PlayerError, Square, Turn};

use crate::Ties;
use crate::weights::{Weights, Zone};

/// Plays on the best square of a table that prizes corners and edges and shuns the squares next to them.
#[derive(Clone, Copy, Debug, Default)]
pub struct CornerWeighted {
    weights: Weights,
    ties: Ties,
}

impl CornerWeighted {
    /// Describes the agent `corner-weighted` and makes its players.
    pub fn factory() -> Factory {
        let weight =
            |name, help, default| OptionSpec::integer(name, -10_000..=10_000, help).with_default(default);
        let usual = Weights::default();
        let info =
            AgentInfo::new("corner-weighted", "The best square by a table of weights; a middle square is 1")
                .with_option(weight("corner", "The weight of a corner", usual.corner))
                .with_option(weight("edge", "The weight of an edge square", usual.edge))
                .with_option(weight(
                    "next-to-corner",
                    "The weight of a square that touches a corner",
                    usual.next_to_corner,
                ))
                .with_option(Ties::option());
        Factory::new(info, |options| {
            let weights = Weights {
                corner: options.get("corner")?,
                edge: options.get("edge")?,
                next_to_corner: options.get("next-to-corner")?,
            };
            Ok(CornerWeighted { weights, ties: Ties::from_options(options) })
        })
    }
}

impl Player for CornerWeighted {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let size = turn.position().size();
        let best = turn.all_best_by_key(|square| self.weights.of(Zone::of(size, square)));
        Ok(self.ties.pick(turn, best))
    }
}
