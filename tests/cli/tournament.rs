use serde_json::Value;

use crate::lab::{Lab, wait_until};

/// The standings without the thinking times, which no seed fixes.
fn standings(lab: &Lab, arguments: &str) -> Value {
    let json = lab.reversi(&format!("{arguments} --json")).ok();
    serde_json::from_str(&json.lines().filter(|line| !line.contains("\"seconds\"")).collect::<String>())
        .unwrap()
}

fn agents(standings: &Value) -> Vec<&str> {
    let mut names: Vec<&str> =
        standings["standings"].as_array().unwrap().iter().map(|row| row["agent"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

/// Each game's number and moves, sorted.
fn games(lab: &Lab, folders: &[&str]) -> Vec<(u64, String)> {
    let text: String = folders.iter().map(|folder| lab.read(&format!("{folder}/games.jsonl"))).collect();
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut games: Vec<_> =
        lines.map(|game| (game["game"].as_u64().unwrap(), game["moves"].to_string())).collect();
    games.sort();
    games
}

#[test]
fn alg1_meets_alg2_and_nothing_is_written_unasked() {
    let lab = Lab::new();
    let table = lab.reversi("tournament --games 40 --sizes 6 --seed 1").ok();
    assert!(
        table.contains("6x6: 40 games") && table.contains("minimax is stronger than greedy-flip"),
        "{table}"
    );
    assert!(lab.files().is_empty());
}

#[test]
fn json_has_the_promised_fields() {
    let json: Value =
        serde_json::from_str(&Lab::new().reversi("tournament random greedy-flip --json").ok()).unwrap();
    assert_eq!(json["games"], 100);
    for field in ["wins", "draws", "losses", "forfeits", "score", "elo", "seconds"] {
        assert!(json["standings"][1][field].is_number(), "{field}");
    }
}

#[test]
fn the_config_gives_defaults_that_flags_override() {
    let lab = Lab::new();
    let table =
        "agents = ['random', 'minimax:depth=1..2']\nsizes = [4, 6]\ngames = 4\ngauntlet = true\nout = 'cup'";
    lab.write("config/config.toml", format!("[tournament]\n{table}\nclock = '60s+1s'\nopenings = 'none'"));
    let json = standings(&lab, "tournament");
    assert_eq!(
        (agents(&json), &json["games"]),
        (vec!["minimax:depth=1", "minimax:depth=2", "random"], &16.into())
    );
    assert_eq!(standings(&lab, "standings config/cup"), json);
    assert_eq!(standings(&lab, "tournament"), json, "it resumes with the stored seed");
    assert_eq!(standings(&lab, "tournament --games 2 --move-time 60s --out other")["games"], 8);
}

#[test]
fn threads_shards_and_kills_change_no_game() {
    let lab = Lab::new();
    let cup = "tournament random greedy-flip minimax:depth=3 --sizes 4,8 --games 300 --seed 9";
    let whole = standings(&lab, &format!("{cup} --threads 1 --out one"));
    assert_eq!(standings(&lab, &format!("{cup} --threads 2 --out two")), whole);
    (1..=3).for_each(|index| drop(lab.reversi(&format!("{cup} --shard {index}/3 --out s{index}")).ok()));
    assert_eq!(standings(&lab, "standings s1 s2 s3"), whole);

    let mut rng = reversi_engine::Rng::new(1);
    let length = || lab.path("killed/games.jsonl").metadata().map_or(0, |file| file.len());
    for _ in 0..6 {
        let moment = length() + rng.below(60_000) as u64;
        let mut child = lab.command(&format!("{cup} --out killed")).spawn().unwrap();
        wait_until(|| length() > moment || child.try_wait().unwrap().is_some());
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(standings(&lab, &format!("{cup} --out killed")), whole);
    for folders in [&["two"][..], &["s1", "s2", "s3"], &["killed"]] {
        assert!(games(&lab, folders) == games(&lab, &["one"]), "{folders:?}");
    }
}

#[test]
fn openings_come_from_a_file() {
    let lab = Lab::new();
    lab.write("xot.txt", "\u{feff}F5D6C4D3C2B3B4B5\r\n\r\n")
        .reversi("tournament random random --games 2 --openings xot.txt --out o")
        .ok();
    assert!(games(&lab, &["o"]).iter().all(|(_, moves)| moves.starts_with("\"f5d6c4d3c2b3b4b5")));
    lab.reversi("tournament --openings xot.txt --sizes 6,8").fails(1, &["no opening for size 6"]);
    lab.write("xot.txt", "f5d6\nf5a1\n").reversi("tournament --openings xot.txt").fails(1, &["xot.txt:2"]);
}

#[test]
fn a_bad_call_says_the_way_out_and_writes_nothing() {
    let lab = Lab::new();
    for (arguments, help) in [
        ("random", "2 to 200 agents, not 1"),
        ("--games 7", "an even number"),
        ("--games 200000000", "the limit is"),
        ("--sizes 7", "\"7\" is odd"),
        ("minimax:depth=6..1", "lower end first"),
        ("minimax:depth=1..9999999999999", "1 to 200 agents"),
        ("minimax:depth=1..30 corner-weighted:corner=1..200 ./missing", "2 to 200 agents, and corner"),
        ("--move-time 100", "a number and a unit"),
        ("--clock 0s+1s", "no time to move"),
        ("--sprt 5,0", "the lower first"),
        ("--sprt nan,1", "the lower first"),
        ("random random random --sprt -5,5", "two agents"),
        ("--shard 0/3", "I from 1 to N"),
        ("--shard 1/3", "share a seed"),
        ("--openings nothing", "seeded or none"),
    ] {
        lab.reversi(&format!("tournament {arguments} --out cup")).fails(2, &[help]);
    }
    lab.reversi("standings cup").fails(1, &["cup does not exist"]);
    assert!(lab.files().is_empty());
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_a_long_think_keeps_the_finished_games() {
    let lab = Lab::new();
    let child =
        lab.command("tournament minimax:depth=30 random --sizes 4,16 --threads 1 --out cup").spawn().unwrap();
    wait_until(|| lab.path("cup/games.jsonl").metadata().is_ok_and(|file| file.len() > 0));
    crate::lab::interrupt(&child);
    crate::lab::Ran::from(child.wait_with_output().unwrap()).fails(130, &["run the same command to resume"]);
    let json = standings(&lab, "standings cup");
    assert!(json["games"].as_u64() >= Some(1) && json["standings"][0]["forfeits"] == 0, "{json}");
}

#[cfg(unix)]
#[test]
fn the_slurm_script_plays_the_shards_whatever_the_names() {
    use std::os::unix::fs::PermissionsExt;
    let lab = Lab::new();
    let sbatch = "#!/bin/sh\necho \"$@\" > options\nfor script; do :; done\ncd /\n\
                  for task in 1 2 2; do SLURM_ARRAY_TASK_ID=$task /bin/sh \"$script\" || exit 1; done";
    lab.write("bin/sbatch", sbatch).write("config.toml", "[agents.\"it's $(x)\"]\nkind = 'random'");
    std::fs::set_permissions(lab.path("bin/sbatch"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let submit = |path: &str| {
        let mut command = lab.command("tournament random --games 10 --slurm 2 --out a'$b;%");
        crate::lab::Ran::from(
            command.args(["it's $(x)", "--", "--time=5"]).env("PATH", lab.path(path)).output().unwrap(),
        )
    };
    submit("nowhere").fails(1, &["sbatch was not found"]);
    assert!(lab.reversi("standings a'$b;%").ok().contains("Missing shards: 1/2, 2/2"));
    lab.command("tournament random random --slurm 7 --out a'$b;%").env("PATH", "").output().unwrap();
    assert!(lab.read("a'$b;%/manifest.json").contains("\"shards\": 7"), "a refusal leaves the folder free");
    submit("bin").ok();
    assert!(
        ["--array=1-2", "--requeue", "b;%%/shard-%a.log --time=5"]
            .iter()
            .all(|part| lab.read("options").contains(part))
    );
    let json = standings(&lab, "standings a'$b;%");
    assert_eq!((agents(&json), &json["games"]), (vec!["it's $(x)", "random"], &10.into()));
}
