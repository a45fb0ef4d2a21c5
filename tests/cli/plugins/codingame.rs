//! Programs that read a board and print a move.

use super::disturbance::games_and_forfeits;
use super::{Lab, ROOT, python};

/// Plays the first move that flips most. It checks what it is told against rules of its own, and in one game, once
/// it has moved, it does what its argument says.
const BOT: &str = r#"
import os, sys, time
me, size = input(), int(input())
other = '10'[int(me)]

def flips(board, side, name):
    found = []
    for dx, dy in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]:
        run, x, y = [], ord(name[0]) - 97 + dx, int(name[1:]) - 1 + dy
        while board.get(square := chr(97 + x) + str(y + 1), '.') not in ('.', side):
            run, x, y = run + [square], x + dx, y + dy
        found += run if board.get(square) == side else []
    return found

def play(board, side, name):
    return board | dict.fromkeys(flips(board, side, name) + [name], side)

known = None
while True:
    board = {chr(97 + x) + str(y + 1): cell for y in range(size) for x, cell in enumerate(input())}
    if known:
        since = input()
        print('heard', 'pass' if since == 'pass;' else since.count(';'), file=sys.stderr)
        for name in [] if since == 'pass;' else since.split(';')[:-1]:
            known = play(known, other, name)
        assert known == board
    moves = [input() for _ in range(int(input()))]
    assert moves == [name for name in board if board[name] == '.' and flips(board, me, name)]
    if known and sys.argv[1:] and not os.path.exists('.done'):
        open('.done', 'w')
        exec(sys.argv[1])
    move = max(moves, key=lambda name: len(flips(board, me, name)))
    print('' if known else 'EXPERT', move.upper(), 'MSG so far, so good', flush=True)
    known = play(board, me, move)
"#;

impl Lab {
    fn bot(&self, source: &str, arguments: &[&str], keys: &str) -> &Lab {
        let command = [&[python(), "-S", "bot.py"], arguments].concat();
        self.write("bot.py", source)
            .write("config.toml", format!("[agents.bot]\ncommand = {command:?}\n{keys}"))
    }
}

const PROTOCOL: &str = "protocol = 'codingame'\n";

#[test]
#[ignore = "needs Python"]
fn a_bot_plays_every_size_and_hears_of_passes() {
    let lab = Lab::new();
    lab.bot(BOT, &[], PROTOCOL);
    let sizes = "--sizes 4,4,4,4,4,4,6,8,10,12,14,16";
    for game in ["--alg1 random --alg2 X", "--alg1 X --alg2 random"] {
        let results = |agent| lab.results(&format!("{} {sizes}", game.replace('X', agent)));
        assert_eq!(results("bot"), results("greedy-flip:ties=first"));
    }
    let cup = lab.play("tournament bot random --sizes 4 --games 20 --seed 1 --move-time 150ms --out cup -v");
    cup.fails(0, &["heard pass", "heard 2", "[bot] so far, so good"]);
    assert_eq!(games_and_forfeits(&lab), [20, 0]);
    assert_eq!(lab.play("move bot --position -XO-------------O").ok(), "a1 (r0c0)\n");
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_fails_loses_one_game_and_is_told_why() {
    for (deed, kind, message) in [
        ("1 / 0", "crash", "| ZeroDivisionError"),
        ("sys.exit(0)", "crash", "it exited with status 0"),
        ("time.sleep(600)", "timeout", "flush its output"),
        ("while True: print()", "timeout", "no answer in 500ms"),
        ("while True: print('noise', file=sys.stderr)", "timeout", "| noise"),
        ("while True: print('x', end='')", "error", "longer than 64 KiB"),
        ("while True: print('thinking')", "illegal-move", "\"thinking\", which is not a square"),
        ("print('pass')", "illegal-move", "\"pass\", which is not a square"),
        ("print('d4')", "illegal-move", "(d4) is occupied"),
    ] {
        let lab = Lab::new();
        lab.bot(BOT, &[deed], &format!("{PROTOCOL}move-limit = '500ms'"));
        let ran = lab.play("tournament bot random --games 2 --threads 1 --out cup").fails(0, &[message]);
        assert!(ran.stdout.contains(&format!("bot forfeited 1 game by {kind}")), "{deed}: {}", ran.stdout);
        assert_eq!(games_and_forfeits(&lab), [2, 1], "{deed}");
    }
}

#[test]
#[ignore = "needs Python"]
fn starting_is_not_charged_to_the_first_move() {
    let lab = Lab::new();
    lab.bot(&format!("import time; time.sleep(0.5)\n{BOT}"), &[], PROTOCOL);
    assert_eq!(lab.play("move bot --clock 100ms").ok(), "d3 (r2c3)\n");
    lab.bot(&lab.read("bot.py"), &[], &format!("{PROTOCOL}start-limit = '1ms'"));
    lab.play("move bot --clock 100ms").fails(1, &["ran out of time"]);
}

#[test]
#[ignore = "needs Python"]
fn the_bot_of_the_docs_plays() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/engines.md")).unwrap();
    let block =
        |language: &str| page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let lab = Lab::new();
    lab.write("bot.py", block("python")).write("config.toml", block("toml").replace("python3", python()));
    assert!(lab.play("plugin check bot --sizes 4,10 --games 2").ok().contains("all legal"));
}

#[test]
#[ignore = "needs a C compiler and Python"]
fn a_bot_that_is_taken_for_something_else_gets_the_way_in() {
    let (lab, hint) = (Lab::new(), "protocol = \"codingame\"");
    lab.bot("int(input())", &[], "protocol = 'gtp'").play("move bot").fails(1, &["ValueError", hint]);
    lab.bot(BOT, &[], "").play("move ./bot.py").fails(1, &[hint]);
    lab.write("script", "#!/bin/sh\nread me\n").write("main.c", "int main(void) { return 0; }");
    lab.shell("chmod +x script; cc -o program main.c").ok();
    for name in ["script", "program"] {
        lab.play(&format!("move ./{name}")).fails(1, &[hint]);
    }
    // One that only waits for more is not given the minute that an engine has to start in.
    lab.bot("while True: input()", &[], "protocol = 'gtp'")
        .play("move bot")
        .fails(1, &["no answer in 5s", hint]);
}

#[test]
fn an_engine_that_is_slow_to_start_is_not_taken_for_a_bot() {
    let lab = Lab::new();
    // Only its first start is slow.
    let script = format!(
        "[ -e .began ] || {{ touch .began; sleep 6; }}; exec {} gtp random",
        env!("CARGO_BIN_EXE_reversi")
    );
    lab.write("config.toml", format!("[agents.slow]\ncommand = ['sh', '-c', {script:?}]\nprotocol = 'gtp'"));
    lab.play("move slow").ok();
}
