use std::collections::HashMap;

use reversi_engine::{GameRecord, Position, Size};
use serde_json::Value;

use crate::lab::Lab;

/// The mover's final lead under perfect play, by trying everything.
pub(crate) fn solve(position: Position, known: &mut HashMap<Position, i32>) -> i32 {
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let value = match position.legal_moves().iter().map(|square| -solve(position.after(square), known)).max()
    {
        Some(best) => best,
        None if position.is_over() => position.official_margin(position.to_move()),
        None => -solve(position.pass(), known),
    };
    known.insert(position, value);
    value
}

fn analysis(lab: &Lab, arguments: &str) -> Value {
    serde_json::from_str(&lab.reversi(&format!("analyze --json {arguments}")).ok()).unwrap()
}

#[test]
fn grades_on_4x4_agree_with_exhaustive_search() {
    let lab = Lab::new();
    lab.write("input.txt", "4,".repeat(25)).reversi("--alg1 random --alg2 random --seed 1").ok();
    let json = analysis(&lab, "");
    let (mut lost, mut choices, mut known) = (0, 0, HashMap::new());
    let mut exhaustive = |position| solve(position, &mut known);
    assert_eq!(json["games"].as_array().unwrap().len(), 25);
    for game in json["games"].as_array().unwrap() {
        let (mut record, mut deciding) = (GameRecord::new(Size::new(4).unwrap()), None);
        for (number, grade) in (1_u64..).zip(game["moves"].as_array().unwrap()) {
            let position = *record.position();
            let square = |key: &str| grade[key].as_str().unwrap().parse().unwrap();
            let (best, played) = (exhaustive(position), -exhaustive(position.after(square("move"))));
            assert_eq!(
                [&grade["score"], &grade["loss"]].map(Value::as_f64),
                [played, best - played].map(|n| Some(n.into()))
            );
            assert_eq!((-exhaustive(position.after(square("best"))), &grade["exact"]), (best, &true.into()));
            deciding = (best.signum() != played.signum()).then_some(number).or(deciding);
            if grade["side"] == "black" && position.legal_moves().len() > 1 {
                (lost, choices) = (lost + best - played, choices + 1);
            }
            record.play(square("move")).unwrap();
        }
        assert!(record.is_over());
        assert_eq!(game["deciding_move"].as_u64(), deciding);
    }
    assert!(
        (json["agents"][0]["loss"].as_f64().unwrap() - f64::from(lost) / f64::from(choices)).abs() < 1e-9
    );
}

#[test]
fn estimated_losses_add_up_to_the_result() {
    let lab = Lab::new();
    lab.reversi("--sizes 10 --alg1 random --seed 1").ok();
    let json = analysis(&lab, "--depth 1 --exact 6");
    let (game, moves) = (&json["games"][0], json["games"][0]["moves"].as_array().unwrap());
    let swing =
        |grade: &Value| grade["loss"].as_f64().unwrap() * if grade["side"] == "black" { -1.0 } else { 1.0 };
    let end = moves[0]["best_score"].as_f64().unwrap() + moves.iter().map(swing).sum::<f64>();
    assert!(
        (end - game["black_discs"].as_f64().unwrap() + game["white_discs"].as_f64().unwrap()).abs() < 1e-6
    );
    let deciding = &moves[game["deciding_move"].as_u64().unwrap() as usize - 1];
    let loser = if end < 0.0 { "black" } else { "white" };
    assert!(deciding["side"] == loser && deciding["score"].as_f64() < Some(0.0), "{deciding}");
    assert_eq!((&moves[0]["exact"], &moves[moves.len() - 1]["exact"]), (&false.into(), &true.into()));
}

#[test]
fn one_game_is_told_move_by_move() {
    let lab = Lab::new();
    lab.write("games.txt", "b1a1a2a3d4d3c4d1d2c1a4b4\nb1b1\nb1a1\n");
    let text = lab.reversi("analyze games.txt --game 1").ok();
    assert!(
        ["alg1 7-9 alg2", "Better", "exact", "Endgame"].iter().all(|piece| text.contains(piece)),
        "{text}"
    );
    let ran = lab.reversi("analyze games.txt").fails(1, &["games.txt:2", "left out 1 game"]);
    assert!(ran.stdout.contains("Game 3 (4x4, unfinished)"), "{}", ran.stdout);
}

#[test]
fn a_tournaments_openings_are_nobodys_fault() {
    let lab = Lab::new();
    lab.write("line.txt", "b1a1a2a3d4d3c4d1d2c1a4");
    lab.reversi("tournament random greedy-flip --sizes 4 --games 2 --openings line.txt --out cup").ok();
    assert!(analysis(&lab, "cup")["agents"].as_array().unwrap().iter().all(|agent| agent["moves"] == 0));
}

#[test]
fn a_move_does_not_decide_a_game_that_its_maker_won_on_time() {
    let lab = Lab::new();
    lab.write("game.txt", "b1a1a2a3d4d3c4d1d2c1a4b4");
    let game = lab.reversi("convert game.txt --to ggf").ok();
    let text =
        lab.write("time.ggf", game.replace("RE[-2.000]", "RE[+16.000:t]")).reversi("analyze time.ggf").ok();
    assert!(text.contains("stands all the same: Black won on time."), "{text}");
    assert!(!text.contains("decided the game"), "{text}");
}
