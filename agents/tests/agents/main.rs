//! What each agent promises.

mod mcts;

use std::time::{Duration, Instant};

use reversi_agents::{CornerWeighted, GreedyFlip, Minimax, Random, factories};
use reversi_engine::{Agent, GameRecord, Player, Position, Side, Size, Square, TimeControl, Turn, play_game};

fn ask(player: &mut dyn Player, position: &Position, seed: u64) -> Square {
    player.choose(&mut Turn::new(position, seed).unwrap()).unwrap()
}

fn player(name: &str, option: &str, value: &str) -> Box<dyn Player> {
    let mut agent = factories().into_iter().map(Agent::new).find(|agent| agent.name() == name).unwrap();
    agent.options_mut().set(option, value).unwrap();
    agent.create().unwrap()
}

fn minimax(depth: &str, eval: &str) -> Box<dyn Player> {
    let mut agent = Agent::new(Minimax::factory());
    agent.options_mut().set("depth", depth).unwrap();
    agent.options_mut().set("eval", eval).unwrap();
    agent.create().unwrap()
}

fn after(transcript: &str) -> Position {
    *GameRecord::from_transcript(Size::STANDARD, transcript).unwrap().position()
}

#[test]
fn every_agent_plays_every_size_and_repeats_with_a_seed() {
    for mut agent in factories().into_iter().map(Agent::new) {
        if agent.name() == "mcts" {
            agent.options_mut().set("playouts", "20").unwrap();
        }
        for size in Size::ALL {
            let game = |seed| play_game(size, seed, &mut agent.create().unwrap(), &mut Random).unwrap();
            let first = game(5);
            assert!(first.is_over());
            assert_eq!(first, game(5), "{} on {size}", agent.name());
        }
    }
}

#[test]
fn random_is_uniform() {
    let start = Position::start(Size::STANDARD);
    for square in start.legal_moves() {
        let times = (0..4000).filter(|&seed| ask(&mut Random, &start, seed) == square).count();
        assert!((900..1100).contains(&times), "{square}: {times}");
    }
}

#[test]
fn greedy_flip_flips_most() {
    for ply in
        play_game(Size::STANDARD, 3, &mut GreedyFlip::default(), &mut GreedyFlip::default()).unwrap().replay()
    {
        let most = ply.before.legal_moves().iter().map(|square| ply.before.flips(square).len()).max();
        assert_eq!(Some(ply.flips.len()), most);
    }
}

#[test]
fn ties_first_is_row_major_whatever_the_seed() {
    let start = Position::start(Size::STANDARD);
    for name in ["greedy-flip", "corner-weighted", "minimax"] {
        let player = &mut player(name, "ties", "first");
        assert!((0..20).all(|seed| ask(player, &start, seed).algebraic() == "d3"));
    }
}

#[test]
fn corner_weighted_takes_a_corner_unless_told_to_hate_it() {
    let position = after("d3c3b3b2f5a3");
    assert_eq!(ask(&mut CornerWeighted::default(), &position, 0).algebraic(), "a1");
    assert_ne!(ask(&mut player("corner-weighted", "corner", "-500"), &position, 0).algebraic(), "a1");
}

#[test]
fn minimax_sees_a_wipe_out_with_every_eval() {
    for eval in ["mixed", "discs", "weights", "mobility"] {
        let position = after("d3c3b3d2e1d6d7e3");
        assert_eq!(ask(&mut minimax("1", eval), &position, 0).algebraic(), "f4");
    }
}

#[test]
fn full_depth_minimax_as_white_wins_every_4x4_game_by_8_or_more() {
    fn every_black_line(game: &mut GameRecord) {
        if game.is_over() {
            return assert!(game.position().margin(Side::White) >= 8, "{}", game.transcript());
        }
        let moves = match game.position().to_move() {
            Side::Black => game.legal_moves(),
            Side::White => ask(&mut Minimax::new(12), game.position(), 0).into(),
        };
        for square in moves {
            game.play(square).unwrap();
            every_black_line(game);
            game.undo();
        }
    }
    every_black_line(&mut GameRecord::new(Size::new(4).unwrap()));
}

#[test]
fn the_mixed_eval_beats_each_plain_one() {
    for eval in ["discs", "weights", "mobility"] {
        let won = |&seed: &u64| {
            let game = play_game(Size::STANDARD, seed, &mut Minimax::new(2), &mut minimax("2", eval));
            game.unwrap().winner() == Some(Side::Black)
        };
        let wins = (0..100).filter(won).count();
        assert!(wins > 60, "{eval:?}: {wins}");
    }
}

#[test]
fn minimax_deepens_until_its_turn_ends() {
    let position = Position::start(Size::new(16).unwrap());
    let began = Instant::now();
    let limit = Duration::from_millis(50);
    let mut turn = Turn::new(&position, 0).unwrap().with_time(TimeControl::PerMove(limit));
    let square = Minimax::default().choose(&mut turn).unwrap();
    assert!(position.legal_moves().contains(square));
    assert!(began.elapsed() >= turn.budget().unwrap());
    assert!((2..30).contains(&turn.take_thought().unwrap().depth.unwrap()));
}
