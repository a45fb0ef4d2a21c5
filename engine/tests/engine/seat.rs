use std::sync::{Arc, Mutex};

use reversi_engine::{
    Agent, AgentInfo, Factory, GameInfo, GameRecord, Player, PlayerError, Referee, Seat, Size, Square, Turn,
};

/// Writes down what happens to it, and fails when 50 squares are empty.
struct Diarist(Arc<Mutex<String>>);

impl Player for Diarist {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        self.0.lock().unwrap().push_str(" move");
        if turn.position().empties() == 50 { Err("unlucky".into()) } else { Ok(turn.random_move()) }
    }

    fn new_game(&mut self, _: &GameInfo) -> Result<(), PlayerError> {
        self.0.lock().unwrap().push_str(" game");
        Ok(())
    }
}

fn seat() -> (Seat, impl Fn() -> String) {
    let diary = Arc::new(Mutex::new(String::new()));
    let shared = diary.clone();
    let info = AgentInfo::new("diarist", "").with_sizes(&[Size::STANDARD]);
    let factory = Factory::new(info, move |_| {
        shared.lock().unwrap().push_str(" create");
        Ok(Diarist(shared.clone()))
    });
    (Seat::new(Agent::new(factory)), move || std::mem::take(&mut *diary.lock().unwrap()))
}

fn reply(referee: &mut Referee) {
    let square = referee.record().legal_moves().iter().next().unwrap();
    referee.record_mut().play(square).unwrap();
}

#[test]
fn a_seat_announces_a_game_only_when_it_is_another() {
    let ((mut seat, diary), mut referee) = (seat(), Referee::new(GameRecord::new(Size::STANDARD), 1));
    for _ in 0..2 {
        seat.play(&mut referee).unwrap();
        reply(&mut referee);
    }
    assert_eq!(diary(), " create game move move");
    referee.record_mut().truncate(2);
    seat.play(&mut referee).unwrap();
    assert_eq!(diary(), " game move", "after an undo");
    seat.play(&mut referee).unwrap();
    assert_eq!(diary(), " game move", "for the other side");
    reply(&mut referee);
    seat.play(&mut Referee::new(referee.into_record(), 2)).unwrap();
    assert_eq!(diary(), " game move", "with another seed");
}

#[test]
fn a_seat_replaces_a_player_that_failed() {
    let ((mut seat, diary), mut referee) = (seat(), Referee::new(GameRecord::new(Size::STANDARD), 1));
    (0..10).for_each(|_| reply(&mut referee));
    assert_eq!(seat.play(&mut referee).unwrap_err().error().to_string(), "unlucky");
    reply(&mut referee);
    assert!(seat.play(&mut referee).unwrap().is_some());
    assert_eq!(diary(), " create game move create game move");
}

#[test]
fn a_seat_refuses_a_size_that_the_agent_does_not_play() {
    let (mut seat, diary) = seat();
    let fault = seat.play(&mut Referee::new(GameRecord::new(Size::ALL[0]), 1)).unwrap_err();
    assert_eq!((fault.error().to_string(), diary()), ("it does not play on 4x4".into(), String::new()));
}
