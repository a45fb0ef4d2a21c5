//! Plugins, workers and kills on every system. The plugin is in Rust, so these need no other compiler.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::lab::{Lab, Ran, wait_until};

/// Builds a Rust plugin, in a folder given from the top of the repository, and returns its library.
fn cargo_build(folder: &str, name: &str) -> PathBuf {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--offline", "--target-dir"]).arg(&target);
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_PROFILE_DEV_OPT_LEVEL", "1");
    Ran::from(cargo.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).output().unwrap()).ok();
    target.join(format!("debug/{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

/// The built-in agents as a plugin, and some that misbehave. Under an emulator, where Cargo does not run,
/// `REVERSI_FIXTURE` names a library that is built already.
pub(crate) fn fixture() -> &'static PathBuf {
    static LIBRARY: OnceLock<PathBuf> = OnceLock::new();
    let build = || cargo_build("tests/cli/plugins/fixtures/rust", "fixture");
    LIBRARY.get_or_init(|| std::env::var_os("REVERSI_FIXTURE").map_or_else(build, PathBuf::from))
}

/// Has the fixture in a folder whose name has a space and an accent, and these agents of it in config.toml.
fn lab_with(agents: &[(&str, &str)]) -> Lab {
    let lab = Lab::new();
    lab.write(&format!("Zoë's agents/{DLL_PREFIX}fixture{DLL_SUFFIX}"), fs::read(fixture()).unwrap());
    let table = |(name, keys): &(&str, &str)| format!("[agents.{name}]\nplugin = \"Zoë's agents\"\n{keys}\n");
    lab.write("config.toml", String::from_iter(agents.iter().map(table)));
    lab
}

/// The `stuck` agent locks this file and never moves, so the lock is free again only when its process has ended.
fn is_stuck(lab: &Lab) -> bool {
    File::open(lab.path("Zoë's agents/stuck")).is_ok_and(|file| file.try_lock().is_err())
}

#[test]
fn a_plugin_plays_the_same_games_in_a_worker_in_this_process_and_by_its_whole_path() {
    let lab =
        lab_with(&[("worker", "agent = 'minimax'"), ("shared", "agent = 'minimax'\nisolation = 'none'")]);
    let results = |agent: &str| {
        let mut command = lab.command("--seed 3 --sizes 4,8,10 --alg2 random --alg1");
        Ran::from(command.arg(agent).output().unwrap()).ok();
        lab.read("results.txt")
    };
    let by_path = format!("{}:agent=minimax,depth=2", lab.path("Zoë's agents").display());
    let expected = results("minimax:depth=2");
    for agent in ["worker:depth=2", "shared:depth=2", &by_path] {
        assert!(results(agent) == expected, "{agent}");
    }
}

#[test]
fn a_crash_and_a_loop_each_cost_only_their_games() {
    let lab = lab_with(&[("crash", "agent = 'aborting'"), ("loop", "agent = 'stuck'\nmove-limit = '300ms'")]);
    let json =
        lab.reversi("tournament random crash loop greedy-flip --gauntlet --games 2 --threads 1 --json").ok();
    let table: Value = serde_json::from_str(&json).unwrap();
    let rows = table["standings"].as_array().unwrap();
    let forfeits =
        |agent| rows.iter().find(|row| row["agent"] == agent).unwrap()["forfeits"].as_u64().unwrap();
    assert_eq!(["random", "crash", "loop", "greedy-flip"].map(forfeits), [0, 2, 2, 0]);
    wait_until(|| !is_stuck(&lab));
}

#[test]
fn a_killed_tournament_leaves_no_worker_and_frees_its_folder() {
    let lab = lab_with(&[("loop", "agent = 'stuck'\nmove-limit = '1h'")]);
    let cup = "tournament loop random --games 2 --threads 1 --seed 1 --out cup --ignore stuck";
    for _ in 0..2 {
        let mut child = lab.command(cup).spawn().unwrap();
        wait_until(|| is_stuck(&lab));
        lab.reversi(cup).fails(1, &["another process"]);
        child.kill().unwrap();
        child.wait().unwrap();
        wait_until(|| !is_stuck(&lab));
    }
}
