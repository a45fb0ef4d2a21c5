//! What agents thought: from a tournament to `analyze` and GGF, and from there back to the agent.

use serde_json::Value;

use crate::lab::{Lab, with_input};

fn json(lab: &Lab, arguments: &str) -> Value {
    serde_json::from_str(&lab.reversi(&format!("{arguments} --json")).ok()).unwrap()
}

fn moves(lab: &Lab, source: &str) -> Vec<Value> {
    json(lab, &format!("analyze {source} --depth 1"))["games"][0]["moves"].as_array().unwrap().clone()
}

const CUP: &str = "tournament MiniMax:depth=02,eval=discs random --sizes 6 --games 2 --seed 1";

#[test]
fn a_stored_move_and_its_report_come_again_when_the_agent_is_asked_again() {
    let lab = Lab::new();
    lab.reversi(&format!("{CUP} --reports all --out cup")).ok();
    for made in moves(&lab, "cup --game 2").iter().skip(6) {
        let agent = if made["side"] == "black" { "random" } else { "minimax:depth=2,eval=discs" };
        let again = json(&lab, &format!("move {agent} --from cup --game 2 --move {}", made["number"]));
        assert_eq!(again["move"], made["move"]);
        assert_eq!(made["reported"].is_null(), agent == "random");
        assert!(
            agent == "random"
                || ["score", "depth", "nodes", "line"].iter().all(|key| again[key] == made["reported"][key]),
            "{made}"
        );
    }
    lab.reversi("move random --from cup --move 99").fails(1, &["no move 99", "from 1 to"]);
    lab.reversi("move random --from cup --move 0").fails(1, &["no move 0"]);
    lab.reversi("move random --from cup").fails(2, &["an earlier move with --move"]);
    lab.reversi(&format!("{CUP} --out plain")).ok();
    assert!(!lab.read("plain/games.jsonl").contains("reports"));
}

#[test]
fn a_gtp_server_shows_its_search_deepening_on_request() {
    let (lab, script) = (Lab::new(), "time_settings 9000 0 0\ngenmove b\n");
    let ran = with_input(lab.command("gtp minimax:depth=3 -v"), script)
        .fails(0, &["depth 1", "depth 2", "depth 3"]);
    assert!(!ran.stdout.contains("depth"));
    assert_eq!(with_input(lab.command("gtp minimax:depth=3"), script).stderr, "");
}

#[test]
fn an_engines_reports_are_kept_with_their_depth() {
    let lab = Lab::new();
    let command = [env!("CARGO_BIN_EXE_reversi"), "nboard", "minimax"];
    lab.write(
        "config.toml",
        format!("[agents.served]\ncommand = {command:?}\nprotocol = 'nboard'\ndepth = 2"),
    );
    lab.reversi("tournament served random --sizes 6 --games 2 --threads 1 --out cup").ok();
    let made = moves(&lab, "cup --game 1").into_iter().skip(6).find(|made| made["side"] == "black").unwrap();
    let report = &made["reported"];
    assert!(report["depth"] == 2 && report["line"][0] == made["move"] && report["score"].is_f64(), "{made}");
}

#[test]
fn ggf_carries_scores_and_times() {
    let lab = Lab::new();
    lab.reversi(&format!("{CUP} --reports all --threads 1 --out cup")).ok();
    lab.reversi("convert cup --to ggf --output cup.ggf").ok();
    let (stored, carried) = (moves(&lab, "cup --game 1"), moves(&lab, "cup.ggf --game 1"));
    assert!(stored.iter().any(|made| made["reported"]["seconds"].as_f64() > Some(0.0)));
    for (stored, carried) in stored.iter().zip(&carried).map(|(a, b)| (&a["reported"], &b["reported"])) {
        let seconds = |report: &Value| report["seconds"].as_f64().unwrap_or(-1.0);
        assert!(stored["score"] == carried["score"] && (seconds(stored) - seconds(carried)).abs() < 1e-6);
    }
}

#[test]
fn the_misjudged_moves_are_those_furthest_from_the_truth_or_on_its_wrong_side() {
    let lab = Lab::new();
    // White is 10 discs ahead with perfect play, and these moves keep it so.
    let game = |moves: &str| {
        lab.write("g.ggf", format!("(;GM[Othello]PB[b]PW[w]BO[4 -----O*--*O----- *]{moves};)"));
        json(&lab, "analyze g.ggf")["games"][0]["misjudged_moves"].clone()
    };
    assert_eq!(game("B[b1/-9]W[a1/10.0/0.5]B[a2/4]"), serde_json::json!([3, 1]));
    assert_eq!(game("B[b1/300]W[a1//0.5]B[a2/-2]"), serde_json::json!([1]));
    let text = lab.reversi("analyze g.ggf").ok();
    assert!(text.contains("Most wrong") && text.contains("+300.0") && text.contains("500.0ms"), "{text}");
}

#[test]
fn the_command_for_the_deciding_move_repeats_it() {
    let lab = Lab::new();
    lab.write("config.toml", "alg1 = 'random'\nalg2 = 'random'\nseed = 3\n")
        .reversi("--sizes 4,4,4,4,4,4,4,4")
        .ok();
    lab.reversi("tournament Random random --sizes 4 --games 8 --out cup").ok();
    for source in ["results.txt", "cup"] {
        let games = json(&lab, &format!("analyze {source}"));
        let decided = Vec::from_iter(
            games["games"].as_array().unwrap().iter().filter(|game| !game["command"].is_null()),
        );
        assert!(decided.len() > 2);
        for game in decided {
            let again = json(&lab, game["command"].as_str().unwrap().strip_prefix("reversi ").unwrap());
            assert_eq!(
                again["move"],
                game["moves"][game["deciding_move"].as_u64().unwrap() as usize - 1]["move"]
            );
        }
    }
}

#[test]
fn blunders_are_a_suite_on_which_their_agent_loses_as_much_again() {
    let lab = Lab::new();
    lab.reversi("tournament greedy-flip:ties=first random --sizes 4 --games 20 --seed 1 --out cup").ok();
    lab.reversi("analyze cup --blunders b.obf --agent greedy-flip:ties=first")
        .fails(0, &["blunders to b.obf"]);
    let marks = json(&lab, "suite greedy-flip:ties=first b.obf");
    assert!(
        marks["solved"] == 0
            && marks["misses"].as_array().unwrap().iter().all(|miss| miss["loss"].as_f64() >= Some(6.0)),
        "{marks}"
    );
    assert_eq!(json(&lab, "suite expert b.obf")["mean_loss"], 0.0);
    lab.reversi("analyze cup --blunders b.obf --agent rando").fails(2, &["did you mean \"random\""]);
    lab.reversi("analyze cup --blunders cup/games.jsonl").fails(2, &["is the input"]);
}

#[test]
fn json_has_each_name_as_it_was_given() {
    let lab = Lab::new();
    lab.reversi("tournament MiniMax:Depth=1..2 Random --sizes 4 --games 2 --out cup").ok();
    let table = json(&lab, "standings cup");
    let mut names = Vec::from_iter(
        table["standings"].as_array().unwrap().iter().map(|row| format!("{} {}", row["agent"], row["given"])),
    );
    names.sort();
    assert_eq!(
        names.join(" ").replace('"', ""),
        "minimax:depth=1 MiniMax:Depth=1 minimax:depth=2 MiniMax:Depth=2 random Random"
    );
    lab.reversi("tournament minimax:depth=1,2 random --sizes 4 --games 2 --out cup").ok();
}

#[test]
fn play_starts_from_moves_a_position_or_a_saved_game() {
    let lab = Lab::new();
    lab.write("old.txt", "f5d6c3d3c4");
    for (start, typed, side, saved) in [
        ("--moves f5", "d6", "White", "f5d6"),
        ("--from old.txt --move 3", "c5", "Black", "f5d6c5"),
        ("--position=-X---XX--XO-----O", "a1", "White", "-X---XX--XO----- O"),
    ] {
        let output =
            with_input(lab.command(&format!("play random {start}")), format!("{typed}\nsave {typed}.txt\n"))
                .ok();
        assert!(
            output.contains(&format!("You are {side}"))
                && lab.read(&format!("{typed}.txt")).starts_with(saved),
            "{output}"
        );
    }
}
