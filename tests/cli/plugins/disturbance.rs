//! Only an agent's own fault is a forfeit, and the agents stay the same agents.

use std::process::{Child, Command};

use serde_json::Value;

use super::{Lab, Ran, python};
use crate::lab::wait_until;

/// Waits in its first move for the file `.go`, after it has written its process's id to `.waiting`.
const WAITER: &str = "import os, time\n\
    def choose(turn):\n    \
        while not os.path.exists('.go'):\n        \
            open('.id', 'w').write(str(os.getpid())); os.replace('.id', '.waiting'); time.sleep(0.01)\n    \
        return turn.legal_moves[0]\n";

/// Starts a tournament of `mine.py`, and returns it with the id of the agent's waiting process.
fn waiting(lab: &Lab, flags: &str) -> (Child, String) {
    let mut command =
        lab.command(&format!("tournament mine.py random --sizes 4 --games 2 --threads 1 --out cup {flags}"));
    let child = command.env("REVERSI_PYTHON", python()).spawn().unwrap();
    wait_until(|| lab.path(".waiting").exists());
    (child, lab.read(".waiting"))
}

pub(super) fn signal(name: &str, process: impl ToString) {
    assert!(
        Command::new("sh")
            .args(["-c", "kill -s $0 $1", name, &process.to_string()])
            .status()
            .unwrap()
            .success()
    );
}

pub(super) fn end(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// How many games the folder `cup` holds, and how many of them are forfeits.
pub(super) fn games_and_forfeits(lab: &Lab) -> [usize; 2] {
    let text = lab.read("cup/games.jsonl");
    let games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    [games.len(), games.iter().filter(|game| !game["forfeit"].is_null()).count()]
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_hard_limit_on_open_files_costs_threads_and_no_game() {
    let lab = Lab::with_faulty();
    let cup =
        format!("reversi tournament {} --games 4 --sizes 4 --threads 16 --out cup", "./faulty ".repeat(8));
    lab.shell(&format!("ulimit -n 48; {cup}")).fails(0, &["Too many open files", "going on with --threads"]);
    assert_eq!(games_and_forfeits(&lab), [112, 0]);
    // Enough to load the agents one by one, but not for the two of a game.
    lab.shell(&format!("rm -r cup; ulimit -n 15; {cup}")).fails(1, &["cannot hold even one game"]);
    assert_eq!(games_and_forfeits(&lab), [0, 0]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_low_limit_on_memory_stops_the_tournament_and_words_alone_excuse_nothing() {
    let lab = Lab::new();
    let cup = "reversi tournament mine.py random --games 2 --threads 1 --out cup";
    lab.write("mine.py", "def choose(turn):\n    bytes(1 << 30)\n    return turn.legal_moves[0]\n");
    lab.shell(&format!("ulimit -d 500000; {cup}")).fails(1, &["ulimit leaves it only 488 MiB"]);
    assert_eq!(games_and_forfeits(&lab), [0, 0]);
    lab.write(
        "mine.py",
        "def choose(turn):\n    raise OSError(\"No space left on device, can't start new thread\")\n",
    );
    lab.shell(&format!("{cup} --extend")).ok();
    assert_eq!(games_and_forfeits(&lab), [2, 2]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_worker_that_is_killed_from_outside_plays_its_game_again() {
    for name in ["TERM", "KILL"] {
        let lab = Lab::new();
        let (child, agent) = waiting(lab.write("mine.py", WAITER), "");
        signal(name, agent);
        lab.write(".go", "");
        end(child).ok();
        assert_eq!(games_and_forfeits(&lab), [2, 0]);
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_suspended_game_is_played_again() {
    let lab = Lab::new();
    // The limit is long for a busy machine's sake, and the pause is longer.
    let (child, agent) = waiting(lab.write("mine.py", WAITER), "--move-time 3s");
    signal("STOP", child.id());
    signal("STOP", &agent);
    lab.write(".go", "");
    std::thread::sleep(std::time::Duration::from_millis(3200));
    signal("CONT", &agent);
    signal("CONT", child.id());
    end(child).ok();
    assert_eq!(games_and_forfeits(&lab), [2, 0]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_edit_during_the_run_is_named_and_extend_goes_on() {
    let lab = Lab::new();
    let (child, _) =
        waiting(lab.write("mine.py", format!("{WAITER}open('model.bin')")).write("model.bin", "1"), "");
    lab.write("model.bin", "22").write(".go", "");
    end(child).fails(1, &["the file model.bin of mine.py has changed", "--extend", "--ignore model.bin"]);
    assert_eq!(games_and_forfeits(&lab), [0, 0]);
    let cup = "tournament mine.py random --sizes 4 --out cup";
    lab.play(&format!("{cup} --games 2")).fails(1, &["cannot resume", "model.bin"]);
    lab.play(&format!("{cup} greedy-flip --extend")).ok();
    assert_eq!(games_and_forfeits(&lab), [6, 0]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_search_stops_at_an_edit_and_bears_a_limit_on_open_files() {
    let (lab, tune) = (Lab::new(), "tune mine.py:a=0..9 --sizes 4 --games 200 --match-games 2 --seed 1");
    lab.write("mine.py", WAITER.replace("turn)", "turn, a=1)"));
    let child = lab.command(&format!("{tune} --out t")).env("REVERSI_PYTHON", python()).spawn().unwrap();
    wait_until(|| lab.path(".waiting").exists());
    lab.write("mine.py", "def choose(turn, a=1): return turn.legal_moves[-(a > 4)]").write(".go", "");
    end(child).fails(1, &["the search stopped: the file mine.py of mine.py has changed"]);
    assert_eq!(lab.read("t/steps.csv"), "step,result,a\n");

    lab.shell(&format!("ulimit -n 32; reversi {tune} --threads 8 --out t"))
        .fails(0, &["going on with --threads"]);
    lab.play(&format!("{tune} --out whole")).ok();
    assert_eq!(lab.read("t/steps.csv"), lab.read("whole/steps.csv"));
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_child_in_a_session_of_its_own_ends_with_the_run() {
    let daemon = "import subprocess\nsubprocess.run(['/bin/sh', '-c', 'sleep 600 &'], start_new_session=True, env={})\n";
    for is_killed in [false, true] {
        let lab = Lab::new();
        let (mut child, _) = waiting(lab.write("mine.py", format!("{daemon}{WAITER}")), "");
        assert!(lab.processes() >= 4, "the program, its guard, the agent and its daemon are running");
        if is_killed {
            child.kill().unwrap()
        } else {
            _ = lab.write(".go", "")
        }
        child.wait().unwrap();
        lab.assert_no_processes();
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_plugin_that_changes_the_working_folder_moves_no_output() {
    let lab = Lab::new();
    // The first header changes the folder as the library loads, and the second each time that it calls `strcmp`.
    let away = "#include <unistd.h>\n#include <string.h>\n";
    lab.write(
        "load.h",
        format!("{away}__attribute__((constructor)) static void away(void) {{ chdir(\"away\"); }}"),
    );
    lab.write("play.h", format!("{away}#define strcmp(a, b) (chdir(\"away\"), strcmp(a, b))"));
    lab.write("away/keep", "").write("config.toml", "[agents.x]\nplugin = 'x'\nisolation = 'none'");
    for (games, header) in (1..).zip(["load.h", "play.h"]) {
        lab.compile("faulty.c", "libx.so", &["-include", header]);
        assert_eq!(lab.results("--alg1 x --sizes 4 --append").matches("size").count(), games);
    }
    assert_eq!(std::fs::read_dir(lab.path("away")).unwrap().count(), 1);
}
