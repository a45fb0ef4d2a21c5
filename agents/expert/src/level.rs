//! Opponents for people: the expert, held back by a shallow search and by chance.

use reversi_engine::{Position, Thought, Turn};

use crate::{Expert, Limits};

#[derive(Clone, Copy)]
pub(crate) struct Level {
    name: &'static str,
    depth: u32,
    /// A move that is worse than another by this many discs is chosen 1/e times as often.
    temperature: f64,
    /// From this move of the game on, it plays at full strength.
    full_from: usize,
}

pub(crate) const LEVELS: [Level; 5] = [
    Level { name: "Beginner", depth: 1, temperature: 12.0, full_from: usize::MAX },
    Level { name: "Casual", depth: 1, temperature: 4.0, full_from: usize::MAX },
    Level { name: "Club player", depth: 2, temperature: 1.5, full_from: usize::MAX },
    Level { name: "Master", depth: 4, temperature: 0.5, full_from: usize::MAX },
    Level { name: "Full strength", depth: 6, temperature: 0.3, full_from: 8 },
];

/// Each value of the option `level`, from the weakest, with what people would call such an opponent.
pub fn levels() -> impl Iterator<Item = (usize, &'static str)> {
    (1..).zip(LEVELS.map(|level| level.name))
}

impl Level {
    pub(crate) fn holds_back(self, position: &Position) -> bool {
        // Counted by the discs, since a game may start anywhere.
        (position.size().cells() - position.empties()).saturating_sub(4) < self.full_from
    }

    /// Rates every move, and draws one. A depth in `limits` can only lower the level's own.
    pub(crate) fn choose(self, expert: &mut Expert, limits: Limits, turn: &mut Turn<'_>) -> Thought {
        let limits = limits.with_depth(self.depth.min(limits.depth.unwrap_or(u32::MAX)));
        let values = expert.rate_moves(&turn.position(), limits, &|| turn.is_cancelled());
        // The Gumbel-max trick: the best score with this noise added is a draw from the softmax of the scores.
        let noisy = values.into_iter().map(|value| {
            let noise = -libm::log(-libm::log(turn.rng().fraction()));
            (value.score + self.temperature * noise, value)
        });
        let (_, chosen) = noisy.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a turn has a legal move");
        let mut thought = Thought::default();
        (thought.score, thought.exact) = (Some(chosen.score), chosen.exact);
        (thought.depth, thought.line) = (Some(chosen.depth), chosen.line);
        thought
    }
}
