//! `reversi check` and `mastermind check`, on correct programs of our own and on faults that are planted in them.

mod faults;
mod mishaps;
#[cfg(unix)]
mod number_game;

use std::fs;

use serde_json::{Value, json};

use crate::class::zip;
use crate::lab::{Lab, Ran};

/// A correct program: the name of its file, and its text.
#[derive(Clone, Copy)]
struct Program(&'static str, &'static str);

const CPP: Program = Program("main.cpp", include_str!("fixtures/game.cpp"));
const JAVA: Program = Program("Game.java", include_str!("fixtures/Game.java"));
const PYTHON: Program = Program("game.py", include_str!("fixtures/game.py"));

/// Pieces of a program's text, each with what replaces it.
type Edits<'a> = &'a [(&'a str, &'a str)];

impl Program {
    /// A lab that has the program in the folder `hw`, after these edits.
    #[track_caller]
    fn with(self, edits: Edits<'_>) -> Lab {
        let edit = |text: String, (old, new): &(&str, &str)| {
            assert!(text.contains(old), "{old:?} is not in {}", self.0);
            text.replacen(old, new, 1)
        };
        let lab = Lab::new();
        lab.write(&format!("hw/{}", self.0), edits.iter().fold(self.1.replace('\r', ""), edit));
        lab
    }
}

/// Runs a program of ours with a temporary folder of its own, which it must leave empty.
#[track_caller]
fn run(lab: &Lab, program: &str, arguments: &str) -> Ran {
    let temporary = tempfile::tempdir().unwrap();
    // No test may depend on how busy the machine is.
    let patience = if arguments.contains("--time-limit") { &[][..] } else { &["--time-limit", "300s"] };
    let mut command = lab.program(program);
    command.arg("check").args(arguments.split_whitespace()).args(patience).env("TMPDIR", temporary.path());
    let ran = command.output().unwrap().into();
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0, "{ran:?}");
    ran
}

#[track_caller]
fn as_json(ran: Ran) -> Value {
    let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    assert_eq!(ran.code, Some(i32::from(report["passed"] != true)), "{report:#}");
    report
}

#[track_caller]
fn in_words(lab: &Lab, arguments: &str) -> Ran {
    run(lab, env!("CARGO_BIN_EXE_reversi"), arguments)
}

#[track_caller]
fn check(lab: &Lab, arguments: &str) -> Value {
    as_json(in_words(lab, &format!("{arguments} --json")))
}

/// Demands a status, and these pieces somewhere in the report.
#[track_caller]
fn assert_found(report: &Value, status: &str, pieces: &[&str]) {
    assert_eq!(report["status"], status, "{report:#}");
    for piece in pieces {
        assert!(report.to_string().contains(piece), "{piece:?} is not in {report:#}");
    }
}

#[track_caller]
fn assert_passes(report: &Value) {
    assert_eq!((&report["passed"], &report["broken_rules"]), (&json!(true), &json!([])), "{report:#}");
}

#[test]
fn what_is_no_program_gets_a_clear_message() {
    let lab = Lab::new();
    fs::create_dir(lab.path("empty")).unwrap();
    lab.write("games/results.txt", "size = 4\n")
        .write("two/a.cpp", "int main() {}")
        .write("two/b.cpp", "int main() {}");
    assert_found(&check(&lab, "empty"), "missing", &["it is empty"]);
    assert_found(&check(&lab, "gone"), "missing", &["no such file"]);
    assert_found(&check(&lab, "games"), "missing", &["no source", "reversi verify"]);
    assert_found(&check(&lab, "two"), "build-failed", &["a.cpp, b.cpp", "--main"]);
    in_words(&lab, "two --main c.cpp").fails(2, &["c.cpp starts no program", "a.cpp, b.cpp"]);
    in_words(&lab, "two --rules global").fails(2, &["\"global\" is no rule", "student-number"]);
    in_words(&lab, "two/a.cpp --output two/a.cpp").fails(2, &["is the input"]);
}

#[test]
fn a_plugin_and_a_program_are_each_sent_to_their_own_command() {
    let (lab, mastermind) = (CPP.with(&[]), env!("CARGO_BIN_EXE_mastermind"));
    for language in ["c", "python", "rust"] {
        lab.reversi(&format!("plugin new {language}-agent --lang {language}")).ok();
        in_words(&lab, &format!("{language}-agent"))
            .fails(2, &[&format!("`reversi plugin check {language}-agent`")]);
    }
    run(&lab, mastermind, "c-agent").fails(2, &["`mastermind plugin check c-agent`"]);
    lab.write("game.py", PYTHON.1);
    for path in ["./hw", "./hw/main.cpp", "./game.py"] {
        lab.reversi(&format!("plugin check {path}")).fails(2, &[&format!("`reversi check {path}`")]);
    }
    let ran = Ran::from(lab.program(mastermind).args(["plugin", "check", "./hw"]).output().unwrap());
    ran.fails(2, &["`mastermind check ./hw`"]);
}

#[test]
#[ignore = "needs C and C++ compilers, a JDK and Python"]
fn correct_programs_pass_and_meet_every_situation() {
    for program in [CPP, Program("main.c", CPP.1), JAVA, PYTHON] {
        let report = check(&program.with(&[]), &format!("hw/{}", program.0));
        assert_passes(&report);
        assert_eq!((&report["games"], &report["untested"]), (&json!(69), &json!([])), "{}", program.0);
    }
}

#[test]
#[ignore = "needs Cargo"]
fn a_rust_program_is_built_with_or_without_a_project() {
    let game = format!("{:?}", include_str!("fixtures/tie-as-draw.txt"));
    let source = format!("// 100001\nfn main() {{ std::fs::write(\"results.txt\", {game}).unwrap() }}");
    let lab = Lab::new();
    lab.write("input.txt", "4").write("lone/my game.rs", &source).write("hw/src/main.rs", &source);
    lab.write("hw/Cargo.toml", "[package]\nname = \"ada\"\nedition = \"2021\"\n");
    for path in ["lone", "hw"] {
        let report = check(&lab, &format!("{path} --input input.txt"));
        assert_passes(&report);
        assert_eq!(report["untested"], json!(["early end"]));
    }
}

#[test]
#[ignore = "needs Python"]
fn the_submission_is_never_changed_and_its_results_are_never_taken() {
    let lab = PYTHON.with(&[("    main()", "    pass")]);
    let tie = include_str!("fixtures/tie-as-draw.txt");
    lab.write("input.txt", "4")
        .write("hw/results.txt", tie)
        .write("hw/output.txt", tie)
        .write("hw/input.txt", "6");
    assert_found(&check(&lab, "hw --input input.txt"), "missing", &["it writes no results.txt"]);

    lab.write("hw/game.py", PYTHON.1.replace("\"w\"", "\"a\""));
    assert_passes(&check(&lab, "hw --input input.txt --output kept.txt"));
    assert_eq!(fs::read_dir(lab.path("hw")).unwrap().count(), 4);
    assert_eq!([lab.read("hw/results.txt"), lab.read("hw/input.txt")], [tie, "6"]);
    lab.reversi("verify kept.txt --input input.txt").ok();
}

#[test]
#[ignore = "needs a C++ compiler and a JDK"]
fn projects_are_built_as_their_tools_leave_them() {
    let lab = Lab::new();
    let (rules, main) = CPP.1.split_at(CPP.1.find("int main").unwrap());
    let files = [
        ("Ada's work/src/main.cpp", &*format!("#include \"game.h\"\n{main}")),
        ("Ada's work/src/rules.cpp", &rules.replace("static void play", "void play")),
        ("Ada's work/include/game.h", "#include <stdio.h>\nvoid play(int, FILE *);"),
        ("Ada's work/old/draft.cpp", "int main() { unfinished }"),
    ];
    lab.write("input.txt", "4,6").write("ada.zip", zip(&files.map(|(name, text)| (name, text.as_bytes()))));
    let report = check(&lab, "ada.zip --input input.txt");
    assert_passes(&report);
    assert_eq!(report["other_mains"], json!(["Ada's work/old/draft.cpp"]));
    assert_found(&check(&lab, "ada.zip --main draft.cpp"), "build-failed", &["unfinished"]);

    let in_package = JAVA.1.replacen("import", "package uni.hw;\nimport", 1);
    lab.write("bo/src/uni/hw/Game.java", [in_package.as_bytes(), b"// G\xfcne\xfe"].concat());
    assert_passes(&check(&lab, "bo --input input.txt"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler, a JDK, Python and Landlock"]
fn needs_landlock_a_sandbox_changes_no_verdict_and_keeps_a_program_in() {
    for program in [CPP, JAVA, PYTHON] {
        assert_passes(&check(program.with(&[]).write("input.txt", "4"), "hw --sandbox --input input.txt"));
    }
    let outside = Lab::new();
    let lab = PYTHON.with(&[("    main()", &format!("    open({:?}, 'w')", outside.path("note.txt")))]);
    assert_found(&check(&lab, "hw --sandbox"), "crashed", &["PermissionError"]);
    assert!(outside.files().is_empty());
}
