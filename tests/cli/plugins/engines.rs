//! Engines over GTP and NBoard: mocks, our own servers, and real ones.

use std::path::Path;

use super::Lab;

/// Enough random games that both sides pass in some.
const SIZES: &str = "--threads 1 --sizes 6,6,6,6,6,6,6,6,8,10";

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn no_quirk_changes_a_game() {
    let lab = Lab::with_faulty();
    let expected = lab.results(&format!("--alg1 ./faulty --alg2 random {SIZES}"));
    let movers: String = expected
        .lines()
        .filter_map(|line| line.split(" alg").nth(1)?.get(..1).filter(|_| line.contains(',')).or(Some(" ")))
        .collect();
    assert!(movers.contains("11") && movers.contains("22"), "each side must pass somewhere");
    let quirks = [
        "gtp sizes crlf banner",
        "gtp sizes upper strict-pass flood",
        "nboard sizes crlf banner",
        "nboard sizes upper flood",
    ];
    for words in quirks {
        assert_eq!(
            lab.mock(words, "").results(&format!("--alg1 mock --alg2 random {SIZES}")),
            expected,
            "{words}"
        );
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_engine_gets_only_the_sizes_that_it_really_plays() {
    let lab = Lab::new();
    for (words, sizes) in [
        ("gtp any-size", "8."),
        ("gtp sizes size-crash", "6, 8, 10."),
        ("nboard", "8."),
        ("nboard sizes size-crash", "6, 8, 10."),
    ] {
        let description = lab.mock(words, "").play("agents mock").ok();
        assert!(description.contains(&format!("only on size {sizes}")), "{words}: {description}");
    }
    lab.play("--alg1 mock --sizes 8,12").fails(1, &["mock does not play on size 12"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_engines_fault_is_explained() {
    let lab = Lab::new();
    let faults = [
        ("gtp exit stubborn", "it exited with status 7"),
        ("nboard exit", "it exited with status 7"),
        ("gtp endless-line", "a line is longer than 64 KiB"),
        ("nboard endless-line", "a line is longer than 64 KiB"),
        ("gtp resign", "it resigned"),
        ("gtp pass", "it passed, but it has a move"),
        ("gtp banana", "it answered \"banana\", which is not a square"),
        ("nboard d4", "(d4) is occupied"),
    ];
    for (words, message) in faults {
        let ran = lab.mock(words, "move-limit = '1h'").play("--alg1 mock --alg2 random --sizes 8 --seed 1");
        ran.fails(1, &["mock (alg1)", "at move 11", message, "| deep thoughts"]);
    }
    lab.mock("gtp endless-noise", "move-limit = '500ms'")
        .play("--alg1 mock --sizes 8")
        .fails(1, &["ran out of time", "| noise"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_engines_fault_is_repeated_by_its_moves() {
    let lab = Lab::new();
    let story =
        lab.mock("gtp banana", "").play("--alg1 mock --alg2 random --sizes 8 --seed 1").fails(1, &[]).stderr;
    let command = story.split_once("to repeat it: reversi ").unwrap().1.lines().next().unwrap();
    assert!(command.contains(" --moves ") && !command.contains("--position"), "{command}");
    lab.play(command).fails(1, &["at move 11", "it answered \"banana\""]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_engine_that_cannot_start_fails_before_game_1() {
    let lab = Lab::new();
    lab.write("plain", "");
    let mistakes = [
        ("command = ['./absent']\nprotocol = 'gtp'", "there is no program ./absent"),
        ("command = ['absent']\nprotocol = 'gtp'", "no program absent on the PATH"),
        ("command = ['plain']\nprotocol = 'gtp'", "write ./plain"),
        ("command = ['./plain']\nprotocol = 'gtp'", "is not executable"),
        ("command = ['true']\nprotocol = 'gtp'\ndir = 'absent'", "there is no folder absent"),
        ("command = ['true']", "add protocol"),
        ("command = ['true']\nprotocol = 'gpt'", "unknown protocol"),
        ("command = ['sh', '-c', 'echo no weights >&2; exit 1']\nprotocol = 'nboard'", "| no weights"),
        (
            "command = ['cat']\nprotocol = 'gtp'\nstart-limit = '200ms'",
            "does not work as an engine over GTP: it gave no answer",
        ),
    ];
    for (keys, message) in mistakes {
        lab.write("config.toml", format!("[agents.x]\n{keys}"));
        lab.play("--alg1 x --sizes 8").fails(1, &["config.toml:", message]);
        lab.play("tournament x random --out cup").fails(1, &[message]);
        assert_eq!(lab.files(), ["config.toml", "plain"]);
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn options_reach_the_engine_and_its_thoughts_come_back() {
    let lab = Lab::new();
    assert!(!lab.mock("gtp", "").play("move mock --move-time 30s -v").stderr.contains("time_left"));
    lab.play("move mock:send-clock=true --move-time 30s -v")
        .fails(0, &["time_settings 0 30 1", "time_left black 30 1"]);
    lab.play(&format!("move mock --position -OX{}X", "-".repeat(61)))
        .fails(1, &["no command to set up a position"]);
    assert_eq!(lab.mock("nboard", "").play("move mock").ok(), "d3 (r2c3)\nscore -1.50, nodes 42\n");
}

fn served(lab: &Lab, protocol: &str, agent: &str) {
    let command = [env!("CARGO_BIN_EXE_reversi"), protocol, agent];
    lab.write("config.toml", format!("[agents.served]\ncommand = {command:?}\nprotocol = {protocol:?}"));
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_agent_served_to_ourselves_plays_the_same_games_on_every_size() {
    let lab = Lab::new();
    let sizes = "--sizes 4,4,4,4,4,4,6,8,10,12,14,16";
    for (protocol, agent) in [("gtp", "random"), ("nboard", "greedy-flip:ties=first")] {
        served(&lab, protocol, agent);
        let expected = lab.results(&format!("--alg1 random --alg2 {agent} {sizes}"));
        assert_eq!(lab.results(&format!("--alg1 random --alg2 served {sizes}")), expected);
        assert_eq!(lab.play("move served --position -XO-------------O").ok(), "a1 (r0c0)\n");
    }
}

/// Plays a real engine through the check, and from a set-up position with White to move.
fn try_engine(keys: &str) {
    let lab = Lab::new();
    lab.write("config.toml", format!("[agents.real]\n{keys}"));
    let report = lab.play("plugin check real --games 4").ok();
    assert!(report.contains("all legal") && report.contains("in 4 games"), "{report}");
    let board = format!("{:-<27}OO------OO{:-<27}O", "---------XO", "");
    let answer = lab.play(&format!("move real --position {board}")).ok();
    assert!(answer.starts_with("a2 "), "{answer}");
}

#[test]
#[ignore = "needs Debian's grhino"]
fn grhino_plays() {
    try_engine(
        "command = ['/usr/games/gtp-rhino', '-b', '0', '-m', '2', '-e', '4', '-w', '4']\nprotocol = 'gtp'",
    );
}

#[test]
#[ignore = "needs Edax, at the path in REVERSI_EDAX, with data/eval.dat beside it"]
fn edax_with_outside_data_plays_over_both_protocols() {
    let edax = std::env::var("REVERSI_EDAX").expect("REVERSI_EDAX is the path of Edax");
    let folder = Path::new(&edax).parent().unwrap();
    for protocol in ["gtp", "nboard"] {
        let command =
            [&edax, &format!("-{protocol}"), "-n", "1", "-l", "2", "-book-usage", "off", "-ponder", "off"];
        try_engine(&format!("command = {command:?}\nprotocol = {protocol:?}\ndir = {folder:?}"));
    }
}
