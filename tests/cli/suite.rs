use std::collections::HashMap;

use reversi_engine::{Position, Square};
use serde_json::Value;

use crate::analyze::solve;
use crate::lab::Lab;

const FIRST: &str = "greedy-flip:ties=first";

fn suite(lab: &Lab, arguments: &str) -> Value {
    serde_json::from_str(&lab.reversi(&format!("suite --json {arguments}")).ok()).unwrap()
}

#[test]
fn marks_agree_with_exhaustive_search_whoever_gives_the_answers() {
    let lab = Lab::new();
    lab.reversi("dataset --size 4 --games 20 --seed 1 --distinct -o best.obf").ok();
    let problems = reversi_formats::obf::parse(&lab.read("best.obf")).unwrap();
    let (mut known, mut losses, mut bare, mut full) =
        (HashMap::new(), Vec::new(), String::new(), String::new());
    for position in problems.iter().map(|problem| problem.position) {
        let mut value = |square: Square| -solve(position.after(square), &mut known);
        let moves = position.legal_moves();
        let greedy =
            moves.iter().min_by_key(|&square| std::cmp::Reverse(position.flips(square).len())).unwrap();
        losses.push(moves.iter().map(&mut value).max().unwrap() - value(greedy));
        bare += &format!("{position}\n");
        full += &format!(
            "{position};{}\n",
            String::from_iter(moves.iter().map(|at| format!("{at}:{};", value(at))))
        );
    }
    lab.write("bare.obf", bare).write("full.obf", full);
    for file in ["best.obf", "bare.obf", "full.obf"] {
        let json = suite(&lab, &format!("{FIRST} {file}"));
        assert_eq!(json["positions"], losses.len());
        assert_eq!(json["solved"], losses.iter().filter(|&&loss| loss == 0).count());
        let mean = f64::from(losses.iter().sum::<i32>()) / losses.len() as f64;
        assert!((json["mean_loss"].as_f64().unwrap() - mean).abs() < 1e-9 && mean > 0.0);
        assert_eq!(json["misses"][0]["loss"], f64::from(*losses.iter().max().unwrap()));
    }
    let both = suite(&lab, &format!("{FIRST} expert bare.obf"));
    assert_eq!(both["agents"][1]["solved"], losses.len());
    assert_eq!(both["differences"][0]["losses"][0], both["agents"][0]["misses"][0]["loss"]);
    let text = lab.reversi(&format!("suite {FIRST} expert bare.obf")).ok();
    assert!(
        text.contains("The two move differently in") && text.contains("    reversi move greedy"),
        "{text}"
    );
}

#[test]
fn the_files_answers_count_and_a_position_without_a_move_is_left_out() {
    let (lab, start) = (Lab::new(), Position::start(reversi_engine::Size::STANDARD));
    lab.write("a.obf", format!("{start}; f5:+7; d3:+2\n{start}; f5:+7\nXXXX XXXX XXXX XXX- O\n"));
    let ran = lab
        .reversi(&format!("suite {FIRST} a.obf --depth 2 --json"))
        .fails(0, &["left out 1 position", "line 3"]);
    let json: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        (&json["positions"], &json["solved"], &json["misses"][0]["loss"]),
        (&2.into(), &0.into(), &5.0.into())
    );
    lab.write("b.obf", "XXXX XXXX XXXX XXX- O\n")
        .reversi("suite random b.obf")
        .fails(1, &["no move in any position"]);
    lab.write("c.obf", format!("{start}; a1:+2")).reversi("suite random c.obf").fails(1, &["c.obf:1:"]);
    lab.reversi("suite minimax:dept=2 a.obf").fails(2, &["did you mean \"depth\""]);
}
