//! Folders as release bc04824 left them, less their pictures and pages. `crates/arena/tests/arena/version-1` is a
//! tournament of ae9a6b1, whose reports had the same list.

use std::path::Path;

use crate::lab::{Lab, Ran};

fn stored() -> Lab {
    let lab = Lab::new();
    for (name, bytes) in
        super::jobs::files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/folders/bc04824"))
    {
        lab.write(&name, bytes);
    }
    lab
}

#[test]
fn a_tournament_opens_resumes_and_extends() {
    let (lab, cup) = (stored(), "tournament minimax:depth=1 random greedy-flip --sizes 4 --out cup");
    let games = lab.read("cup/games.jsonl");
    assert!(lab.reversi("standings cup").ok().starts_with("4x4: 6 games"));
    let (finished, last) = games.trim_end().rsplit_once('\n').unwrap();
    lab.write("cup/games.jsonl", format!("{finished}\n{}", &last[..50]));
    lab.reversi(&format!("{cup} --games 2")).fails(0, &["Resuming after 5 games"]);
    assert!(lab.read("cup/games.jsonl").contains(last.split_once("\"moves\"").unwrap().1));
    assert!(
        lab.reversi(&format!("{cup} --games 4 corner-weighted --extend")).ok().starts_with("4x4: 24 games")
    );
    assert!(lab.read("cup/games.jsonl").starts_with(finished) && !lab.path("cup/set-aside").exists());
}

#[cfg(unix)]
#[test]
fn a_job_array_is_extended_and_keeps_its_old_script() {
    let lab = stored();
    let (script, games) = (lab.read("array/job.sh"), lab.read("array/shard-1/games.jsonl"));
    std::os::unix::fs::symlink("/usr/bin/true", lab.path("sbatch")).unwrap();
    let mut submit =
        lab.command("tournament random greedy-flip minimax --sizes 4 --slurm 2 --out array --extend");
    Ran::from(submit.env("PATH", lab.path("")).output().unwrap())
        .fails(0, &["job.sh is kept in array/set-aside/1"]);
    for task in ["1", "2"] {
        Ran::from(lab.program("sh").arg("array/job.sh").env("SLURM_ARRAY_TASK_ID", task).output().unwrap())
            .ok();
    }
    assert!(lab.reversi("standings array").ok().starts_with("4x4: 12 games"));
    assert!(lab.read("array/shard-1/games.jsonl").starts_with(&games));
    assert_eq!(lab.read("array/set-aside/1/job.sh"), script);
}

#[test]
fn a_search_resumes_and_its_match_extends() {
    let (lab, tune) =
        (stored(), "tune corner-weighted:corner=0..90 --sizes 4 --games 40 --out tuned --against");
    let (steps, games) = (lab.read("tuned/steps.csv"), lab.read("tuned/match/games.jsonl"));
    lab.write("tuned/steps.csv", &steps[..steps.len() / 2]).write("tuned/options.svg", "the old figure");
    lab.reversi(&format!("{tune} random --match-games 6")).ok();
    assert_eq!(
        [lab.read("tuned/steps.csv"), lab.read("tuned/set-aside/1/options.svg")],
        [&*steps, "the old figure"]
    );
    let extended = lab.read("tuned/match/games.jsonl");
    assert!(extended.starts_with(&games) && extended.lines().count() == 12);

    let lab = stored();
    lab.write("tuned/tune.json", lab.read("tuned/tune.json").replace("      1,\n", "      0,\n"));
    lab.reversi(&format!("{tune} random")).fails(1, &["another version of an agent", "revision"]);
}

#[test]
fn a_report_is_replaced_only_by_one_on_its_game_and_its_files_are_kept() {
    let lab = stored();
    lab.write("report/index.html", "old").write("solvers/index.html", "old").reversi("--sizes 4").ok();
    lab.reversi("report --out solvers").fails(1, &["holds a report on Mastermind"]);
    let mut compare = lab.program(env!("CARGO_BIN_EXE_mastermind"));
    compare.args(["compare", "knuth", "--pegs=2", "--colors=2", "--out=report"]);
    Ran::from(compare.output().unwrap()).fails(1, &["holds a report on Reversi"]);
    lab.reversi("report").fails(0, &["index.html is kept in report"]);
    assert_eq!(lab.read("report/set-aside/1/index.html"), "old");
    assert!(!lab.reversi("report").stderr.contains("is kept"));
}
