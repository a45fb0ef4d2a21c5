//! What a second run keeps: the teacher's edits, the settings, the other students, and a folder of version 1.

use std::fs;

use super::{MARK, cells, marks, statuses};
use crate::lab::Lab;
use crate::verify::assignment;

fn marked_class() -> (Lab, String) {
    let (lab, good) = assignment();
    for student in ["007", "Zoë", "bo"] {
        lab.write(&format!("all/{student}/results.txt"), &good);
    }
    lab.reversi(MARK).ok();
    (lab, good)
}

#[test]
fn added_columns_stay_with_their_students() {
    let (lab, good) = marked_class();
    assert!(lab.read("marks/marks.csv").starts_with("\u{feff}student,agent,results,rank,"));
    // As Excel saves it in much of Europe, sorted, with a column in front, and with ours deleted but for one.
    let saved = b"grade;student;comment\r\n5,5;Zo\xeb;tr\xe8s bien, d\xe9j\xe0 \xe9l\xe9gant\r\n6;7;\"a;b\"\r\n=A2+1;bo;\r\n";
    lab.write("marks/marks.csv", saved).write("all/al/results.txt", &good);
    for _ in 0..2 {
        lab.reversi(MARK).ok();
        let rows = ["=\"007\"|6|a;b", "al||", "bo|=A2+1|", "Zoë|5,5|très bien, déjà élégant"];
        assert_eq!(cells(&lab, &["student", "grade", "comment"]), rows);
    }
    assert_eq!(fs::read(lab.path("marks/set-aside/1/marks.csv")).unwrap(), saved);

    fs::remove_dir_all(lab.path("all/Zoë")).unwrap();
    let ran = lab.reversi(MARK);
    assert!(
        ran.stderr.contains("no longer in the class: Zoë")
            && ran.stderr.contains("earlier marks.csv is kept"),
        "{ran:?}"
    );
    assert!(lab.read("marks/set-aside/2/marks.csv").contains("très bien") && marks(&lab).len() == 3);
}

#[test]
fn an_edited_page_stays_and_the_new_findings_go_beside_it() {
    let (lab, _) = marked_class();
    lab.write("marks/students/bo.html", "Well done!").write("all/bo/results.txt", "size = 4\n");
    for _ in 0..2 {
        assert!(lab.reversi(MARK).stderr.contains("your edits to students/bo.html are kept"));
        assert_eq!(lab.read("marks/students/bo.html"), "Well done!");
        assert!(lab.read("marks/students/unedited/bo.html").contains("incomplete"));
    }
    fs::remove_file(lab.path("marks/students/bo.html")).unwrap();
    lab.reversi(MARK).ok();
    assert!(
        lab.read("marks/students/bo.html").contains("incomplete")
            && !lab.path("marks/students/unedited/bo.html").exists()
    );
}

#[test]
fn settings_hold_until_a_flag_changes_them() {
    let (lab, good) = marked_class();
    lab.write("all/bo/results.txt", good.split("\n\n").next().unwrap());
    let run = |flags: &str| {
        lab.reversi(&format!("class all --out marks --no-sandbox {flags}")).ok();
        (marks(&lab)["bo"]["results"].clone(), lab.read("marks/index.html").contains("Zoë"))
    };
    fs::remove_file(lab.path("input.txt")).unwrap();
    assert_eq!([run("--hide-names"), run("")], [("incomplete".into(), false), ("incomplete".into(), false)]);
    assert_eq!(
        [run("--show-names"), run("--reset")],
        [("incomplete".into(), true), ("correct".into(), true)]
    );
}

#[test]
fn late_work_alone_is_refused() {
    let (lab, good) = marked_class();
    let before = lab.read("marks/marks.csv");
    lab.write("late/cy/results.txt", &good)
        .write("late/bo/results.txt", &good)
        .write("late/007/results.txt", &good);
    let late = "class late --out marks --no-sandbox";
    lab.reversi(late)
        .fails(1, &["lacks 1 student whose marks in marks would be lost: Zoë", "--drop-missing"]);
    ["Zoë", "bo"].iter().for_each(|student| fs::remove_dir_all(lab.path("all").join(student)).unwrap());
    lab.reversi(MARK).fails(1, &["lacks 2 students"]);
    assert_eq!(lab.read("marks/marks.csv"), before);
    lab.reversi(&format!("{late} --drop-missing")).ok();
    assert_eq!((marks(&lab).len(), lab.read("marks/set-aside/1/marks.csv")), (3, before));
}

#[test]
fn the_other_assignments_folder_is_refused() {
    let (lab, _) = marked_class();
    let mut command = lab.program(env!("CARGO_BIN_EXE_mastermind"));
    let output = command.args(["class", "all", "--out", "marks", "--no-sandbox"]).output().unwrap();
    crate::lab::Ran::from(output).fails(1, &["holds the marks for Reversi"]);
}

/// Release bc04824 made it with `--sizes 4 --games 2 --move-time 30s --seed 1 --hide-names`.
fn version_1() -> Lab {
    let lab = Lab::new();
    lab.write("all/cy/agent.c", "#include \"reversi_plugin.h\"\nint oops(\n").write("marks/work/.lock", "");
    lab.write("marks/work/class.json", include_str!("fixtures/version-1/class.json"));
    lab.write(
        "marks/marks.csv",
        include_str!("fixtures/version-1/marks.csv")
            .replace("note\n", "note,grade\n")
            .replace("failed.", "failed.,F"),
    );
    lab.write("marks/league/group-1/manifest.json", include_str!("fixtures/version-1/manifest.json"));
    lab.write("marks/league/group-1/games.jsonl", include_str!("fixtures/version-1/games.jsonl"));
    lab.write("marks/index.html", "<section id=\"league\">")
        .write("marks/students/cy.html", "Perhaps edited");
    lab
}

#[test]
fn a_folder_of_version_1_keeps_its_builds_its_aliases_and_its_files() {
    let lab = version_1();
    lab.write("all/ada/results.txt", "").write("all/bo/results.txt", "");
    assert!(lab.reversi("class all --out marks --no-sandbox").ok().contains("0 new agents"));
    assert_eq!(cells(&lab, &["student", "agent", "alias", "grade"])[2], "cy|build-failed|9DCED3|F");
    assert!(lab.read("marks/students/cy.html").contains("expected declaration specifiers"));
    assert_eq!(lab.read("marks/set-aside/1/league/group-1/games.jsonl").lines().count(), 42);
    assert_eq!(lab.read("marks/set-aside/2/students/cy.html"), "Perhaps edited");
    assert!(!lab.read("marks/index.html").contains("cy.html"));
}

#[test]
#[ignore = "needs Python"]
fn a_league_of_version_1_resumes_and_extends() {
    let lab = version_1();
    for (student, place) in [("ada", 0), ("bo", -1)] {
        lab.write(
            &format!("all/{student}/agent.py"),
            format!("def choose(turn):\n    return turn.legal_moves[{place}]\n"),
        );
    }
    // Of its 42 games, only those of the first expert are set aside and played again.
    assert!(lab.reversi("class all --out marks --no-sandbox").ok().contains("and 12 new games"));
    assert_eq!(lab.read("marks/league/group-1/set-aside/1/games.jsonl").lines().count(), 12);
    assert_eq!(cells(&lab, &["student", "score", "elo"]), ["ada|0.4167|-53", "bo|0.4583|-28", "cy||"]);
    lab.write("all/di/agent.py", lab.read("all/ada/agent.py"));
    assert!(lab.reversi("class all --out marks --no-sandbox").ok().contains("and 14 new games"));
    assert_eq!(statuses(&lab)[3], "di|ok|missing");
}
