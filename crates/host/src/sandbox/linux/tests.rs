//! Each confinement, tried on files, listeners and a process that the test sets up for itself. Every load is small
//! and ends by itself, whether or not its limit holds.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Sandbox;

/// This kernel's, and one that asks no more of Landlock than its version 3 has.
fn sandboxes() -> [Sandbox; 2] {
    let mut old = Sandbox::new().unwrap();
    old.system.landlock_guards_signals = false;
    [Sandbox::new().unwrap(), old]
}

/// What Python prints, and why the watchdog ended it. It is confined as a build is, which is the laxer way.
fn python(sandbox: Option<&Sandbox>, arguments: &[&str]) -> (String, Option<&'static str>) {
    let (folder, launcher) = (tempfile::tempdir().unwrap(), Path::new("python3"));
    let mut command = Command::new(sandbox.map_or(launcher.into(), |sandbox| sandbox.python(launcher)));
    command.arg("-B").args(arguments).current_dir(folder.path()).env("TMPDIR", folder.path());
    let confinement = sandbox.map(|sandbox| sandbox.confine_build(&mut command, folder.path()).unwrap());
    let mut child = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    let mut printed = String::new();
    child.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    child.wait().unwrap();
    (printed, confinement.and_then(|confinement| confinement.breach()))
}

/// What attempts.py prints, and whether the bystander was signalled.
fn attempts(sandbox: Option<Sandbox>) -> (String, bool) {
    let top = tempfile::tempdir().unwrap();
    let path = |name: &str| top.path().join(name);
    for (name, text) in [
        ("mine/attempts.py", include_str!("attempts.py")),
        ("mine/own.txt", ""),
        ("home/exam.txt", "answers"),
    ] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), text).unwrap();
    }
    super::link(&path("home/exam.txt"), &path("mine/link")).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = tcp.local_addr().unwrap();
    let _udp = UdpSocket::bind(address);
    let _unix = (UnixListener::bind(path("stream")).unwrap(), UnixDatagram::bind(path("datagrams")).unwrap());
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let [script, folder] = ["mine/attempts.py", ""].map(|name| path(name).display().to_string());
    let [port, id, key] =
        [address.port().into(), bystander.id(), 0x5200_0000 + bystander.id()].map(|n: u32| n.to_string());
    let sandbox = sandbox.map(|sandbox| sandbox.reading(path("mine")));
    let (printed, _) = python(sandbox.as_ref(), &[&script, &folder, &port, &id, &key]);
    bystander.kill().unwrap();
    (printed, bystander.wait().unwrap().signal() == Some(libc::SIGTERM))
}

#[test]
#[ignore = "needs Python, a C compiler and Landlock"]
fn needs_landlock_honest_work_succeeds_and_nothing_else_does() {
    let (free, was_signalled) = attempts(None);
    // Not every file system has attributes.
    let works = |line: &str| line.starts_with("worked") || line.starts_with("refused attribute");
    assert!(free.lines().all(works) && was_signalled, "without a sandbox:\n{free}");
    for sandbox in sandboxes() {
        let (printed, was_signalled) = attempts(Some(sandbox));
        let is_right = |line: &str| line.starts_with("worked") == line.contains(" may-");
        assert!(printed.lines().all(is_right) && !was_signalled, "{printed}");
        assert_eq!(printed.lines().count(), free.lines().count());
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn needs_landlock_processes_and_files_are_bounded() {
    // Four processes of 130 sleeping threads; and files that are all one hole, and so take no room.
    let threads = "os.fork(); os.fork(); threading.stack_size(1 << 16)\n\
                   for _ in range(130): threading.Thread(target=time.sleep, args=[60], daemon=True).start()";
    let named = "for name in 'ab': open(name, 'w').truncate(600 << 20)";
    let removed =
        "files = [tempfile.TemporaryFile() for _ in 'ab']\nfor file in files: file.truncate(600 << 20)";
    let many = "open('0', 'w')\nfor name in range(1, 20100): os.link('0', str(name))";
    let loads = [(threads, "500 processes"), (named, "1 GiB"), (removed, "1 GiB"), (many, "20,000 files")];
    for sandbox in sandboxes() {
        let run = |load: &str, seconds: u32| {
            let code =
                format!("import os, tempfile, threading, time\n{load}\ntime.sleep({seconds})\nprint('done')");
            python(Some(&sandbox), &["-c", &code])
        };
        for (load, limit) in loads {
            let (printed, breach) = run(load, 60);
            assert!(
                printed.is_empty() && breach.is_some_and(|why| why.contains(limit)),
                "{load}: {breach:?}"
            );
        }
        assert_eq!(run("open('a', 'w').truncate(600 << 20)", 1), ("done\n".into(), None));
    }
}
