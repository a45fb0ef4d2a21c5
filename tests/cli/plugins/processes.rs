//! Nothing that the program starts outlives it, however it ends.

use std::process::Child;

use super::{Lab, Ran};
use crate::lab::{interrupt, wait_until};

/// Starts a run whose second game hangs, and waits until it does.
fn hang(lab: &Lab, agent: &str, marker: &str) -> Child {
    let child =
        lab.command(&format!("--alg1 {agent} --alg2 random --sizes 6,8 --threads 1")).spawn().unwrap();
    wait_until(|| lab.path(marker).exists());
    assert!(lab.processes() >= 3, "the program, its guard and the agent are running");
    child
}

fn stubborn_engine() -> Lab {
    let lab = Lab::new();
    lab.mock("gtp sizes stubborn hang", "move-limit = '1h'");
    lab
}

fn looping_worker(when: &str) -> Lab {
    let lab = Lab::with_faulty();
    let limits = "move-limit = '1h'\nstart-limit = '1h'";
    lab.write(
        "config.toml",
        format!("[agents.bad]\nplugin = 'faulty'\nwhat = 'loop'\nwhen = '{when}'\n{limits}"),
    );
    lab
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn ctrl_c_during_a_long_think_keeps_the_finished_games() {
    for (lab, agent, marker) in
        [(looping_worker("move"), "bad", "looping"), (stubborn_engine(), "mock", "engine/thinking")]
    {
        let child = hang(&lab, agent, marker);
        interrupt(&child);
        lab.assert_no_processes();
        Ran::from(child.wait_with_output().unwrap()).fails(130, &["interrupted"]);
        assert!(lab.read("results.partial.txt").starts_with("size = 6"));
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn ctrl_c_ends_the_wait_for_a_player_that_never_starts() {
    let lab = looping_worker("create");
    let child = hang(&lab, "bad", "looping");
    interrupt(&child);
    lab.assert_no_processes();
    Ran::from(child.wait_with_output().unwrap()).fails(130, &["interrupted"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn workers_engines_and_their_children_do_not_outlive_a_kill() {
    for (lab, agent, marker) in
        [(looping_worker("move"), "bad", "looping"), (stubborn_engine(), "mock", "engine/thinking")]
    {
        let mut child = hang(&lab, agent, marker);
        child.kill().unwrap();
        child.wait().unwrap();
        lab.assert_no_processes();
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_engine_that_ignores_quit_is_gone_after_a_run_with_its_child() {
    assert!(stubborn_engine().results("--alg1 mock --alg2 random --sizes 6").starts_with("size = 6"));
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_low_limit_on_open_files_costs_no_game() {
    let script = "ulimit -S -n 12; reversi --alg1 ./faulty --alg2 ./faulty --threads 4 --sizes 8,8,8,8,8,8";
    assert_eq!(Lab::with_faulty().shell(script).ok(), "");
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn starting_is_not_charged_to_a_move() {
    let lab = Lab::with_faulty();
    assert_eq!(lab.play("move ./faulty:what=slow,when=create --move-time 500ms").ok(), "d3 (r2c3)\n");
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_reply_within_the_margin_stands() {
    let lab = Lab::with_faulty();
    // No limit is shorter than this one, so only the margin lets the move stand. A busy machine gets more tries.
    lab.write("config.toml", "[agents.x]\nplugin = 'faulty'\nmove-limit = '1us'");
    assert!((0..5).any(|_| lab.play("move x").stdout == "d3 (r2c3)\n"));
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_program_that_never_reads_cannot_block_us() {
    let lab = Lab::new();
    // It answers every command before it comes, so our commands pile up until its pipe is full.
    let script = "while :; do printf '= d3\\n\\n'; done";
    let keys = "protocol = 'gtp'\nstart-limit = '2s'\nmove-limit = '500ms'";
    lab.write("config.toml", format!("[agents.deaf]\ncommand = ['sh', '-c', {script:?}]\n{keys}"));
    let commands = "clear_board\ngenmove b\n".repeat(2000);
    lab.write("commands", commands).shell("reversi gtp deaf < commands").fails(0, &["ran out of time"]);
    lab.assert_no_processes();
}
