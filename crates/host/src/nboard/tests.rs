use std::io::{BufRead, BufReader, Cursor, Write};
use std::time::Duration;

use proptest::prelude::*;
use reversi_agents::Minimax;
use reversi_engine::{Agent, GameRecord, Size, TimeControl};

use super::clock::Clock;
use super::message::Message;
use super::serve_nboard;
use crate::ggf;
use crate::lines::LONGEST_LINE;
use crate::testing::{noise, seeded};

/// The lines that answer a script, without times and node counts. The input stays open until the last answer.
fn serve(script: impl Into<Vec<u8>>) -> Vec<String> {
    let ((input, mut commands), (answers, output)) = (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let server =
        std::thread::spawn(|| serve_nboard(Agent::new(Minimax::factory()), 1, BufReader::new(input), output));
    // `nboard` is answered in its turn, and stops no search as `ping` would.
    commands.write_all(&[script.into(), b"\nlearn\nnboard\n".to_vec()].concat()).unwrap();
    let mut lines: Vec<String> = Vec::new();
    for line in
        BufReader::new(answers).lines().map(Result::unwrap).filter(|line| !line.starts_with("nodestats"))
    {
        if line == "set myname minimax" && lines.pop_if(|last| last == "learned").is_some() {
            break;
        }
        lines.push(line.split('/').next().unwrap().to_owned());
    }
    drop(commands);
    assert_eq!(server.join().unwrap().unwrap(), None);
    lines
}

#[test]
fn a_move_is_read_in_every_engines_spelling() {
    assert_eq!(Message::read("=== F5"), Message::Move("F5", None));
    assert_eq!(Message::read("=== F5/-1.5/0.2"), Message::Move("F5", Some(-1.5)));
    assert_eq!(Message::read("=== F5//0.2"), Message::Move("F5", None));
    assert_eq!(Message::read("=== f5 2.00 0.0"), Message::Move("f5", Some(2.0)));
    let Message::Search(thought) = Message::read("search F5d6PAc10 -1.5 0 12@98% text") else { panic!() };
    assert_eq!(thought.to_string(), "score -1.50, depth 12, line f5 d6 c10");
    assert_eq!(Message::read("set myname Edax 4"), Message::Name("Edax 4"));
    assert_eq!(Message::read("Segmentation fault"), Message::Other);
}

#[test]
fn a_forced_pass_is_announced_until_it_is_made() {
    let game = GameRecord::from_transcript(Size::STANDARD, "d3c3b3b2f5a3a1c1").unwrap();
    let passed = ggf::write(game.clone()).unwrap();
    assert!(passed.ends_with("W[C1]B[PA];)"), "{passed}");
    let stuck = passed.replace("B[PA]", "");
    assert_eq!(ggf::read(&stuck), Ok((game, false)));
    let mut answers =
        serve(format!("nboard 2\nset game {stuck}\ngo\nmove PA\ngo\ngo\nset game {passed}\ngo\nlearn\n"));
    answers.retain(|line| !line.starts_with("search "));
    let reply = answers[2].as_str();
    assert!(["=== E3", "=== F6"].contains(&reply), "{reply}");
    assert_eq!(answers, ["set myname minimax", "=== PA", reply, reply, reply, "learned"]);
}

#[test]
fn nonsense_gets_a_status_and_no_move_in_the_wrong_game() {
    for nonsense in ["move A1".to_owned(), "set game (;GM[Go];)".to_owned(), "x".repeat(LONGEST_LINE + 1)] {
        let answers = serve(format!("{nonsense}\ngo\n"));
        assert!(answers[0].starts_with("status ") && answers.last().unwrap() == "=== --", "{answers:?}");
    }
}

#[test]
fn hints_give_each_move_its_exact_value() {
    let answers = serve("set depth 20\nset game (;GM[Othello]TY[4]BO[4 -*-- -**- -*O- ---- O];)\nhint 3\n");
    assert_eq!(answers.len(), 3, "{answers:?}");
    assert_eq!(answers[0], "search A1 8.00 0 100%");
    assert!(answers[1..].iter().all(|line| line.ends_with(" 0 100%") && !line.contains("A1")), "{answers:?}");
}

#[test]
fn a_ping_stops_a_search_that_would_never_end() {
    assert_eq!(
        serve("set depth 60\ngo\nping 5\nset depth 1\nmove F5\nmove F6\nmove E6\nmove F4\nping 6\n"),
        ["pong 5", "pong 6"]
    );
}

#[test]
fn the_end_of_the_session_stops_a_search_that_would_never_end() {
    for script in ["set depth 60\ngo\ngo\nlearn\n", "set depth 60\nhint 4\nquit\nlearn\n"] {
        let mut output = Vec::new();
        let fault =
            serve_nboard(Agent::new(Minimax::factory()), 1, Cursor::new(script), &mut output).unwrap();
        assert!(fault.is_none() && !output.ends_with(b"learned\n"));
    }
}

#[test]
fn the_other_side_hears_a_search_deepening() {
    let game = ggf::write(GameRecord::new(Size::STANDARD)).unwrap().replace("TI[0]", "TI[9:00:00]");
    let answers = serve(format!("set game {game}\nset depth 3\ngo\n"));
    let [first, second, third, answer] = &answers[..] else { panic!("{answers:?}") };
    assert!(first.starts_with("status score ") && first.contains("depth 1") && second.contains("depth 2"));
    assert!(third.starts_with(&answer.replace("===", "search")) && third.ends_with(" 0 3"), "{answers:?}");
}

#[test]
fn the_clock_limits_a_search_that_would_never_end() {
    let game = ggf::write(GameRecord::new(Size::STANDARD)).unwrap().replace("TI[0]", "TI[0:02]");
    let answers = serve(format!("set game {game}\nset depth 60\ngo\nmove F5//1\nmove D6//5\nmove C3\ngo\n"));
    assert_eq!(answers.iter().filter(|line| line.starts_with("=== ")).count(), 2, "{answers:?}");
}

#[test]
fn clocks_follow_the_times_in_the_game() {
    let clock = |remaining, increment| TimeControl::Clock {
        remaining: Duration::from_secs_f64(remaining),
        increment: Duration::from_secs(increment),
    };
    for (game, expected) in [
        ("(;TI[0]B[F5//3];)", [TimeControl::Unlimited; 2]),
        ("(;TI[15:00]B[F5/1.0/2.5]W[D6];)", [clock(897.5, 0), clock(900.0, 0)]),
        ("(;TB[1:00:00/5]TW[10//02:00]B[F5//1:00]W[D6//30];)", [clock(3545.0, 5), clock(100.0, 0)]),
        ("(;TI[2]B[F5//9];)", [clock(0.0, 0), clock(2.0, 0)]),
    ] {
        assert_eq!(Clock::of_game(game).map(Clock::time), expected, "{game}");
    }
}

#[test]
fn a_hint_values_a_forced_pass() {
    let answers = serve("set game (;GM[Othello]BO[4 O*-- ---- ---- ---- *];)\nhint 3\n");
    assert!(answers.len() == 1 && answers[0].starts_with("search PA -"), "{answers:?}");
}

const WORDS: &[&str] = &[
    "===",
    "/",
    "pong",
    "1",
    "NaN",
    "set",
    "myname",
    "nodestats",
    "\ngo\n",
    "\nhint ",
    "\nmove ",
    "F5",
    "F6",
    "PA",
    "\nset game ",
    "(;GM[Othello]BO[4 -----O*--*O----- *]",
    "B[B1]",
    "W[",
    "]",
    ";)",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_line_is_some_message(bytes in noise(WORDS)) {
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let Message::Move(square, score) = Message::read(line) {
                prop_assert!(line.contains("===") && !square.is_empty() && score.is_none_or(f64::is_finite));
            }
        }
    }

    #[test]
    fn the_server_answers_any_bytes_in_form_and_carries_on(mut bytes in noise(WORDS)) {
        bytes.extend(b"\nlearn\n");
        let answers = serve(bytes);
        prop_assert!(answers.iter().all(|line| Message::read(line) != Message::Other), "{answers:?}");
        prop_assert_eq!(answers.last().unwrap(), "learned");
    }
}
