//! An agent's working folder, and what it remembers.

use serde_json::Value;

use super::Lab;
use super::building::native_agent;

/// Plays the last move if it finds its weights, and logs.
const READER: &str = "import os
def choose(turn):
    open('trace.txt', 'a').write('moved\\n')
    return turn.legal_moves[-os.path.exists('weights.txt')]";

#[test]
#[ignore = "needs a C compiler and Python"]
fn an_agent_works_in_its_own_folder_however_it_is_named() {
    let lab = Lab::new();
    let native = native_agent("#include <stdio.h>", "fopen(\"weights.txt\", \"r\") ? 3 : 0");
    lab.write("py/agent.py", READER).write("py/lone.py", READER).write("c/agent.c", native);
    lab.write("py/weights.txt", "").write("c/weights.txt", "");
    lab.write("config.toml", "[agents.inside]\nplugin = 'c'\nisolation = 'none'");
    for agent in ["./py", "py/agent.py", "py/lone.py", "./c", "c/agent.c", "c/libc.so", "inside"] {
        assert_eq!(lab.play(&format!("move {agent}")).ok(), "e6 (r5c4)\n", "{agent}");
    }
    assert_eq!(lab.read("py/trace.txt"), "moved\n".repeat(3));
    // The program's own paths stay where they were.
    assert_eq!(lab.results("--alg1 inside --sizes 4,4,4"), lab.results("--alg1 ./c --sizes 4,4,4"));
    assert_eq!(lab.files(), ["c", "config.toml", "py", "results.txt"]);
}

#[test]
#[ignore = "needs Python"]
fn a_path_that_the_user_gives_starts_from_the_users_folder() {
    let lab = Lab::new();
    let source = "from pathlib import Path
def choose(turn, weights: Path = Path('w.txt')):
    return turn.legal_moves[int(weights.read_text())]";
    lab.write("mine/agent.py", source).write("mine/w.txt", "0").write("w.txt", "3");
    assert_eq!(lab.play("move ./mine").ok(), "d3 (r2c3)\n");
    assert_eq!(lab.play("move ./mine:weights=w.txt").ok(), "e6 (r5c4)\n");
}

#[test]
#[ignore = "needs Python"]
fn the_check_in_the_sandbox_gives_the_verdict_of_a_class_and_needs_landlock() {
    let lab = Lab::new();
    let outside = format!("def choose(turn): open({:?})", lab.write("secret.txt", "").path("secret.txt"));
    lab.write("all/ada/agent.py", READER).write("all/ada/weights.txt", "").write("all/bo/agent.py", outside);
    lab.write("all/cy/agent.py", "import time\ndef choose(turn): time.sleep(600)")
        .write("all/di/notes.txt", "");
    assert!(lab.play("plugin check all/ada --sandbox").ok().contains("Passed"));
    assert!(lab.read("all/ada/logs/sandbox/1/trace.txt").starts_with("moved"));
    lab.play("plugin check all/bo --sandbox").fails(1, &["the sandbox refused it", "\"./agent.py\", line 1"]);
    lab.play("plugin check all/cy --sandbox").fails(1, &["ran out of time", "--move-time 100ms"]);
    lab.play("plugin check all/di --sandbox").fails(1, &["a class would find no agent"]);
    lab.play("class all --games 2 --out marks").fails(0, &[]);
    for row in ["ada,ok,", "bo,check-failed,", "cy,check-failed,", "di,missing,"] {
        assert!(lab.read("marks/marks.csv").contains(row), "{row}");
    }
}

#[test]
#[ignore = "needs Python"]
fn what_a_sandboxed_agent_writes_is_kept_and_needs_landlock() {
    let lab = Lab::new();
    lab.write("mine/agent.py", READER).write("mine/weights.txt", "").write("mine/trace.txt", "old\n");
    lab.write("config.toml", "[agents.mine]\nplugin = 'mine'\nsandbox = true");
    for _ in 0..12 {
        assert_eq!(lab.play("move mine").ok(), "e6 (r5c4)\n");
    }
    assert_eq!(lab.read("mine/logs/sandbox/12/trace.txt"), "old\nmoved\n");
    assert_eq!(
        (lab.read("mine/trace.txt"), lab.path("mine/logs/sandbox").read_dir().unwrap().count()),
        ("old\n".into(), 10)
    );
}

#[test]
#[ignore = "needs Python"]
fn a_solver_with_a_counter_has_the_totals_of_single_games() {
    let lab = Lab::new();
    lab.write("counting.py", include_str!("fixtures/counting_solver.py"));
    assert_eq!(lab.solved("--solver ./counting.py --pegs 4 --colors 6 --all")["total"], 7129);
    // These never forget, so each game must start from nothing.
    let script = "import helper\ndef guess(turn):\n    helper.asked += 1\n    return turn.candidates[helper.asked % len(turn.candidates)]";
    lab.write("py/agent.py", script).write("py/helper.py", "asked = 0");
    let native = "#include \"mastermind_plugin.hpp\"
        static unsigned asked;
        struct X { mastermind::Code guess(mastermind::Turn &turn) { return turn.candidates()[++asked % turn.candidates().size()]; } };
        REVERSI_PLUGIN(mastermind::solver<X>(\"x\", \"\"))";
    lab.write("x.cpp", native);
    let alone =
        |secret: u32| lab.solved(&format!("--solver x.cpp --digits 1 --secret {secret}"))["total"].as_u64();
    let total = (1..=9).map(alone).sum::<Option<u64>>();
    for solver in ["./py", "x.cpp"] {
        assert_eq!(lab.solved(&format!("--solver {solver} --digits 1 --all"))["total"].as_u64(), total);
    }
}

#[test]
#[ignore = "needs Python"]
fn tuning_is_not_misled_by_a_cached_table() {
    let (lab, cached) = (Lab::new(), include_str!("fixtures/cached_table.py"));
    lab.write("cached.py", cached).write("plain.py", cached.replace("if size not in CACHE", "if True"));
    let tuned = |agent: &str| {
        let tune =
            format!("tune ./{agent}.py:corner=-10..10 --sizes 6 --games 60 --match-games 2 --seed 1 --json");
        serde_json::from_str::<Value>(&lab.play(&tune).ok()).unwrap()["options"][0]["value"].as_f64().unwrap()
    };
    assert_eq!(tuned("cached"), tuned("plain"));
}

#[test]
#[ignore = "needs Python"]
fn processes_that_an_agent_spawns_can_import_it() {
    let source = "import multiprocessing
def worth(position):
    return position.mobility()
def choose(turn, method='spawn'):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(worth, [turn.position]) == [4]
    return turn.legal_moves[0]";
    let lab = Lab::new();
    lab.play("plugin new mine --lang python").ok();
    lab.write("mine/agent.py", source).write("my.lone-agent.py", source);
    for agent in ["./mine", "./mine:method=forkserver", "my.lone-agent.py", "my.lone-agent.py:method=fork"] {
        assert_eq!(lab.play(&format!("move {agent}")).ok(), "d3 (r2c3)\n", "{agent}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_scaffolds_module_gives_way_to_the_installed_package() {
    let lab = Lab::new();
    lab.play("plugin new mine --lang python").ok();
    lab.write("site/reversi_lab/__init__.py", "from .part import NAME")
        .write("site/reversi_lab/part.py", "NAME = 'package'");
    lab.write("mine/train.py", "import reversi_lab\nprint(getattr(reversi_lab, 'NAME', 'copy'))");
    let script = "python3 -S mine/train.py; PYTHONPATH=site python3 -S mine/train.py";
    assert_eq!(lab.shell(script).ok(), "copy\npackage\n");
}
