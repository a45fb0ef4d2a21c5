//! Plugins made with the Rust SDK.

use reversi_engine::{Agent, Size, play_game};
use reversi_host::{Host, Plugin};
use serde_json::Value;

use super::Lab;
use crate::workers::fixture;

/// Configures one of the fixture's agents twice: as `worker`, and in our process as `none`.
fn lab_with(agent: &str) -> Lab {
    let table = |name| {
        format!("[agents.{name}]\nplugin = {:?}\nagent = {agent:?}\nisolation = {name:?}\n", fixture())
    };
    let lab = Lab::new();
    lab.write("config.toml", table("worker") + &table("none"));
    lab
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_built_in_writes_the_same_results_however_it_is_loaded() {
    for (agent, options) in
        [("random", ""), ("greedy-flip", ""), ("corner-weighted", ""), ("minimax", ":depth=2,eval=discs")]
    {
        let lab = lab_with(agent);
        let results = |name: &str| {
            lab.results(&format!("--alg1 {name}{options} --alg2 {name}{options} --sizes 4,4,6,8,10,12,14,16"))
        };
        let expected = results(agent);
        assert_eq!((results("none"), results("worker")), (expected.clone(), expected), "{agent}");
        let thought =
            |name: &str| lab.play(&format!("move {name}{options} --moves f5d6 --seed 3 --json")).ok();
        assert_eq!((thought("none"), thought("worker")), (thought(agent), thought(agent)));
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn each_report_is_heard_however_the_agent_is_loaded() {
    let lab = lab_with("minimax");
    for name in ["minimax", "worker", "none"] {
        let heard = lab.play(&format!("move {name}:depth=3 --move-time 1h -v")).stderr;
        let depths = heard.lines().filter_map(|line| line.split_once("depth ")).map(|(_, rest)| &rest[..1]);
        assert!(depths.eq(["1", "2", "3"]), "{name}: {heard}");
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_path_picks_an_agent_and_the_message_repeats_the_choice() {
    let lab = Lab::new();
    let ran = lab.play(&format!("--alg1 {}:in=move,agent=panicky --sizes 6", fixture().display()));
    lab.repeat(&ran.fails(1, &["it panicked: oops in move", "src/lib.rs"])).fails(1, &["oops in move"]);
    lab.play(&format!("move {}:agent=minmax", fixture().display())).fails(2, &["did you mean \"minimax\"?"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_panic_in_create_move_or_drop_costs_at_most_its_game() {
    let lab = lab_with("panicky");
    for isolation in ["worker", "none"] {
        for (stage, lost) in [("create", 4), ("move", 2), ("drop", 0)] {
            let ran = lab.play(&format!(
                "tournament {isolation}:in={stage} random --sizes 6,4 --games 2 --threads 1 --json"
            ));
            let table: Value = serde_json::from_str(&ran.ok()).unwrap();
            let forfeits: u64 = table["standings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["forfeits"].as_u64().unwrap())
                .sum();
            assert_eq!((table["games"].as_u64(), forfeits), (Some(4), lost), "{isolation} {stage}");
        }
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn players_share_no_state_and_thread_locals_are_dropped_cleanly() {
    let lab = lab_with("counting");
    let ran = lab.play(&format!("--alg1 none --alg2 none --threads 4 --sizes {}", "8,".repeat(200)));
    ran.fails(0, &["thread-local dropped"]);
    assert_eq!(lab.read("results.txt").matches("win = ").count(), 200);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_player_outlives_its_loader() {
    let host = Host::new().with_worker([env!("CARGO_BIN_EXE_reversi"), "plugin", "worker"]);
    let mut players = [reversi_host::Isolation::Worker, reversi_host::Isolation::None].map(|isolation| {
        Agent::new(Plugin::new(fixture()).with_isolation(isolation).load(&host).unwrap().remove(0))
            .create()
            .unwrap()
    });
    drop(host);
    let [black, white] = &mut players;
    assert!(play_game(Size::STANDARD, 1, black, white).unwrap().is_over());
}
