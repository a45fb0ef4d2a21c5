//! Classes with agents.

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use super::{cells, marks, page_has, statuses, zip};
use crate::lab::{Lab, Ran};
use crate::verify::{assignment, with_squares};

const FIRST: &str = "def choose(turn):\n    return turn.legal_moves[0]\n";

/// Passes the check, whose games begin at the start and whose awkward positions come later or have one move. In an
/// opening, it makes an illegal move as Black and crashes as White.
const FLAKY: &str = "
def new_game(game):
    global is_first
    is_first = True

def choose(turn):
    global is_first
    is_opening, is_first = is_first and 2 <= len(turn.history) <= 8 and len(turn.legal_moves) > 1, False
    if is_opening:
        return (2, 2) if turn.position.to_move.name == 'BLACK' else [][0]
    return turn.legal_moves[0]
";

/// Marks `all`, in a sandbox if this kernel has one. The time allows for a loaded machine.
pub(super) fn mark(lab: &Lab, flags: &str) -> String {
    let games = if flags.contains("--games") { "" } else { "--games 2" };
    let mut command = lab.command(&format!("class all --out marks {games} --move-time 3s --seed 1 {flags}"));
    command.args(reversi_lab::host::Sandbox::new().is_err().then_some("--no-sandbox"));
    // Optimising would only make the tests wait.
    command.envs([("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CFLAGS", "-O0"), ("CXXFLAGS", "-O0")]);
    Ran::from(command.output().unwrap()).ok()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within = |path: PathBuf| {
        if path.is_dir() { contents(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
    };
    folder.read_dir().unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

#[test]
#[ignore = "needs Cargo, C and C++ compilers, make and Python"]
fn every_row_and_page_of_a_mixed_class_is_right() {
    let (lab, good) = assignment();
    for (folder, language) in [("rust/work/mine", "rust"), ("c", "c"), ("cpp/mine", "cpp"), ("typo", "c")] {
        lab.reversi(&format!("plugin new all/{folder} --lang {language}")).ok();
    }
    lab.write("all/rust/results.txt", &good).write("all/c/results.txt", good.replace('\n', "\r\n"));
    lab.write(
        "all/cpp/results.txt",
        with_squares(&good, |row, column, _| format!("r{}c{}", row + 1, column + 1)),
    );
    lab.write("all/typo/results.txt", good.split("\n\n").next().unwrap());
    // A library from the student's own machine must not hide the error.
    lab.write("all/typo/agent.c", "int oops(\n#include \"reversi_plugin.h\"\n")
        .write("all/typo/libtypo.so", "old");
    let mac = [
        ("__MACOSX/Zoë/._agent.py", &b"\0\x05"[..]),
        ("Zoë/.DS_Store", b"\0"),
        ("Zoë/agent.py", FIRST.as_bytes()),
    ];
    lab.write("all/Zoë Núñez.zip", zip(&mac));
    lab.write("all/crash.py", "def choose(turn):\n    return 1 / 0\n").write("all/essay.pdf", "%PDF");
    lab.write("all/slow.py", "import time\ndef choose(turn):\n    time.sleep(600)\n");
    lab.write("all/flaky.py", FLAKY).write("all/lone.rs", lab.read("all/rust/work/mine/src/lib.rs"));
    mark(&lab, "--input input.txt --sizes 6 --build-time 10m");

    // A late submission whose build never ends. Nothing else is built or played again.
    lab.reversi("plugin new all/endless --lang c").ok();
    lab.write("all/endless/Makefile", "all:\n\t@echo starting; sleep 600\n");
    let before = contents(&lab.path("all"));
    let printed = mark(&lab, "--input input.txt --sizes 6 --build-time 1s");
    assert!(
        printed.contains("1 new agent and 0 new games") && printed.contains("identical results.txt: c, rust"),
        "{printed}"
    );
    assert!(before == contents(&lab.path("all")));
    let expected = [
        "Zoë Núñez|ok|missing",
        "c|ok|correct",
        "cpp|ok|wrong",
        "crash|check-failed|missing",
        "endless|build-failed|missing",
        "essay|missing|missing",
        "flaky|ok|missing",
        "lone|ok|missing",
        "rust|ok|correct",
        "slow|check-failed|missing",
        "typo|build-failed|incomplete",
    ];
    assert_eq!(statuses(&lab), expected);

    let marks = marks(&lab);
    let standing = |student: &str| ["rank", "games", "forfeits"].map(|key| marks[student][key].clone());
    assert_eq!(standing("slow"), ["", "", ""]);
    // It forfeits every game whose opening leaves it a choice.
    let forfeits = marks["flaky"]["note"].split(' ').flat_map(str::parse::<u64>).sum::<u64>();
    assert_eq!(standing("flaky")[1..], ["20".into(), forfeits.to_string()]);
    assert!(forfeits > 10 && marks["flaky"]["note"].contains("games of the league."));
    assert_eq!(standing("Zoë Núñez")[1..], ["20", "0"]);
    assert_eq!(marks["c"]["same_results_as"], "rust");
    page_has(&lab, "typo", &["make failed", "agent.c:", "the first that it lacks is game 2"]);
    page_has(&lab, "endless", &["had not finished after 1s"]);
    page_has(&lab, "cpp", &["is line 2", "counts rows and columns from 1", "./mine passed the check"]);
    page_has(&lab, "slow", &["ran out of time", "reversi move ./slow.py --position", "--move-time 3000ms"]);
    page_has(&lab, "flaky", &["It crashed in", "IndexError", "It made an illegal move in"]);
    let crash =
        page_has(&lab, "crash", &["ZeroDivisionError", "./crash.py&#34;, line 2", "reversi move ./crash.py"]);
    assert!(!crash.contains("marks/work"));
    let own = page_has(&lab, "Zoë Núñez", &["of 6, ", "against minimax", "discs better", "reversi move"]);
    assert!(!own.contains("flaky") && !page_has(&lab, "c", &[]).contains("rust"));

    mark(&lab, "--input input.txt --sizes 6 --build-time 1s --hide-names");
    let (index, alias) = (lab.read("marks/index.html"), &marks["flaky"]["alias"]);
    assert!(
        index.contains(alias)
            && !["flaky", "Zoë", "typo", "students/"].iter().any(|name| index.contains(name))
    );
    page_has(&lab, "flaky", &[alias]);
}

#[test]
#[ignore = "needs Python"]
fn a_second_run_does_only_the_new_work() {
    let lab = Lab::new();
    let new_work = |expected: &str| {
        let printed = mark(&lab, "--sizes 4");
        assert!(printed.contains(expected), "{printed}");
        lab.read("marks/marks.csv")
    };
    lab.write("all/ada/agent.py", FIRST).write("all/bo.py", FIRST);
    // Two students and five yardsticks make 21 pairings.
    let first = new_work("2 new agents and 42 new games");
    assert_eq!(new_work("0 new agents and 0 new games"), first);
    lab.write("all/ada/results.txt", "size = 4\n");
    assert!(new_work("0 new agents and 0 new games").contains("ada,ok,incomplete"));
    lab.write("all/cy.py", FIRST);
    new_work("1 new agent and 14 new games");
    lab.write("all/ada/model.txt", "1");
    new_work("1 new agent and 14 new games");

    // The games of a student who breaks their agent stop counting for everybody.
    lab.write("all/cy.py", format!("import no_such_module\n{FIRST}"));
    assert!(new_work("1 new agent and 0 new games").contains("cy,check-failed"));
    assert_eq!(lab.read("marks/league/group-1/games.jsonl").lines().count(), 42);
    assert_eq!(marks(&lab)["bo"]["games"], "12");
    assert_eq!(lab.path("marks/work/agents").read_dir().unwrap().count(), 3);

    // Other terms make another league. The old games and the teacher's files are kept, and so are the terms.
    lab.write("marks/league/mine.txt", "mine").write("marks/league/group-1/notes.txt", "mine");
    assert!(mark(&lab, "--sizes 6").contains("0 new agents and 42 new games"));
    assert_eq!(lab.read("marks/set-aside/2/league/group-1/games.jsonl").lines().count(), 42);
    assert_eq!(
        ["mine.txt", "group-1/notes.txt"].map(|file| lab.read(&format!("marks/league/{file}"))),
        ["mine"; 2]
    );
    let confined = if reversi_lab::host::Sandbox::new().is_ok() { "" } else { "--no-sandbox" };
    assert!(
        lab.reversi(&format!("class all --out marks {confined}"))
            .ok()
            .contains("0 new agents and 0 new games")
    );
    assert_eq!(marks(&lab)["bo"]["games"], "12");
}

#[test]
#[ignore = "needs Python"]
fn the_order_of_arrival_changes_no_mark_and_the_leagues_report_agrees() {
    let by_lot = "def choose(turn):\n    return turn.rng.choice(turn.legal_moves)\n";
    let [at_once, one_by_one] = [&["ada bo cy"][..], &["cy ed", "bo", "ada"]].map(|arrivals| {
        let lab = Lab::new();
        for students in arrivals {
            students
                .split(' ')
                .for_each(|name| _ = lab.write(&format!("all/{name}.py"), format!("{by_lot}# {name}")));
            mark(&lab, "--sizes 6");
        }
        let _ = fs::remove_file(lab.path("all/ed.py"));
        assert!(mark(&lab, "").contains("0 new games"));
        let table: serde_json::Value =
            serde_json::from_str(&lab.reversi("standings marks/league/group-1 --json").ok()).unwrap();
        let rows = table["standings"].as_array().unwrap();
        for (name, mark) in marks(&lab) {
            let row = rows.iter().find(|row| row["agent"] == name).unwrap();
            assert_eq!(
                [&*mark["games"], &mark["elo"]],
                [row["games"].to_string(), (row["elo"].as_f64().unwrap().round() + 0.0).to_string()]
            );
        }
        cells(&lab, &["student", "rank", "score", "elo", "elo_low", "elo_high", "games"])
    });
    assert_eq!(at_once, one_by_one);
}

#[test]
#[ignore = "needs a C compiler and Python"]
fn the_right_agent_is_marked_and_its_pages_commands_work() {
    let lab = Lab::new();
    let by_params = "place = int(open('params.txt').read().split()[-1])\ndef choose(turn):\n    return turn.legal_moves[place]\n";
    lab.write("all/ada/backup/agent.py", "def choose(turn):\n    return 1 / 0\n")
        .write("all/ada/final/agent.py", FIRST);
    lab.write("all/bo/agent.py", "class Agent: pass\n")
        .write("all/bo/mine.py", format!("import agent\n{FIRST}"));
    lab.write("all/cy/agent.py", by_params).write("all/cy/params.txt", "size 4\n0");
    lab.write("all/di/agent.py", by_params).write("all/di/params.txt", "size 4\n99");
    lab.reversi("plugin new ed --lang c").ok();
    lab.write("all/ed.c", lab.read("ed/agent.c"));
    let printed = mark(&lab, "--sizes 6 --build-time 10m");
    assert!(
        printed.contains("There are 2 agents: final/agent.py was marked, and not backup/agent.py"),
        "{printed}"
    );
    assert_eq!(cells(&lab, &["student", "agent"]), ["ada|ok", "bo|ok", "cy|ok", "di|check-failed", "ed|ok"]);

    let page = page_has(&lab, "ed", &["reversi move ./ed.c"]).replace("&#39;", "'").replace("&#34;", "\"");
    let command = page.split("<pre>reversi").nth(1).unwrap().split("</pre>").next().unwrap();
    let mut shell = lab.program("sh");
    shell.arg("-c").arg(format!("cd all && '{}' {command}", env!("CARGO_BIN_EXE_reversi")));
    Ran::from(shell.output().unwrap()).ok();
    mark(&lab, "--choose ada=backup");
    assert_eq!(marks(&lab)["ada"]["agent"], "check-failed");
}

#[test]
#[ignore = "needs Python"]
fn an_interrupted_run_leaves_no_temporary_folder() {
    let lab = Lab::new();
    lab.write("all/ada/main.py", "import time\nopen('started', 'w')\ntime.sleep(100)\n")
        .write("all/bo.py", FIRST)
        .write("tmp/.keep", "");
    let confined = if reversi_lab::host::Sandbox::new().is_ok() { "" } else { "--no-sandbox" };
    let is_running = || {
        let copies = lab.path("marks/.reversi-scratch").read_dir().into_iter().flatten().flatten();
        copies.into_iter().any(|copy| copy.path().join("agent/started").exists())
    };
    for is_killed in [false, true] {
        let mut command =
            lab.command(&format!("class all --out marks --sizes 4 --time-limit 99s {confined}"));
        let mut child = command.env("TMPDIR", lab.path("tmp")).spawn().unwrap();
        crate::lab::wait_until(is_running);
        if is_killed {
            child.kill().unwrap()
        } else {
            crate::lab::interrupt(&child)
        }
        child.wait().unwrap();
        assert_eq!((lab.path("tmp").read_dir().unwrap().count(), is_running()), (1, is_killed));
    }
    lab.write("all/ada/main.py", "");
    mark(&lab, "");
    assert!(!lab.path("marks/.reversi-scratch").exists());
}

#[test]
#[ignore = "needs a C compiler, make, Python, and Landlock"]
fn needs_landlock_builds_and_agents_reach_nothing_outside() {
    let lab = Lab::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bystander = lab.program("sleep").arg("600").spawn().unwrap();
    let (top, port, id) =
        (lab.path("").display().to_string(), listener.local_addr().unwrap().port(), bystander.id());
    let attempts = [
        format!("cat {top}/all/ada.py"),
        format!("cat {top}/home/exam.txt"),
        format!("ls {top}/marks/work/agents"),
        format!("echo x > {top}/all/new.txt"),
        format!("echo x > {top}/marks/new.txt"),
        format!("chmod 755 {top}/all/ada.py; test $(stat -c %a {top}/all/ada.py) = 755"),
        format!("echo > /dev/tcp/127.0.0.1/{port}"),
        format!("kill -0 {id}"),
    ];
    let script: String = (0..)
        .zip(&attempts)
        .map(|(n, attempt)| format!("({attempt}) >/dev/null 2>&1 && echo worked-{n}\n"))
        .collect();
    let script = script + "echo x > $TMPDIR/own && echo tried-all\n";
    lab.write("all/ada.py", FIRST).write("home/exam.txt", "answers").write("tmp/.keep", "");
    lab.write("all/builder/Makefile", "all:\n\t@bash try.sh; false\n").write("all/builder/try.sh", &script);
    let agent =
        "import pathlib, subprocess\nsubprocess.run(['bash', pathlib.Path(__file__).with_name('try.sh')])\n";
    lab.write("all/builder/agent.c", "#include \"reversi_plugin.h\"\n");
    lab.write("all/player/agent.py", format!("{agent}raise SystemExit\n{FIRST}"))
        .write("all/player/try.sh", &script);

    let worked = |flags: &str| {
        fs::set_permissions(lab.path("all/ada.py"), std::os::unix::fs::PermissionsExt::from_mode(0o644))
            .unwrap();
        let mut command = lab.command(&format!("class all --out marks --sizes 4 --move-time 3s {flags}"));
        Ran::from(command.env("HOME", lab.path("home")).env("TMPDIR", lab.path("tmp")).output().unwrap())
            .ok();
        let counts = ["builder", "player"]
            .map(|student| page_has(&lab, student, &["tried-all"]).matches("worked-").count());
        fs::remove_dir_all(lab.path("marks")).unwrap();
        counts
    };
    let counts = [worked(""), worked("--no-sandbox")];
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert_eq!(counts, [[0; 2], [attempts.len(); 2]]);
}
