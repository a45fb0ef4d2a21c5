//! Classes with agents.

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use super::{marks, page_has, statuses, zip};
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
fn mark(lab: &Lab, flags: &str) -> String {
    let mut command =
        lab.command(&format!("class all --out marks --games 2 --move-time 3s --seed 1 {flags}"));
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
    lab.write("all/typo/agent.c", "int oops(\n").write("all/typo/libtypo.so", "old");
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
    let cells = |student: &str| ["rank", "games", "forfeits"].map(|key| marks[student][key].clone());
    assert_eq!((cells("flaky"), cells("slow")), (["6", "20", "20"].map(String::from), Default::default()));
    assert_eq!(cells("Zoë Núñez")[1..], ["20", "0"]);
    assert_eq!(marks["c"]["same_results_as"], "rust");
    page_has(&lab, "typo", &["make failed", "agent.c:1", "the first that it lacks is game 2"]);
    page_has(&lab, "endless", &["had not finished after 1s"]);
    page_has(&lab, "cpp", &["is line 2", "counts rows and columns from 1", "./mine passed the check"]);
    page_has(&lab, "slow", &["ran out of time", "reversi move ./slow.py --position", "--move-time 3000ms"]);
    page_has(&lab, "flaky", &["It crashed in 10 games", "IndexError", "It made an illegal move in 10 games"]);
    let crash =
        page_has(&lab, "crash", &["ZeroDivisionError", "./crash.py&#34;, line 2", "reversi move ./crash.py"]);
    assert!(!crash.contains("marks/work"));
    let own = page_has(
        &lab,
        "Zoë Núñez",
        &["of 6, with a score", "against minimax", "discs better", "reversi move"],
    );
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
    lab.write("all/cy.py", "import no_such_module\n");
    assert!(new_work("1 new agent").contains("cy,check-failed"));
    assert_eq!(marks(&lab)["bo"]["games"], "12");
    assert_eq!(lab.path("marks/work/agents").read_dir().unwrap().count(), 3);
    assert!(mark(&lab, "--sizes 6").contains("0 new agents and 42 new games"));
}

#[test]
#[ignore = "needs a C compiler, make, Python, and the Landlock of Linux 6.12"]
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
        format!("chmod 600 {top}/all/ada.py; test $(stat -c %a {top}/all/ada.py) = 600"),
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
    lab.write("all/player/agent.py", agent).write("all/player/try.sh", &script);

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
