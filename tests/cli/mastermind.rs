use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use reversi_mastermind::{Clue, Codebreaker, Hint, Knowledge, Rules, Solver, Strategy};
use serde_json::{Value, json};

use crate::lab::{Lab, Ran, with_input};

fn command(lab: &Lab, arguments: &str) -> Command {
    let mut command = lab.program(env!("CARGO_BIN_EXE_mastermind"));
    command.args(arguments.split_whitespace());
    command
}

fn mastermind(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    with_input(command(&Lab::new(), arguments), input)
}

fn solved(lab: &Lab, arguments: &str) -> Value {
    serde_json::from_str(&with_input(command(lab, &format!("solve --json {arguments}")), "").ok()).unwrap()
}

#[test]
fn the_number_game_prints_only_its_lines() {
    let (wrong, hints) = ("12\n".repeat(99), "0 0\n".repeat(99));
    for (secret, input, output, code) in [
        ("130456", "123456\n132456\n130456\n".into(), "4 1\n5 0\nFOUND 3\n".into(), 0),
        ("34", "\u{feff}\r\n43 34".into(), "0 2\nFOUND 2\n".into(), 0),
        ("34", format!("{wrong}34"), format!("{hints}FOUND 100\n"), 0),
        ("34", format!("{wrong}12\n34"), format!("{hints}0 0\nFAILED\n"), 1),
        ("34", "35\n".into(), "1 0\n".into(), 1),
        ("34", "33".into(), "E1\n".into(), 2),
        ("34", "12\n3a".into(), "0 0\nE2\n".into(), 2),
    ] {
        let ran = mastermind(&format!("-u {secret}"), input);
        assert_eq!((ran.stdout, ran.code, ran.stderr), (output, Some(code), String::new()));
    }
}

#[test]
fn every_bad_call_is_e0() {
    let calls = "|-r|-u|-r 0|-r 10|-r -1|-r +4|-r x|-r4|-r 4 5|-u 011|-u 012|-u 11|-u 1234567890|-u é|-u +1|-r 4 -u 12|-x 4|4|-h|help|-r --help|--help 4|--|Solve";
    for call in calls.split('|') {
        let ran = mastermind(call, "1234\n");
        assert_eq!((&*ran.stdout, ran.code, &*ran.stderr), ("E0\n", Some(2), ""), "{call}");
    }
    for call in ["--help", "solve --help", "play --help", "assist --help"] {
        assert!(mastermind(call, "").ok().contains("Example"), "{call}");
    }
    assert!(mastermind("--version", "").ok().starts_with("mastermind "));
}

#[test]
fn an_endless_line_gets_its_error() {
    for (byte, error) in [(b'7', "E1\n"), (b'x', "E2\n"), (0, "E2\n")] {
        let mut child = command(&Lab::new(), "-r 4").current_dir(".").stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        while input.write_all(&[byte; 1 << 16]).is_ok() {}
        assert_eq!(Ran::from(child.wait_with_output().unwrap()).stdout, error);
    }
}

#[test]
fn the_solver_beats_the_number_game_through_a_pipe() {
    let lab = Lab::new();
    for digits in 1..=9 {
        let mut child = command(&lab, &format!("-r {digits}")).stdin(Stdio::piped()).spawn().unwrap();
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        let mut known = Knowledge::new(Rules::numbers(digits).unwrap());
        let last = loop {
            let guess = Solver::new(Strategy::Knuth).guess(&known).code;
            writeln!(input, "{guess}").unwrap();
            let answer = answers.next().unwrap().unwrap();
            let [exact, b' ', misplaced] = *answer.as_bytes() else { break answer };
            known = known.after(Clue { guess, hint: Hint::new(exact - b'0', misplaced - b'0') }).unwrap();
        };
        assert_eq!(last, format!("FOUND {}", known.clues().len() + 1));
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn solve_reports_one_game_or_many() {
    let lab = Lab::new();
    let all = solved(&lab, "--pegs 4 --colors 6 --all");
    assert_eq!(
        [&all["games"], &all["total"], &all["worst"], &all["exact"]],
        [&json!(1296), &json!(5801), &json!(5), &json!(true)]
    );
    assert_eq!(all["distribution"], json!([1, 6, 62, 533, 694]));
    let one = solved(&lab, "--colors 6 --secret 3632");
    assert_eq!((&one["distribution"], &one["turns"][1]["guess"]), (&json!([0, 0, 0, 0, 1]), &json!("1344")));
    assert_eq!(solved(&lab, "--leading-zero --secret 0123 --first 0123")["total"], 1);
    assert_eq!(solved(&lab, "--digits 8")["exact"], false);
    assert_eq!(
        solved(&lab, "--digits 5 --games 30 --seed 2 --threads 1"),
        solved(&lab, "--digits 5 --games 30 --seed 2 --threads 3")
    );
    assert!(
        mastermind("solve --pegs 4 --all", "").ok().contains("1296 games: total 5801, mean 4.4761, worst 5.")
    );
    assert!(mastermind("solve --secret 1357902", "").ok().contains("seeded sample"));
}

#[test]
fn the_config_chooses_the_solver() {
    let lab = Lab::new();
    lab.write("config.toml", "[mastermind]\nsolver = 'Most_Parts'");
    assert_eq!(solved(&lab, "--pegs 4 --all")["total"], 5668);
    assert_eq!(solved(&lab, "--pegs 4 --all --solver consistent")["total"], 7471);
    lab.write("config.toml", "[mastermind]\nsolver = 'knut'");
    with_input(command(&lab, "solve"), "").fails(1, &["config.toml:2:10", "did you mean \"knuth\"?"]);
    assert_eq!(with_input(command(&lab, "-u 1"), "1").ok(), "FOUND 1\n");
}

#[test]
fn a_bad_game_is_refused() {
    for (arguments, help) in [
        ("--pegs 9 --colors 10", "4000000"),
        ("--digits 10", "9"),
        ("--digits 4 --pegs 4", "cannot be used with"),
        ("--digits 4 --secret 1123", "--secret"),
        ("--first 12", "--first"),
        ("--games 0", "--games"),
        ("--pegs 5 --colors 8 --solver optimal", "32768 codes and the limit is 5040"),
        ("--secret RGBX", "the letters are RGBYOP"),
    ] {
        let ran = mastermind(&format!("solve {arguments}"), "").fails(2, &[]);
        assert!(ran.stderr.replace(',', "").contains(help), "{}", ran.stderr);
    }
}

#[test]
fn play_forgives_typos_and_gives_hints() {
    let output = mastermind("play --colors 6 --secret 1234", "1122\n112\nhint\nHistory\n\n1 2 3 4\n").ok();
    for piece in [
        "1 exact, 1 misplaced",
        "does not count",
        "208 codes left. knuth would guess 1134",
        "1122      1",
        "in 2 turns",
    ] {
        assert!(output.contains(piece), "{output}");
    }
}

#[test]
fn assist_undoes_and_recovers_from_a_slip() {
    let output = mastermind("assist --pegs 4", "undo\n3 1\n0 0\nundo\n1 0\n0,1\n12\n1 1\n4 0\n").ok();
    for piece in ["nothing to undo", "can give 3 1", "Found 3632 in 5 turns"] {
        assert!(output.contains(piece), "{output}");
    }
    let output = mastermind("assist --digits 1", format!("{}1 0\nfix 3 1 0\n", "0 0\n".repeat(9))).ok();
    for piece in
        ["contradict each other", "The likely slip is turn", "No guess is open", "Found 3 in 3 turns"]
    {
        assert!(output.contains(piece), "{output}");
    }
    mastermind("assist", "0 0\n").fails(1, &["the input ended"]);
}

#[test]
fn assist_reads_the_usual_notations() {
    let output = mastermind("assist --pegs 4", "1B\n1A0B\n+0 -1\n1-2\n1 bull 1 cow\n4 bulls\n").ok();
    assert!(output.contains("1122  R  R  G  G") && output.contains("Found 3632 in 5 turns"), "{output}");
}

#[test]
fn play_shows_pegs_counts_turns_and_reviews_the_game() {
    let ran = mastermind("play --secret rgby --turns 2", "RRGG\nRGBZ\n1 2 4 3\nRGBY\n").fails(1, &[]);
    for piece in [
        "Misplaced (○) is a colour",
        "Guess 2 of 2:",
        " R  R  G  G   ●○··  1 exact, 1 misplaced",
        "there is no colour Z",
        "That was the last turn. The secret was 1234  R  G  B  Y",
        "1122      1          1              208",
        "knuth would have needed 3 turns: 1122, 1134, 1234.",
    ] {
        assert!(ran.stdout.contains(piece), "{piece:?} is not in:\n{}", ran.stdout);
    }
    let mut coloured = command(&Lab::new(), "play --secret RGBY");
    coloured.current_dir(".").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert!(with_input(coloured, "").ok().contains("\x1b[48;5;160m R "));
    mastermind("play --turns 0", "").fails(2, &["--turns"]);
}

#[test]
fn compare_has_the_numbers_of_solve_and_writes_a_report() {
    let lab = Lab::new();
    let compare = |arguments: &str| with_input(command(&lab, &format!("compare {arguments}")), "");
    for flags in ["--pegs 3 --all", "--digits 3 --games 40 --seed 3"] {
        let json: Value =
            serde_json::from_str(&compare(&format!("random optimal --json {flags}")).ok()).unwrap();
        for (name, solver) in ["random", "optimal"].iter().zip(json["solvers"].as_array().unwrap()) {
            let alone = solved(&lab, &format!("--solver {name} {flags}"));
            assert!(alone.as_object().unwrap().iter().all(|(key, value)| solver[key] == *value), "{solver}");
            assert!(solver["seconds"].as_f64().unwrap() > 0.0);
        }
    }
    lab.write("config.toml", "[agents.'<b>=']\nkind = 'consistent'");
    let printed = compare("<b>= knuth --pegs 4 --out report").ok();
    assert!(printed.contains("knuth needs fewer guesses than <b>=, by 1.2886 a game"), "{printed}");
    let page = lab.read("report/index.html");
    assert!(page.contains("5,801") && page.contains("<svg") && !page.contains("<b>="));
    assert!(lab.read("report/tables/solvers.csv").contains("knuth,5801,4.476080247,5,0,"));
    assert!(lab.read("report/tables/distribution.csv").contains("knuth,1,6,62,533,694,0,"));
    assert!(lab.read("report/tables/games.csv").starts_with("secret,<b>=,knuth\n1111,1,"));
    for file in ["figures/distribution.png", "figures/differences.pdf", "tables/differences.tex"] {
        assert!(lab.path("report").join(file).is_file(), "{file}");
    }
    assert!(compare("knuth entropy --games 3 --seed 1").ok().contains("may be luck"));
    assert!(compare("knuth consistent --pegs 4 --games 99 --seed 1").ok().contains("more than luck"));
    compare("knuth Knuth").fails(2, &["knuth is named twice"]);
    lab.write("mine/index.html", "precious");
    compare("knuth --out mine").fails(1, &["is not from an earlier report"]);
    // A solver's table is no mistake for Reversi.
    lab.reversi("agents").ok();
    let listed = with_input(command(&lab, "agents"), "").ok();
    assert!(
        ["optimal: ", "random: ", "<b>=: consistent"].iter().all(|piece| listed.contains(piece)),
        "{listed}"
    );
}
