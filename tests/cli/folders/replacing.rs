//! What one command must not take from another.

use std::fs;

use crate::lab::{Lab, Ran};

#[test]
fn the_games_of_an_agent_that_has_changed_can_still_be_read() {
    let (lab, cup) = (Lab::new(), "tournament bo random greedy-flip --sizes 6 --games 10 --out cup --extend");
    let games_of_bo = |folder: &str| {
        let games = lab.read(&format!("{folder}/games.jsonl"));
        Vec::from_iter(games.lines().filter(|game| game.contains("\"bo\"")).map(String::from))
    };
    lab.write("config.toml", "[agents.bo]\nkind = 'minimax'\ndepth = 1").reversi(cup).ok();
    for (version, kind) in [(1, "random"), (2, "greedy-flip")] {
        let (before, aside) = (games_of_bo("cup"), format!("cup/set-aside/{version}"));
        let ran = lab.write("config.toml", format!("[agents.bo]\nkind = '{kind}'")).reversi(cup);
        ran.fails(0, &["bo has changed", &format!("{version} keeps the 20 old games")]);
        assert_eq!(games_of_bo(&aside), before);
        assert!(lab.reversi(&format!("standings {aside}")).ok().starts_with("6x6: 20 games"));
        assert!(lab.reversi("standings cup").ok().starts_with("6x6: 30 games"));
    }
}

#[test]
fn only_output_or_from_replaces_weights() {
    let (lab, train) = (Lab::new(), "train --games 100 --depth 1");
    let weights = || fs::read(lab.path("weights.bin")).unwrap();
    lab.reversi(&format!("{train} --size 4")).ok();
    let mut before = weights();
    lab.write("other.bin", &before);
    for flags in ["--size 6", "--size 4", "--from other.bin"] {
        lab.reversi(&format!("{train} {flags}")).fails(1, &["weights.bin holds other weights", "--output"]);
        assert!(weights() == before);
    }
    for flags in ["--from ./weights.bin", "--size 4 --output weights.bin"] {
        lab.reversi(&format!("{train} {flags}")).ok();
        assert!(std::mem::replace(&mut before, weights()) != before);
    }
}

#[test]
fn a_report_on_one_game_does_not_replace_one_on_the_other() {
    let lab = Lab::new();
    let compare = |out| {
        let mut command = lab.program(env!("CARGO_BIN_EXE_mastermind"));
        Ran::from(
            command.args(["compare", "knuth", "--pegs=2", "--colors=2", "--out", out]).output().unwrap(),
        )
    };
    lab.reversi("--sizes 4").ok();
    lab.reversi("report").ok();
    compare("solvers").ok();
    let pages = || ["report/index.html", "solvers/index.html"].map(|name| lab.read(name));
    let before = pages();
    compare("report").fails(1, &["report holds a report on Reversi", "--out"]);
    lab.reversi("report --out solvers").fails(1, &["solvers holds a report on Mastermind"]);
    assert!(pages() == before);
}

#[test]
fn a_key_of_tournament_that_means_nothing_stops_every_command() {
    let lab = Lab::new();
    lab.write("config.toml", "[tournament]\ngame = 4");
    lab.reversi("--sizes 4").fails(1, &["config.toml:2:1", "did you mean \"games\"?"]);
    lab.write("config.toml", "[tournament]\ngames = [2, 4]")
        .reversi("tournament")
        .fails(1, &["a single value"]);
    lab.write("config.toml", "[tournament]\nclock = '1s'\nmove_time = '1s'");
    lab.reversi("tournament").fails(1, &["move-time and clock are both set"]);
}
