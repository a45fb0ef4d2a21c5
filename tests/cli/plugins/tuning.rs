//! `tune` and `suite` with agents in other processes, and the page that takes one through the whole loop.

use serde_json::Value;

use super::{Lab, ROOT};

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn workers_stay_alive_and_values_that_crash_are_avoided() {
    let source = r#"
import os
open(f"started-{os.getpid()}", "w")
def choose(turn, risk=0.5):
    assert risk < 0.5
    return turn.legal_moves[0]
"#;
    let lab = Lab::new();
    lab.write("x.py", source)
        .play("tune x.py:risk=0..0.4 --sizes 4 --games 60 --match-games 2 --threads 1")
        .ok();
    let started = lab.files().iter().filter(|name| name.starts_with("started-")).count();
    assert!((2..10).contains(&started), "{started}");
    let ran = lab.play("tune x.py:risk=0..1 --sizes 4 --games 24 --match-games 2 --seed 1 --json");
    let tuned: Value =
        serde_json::from_str(&ran.fails(0, &["forfeited game", "to repeat it"]).stdout).unwrap();
    assert!(tuned["options"][0]["value"].as_f64() < Some(0.4), "{tuned:#}");
    assert!(tuned["config"].as_str().unwrap().contains("plugin = \"x.py\"\nrisk = 0."), "{tuned:#}");
}

#[test]
#[ignore = "needs Python"]
fn a_changed_model_is_noticed_and_a_trace_can_be_ignored() {
    let source = "import os\ndef choose(turn, a=1):\n    open(os.path.dirname(__file__) + '/trace.txt', 'a').write('.')\n    return turn.legal_moves[0]";
    let (lab, tune) = (Lab::new(), "tune ./mine:a=0..2 --sizes 4 --games 4 --out t --ignore trace.txt");
    lab.write("mine/agent.py", source).write("mine/model.bin", "first").play(tune).ok();
    lab.write("mine/model.bin", "second").play(tune).fails(1, &["another version of an agent"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_agent_that_always_crashes_is_named_and_its_folder_stays_usable() {
    let (lab, tune) = (Lab::new(), "tune x.py:a=1..8 --sizes 4 --games 4 --out t");
    lab.write("x.py", "def choose(turn, a=1): return 1 / 0");
    let ran = lab.play(tune).fails(1, &["ZeroDivisionError", "cannot go on", "0 of 4 games"]);
    lab.repeat(&ran).fails(1, &["ZeroDivisionError"]);
    lab.write("a.obf", "---- -OX- -XO- ---- X\n");
    lab.play("suite x.py a.obf")
        .fails(1, &["ZeroDivisionError", "line 1 of a.obf", "no move in any position"]);
    lab.write("x.py", "def choose(turn, a=1): return turn.legal_moves[0]").play(tune).ok();
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_plugins_reports_are_kept_unless_they_are_turned_off() {
    let lab = Lab::new();
    lab.write(
        "x.py",
        "def choose(turn):\n    turn.report(score=turn.position.empties())\n    return turn.legal_moves[0]",
    );
    lab.play("tournament x.py minimax --sizes 4 --games 2 --out on").ok();
    let json: Value = serde_json::from_str(&lab.play("analyze on --game 1 --json").ok()).unwrap();
    for (index, made) in json["games"][0]["moves"].as_array().unwrap().iter().enumerate() {
        let is_plugins = index >= 3 && made["side"] == "black";
        assert_eq!(made["reported"]["score"].as_f64(), is_plugins.then_some(12.0 - index as f64), "{made}");
    }
    lab.play("tournament x.py minimax --sizes 4 --games 2 --out off --reports off").ok();
    assert!(!lab.read("off/games.jsonl").contains("reports"));
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_page_on_improving_an_agent_works_as_written() {
    let (lab, page) = (Lab::new(), std::fs::read_to_string(format!("{ROOT}/docs/improving.md")).unwrap());
    let mut printed = String::new();
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match language {
            "python" => drop(lab.write("mine/agent.py", block)),
            // Fewer games show as well that the commands work, and that tuning gains.
            "sh" => {
                printed += &lab
                    .shell(
                        &block
                            .replace("--games 400", "--games 60 --match-games 100")
                            .replace("--games 10", "--games 4"),
                    )
                    .ok()
            }
            _ => {}
        }
    }
    for piece in [
        "Most wrong about its position",
        "To ask again: reversi move",
        "The worst misses",
        "The tuned agent is stronger",
        "is stronger than ./mine:",
    ] {
        assert!(printed.contains(piece), "{piece:?} is not in:\n{printed}");
    }
    for file in ["tuned/options.png", "report/figures/sweep-disc.svg", "positions.csv"] {
        assert!(lab.path(file).is_file(), "{file}");
    }
}
