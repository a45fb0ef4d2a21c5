//! `sandbox = true`, tried on files, listeners and a process that each test sets up for itself.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;

use crate::lab::{Lab, Ran};

/// The attempts of agent.py that worked and that were refused, and whether the bystander was signalled.
fn attempts(sandbox: bool) -> (Vec<String>, Vec<String>, bool) {
    let lab = Lab::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let _others =
        (UdpSocket::bind(tcp.local_addr().unwrap()), UnixListener::bind(lab.path("socket")).unwrap());
    let mut bystander = lab.program("sleep").arg("600").spawn().unwrap();
    let targets = format!("{} {}", tcp.local_addr().unwrap().port(), bystander.id());
    lab.write("mine/agent.py", include_str!("agent.py")).write("mine/targets.txt", targets);
    lab.write("other/agent.py", "theirs").write("home/exam.txt", "answers");
    std::os::unix::fs::symlink(lab.path("other/agent.py"), lab.path("mine/link")).unwrap();
    lab.write("config.toml", format!("[agents.mine]\nplugin = 'mine'\nsandbox = {sandbox}"));
    let mut command = lab.command("move mine --verbose");
    let output = command.env("HOME", lab.path("home")).env("TEST_SECRET", "x").output();
    bystander.kill().unwrap();
    let signal = std::os::unix::process::ExitStatusExt::signal(&bystander.wait().unwrap());
    let printed = Ran::from(output.unwrap()).fails(1, &["cannot load"]).stderr;
    let said = |word| printed.lines().filter_map(|line| Some(line.split_once(word)?.1.to_owned())).collect();
    (said("] worked "), said("] refused "), signal == Some(15))
}

#[test]
#[ignore = "needs Python, and the Landlock of Linux 6.12"]
fn needs_landlock_an_agent_can_only_read_its_own_and_write_its_scratch() {
    let (all, refused, was_signalled) = attempts(false);
    assert!(refused.is_empty() && was_signalled, "without a sandbox, these fail too: {refused:?}");
    let (worked, refused, was_signalled) = attempts(true);
    assert_eq!(worked, ["read-own", "read-system", "write-scratch", "run-program"]);
    assert_eq!((&refused[..], was_signalled), (&all[4..], false));
}

#[test]
#[ignore = "needs Python, a C compiler, and the Landlock of Linux 6.12"]
fn needs_landlock_a_confined_agent_plays_the_same_and_leaves_no_scratch() {
    let lab = Lab::new();
    lab.reversi("plugin new c --lang c").ok();
    lab.reversi("plugin build c").ok();
    let agent = "open('log.txt', 'w').write('hello')\nfirst = int(open('model.txt').read())\n\
                 def choose(turn):\n    return turn.legal_moves[first]\n";
    lab.write("py/agent.py", agent).write("py/model.txt", "0").write("model.txt", "0").write("tmp/.keep", "");
    let [confined, free] = [true, false].map(|sandbox| {
        let table = |name| format!("[agents.{name}]\nplugin = '{name}'\nsandbox = {sandbox}\n");
        lab.write("config.toml", table("c") + &table("py"));
        let mut command = lab.command("--alg1 c --alg2 py --sizes 6 --seed 1");
        Ran::from(command.env("TMPDIR", lab.path("tmp")).output().unwrap()).ok();
        assert_eq!(lab.path("log.txt").exists(), !sandbox);
        assert_eq!(lab.path("tmp").read_dir().unwrap().count(), 1);
        lab.read("results.txt")
    });
    assert_eq!(confined, free);
    lab.write("config.toml", "[agents.c]\nplugin = 'c'\nsandbox = true\nisolation = 'none'");
    lab.reversi("move c").fails(1, &["only a worker can be kept in a sandbox"]);
}
