use reversi_engine::{Agent, Player, PlayerError, Position, Side, Size, Square, Turn, play_game};

use crate::size;

fn expert(options: &[(&str, &str)]) -> Result<Box<dyn Player>, PlayerError> {
    let mut agent = Agent::new(reversi_expert::factory());
    for (name, value) in options {
        agent.options_mut().set(name, value).unwrap();
    }
    agent.create()
}

/// Keeps the opponent's replies few, which beats random play on every size.
struct FewestReplies;

impl Player for FewestReplies {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let position = turn.position();
        Ok(turn.best_by_key(|square| std::cmp::Reverse(position.after(square).legal_moves().len())))
    }
}

#[test]
fn wins_with_either_colour_from_6x6_up() {
    let mut expert = expert(&[("depth", "4"), ("exact", "12")]).unwrap();
    for size in &Size::ALL[1..] {
        let as_black = play_game(*size, 1, &mut expert, &mut FewestReplies).unwrap();
        let as_white = play_game(*size, 2, &mut FewestReplies, &mut expert).unwrap();
        let leaders = [as_black, as_white].map(|game| game.position().leader());
        assert_eq!(leaders, Side::BOTH.map(Some), "{size}");
    }
}

#[test]
fn a_shallow_search_is_not_wiped_out_on_the_largest_board() {
    let mut expert = expert(&[("depth", "2")]).unwrap();
    for seed in 0..40 {
        let game = play_game(size(16), seed, &mut FewestReplies, &mut expert).unwrap();
        assert_eq!(game.position().leader(), Some(Side::White), "seed {seed}");
    }
}

#[test]
fn plays_4x4_perfectly() {
    let game = play_game(size(4), 1, &mut expert(&[]).unwrap(), &mut expert(&[]).unwrap()).unwrap();
    assert_eq!(game.position().official_margin(Side::White), 10);
}

#[test]
fn reports_what_it_found() {
    let position = Position::start(Size::STANDARD);
    let mut turn = Turn::new(&position, 1).unwrap();
    let square = expert(&[("depth", "8"), ("threads", "2")]).unwrap().choose(&mut turn).unwrap();
    let thought = turn.take_thought().unwrap();
    assert_eq!((thought.line[0], thought.depth, thought.exact), (square, Some(8), false));
    assert!(thought.line.len() > 2 && thought.nodes > Some(100) && thought.score.unwrap().abs() < 6.0);
}

#[test]
fn a_time_limit_ends_a_search_that_would_never_finish() {
    let position = Position::start(size(16));
    for limit in [("time", "0ms"), ("time", "5ms"), ("clock", "0ms"), ("clock", "100ms")] {
        let mut player = expert(&[("exact", "256"), limit]).unwrap();
        let square = player.choose(&mut Turn::new(&position, 1).unwrap()).unwrap();
        assert!(position.legal_moves().contains(square));
    }
}

#[test]
fn a_missing_weights_file_is_named() {
    let error = expert(&[("weights", "no-such.bin")]).err().unwrap();
    assert!(error.to_string().starts_with("no-such.bin: "), "{error}");
}

#[test]
fn onlookers_hear_each_depth() {
    let (position, heard) = (Position::start(Size::STANDARD), std::sync::Mutex::new(Vec::new()));
    let observer = |thought: &reversi_engine::Thought| heard.lock().unwrap().extend(thought.depth);
    let mut turn = Turn::new(&position, 1).unwrap().with_observer(&observer);
    expert(&[("depth", "6")]).unwrap().choose(&mut turn).unwrap();
    heard.lock().unwrap().dedup();
    assert_eq!(*heard.lock().unwrap(), [1, 2, 4, 6]);
}
