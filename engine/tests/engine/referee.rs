use std::time::Duration;

use reversi_engine::{
    FaultKind, GameRecord, Player, PlayerError, Position, Referee, Side, Size, Square, Stop, TimeControl,
    Turn, play_game,
};

struct With<F>(F);

impl<F: FnMut(&mut Turn<'_>) -> Result<Square, PlayerError>> Player for With<F> {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        self.0(turn)
    }
}

fn player(choose: impl FnMut(&mut Turn<'_>) -> Result<Square, PlayerError>) -> impl Player {
    With(choose)
}

fn random() -> impl Player {
    player(|turn| Ok(turn.random_move()))
}

#[test]
fn the_seed_fixes_the_game() {
    let play = |seed| play_game(Size::STANDARD, seed, &mut random(), &mut random()).unwrap();
    assert_eq!(play(1), play(1));
    assert_ne!(play(1), play(2));
}

#[test]
fn a_board_string_and_the_seed_reproduce_any_move() {
    let game = play_game(Size::ALL[3], 9, &mut random(), &mut random()).unwrap();
    for ply in game.replay() {
        let position: Position = ply.before.to_string().parse().unwrap();
        assert_eq!(Turn::new(&position, 9).unwrap().random_move(), ply.square);
    }
}

#[test]
fn a_fault_names_its_kind_side_move_and_position() {
    let players: [(Box<dyn Player>, _, _); 3] = [
        (Box::new(player(|_| Err("no idea".into()))), FaultKind::Error, "White failed at move 2: no idea"),
        (
            Box::new(player(|_| panic!("oh {}", 1))),
            FaultKind::Crash,
            "White crashed at move 2: it panicked: oh 1",
        ),
        (
            Box::new(player(|_| Ok(Square::from_index(255)))),
            FaultKind::IllegalMove,
            "White made an illegal move at move 2: r15c15 (p16) is off the board",
        ),
    ];
    for (mut white, kind, message) in players {
        let fault = play_game(Size::STANDARD, 5, &mut random(), &mut white).unwrap_err();
        assert_eq!((fault.kind(), fault.to_string().as_str(), fault.seed()), (kind, message, 5));
        assert_eq!((fault.position().empties(), fault.position().to_move()), (59, Side::White));
    }
}

#[test]
fn a_late_move_forfeits() {
    let limit = Duration::from_millis(1);
    let mut slow = player(|turn| {
        std::thread::sleep(limit + TimeControl::MARGIN * 2);
        assert!(turn.should_stop() && !turn.is_cancelled());
        Ok(turn.random_move())
    });
    let mut referee = Referee::new(GameRecord::new(Size::STANDARD), 0).with_time(TimeControl::PerMove(limit));
    assert_eq!(referee.step(&mut slow).unwrap_err().kind(), FaultKind::Timeout);
    assert!(referee.record().moves().is_empty());
    assert!(referee.thinking_time(Side::Black) > TimeControl::MARGIN);
}

#[test]
fn a_clock_gains_its_increment_and_loses_the_time_spent() {
    let hour = Duration::from_secs(3600);
    let clock = TimeControl::Clock { remaining: hour, increment: hour };
    let mut referee = Referee::new(GameRecord::new(Size::STANDARD), 0).with_time(clock);
    referee.step(&mut random()).unwrap();
    referee.step(&mut random()).unwrap();
    let left = 2 * hour - referee.thinking_time(Side::Black);
    let mut black = player(|turn| {
        assert_eq!(turn.time().limit(), Some(left));
        assert!(turn.budget().unwrap() < left);
        Ok(turn.random_move())
    });
    referee.step(&mut black).unwrap();
}

#[test]
fn a_move_chosen_after_a_stop_is_thrown_away() {
    let stop = Stop::new();
    let mut referee = Referee::new(GameRecord::new(Size::STANDARD), 0).with_stop(stop.child());
    let mut white = player(|turn| {
        stop.request();
        assert!(turn.should_stop());
        Ok(turn.random_move())
    });
    assert_eq!(referee.play(&mut random(), &mut white).unwrap_err().kind(), FaultKind::Stopped);
    assert_eq!(referee.record().moves().len(), 1);
}

#[test]
fn a_player_sees_the_opening_in_its_history() {
    let opening = GameRecord::from_transcript(Size::STANDARD, "f5d6").unwrap();
    let mut black = player(|turn| {
        assert_eq!((turn.history(), turn.start()), (opening.moves(), Position::start(Size::STANDARD)));
        Ok(turn.random_move())
    });
    Referee::new(opening.clone(), 0).step(&mut black).unwrap();
}
