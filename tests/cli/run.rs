use crate::lab::Lab;

const RANDOM: &str = "--alg1 random --alg2 random";

fn sizes_in(results: &str) -> Vec<&str> {
    results.lines().filter_map(|line| line.strip_prefix("size = ")).collect()
}

#[test]
fn a_run_is_silent_and_writes_one_file() {
    let lab = Lab::new();
    let ran = lab.write("input.txt", "4,4,8,6").reversi("");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(0), "", ""));
    assert_eq!(lab.files(), ["input.txt", "results.txt"]);
    assert_eq!(sizes_in(&lab.read("results.txt")), ["4", "4", "8", "6"]);
    lab.reversi("verify --strict").ok();
}

#[test]
fn every_pair_plays_every_size() {
    let lab = Lab::new();
    let agents = ["random", "greedy-flip", "corner-weighted", "minimax:depth=2"];
    for (alg1, alg2) in agents.iter().flat_map(|alg1| agents.map(|alg2| (alg1, alg2))) {
        lab.reversi(&format!("--sizes 4,6,8,10,12,14,16 --alg1 {alg1} --alg2 {alg2} --seed 1 --append")).ok();
    }
    assert!(lab.reversi("verify --strict").ok().contains("112 games, all correct"));
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let lab = Lab::new();
    lab.write("input.txt", "4,8,6,".repeat(300));
    let play = |flags: &str| {
        lab.reversi(&format!("run {RANDOM} {flags}")).ok();
        lab.read("results.txt")
    };
    let one = play("--seed 7 --threads 1");
    assert!(one == play("--seed 7 --threads 5"));
    assert!(one != play("--seed 8") && play("") != play(""));
    let eights: std::collections::HashSet<&str> = one.split("\n\n").skip(1).step_by(3).collect();
    assert_eq!(eights.len(), 300, "each game has its own stream");
}

#[test]
fn verbose_names_the_seed_that_repeats_the_run() {
    let lab = Lab::new();
    let told =
        lab.reversi(&format!("--sizes 8 {RANDOM} --verbose")).fails(0, &["config: built-in defaults"]).stderr;
    let seed = told.lines().find_map(|line| line.strip_prefix("seed: ")).unwrap();
    lab.reversi(&format!("--sizes 8 {RANDOM} --seed {seed} --output again.txt")).ok();
    assert_eq!(lab.read("results.txt"), lab.read("again.txt"));
}

#[test]
fn append_leaves_one_empty_line_however_the_file_ended() {
    let lab = Lab::new();
    lab.reversi("--sizes 4 --seed 1").ok();
    let game = lab.read("results.txt");
    for old in [game.clone(), game.trim_end().into(), format!("{game}\n\n")] {
        lab.write("results.txt", old).reversi("--sizes 4 --seed 1 --append").ok();
        assert_eq!(lab.read("results.txt"), format!("{game}\n{game}"));
    }
    for empty in ["", "\n", "\u{feff}"] {
        lab.write("results.txt", empty).reversi("--sizes 4 --seed 1 --append").ok();
        assert_eq!(lab.read("results.txt"), game);
    }
    lab.write("results.txt", "my essay").reversi("--sizes 4 --append").fails(1, &["not a results file"]);
    assert_eq!(lab.read("results.txt"), "my essay");
}

#[cfg(unix)]
#[test]
fn runs_that_append_together_lose_nothing() {
    let lab = Lab::new();
    let runs: Vec<_> = (0..8).map(|_| lab.command("--sizes 4,4 --append").spawn().unwrap()).collect();
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert!(lab.reversi("verify --strict").ok().contains("16 games"));
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let lab = Lab::new();
    lab.write("results.txt", "earlier")
        .reversi("")
        .fails(1, &["input.txt: there is no such file", "reversi init"]);
    lab.write("input.txt", "4,8\n6,7").reversi("").fails(1, &["input.txt:2:3: \"7\" is odd"]);
    lab.write("input.txt", b"PK\x03\x04").reversi("").fails(1, &["input.txt:1:3: this is not a text file"]);
    std::fs::File::create(lab.path("input.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    lab.reversi("").fails(1, &["limit of 64 MiB"]);
    lab.reversi("--sizes 4,18").fails(2, &["--sizes", "\"18\""]);
    lab.reversi("--sizes 4 --threads 0").fails(2, &["from 1 to 1024"]);
    lab.write("input.txt", "4").reversi("--output ./input.txt").fails(2, &["read by this run"]);
    lab.reversi("--sizes 4 -o input.txt").fails(2, &["not an output of this program"]);
    lab.reversi("--output no/results.txt").fails(1, &["no/results.txt", "make its folder"]);
    lab.reversi("--output .").fails(1, &["cannot write ."]);
    assert_eq!(lab.files(), ["input.txt", "results.txt"]);
    assert_eq!((lab.read("results.txt"), lab.read("input.txt")), ("earlier".into(), "4".into()));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_keeps_the_earlier_results() {
    let lab = Lab::new();
    lab.write("results.txt", "earlier").write("input.txt", "8,".repeat(100));
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {RANDOM}");
    let output = lab.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_reversi")]).output().unwrap();
    crate::lab::Ran::from(output).fails(1, &["cannot write results.txt"]);
    assert_eq!(lab.read("results.txt"), "earlier");
    assert_eq!(lab.files(), ["input.txt", "results.txt"]);
}

#[cfg(unix)]
#[test]
fn links_and_devices_stay_what_they_are() {
    let lab = Lab::new();
    lab.write("real.txt", "earlier");
    std::os::unix::fs::symlink("real.txt", lab.path("results.txt")).unwrap();
    lab.reversi("--sizes 4 --seed 1").ok();
    assert!(lab.path("results.txt").is_symlink());
    assert_eq!(lab.reversi("--sizes 4 --seed 1 --output -").ok(), lab.read("real.txt"));
    assert_eq!(lab.reversi("--sizes 4 --seed 1 --output /dev/stdout").ok(), lab.read("real.txt"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_games() {
    use crate::lab::{Ran, interrupt, wait_until};
    let lab = Lab::new();
    lab.write("results.txt", "earlier");
    let child = lab.command("--sizes 4,16 --alg1 minimax:depth=30 --threads 1").spawn().unwrap();
    wait_until(|| lab.files().iter().any(|name| lab.path(name).metadata().is_ok_and(|file| file.len() > 50)));
    interrupt(&child);
    Ran::from(child.wait_with_output().unwrap())
        .fails(130, &["results.partial.txt holds the 1 finished game"]);
    assert_eq!(lab.read("results.txt"), "earlier");
    assert_eq!(lab.files(), ["results.partial.txt", "results.txt"]);
    lab.reversi("verify --strict results.partial.txt").ok();
}
