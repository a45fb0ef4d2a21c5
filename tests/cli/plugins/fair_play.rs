//! An agent has the processor only for its own move, and is charged only for the time that it had.

use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use super::disturbance::{end, games_and_forfeits, signal};
use super::{Lab, python};
use crate::lab::wait_until;

/// Needs 30 ms of a processor for each move, however long that takes.
const HONEST: &str = "
import time
def choose(turn):
    began = time.process_time()
    while time.process_time() - began < 0.03: pass
    return turn.legal_moves[0]
";

/// Shows that it is running, from a thread and from a process that has left its group.
const RESTLESS: &str = "
import subprocess, threading, time
def tick():
    while True:
        open('LAB/.ticks', 'a').write('.')
        time.sleep(0.002)
threading.Thread(target=tick, daemon=True).start()
subprocess.run(['sh', '-c', 'while sleep 0.01; do echo >> LAB/.ticks; done &'], start_new_session=True)
def choose(turn):
    time.sleep(0.005)
    return turn.legal_moves[0]
";

/// Fails if [`RESTLESS`] runs all through its move.
const WATCHFUL: &str = "
import os, time
def choose(turn):
    sizes = {time.sleep(0.015) or os.path.getsize('LAB/.ticks') for _ in range(3)}
    assert len(sizes) < 3
    return turn.legal_moves[0]
";

/// Waits in its first move for the file `.go`, and names its process in `.waiting`.
const WAITER: &str = "
import os, time
def choose(turn, a=1):
    while not os.path.exists('LAB/.go'):
        open('LAB/.id', 'w').write(str(os.getpid()))
        os.replace('LAB/.id', 'LAB/.waiting')
        time.sleep(0.01)
    return turn.legal_moves[0]
";

impl Lab {
    /// `LAB` in the source stands for the folder.
    fn agent(&self, name: &str, source: &str) -> &Lab {
        self.write(name, source.replace("LAB/", self.path("").to_str().unwrap()))
    }

    fn start(&self, arguments: &str) -> Child {
        self.command(arguments).env("REVERSI_PYTHON", python()).spawn().unwrap()
    }
}

#[test]
#[ignore = "needs Python"]
fn under_a_time_control_an_agent_stands_still_outside_its_move() {
    // The third agent gives a game in which the restless one is idle.
    let forfeits = |time: &str| {
        let lab = Lab::new();
        lab.agent("restless.py", RESTLESS).agent("watchful.py", WATCHFUL).write(".ticks", "");
        let cup =
            "tournament restless.py watchful.py random --sizes 4 --games 2 --threads 1 --seed 1 --out cup";
        lab.play(&format!("{cup} {time}")).ok();
        games_and_forfeits(&lab)[1]
    };
    assert_eq!(["--move-time 5s", "--clock 1m"].map(forfeits), [0, 0]);
    assert!(forfeits("") > 0, "without a time control it runs on, and that is noticed");
}

#[test]
#[ignore = "needs Python"]
fn a_suspended_agent_does_not_outlive_a_kill() {
    let lab = Lab::new();
    lab.agent("restless.py", RESTLESS).agent("waiter.py", WAITER);
    let mut child = lab.start("tournament restless.py waiter.py --sizes 4 --threads 1 --move-time 1m");
    wait_until(|| lab.path(".waiting").exists());
    child.kill().unwrap();
    child.wait().unwrap();
    lab.assert_no_processes();
}

#[test]
#[ignore = "needs a C compiler and Python"]
fn a_pondering_agent_makes_nobody_lose_on_time() {
    let lab = Lab::new();
    lab.compile("ponder.c", "libponder.so", &["-pthread"]).agent("honest.py", HONEST);
    lab.play("tournament ./ponder honest.py random --sizes 4 --games 4 --move-time 100ms --out cup").ok();
    assert_eq!(games_and_forfeits(&lab), [12, 0]);
}

#[test]
#[ignore = "needs Python"]
fn an_agent_is_charged_for_its_own_work_and_not_for_waiting_for_a_core() {
    // Another program spins on the agent's only core, and leaves it a tenth of that.
    let pin = "import os, time\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n";
    let crowded = "
os.nice(10)
def new_game(game):
    global work
    work = WORK
def choose(turn):
    global work
    end, work = time.process_time() + work, 0
    while time.process_time() < end: pass
    return turn.legal_moves[0]
";
    let lab = Lab::new();
    let cup = "tournament crowded.py random --sizes 4 --games 2 --threads 1 --move-time 50ms --out cup";
    lab.write("crowded.py", [pin, &crowded.replace("WORK", "0.03")].concat());
    let spin = format!("{pin}parent = os.getppid()\nwhile os.getppid() == parent: pass");
    let mut crowd = std::process::Command::new(python()).args(["-c", &spin]).spawn().unwrap();
    let ran = lab.play(cup);
    crowd.kill().unwrap();
    crowd.wait().unwrap();
    ran.ok();
    assert_eq!(games_and_forfeits(&lab), [2, 0]);

    let lab = Lab::new();
    lab.write(
        "crowded.py",
        ["import os, time\n", &crowded.replace("WORK", "9").replace("os.nice(10)", "")].concat(),
    );
    lab.play(cup).ok();
    assert_eq!(games_and_forfeits(&lab), [2, 2]);
}

/// Stops the program for 150 ms in every 500 until it ends.
fn stutter(mut child: Child) {
    wait_until(|| {
        signal("STOP", child.id());
        sleep(Duration::from_millis(150));
        signal("CONT", child.id());
        sleep(Duration::from_millis(350));
        child.try_wait().unwrap().is_some()
    });
    end(child).ok();
}

#[test]
#[ignore = "needs Python"]
fn a_stuttering_machine_stores_true_time_outs_and_no_others() {
    let lab = Lab::new();
    // Each of its moves spans several pauses.
    lab.write("hangs.py", "import time\ndef choose(turn): time.sleep(600)");
    stutter(lab.start("tournament hangs.py random --sizes 4 --games 2 --move-time 1200ms --out cup"));
    assert_eq!(games_and_forfeits(&lab), [2, 2]);

    // One agent runs in the program itself and searches to its deadline, and the other has a process.
    let lab = Lab::new();
    lab.write("quick.py", "def choose(turn): return turn.legal_moves[0]");
    stutter(
        lab.start("tournament minimax:depth=30 quick.py --games 2 --threads 1 --move-time 20ms --out cup"),
    );
    assert_eq!(games_and_forfeits(&lab), [2, 0]);
}

#[test]
#[ignore = "needs Python"]
fn tune_counts_neither_a_kill_nor_a_pause_as_a_loss() {
    let tune = |disturb: &dyn Fn(&Lab, &Child)| {
        let lab = Lab::new();
        let search = "tune waiter.py:a=0..9 --sizes 4 --games 4 --match-games 2 --seed 1 --threads 1 --out t";
        let child = lab.agent("waiter.py", WAITER).start(&format!("{search} --move-time 2s --json"));
        wait_until(|| lab.path(".waiting").exists());
        disturb(&lab, &child);
        lab.write(".go", "");
        let ran = end(child);
        assert!(!ran.stderr.contains("forfeit"), "{}", ran.stderr);
        (serde_json::from_str::<Value>(&ran.ok()).unwrap()["options"].take(), lab.read("t/steps.csv"))
    };
    let undisturbed = tune(&|_, _| ());
    assert_eq!(tune(&|lab, _| signal("KILL", lab.read(".waiting"))), undisturbed);
    let suspend = |_: &Lab, child: &Child| {
        signal("STOP", child.id());
        sleep(Duration::from_millis(2200));
        signal("CONT", child.id());
    };
    assert_eq!(tune(&suspend), undisturbed);
}

#[test]
fn timed_games_get_a_core_each() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let cup = format!("tournament random greedy-flip --games 2 --threads {}", cores + 1);
    let warning = format!("a core of its own; going on with --threads {cores}");
    Lab::new().reversi(&format!("{cup} --move-time 1s")).fails(0, &[&warning]);
    assert_eq!(Lab::new().reversi(&cup).stderr, "");
}
