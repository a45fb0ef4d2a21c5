//! `sandbox = true`. Each confinement by itself is tried beside its code, in `reversi-host`.

use crate::lab::{Lab, Ran};

const CONFINED: &str = "[agents.mine]\nplugin = 'mine'\nsandbox = true";

#[test]
#[ignore = "needs Python and Landlock"]
fn needs_landlock_only_the_listed_variables_are_passed_on() {
    let lab = Lab::new();
    let agent = "import os\nraise Exception(sorted(name for name in os.environ if os.environ[name] == 'C'))";
    lab.write("mine/agent.py", agent).write("config.toml", CONFINED);
    let names = ["LANG", "LANGCHAIN_API_KEY", "LC_SECRET", "PATH_TO_KEY", "TOKEN"];
    let output = lab.command("move mine").env_remove("LC_ALL").envs(names.map(|name| (name, "C"))).output();
    Ran::from(output.unwrap()).fails(1, &["Exception: ['LANG']"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn needs_landlock_an_agent_past_a_limit_has_crashed_and_is_told_why() {
    let lab = Lab::new();
    // The files are all one hole, and take no room.
    let agent = "import time\ndef choose(turn):\n    for name in 'ab': open(name, 'w').truncate(600 << 20)\n    \
                 time.sleep(50)\n";
    lab.write("mine/agent.py", agent).write("config.toml", CONFINED);
    lab.reversi("move mine").fails(1, &["crashed", "the sandbox ended it for writing more than 1 GiB"]);
}

#[test]
#[ignore = "needs Python, a C compiler, and Landlock"]
fn needs_landlock_a_confined_agent_plays_the_same_and_leaves_no_scratch() {
    let lab = Lab::new();
    lab.reversi("plugin new c --lang c").ok();
    lab.reversi("plugin build c").ok();
    let agent = "open('log.txt', 'w').write('hello')\nfirst = int(open('model.txt').read())\n\
                 def choose(turn):\n    return turn.legal_moves[first]\n";
    lab.write("py/agent.py", agent).write("py/model.txt", "0").write("tmp/.keep", "");
    let [confined, free] = [true, false].map(|sandbox| {
        let table = |name| format!("[agents.{name}]\nplugin = '{name}'\nsandbox = {sandbox}\n");
        lab.write("config.toml", table("c") + &table("py"));
        let mut command = lab.command("--alg1 c --alg2 py --sizes 6 --seed 1");
        Ran::from(command.env("TMPDIR", lab.path("tmp")).output().unwrap()).ok();
        assert_eq!(lab.path("py/log.txt").exists(), !sandbox);
        assert_eq!(lab.path("tmp").read_dir().unwrap().count(), 1);
        lab.read("results.txt")
    });
    assert_eq!(confined, free);
    lab.write("config.toml", "[agents.c]\nplugin = 'c'\nsandbox = true\nisolation = 'none'");
    lab.reversi("move c").fails(1, &["only a worker can be kept in a sandbox"]);
}
