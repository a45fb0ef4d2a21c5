//! What an agent reports and prints, on its way to the user.

use std::io::{BufRead, BufReader};

use super::{Lab, python};

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_report_is_shown_while_the_search_goes_on() {
    let source = r#"
import os, time
def choose(turn):
    turn.report(depth=1, score=0.5)
    while not os.path.exists("heard"):
        time.sleep(0.01)
    move = turn.legal_moves[0]
    turn.report(depth=2, line=[move, turn.position.after(move).legal_moves()[0]])
    return move
"#;
    let lab = Lab::new();
    let mut child =
        lab.write("x.py", source).command("move x.py -v").env("REVERSI_PYTHON", python()).spawn().unwrap();
    let mut heard = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(heard.next().unwrap().ends_with("s  score +0.50, depth 1"));
    lab.write("heard", "");
    assert!(heard.map(|line| line.ends_with("s  depth 2, line d3 c3")).eq([true]));
    assert_eq!(child.wait_with_output().unwrap().stdout, b"d3 (r2c3)\ndepth 2, line d3 c3\n");
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn each_printed_line_says_its_game_move_and_side() {
    let source = r#"
def choose(turn):
    print(f"move {len(turn.history) + 1}, {turn.position.to_move.name.title()}")
    print(f"on {turn.position.size}", end="", flush=True)
    return turn.legal_moves[0]
"#;
    let lab = Lab::new();
    let printed =
        lab.write("x.py", source).play("--alg1 x.py --alg2 x.py --sizes 4,6 -v").fails(0, &[]).stderr;
    let lines = Vec::from_iter(printed.lines().filter_map(|line| line.split_once(": [x] ")));
    assert_eq!(
        lines.len(),
        2 * lab.read("results.txt").lines().filter(|line| line.contains(',')).count(),
        "{printed}"
    );
    for (label, text) in lines {
        let size = if label.starts_with("game 1, ") { "on 4" } else { "on 6" };
        assert!(text == size || label.ends_with(text), "{label}: {text}");
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_run_holds_agents_to_their_time() {
    let lab = Lab::new();
    lab.write("x.py", "import time\ndef choose(turn): time.sleep(600)");
    lab.play("--alg1 x.py --sizes 4 --move-time 10ms").fails(1, &["ran out of time", "--move-time 10ms"]);
    let ran = lab.play("--alg1 x.py --sizes 4 --clock 20ms+1ms").fails(1, &["--clock 20ms+1ms"]);
    lab.repeat(&ran).fails(1, &["ran out of time"]);
}
