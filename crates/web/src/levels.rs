//! Opponents for people: the expert, held back by a shallow search and by chance.

use reversi_engine::{Agent, AgentInfo, Factory, GameInfo, Player, PlayerError, Square, Thought, Turn};
use reversi_expert::{Expert, Limits};

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(crate) name: &'static str,
    depth: u32,
    /// A move that is worse than another by this many discs is chosen 1/e times as often.
    temperature: f64,
    /// From this move of the game on, the agent `expert` plays.
    expert_from: usize,
}

pub(crate) const LEVELS: [Level; 5] = [
    Level { name: "Level 1: Beginner", depth: 1, temperature: 12.0, expert_from: usize::MAX },
    Level { name: "Level 2: Casual", depth: 1, temperature: 4.0, expert_from: usize::MAX },
    Level { name: "Level 3: Club player", depth: 2, temperature: 1.5, expert_from: usize::MAX },
    Level { name: "Level 4: Master", depth: 4, temperature: 0.5, expert_from: usize::MAX },
    Level { name: "Level 5: Full strength", depth: 6, temperature: 0.3, expert_from: 8 },
];

impl Level {
    pub(crate) fn agent(self) -> Agent {
        Agent::new(Factory::new(AgentInfo::new(self.name, ""), move |_| {
            let full_strength = Agent::new(reversi_expert::factory()).create()?;
            Ok(LevelPlayer { level: self, expert: Expert::default(), full_strength })
        }))
    }
}

struct LevelPlayer {
    level: Level,
    expert: Expert,
    full_strength: Box<dyn Player>,
}

impl Player for LevelPlayer {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let (Level { depth, temperature, expert_from, .. }, position) = (self.level, turn.position());
        // Counted by the discs, since a game may start anywhere.
        let moves_made = (position.size().cells() - position.empties()).saturating_sub(4);
        if moves_made >= expert_from {
            return self.full_strength.choose(turn);
        }
        let values =
            self.expert.rate_moves(&position, Limits::default().with_depth(depth), &|| turn.is_cancelled());
        // The Gumbel-max trick: the best score with this noise added is a draw from the softmax of the scores.
        let noisy = values.into_iter().map(|value| {
            let noise = -(-turn.rng().fraction().ln()).ln();
            (value.score + temperature * noise, value)
        });
        let (_, chosen) = noisy.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a turn has a legal move");
        let mut thought = Thought::default();
        (thought.score, thought.exact) = (Some(chosen.score), chosen.exact);
        (thought.depth, thought.line) = (Some(chosen.depth), chosen.line);
        turn.report(thought);
        Ok(chosen.square)
    }

    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        // Only the last level needs the second expert's table and weights.
        if self.level.expert_from == usize::MAX { Ok(()) } else { self.full_strength.new_game(game) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use reversi_engine::{GameRecord, Referee, Side, Size};

    use super::LEVELS;

    #[test]
    fn each_level_beats_the_one_below_and_varies_its_play() {
        for pair in LEVELS.windows(2) {
            let [mut weaker, mut stronger] = [0, 1].map(|at| pair[at].agent().create().unwrap());
            let (mut lead, mut openings) = (0, HashSet::new());
            for seed in 0..4 {
                let mut referee = Referee::new(GameRecord::new(Size::STANDARD), seed);
                let side = Side::BOTH[seed as usize % 2];
                match side {
                    Side::Black => referee.play(&mut stronger, &mut weaker).unwrap(),
                    Side::White => referee.play(&mut weaker, &mut stronger).unwrap(),
                }
                lead += referee.record().position().margin(side);
                openings.insert(referee.record().transcript()[..16].to_owned());
            }
            assert!(lead > 0 && openings.len() > 2, "{}: {lead}, {openings:?}", pair[1].name);
        }
    }
}
