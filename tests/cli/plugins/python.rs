//! Python agents.

use super::Lab;

const GREEDY: &str = r#"
print("loading")
from reversi_lab import Position
def choose(turn):
    print("thinking")
    position = turn.start
    for side, square in turn.history[:3] if turn.position.size > 6 else turn.history:
        position = (position if position.to_move == side else position.passed()).after(square)
    assert turn.position.size > 6 or turn.position in (position, position.passed())
    assert turn.start == Position.start(position.size) and Position.parse(str(position)) == position
    return turn.best_by(lambda move: len(turn.position.flips(move)))
"#;

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_modules_rules_and_ties_are_the_engines_on_every_size() {
    let lab = Lab::new();
    // A file with the name of a standard module must not get in the way of starting.
    lab.write("agents/greedy.py", GREEDY).write("struct.py", "raise SystemExit");
    let sizes = "--threads 1 --sizes 4,4,4,6,6,8,10,12,14,16,16";
    let expected = lab.results(&format!("--alg1 greedy-flip --alg2 greedy-flip {sizes}"));
    assert_eq!(lab.results(&format!("--alg1 agents/greedy.py --alg2 agents/greedy {sizes}")), expected);
    lab.play("move agents/greedy.py -v").fails(0, &["[greedy] loading", "[greedy] thinking"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_exception_shows_its_traceback_from_the_agents_own_code() {
    let lab = Lab::new();
    lab.write("bad/agent.py", "from helper import half\ndef choose(turn):\n    return half(turn)\n");
    lab.write("bad/helper.py", "def half(turn):\n    return 1 / 0\n");
    let pieces =
        ["it raised ZeroDivisionError", "Traceback", "agent.py\", line 3, in choose", "return 1 / 0"];
    let ran = lab.play("--alg1 ./bad --sizes 4").fails(1, &pieces);
    assert!(!ran.stderr.contains("worker"), "{}", ran.stderr);
    lab.repeat(&ran).fails(1, &pieces);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn each_slip_has_its_own_message() {
    let lab = Lab::new();
    lab.write("config.toml", "[agents.x]\nplugin = 'x.py'\nmemory-limit = '100MiB'");
    let slips = [
        ("def choose(turn)\n", "SyntaxError"),
        ("def pick(turn): pass", "it defines no function choose(turn)"),
        ("def choose(turn): pass", "choose returned None; return one of turn.legal_moves"),
        ("def choose(turn): return 'd3'", "choose returned 'd3'"),
        ("def choose(turn): return (0, 0)", "(a1) flips nothing"),
        ("def choose(turn): return 9", "(b2) flips nothing"),
        ("def choose(turn): return 64", "choose returned 64"),
        ("def choose(turn): return input()", "EOFError"),
        ("def choose(turn): raise SystemExit(4)", "it exited with status 4"),
        ("def choose(turn): return bytearray(200_000_000)", "it had 100 MiB; memory-limit"),
        (
            "def choose(turn, depth): pass",
            "the parameter depth of choose is an option, so it needs a default",
        ),
        ("SIZES = [7]\ndef choose(turn): pass", "SIZES is [7]"),
    ];
    for (source, message) in slips {
        lab.write("x.py", source).play("move x").fails(1, &[message]);
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn parameters_are_options() {
    let source = r#"
from __future__ import annotations
from pathlib import Path
from typing import Annotated, Literal
from reversi_lab import Option
SIZES = (8,)
def new_game(game):
    print("game", game.size, game.side.name, game.seed)
def choose(turn, max_depth: Annotated[int, Option("How deep", 1, 4)] = 2, rate=0.5, loud=False,
           style: Literal["calm", "wild"] = "calm", book: Path | None = None):
    print(repr((max_depth, rate, loud, style, book and book.name)), round(turn.budget))
    turn.report(score=1.5, depth=max_depth)
    return turn.legal_moves[-1]
"#;
    let lab = Lab::new();
    lab.write("x.py", source);
    let ran =
        lab.play("move x.py:max-depth=4,rate=2,loud=true,style=wild,book=b.txt --move-time 30s --seed 9 -v");
    let ran = ran.fails(0, &["game 8 BLACK 9", "(4, 2.0, True, 'wild', 'b.txt') 30"]);
    assert_eq!(ran.stdout, "e6 (r5c4)\nscore +1.50, depth 4\n");
    lab.play("move x.py:max_depth=5").fails(2, &["from 1 to 4"]);
    lab.play("--alg1 x.py --sizes 4").fails(1, &["does not play on size 4"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_check_tells_seeded_randomness_from_unseeded() {
    let lab = Lab::new();
    for (generator, repeats) in [("turn.rng", "yes"), ("random", "yes"), ("random.SystemRandom()", "no")] {
        lab.write(
            "x.py",
            format!("import random\ndef choose(turn): return {generator}.choice(turn.legal_moves)"),
        );
        let report = lab.play("plugin check x.py --sizes 8 --games 1").ok();
        assert!(report.contains(&format!(" 6  {repeats}\n")), "{report}");
        assert_eq!(report.contains("did not give the same game"), repeats == "no");
    }
}
