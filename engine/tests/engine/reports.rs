use reversi_engine::{Agent, GameRecord, MoveReport, Referee, Seat, Side, Size, Thought, TimeControl, Turn};

fn at_depth(depth: u32) -> Thought {
    let mut thought = Thought::default();
    (thought.depth, thought.score) = (Some(depth), Some(f64::NAN).filter(|_| depth == 9));
    thought
}

fn deepening(depths: &'static [u32]) -> Agent {
    Agent::from_fn("deepening", move |turn: &mut Turn<'_>| {
        depths.iter().for_each(|&depth| turn.report(at_depth(depth)));
        turn.random_move()
    })
}

#[test]
fn an_observer_hears_each_new_report_and_the_last_stands() {
    let (mut heard, mut referee) = (Vec::new(), Referee::new(GameRecord::new(Size::STANDARD), 1));
    Seat::new(deepening(&[1, 2, 2, 3]))
        .play_with(&mut referee, |thought| heard.push(thought.to_string()))
        .unwrap();
    assert_eq!(heard, ["depth 1", "depth 2", "depth 3"]);
    assert_eq!(referee.thought(), Some(&at_depth(3)));
}

#[test]
fn a_referee_keeps_the_reports_of_the_sides_that_it_is_told_to() {
    let play = |keeps, white: &'static [u32]| {
        let referee = Referee::new(GameRecord::new(Size::STANDARD), 1).with_time(TimeControl::Unlimited);
        let mut referee = referee.with_reports(keeps);
        referee
            .play(&mut deepening(&[1]).create().unwrap(), &mut deepening(white).create().unwrap())
            .unwrap();
        referee
    };
    let referee = play([false, true], &[1, 9]);
    let whites = referee.record().moves().iter().enumerate().filter(|(_, made)| made.side == Side::White);
    assert!(referee.reports().iter().map(MoveReport::index).eq(whites.map(|(index, _)| index)));
    assert!(referee.reports().iter().all(|report| report.thought().to_string() == "depth 9"));
    let total = referee.reports().iter().filter_map(MoveReport::time).sum();
    assert_eq!(referee.thinking_time(Side::White), total);
    assert_eq!(play([false, true], &[]).reports(), []);
}
