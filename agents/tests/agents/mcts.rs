use std::time::Duration;

use reversi_agents::{Mcts, Random};
use reversi_engine::bitboard::Kernel;
use reversi_engine::{Agent, Position, Side, Size, Thought, TimeControl, Turn, play_game};

use crate::player;

fn think(playouts: &str, position: &Position) -> Thought {
    let mut turn = Turn::new(position, 7).unwrap();
    let square = player("mcts", "playouts", playouts).choose(&mut turn).unwrap();
    let thought = turn.take_thought().unwrap();
    assert_eq!(thought.line[0], square);
    thought
}

/// 1, 0 or -1 for the side to move, by trying everything.
fn outcome(position: Position) -> i32 {
    if position.is_over() {
        return position.margin(position.to_move()).signum();
    }
    let best = position.legal_moves().iter().map(|square| -outcome(position.after(square))).max();
    best.unwrap_or_else(|| -outcome(position.pass()))
}

#[test]
fn it_plays_short_endgames_perfectly_through_their_passes() {
    let mut passes = 0;
    for (seed, size) in (0..60).zip([4, 6, 10].into_iter().cycle()) {
        let game = play_game(Size::new(size).unwrap(), seed, &mut Random, &mut Random).unwrap();
        for ply in game.replay().filter(|ply| ply.before.empties() <= 5) {
            let thought = think("3000", &ply.before);
            let (truth, next) = (outcome(ply.before), ply.before.after(thought.line[0]));
            assert_eq!(-outcome(next), truth, "{}", ply.before);
            if next.is_over() {
                assert_eq!(thought.score, Some(next.margin(ply.before.to_move()).into()));
            }
            assert!(thought.score.unwrap() * f64::from(truth) >= 0.0, "{}: {thought}", ply.before);
            passes += usize::from(next.legal_moves().is_empty() && !next.is_over());
        }
    }
    assert!(passes > 10, "{passes}");
}

#[test]
fn it_makes_the_playouts_asked_for_and_the_same_ones_on_every_kernel() {
    for size in Size::ALL {
        for playouts in [1, 32, 100] {
            let thoughts = Kernel::available().map(|kernel| {
                think(&playouts.to_string(), &Position::start(size).with_kernel(kernel).unwrap())
            });
            let thoughts = Vec::from_iter(thoughts);
            assert_eq!(thoughts[0].nodes, Some(playouts));
            assert!(thoughts.iter().all(|thought| *thought == thoughts[0]));
        }
    }
}

#[test]
fn more_playouts_play_better() {
    let [mut few, mut many] = ["20", "400"].map(|playouts| player("mcts", "playouts", playouts));
    let mut won = |&seed: &u64| {
        play_game(Size::STANDARD, seed, &mut few, &mut many).unwrap().winner() == Some(Side::White)
    };
    assert!((0..20).filter(&mut won).count() >= 17);
}

#[test]
fn under_a_time_limit_it_thinks_until_its_turn_ends() {
    let position = Position::start(Size::new(16).unwrap());
    let mut turn =
        Turn::new(&position, 0).unwrap().with_time(TimeControl::PerMove(Duration::from_millis(50)));
    let square = Agent::new(Mcts::factory()).create().unwrap().choose(&mut turn).unwrap();
    assert!(position.legal_moves().contains(square) && turn.should_stop());
}
