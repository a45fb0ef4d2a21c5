use std::collections::HashSet;

use reversi_engine::{Agent, Player, Side, Size, play_game};

fn level(number: usize) -> Box<dyn Player> {
    let mut agent = Agent::new(reversi_expert::factory());
    agent.options_mut().set("level", &number.to_string()).unwrap();
    // It keeps the last level quick, and is above the depth of every other.
    agent.options_mut().set("depth", "8").unwrap();
    agent.create().unwrap()
}

#[test]
fn each_level_beats_the_one_below_and_varies_its_play() {
    for number in 2..=5 {
        let (mut weaker, mut stronger) = (level(number - 1), level(number));
        let (mut lead, mut openings) = (0, HashSet::new());
        for (seed, side) in (0..8).zip(Side::BOTH.into_iter().cycle()) {
            let game = match side {
                Side::Black => play_game(Size::STANDARD, seed, &mut stronger, &mut weaker).unwrap(),
                Side::White => play_game(Size::STANDARD, seed, &mut weaker, &mut stronger).unwrap(),
            };
            lead += game.position().margin(side);
            openings.insert(game.transcript()[..16].to_owned());
        }
        assert!(lead > 0 && openings.len() > 4, "level {number}: {lead}, {openings:?}");
    }
}
