use serde_json::Value;

use crate::lab::{Lab, Ran, wait_until};

/// It likes the squares that give away corners, and dislikes the corners themselves.
const CONFIG: &str = "[agents.poor]\nkind = 'corner-weighted'\ncorner = -30\nnext-to-corner = 30\n";
const TUNE: &str = "tune poor:corner=-50..50,next_to_corner=-50.0..50.0,edge=5 --sizes 6";

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("config.toml", CONFIG);
    lab
}

fn json(ran: Ran) -> Value {
    serde_json::from_str(&ran.ok()).unwrap()
}

/// All but the times.
fn findings(tuned: &Value) -> [&Value; 3] {
    [&tuned["best"], &tuned["gain"], &tuned["match"]["pairings"]]
}

#[test]
fn a_poor_agent_gets_stronger_and_the_answer_can_be_used_as_it_is() {
    let lab = lab();
    for against in ["", "--against greedy-flip"] {
        let tuned = json(lab.reversi(&format!("{TUNE} --games 800 --seed 1 --json {against}")));
        assert!(tuned["gain"]["elo_low"].as_f64() > Some(100.0) && tuned["stronger"] == true, "{tuned:#}");
        let best = tuned["best"].as_str().unwrap();
        assert!(best.starts_with("poor:edge=5,corner="), "{best}");
        let cup = json(lab.reversi(&format!("tournament {best} poor --sizes 6 --seed 2 --json")));
        assert_eq!(cup["strongest"], best);
    }
}

#[test]
fn the_table_for_the_configuration_gives_the_same_agent() {
    let lab = Lab::new();
    let text = lab.reversi("tune corner-weighted:edge=-9..9,ties=first --games 20 --sizes 6 --seed 1").ok();
    let best = text.lines().find_map(|line| line.strip_prefix("As an agent: ")).unwrap();
    lab.write("config.toml", text.split_once("For config.toml:").unwrap().1);
    let games =
        |agent| lab.reversi(&format!("--alg1 {agent} --alg2 random --sizes 8,8,8 --seed 1 -o -")).ok();
    assert_eq!(games("corner-weighted-tuned"), games(best));
    assert_ne!(games("corner-weighted-tuned"), games("corner-weighted"));
}

#[test]
fn no_gain_is_claimed_for_values_that_play_alike() {
    // A corner is the best square with any of these weights.
    let tuned =
        json(Lab::new().reversi("tune corner-weighted:corner=50..150 --games 200 --sizes 6 --seed 1 --json"));
    assert!(tuned["stronger"] == false && tuned["gain"]["elo_low"].as_f64() < Some(0.0), "{tuned:#}");
    assert!(tuned["verdict"].as_str().unwrap().contains("cannot tell"));
}

#[test]
fn a_seed_repeats_on_any_threads_and_across_a_kill() {
    let (lab, tune) = (lab(), format!("{TUNE} --games 2000 --match-games 20 --json"));
    let whole = json(lab.reversi(&format!("{tune} --seed 7 --threads 1 --out whole")));
    let mut child = lab.command(&format!("{tune} --seed 7 --threads 5 --out killed")).spawn().unwrap();
    wait_until(|| lab.path("killed/steps.csv").metadata().is_ok_and(|file| file.len() > 500));
    child.kill().and_then(|()| child.wait()).unwrap();
    // Wherever the kill came, this leaves half a line, and the seed is the folder's.
    let steps = lab.read("killed/steps.csv");
    lab.write("killed/steps.csv", &steps[..steps.len() - 3]);
    assert_eq!(findings(&json(lab.reversi(&format!("{tune} --threads 3 --out killed")))), findings(&whole));
    assert_eq!(lab.read("killed/steps.csv"), lab.read("whole/steps.csv"));
    let figure = lab.read("whole/options.svg");
    assert!(roxmltree::Document::parse(&figure).is_ok() && figure.contains("next-to-corner = "));
    lab.reversi("standings whole/match").ok();
}

#[test]
fn a_folder_of_version_1_is_continued() {
    let lab = lab();
    lab.write("old/tune.json", include_str!("tune-1/tune.json"))
        .write("old/steps.csv", include_str!("tune-1/steps.csv"));
    let tune = format!("{TUNE} --games 60 --json");
    assert_eq!(
        json(lab.reversi(&format!("{tune} --out old")))["best"],
        json(lab.reversi(&format!("{tune} --seed 1 --out new")))["best"]
    );
    assert_eq!(lab.read("old/steps.csv"), lab.read("new/steps.csv"));
}

#[test]
fn a_folder_is_continued_only_with_its_own_settings() {
    let lab = lab();
    lab.reversi(&format!("{TUNE} --games 20 --seed 1 --out t")).ok();
    let steps = lab.read("t/steps.csv");
    lab.reversi(&format!("{TUNE} --games 40 --out t")).fails(1, &["games 20, and not 40", "--out"]);
    lab.reversi(&format!("{TUNE} --games 20 --seed 2 --out t")).fails(1, &["seed 1, and not 2"]);
    lab.write("config.toml", CONFIG.replace("30", "31"));
    lab.reversi(&format!("{TUNE} --games 20 --out t")).fails(1, &["another version of an agent"]);
    assert_eq!(lab.read("t/steps.csv"), steps);
    lab.write("config.toml", CONFIG).write("t/steps.csv", steps.replace("\n3,", "\n4,"));
    lab.reversi(&format!("{TUNE} --games 20 --out t")).fails(1, &["damaged on line 4"]);
    lab.write("mine/steps.csv", "mine")
        .reversi(&format!("{TUNE} --out mine"))
        .fails(1, &["not from an earlier tuning"]);
}

#[test]
fn each_mistake_has_its_message_and_makes_no_folder() {
    let lab = Lab::new();
    for (arguments, message) in [
        ("corner-weighted:cornr=1..5", "did you mean \"corner\""),
        ("corner-weighted:corner=5..5", "the range is empty"),
        ("corner-weighted:corner=5..1", "the lower first"),
        ("corner-weighted:corner=0.5..2", "a whole number"),
        ("corner-weighted:corner=0..99999", "from -10000 to 10000"),
        ("corner-weighted:corner=0..nan", "a whole number"),
        ("corner-weighted:corner=0..10..2", "has a step"),
        ("corner-weighted:corner=5", "no option of corner-weighted:corner=5 has a range"),
        ("minimax:eval=1..2", "and no number"),
        ("minimax:depth=1..2 --games 0", "games cannot be 0"),
        ("minimax:depth=1..2 --against nobody", "unknown agent"),
    ] {
        lab.reversi(&format!("tune {arguments} --out t")).fails(2, &[message]);
    }
    assert!(lab.files().is_empty());
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_says_what_it_has_and_keeps_out_a_second_writer() {
    let (lab, tune) = (lab(), format!("{TUNE} --games 100000000 --threads 1 --out t"));
    let child = lab.command(&tune).spawn().unwrap();
    wait_until(|| lab.path("t/steps.csv").metadata().is_ok_and(|file| file.len() > 100));
    lab.reversi(&tune).fails(1, &["another process is writing"]);
    crate::lab::interrupt(&child);
    let ran = Ran::from(child.wait_with_output().unwrap());
    let games = 2 * (lab.read("t/steps.csv").lines().count() - 1);
    ran.fails(
        130,
        &[&format!("{games} of 100000000 games"), "best so far is poor:", "the same command goes on"],
    );
}
