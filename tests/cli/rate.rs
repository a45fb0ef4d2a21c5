//! `rate`, and the ladder that its scale rests on.

use reversi_lab::{Registry, Size, ladder, play_game};
use serde_json::Value;

use crate::lab::Lab;

fn rate(lab: &Lab, arguments: &str) -> Value {
    serde_json::from_str(&lab.reversi(&format!("rate {arguments} --json")).ok()).unwrap()
}

#[test]
fn a_rung_is_rated_as_itself_whatever_the_threads_and_the_configuration() {
    let lab = Lab::new();
    let rated = rate(&lab, "corner-weighted --seed 1");
    let truth =
        ladder(Size::STANDARD).into_iter().find(|rung| rung.agent == "corner-weighted").unwrap().rating;
    let [low, high] = ["rating_low", "rating_high"].map(|key| rated[key].as_i64().unwrap() as i32);
    assert!((low..high).contains(&truth) && high - low <= 120, "{rated}");
    assert_eq!(rated["nearest"], "corner-weighted");

    lab.write("config.toml", "[agents.minimax]\neval = \"discs\"\n[agents.greedy-flip]\nties = \"first\"\n");
    assert_eq!(rate(&lab, "corner-weighted --seed 1 --threads 1"), rated);
    let text = lab.reversi("rate corner-weighted --seed 1").ok();
    assert!(text.contains(&format!(
        "({low} to {high}): about as strong as corner-weighted.\nThe next rung to beat is "
    )));
}

#[test]
fn an_agent_below_the_ladder_gets_a_bound() {
    let lab = Lab::new();
    let agent = "corner-weighted:corner=-100,edge=-10,next-to-corner=100 --seed 1";
    let rated = rate(&lab, agent);
    assert!(rated["rating_low"].is_null() && rated["rating_high"].as_i64().unwrap() < -100, "{rated}");
    assert!(lab.reversi(&format!("rate {agent}")).ok().contains("or less: weaker than random"));
}

#[test]
fn a_clock_holds_back_the_agent_and_not_the_rungs() {
    let lab = Lab::new();
    // This agent never looks at the clock, so a rung that did would change the games.
    let untimed = rate(&lab, "corner-weighted --size 6 --seed 1");
    let timed = rate(&lab, "corner-weighted --size 6 --seed 1 --move-time 1ms");
    assert!(timed == untimed || timed["forfeits"] != 0, "{timed} is not {untimed}");
}

#[test]
fn calls_that_make_no_sense_are_refused() {
    let lab = Lab::new();
    lab.reversi("rate minmax").fails(2, &["did you mean \"minimax\""]);
    lab.reversi("rate random --size 7").fails(2, &["7"]);
    lab.reversi("rate random --margin 0").fails(2, &["5..=200"]);
}

/// If this fails, a rung's strength may have changed: run bench/ladder.py, and then take the new number.
#[test]
fn every_rung_plays_as_it_did_when_it_was_measured() {
    let (registry, mut games) = (Registry::new(), String::new());
    let mut opponent = registry.agent("minimax:depth=1").unwrap().create().unwrap();
    for size in Size::ALL {
        for rung in ladder(size) {
            let mut player = registry.agent(rung.agent).unwrap().create().unwrap();
            games += &play_game(size, 1, &mut player, &mut opponent).unwrap().transcript();
        }
    }
    let checksum = games.bytes().fold(0_u64, |sum, byte| sum.wrapping_mul(131).wrapping_add(byte.into()));
    assert_eq!(checksum, 5_892_121_820_113_343_070);
}

#[test]
fn the_manual_shows_the_ladder() {
    let page = include_str!("../../docs/rating.md");
    for (column, size) in (2..).zip(Size::ALL) {
        for rung in ladder(size) {
            let row = page.lines().find(|line| line.starts_with(&format!("| `{}` |", rung.agent))).unwrap();
            assert_eq!(row.split('|').nth(column).unwrap().trim(), rung.rating.to_string(), "{row}");
        }
    }
}
