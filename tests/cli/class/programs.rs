//! Classes of whole programs, and of agents that were written for a course's own harness.

use super::needs_tools::mark;
use super::{cells, marks, page_has, statuses, zip};
use crate::lab::{Lab, Ran};
use crate::verify::assignment;

const CPP: &str = include_str!("../check/fixtures/game.cpp");
const JAVA: &str = include_str!("../check/fixtures/Game.java");
const PYTHON: &str = include_str!("../check/fixtures/game.py");

#[track_caller]
fn edited(program: &str, old: &str, new: &str) -> String {
    assert!(program.contains(old), "{old}");
    program.replacen(old, new, 1)
}

#[test]
#[ignore = "needs a C++ compiler, a JDK and Python"]
fn every_row_of_a_class_of_whole_programs_is_right() {
    let (lab, good) = assignment();
    let stops_early = |program| edited(program, "passes < 2", "passes < 1");
    lab.write("input.txt", "4,4,4,4,4,4,4,4,4,4,4,4,6,8").write("all/cpp/main.cpp", CPP);
    lab.write("all/cpp-broken/main.cpp", edited(CPP, "return count;", "return count"))
        .write("all/cpp-broken/results.txt", &good);
    lab.write("all/cpp-global.cpp", edited(CPP, "/* more */", "int moves;"));
    lab.write("all/cpp-output.cpp", edited(CPP, "\"results.txt\"", "\"output.txt\""));
    lab.write("all/cpp-two/old/main.cpp", stops_early(CPP)).write("all/cpp-two/work/main.cpp", CPP);
    lab.write("all/java.zip", zip(&[("src/Game.java", JAVA.as_bytes())]))
        .write("all/java-wrong/Game.java", stops_early(JAVA));
    lab.write("all/python.py", format!("{PYTHON}\nprint('done')\n"))
        .write("all/python-crash.py", "# 100001\n1 / 0\n");
    lab.write("all/python-wrong/game.py", stops_early(PYTHON));
    let flags = "--input input.txt --build-time 10m --time-limit 5m";
    assert!(mark(&lab, flags).contains("with 10 new programs"));
    let rows = [
        "cpp|correct|correct|",
        "cpp-broken|missing|build-failed|",
        "cpp-global|correct|correct|globals",
        "cpp-output|missing|missing|",
        "cpp-two|correct|correct|",
        "java|correct|correct|",
        "java-wrong|wrong|wrong|",
        "python|correct|correct|console-output",
        "python-crash|missing|crashed|",
        "python-wrong|wrong|wrong|",
    ];
    assert_eq!(cells(&lab, &["student", "results", "program", "broken_rules"]), rows);
    let notes = marks(&lab);
    for (student, words) in
        [("cpp-output", "output.txt"), ("cpp-two", "not old/main.cpp"), ("python-wrong", "has to pass")]
    {
        assert!(notes[student]["note"].contains(words), "{:?}", notes[student]);
    }
    page_has(&lab, "cpp-broken", &["main.cpp:", "error"]);
    page_has(&lab, "python-crash", &["ZeroDivisionError"]);
    assert!(mark(&lab, "--choose cpp-two=old").contains("with 1 new program"));
    assert_eq!(marks(&lab)["cpp-two"]["program"], "wrong");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_number_game_is_marked_too() {
    let (lab, game) = (Lab::new(), include_str!("../check/fixtures/numbers.cpp"));
    lab.write("all/ada_11_1_game.cpp", game)
        .write("all/bo_12_2_game-1.cpp", edited(game, "turn <= 100", "turn <= 101"));
    lab.write("all/cy_13_3_report.pdf", "");
    let mut command = lab.program(env!("CARGO_BIN_EXE_mastermind"));
    command.args("class all --out marks --build-time 10m --time-limit 1m".split(' '));
    command.args(reversi_lab::host::Sandbox::new().is_err().then_some("--no-sandbox"));
    assert!(Ran::from(command.output().unwrap()).ok().contains("a Canvas download with 3 students"));
    assert_eq!(
        cells(&lab, &["student", "id", "program"]),
        ["ada|11|correct", "bo|12|wrong", "cy|13|missing"]
    );
    page_has(&lab, "bo (12)", &["your Mastermind work", "FAILED"]);
}

/// What the mock students share: the first legal move on a board of 0, 1 and 2, as a row and a column.
const FIRST_MOVE: &str = "
def first_move(board, me):
    n = len(board)
    for r, c in [(r, c) for r in range(n) for c in range(n) if not board[r][c]]:
        for dr, dc in [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]:
            line = [board[r + k * dr][c + k * dc] for k in range(1, n) if 0 <= r + k * dr < n and 0 <= c + k * dc < n]
            run = next((k for k, cell in enumerate(line) if cell != 3 - me), 0)
            if run and line[run] == me:
                return r, c
";

/// Marks ada with one of the example adapters. She must forfeit nothing, and both sides must have had to pass.
#[track_caller]
fn assert_plays_whole_games(lab: &Lab, course: &str, flags: &str) {
    let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("agents/harnesses").join(course);
    for file in examples.read_dir().unwrap().map(Result::unwrap).filter(|file| file.path().is_file()) {
        lab.write(&format!("harness/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    lab.write("all/bo/report.pdf", "");
    mark(lab, &format!("--harness harness --build-time 10m --games 10 {flags}"));
    assert_eq!(
        statuses(lab),
        ["ada|ok|missing", "bo|missing|missing"],
        "{}",
        lab.read("marks/students/ada.html")
    );
    assert_eq!(cells(lab, &["games", "forfeits"])[0], "50|0");
    let (stored, mut passes) =
        (reversi_lab::arena::Stored::open(&[lab.path("marks/league/group-1")]).unwrap(), [0, 0]);
    let ada = stored.manifest().names().iter().position(|name| name == "ada").unwrap();
    let count = |game: reversi_lab::PlayedGame| {
        for pair in game
            .record
            .moves()
            .windows(2)
            .filter(|pair| pair[0].side == pair[1].side && game.seats.contains(&ada))
        {
            passes[usize::from(game.seats[pair[0].side.index()] == ada)] += 1;
        }
    };
    stored.standings(count).unwrap();
    assert!(passes[0] > 0 && passes[1] > 0, "{passes:?}");
}

#[test]
#[ignore = "needs Python"]
fn torontos_interface_plays() {
    let lab = Lab::new();
    let student = "from othello_shared import first_move\nprint('Mock')\ncolor, _, _, _, _ = map(int, input().split(','))\n\
                   while True:\n    status, _, _ = input().split()\n    if status == 'SCORE':\n        \
                   row, column = first_move(eval(input()), color)\n        print(column, row)\n";
    lab.write("harness/othello_shared.py", FIRST_MOVE).write("all/ada/a2/agent.py", student);
    assert_plays_whole_games(&lab, "toronto", "--sizes 6");
}

#[test]
#[ignore = "needs Python"]
fn mcgills_interface_plays() {
    let lab = Lab::new();
    let student = "from agents.agent import Agent\nfrom helpers import first_move\nclass StudentAgent(Agent):\n    \
                   def step(self, chess_board, player, opponent):\n        assert player + opponent == 3\n        \
                   return first_move(chess_board, player)\n";
    // The test needs no real NumPy.
    lab.write("harness/helpers.py", FIRST_MOVE).write("harness/numpy.py", "array = list");
    lab.write("harness/agents/agent.py", "class Agent: pass").write("all/ada/student_agent.py", student);
    assert_plays_whole_games(&lab, "mcgill", "--sizes 6");
}

#[test]
#[ignore = "needs a C++ compiler and make"]
fn caltechs_interface_plays_from_the_start_and_says_so_otherwise() {
    let lab = Lab::new();
    lab.write("all/ada/wrapper.cpp", include_str!("fixtures/caltech.cpp"))
        .write("all/ada/testgame.cpp", "int main() {}");
    assert_plays_whole_games(&lab, "caltech", "--no-openings");
    mark(&lab, "--reset --harness harness");
    page_has(&lab, "ada", &["add --no-openings"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C and a C++ compiler"]
fn a_build_that_met_a_full_disk_is_tried_again_and_a_wrong_one_is_not() {
    use std::os::unix::fs::PermissionsExt;

    let (lab, _) = assignment();
    lab.reversi("plugin new all/agent --lang c").ok();
    lab.write("all/program/main.cpp", CPP).write("all/wrong/main.cpp", "int main() { return }");
    for compiler in ["cc", "c++"] {
        let full = format!(
            "[ -e '{}' ] && echo 'error: No space left on device' && exit 1",
            lab.path("full").display()
        );
        lab.write(compiler, format!("#!/bin/sh\n[ $# -gt 2 ] && {full}\nexec {compiler} \"$@\"\n"));
        std::fs::set_permissions(lab.path(compiler), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mark = || {
        let mut command = lab.command("class all --out marks --no-sandbox --build-time 10m --time-limit 5m");
        command.env("CC", lab.path("cc")).env("CXX", lab.path("c++"));
        Ran::from(command.output().unwrap()).ok()
    };
    lab.write("full", "");
    mark();
    assert_eq!(
        cells(&lab, &["agent", "program"]),
        ["build-failed|", "missing|build-failed", "missing|build-failed"]
    );
    std::fs::remove_file(lab.path("full")).unwrap();
    assert!(mark().contains("2 new programs"));
    assert_eq!(cells(&lab, &["agent", "program"]), ["ok|", "missing|correct", "missing|build-failed"]);
    assert!(mark().contains("0 new programs"));
}
