//! `reversi class`. These tests have no agents, so they need no tools.

mod downloads;
mod keeping;
#[cfg(target_os = "linux")]
mod needs_tools;
#[cfg(target_os = "linux")]
mod programs;

use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::lab::Lab;
use crate::verify::assignment;

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        match name.split_once(" -> ") {
            Some((link, target)) => writer.add_symlink(link, target, SimpleFileOptions::default()).unwrap(),
            None => {
                writer.start_file(*name, SimpleFileOptions::default()).unwrap();
                writer.write_all(bytes).unwrap();
            }
        }
    }
    writer.finish().unwrap().into_inner()
}

fn rows(lab: &Lab) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(lab.path("marks/marks.csv"))
        .unwrap()
        .into_deserialize()
        .map(Result::unwrap)
        .collect()
}

/// The rows of marks.csv by student.
fn marks(lab: &Lab) -> BTreeMap<String, HashMap<String, String>> {
    rows(lab).into_iter().map(|row| (row["student"].clone(), row)).collect()
}

/// For each row in its order, these columns with `|` between them.
fn cells(lab: &Lab, columns: &[&str]) -> Vec<String> {
    rows(lab)
        .iter()
        .map(|row| Vec::from_iter(columns.iter().map(|&column| &*row[column])).join("|"))
        .collect()
}

/// `student|agent|results` for each row, in the order of their bytes.
fn statuses(lab: &Lab) -> Vec<String> {
    marks(lab).values().map(|row| ["student", "agent", "results"].map(|key| &*row[key]).join("|")).collect()
}

#[track_caller]
fn page_has(lab: &Lab, student: &str, pieces: &[&str]) -> String {
    let page = lab.read(&format!("marks/students/{student}.html"));
    let body = page.split_once("<body>").unwrap().1;
    pieces.iter().for_each(|piece| assert!(body.contains(piece), "{piece:?} is not in:\n{body}"));
    body.to_owned()
}

const MARK: &str = "class all --input input.txt --out marks --no-sandbox";

#[test]
fn zips_stay_within_their_folder_and_their_limits() {
    let (lab, good) = assignment();
    let (good, outside) = (good.as_bytes(), lab.path("escaped.txt").display().to_string());
    let link = format!("results.txt -> {}", lab.path("results.txt").display());
    lab.write("all/escape.zip", zip(&[("../../escaped.txt", b"x"), (&outside, b"x"), (&link, b"")]));
    lab.write("all/windows.zip", zip(&[("my work\\results.txt", good)]));
    lab.write("all/moodle/upload.zip", zip(&[("inner.zip", &zip(&[("a/b/results.txt", good)]))]));
    lab.write("all/damaged.zip", &zip(&[("results.txt", good)])[..200]);
    lab.write("all/deep.zip", zip(&[(&format!("{}results.txt", "a/".repeat(30)), good)]));
    let names = Vec::from_iter((0..10_001).map(|number| number.to_string()));
    lab.write("all/many.zip", zip(&Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])))));
    // The length that the zip's directory gives is 24 bytes into its entry.
    let mut bomb = zip(&[("results.txt", good)]);
    let entry = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 27] = 0x40;
    lab.write("all/bomb.zip", bomb).write("tmp/.keep", "");

    let output = lab.command(MARK).envs(["TMPDIR", "TMP"].map(|name| (name, lab.path("tmp")))).output();
    crate::lab::Ran::from(output.unwrap()).ok();
    let marks = marks(&lab);
    for (student, results, note) in [
        ("bomb", "missing", "limit of 256 MiB"),
        ("damaged", "missing", "damaged.zip cannot be unpacked"),
        ("deep", "missing", "limit of 20 nested folders"),
        ("escape", "missing", "is left out"),
        ("many", "missing", "limit of 10000 files"),
        ("moodle", "correct", ""),
        ("windows", "correct", ""),
    ] {
        assert!(
            marks[student]["results"] == results && marks[student]["note"].contains(note),
            "{:?}",
            marks[student]
        );
    }
    page_has(
        &lab,
        "escape",
        &["../../escaped.txt is left out: its name leads outside", "results.txt is left out: it is a link"],
    );
    assert_eq!(lab.files(), ["all", "input.txt", "marks", "results.txt", "tmp"]);
    assert_eq!(lab.path("tmp").read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn names_and_messages_stay_text_and_no_link_is_followed() {
    let (lab, good) = assignment();
    for name in [
        "<b>Al & \"Bo\"/results.txt",
        "=1+1.txt",
        "CON.txt",
        "ada.txt",
        "ada/results.txt",
        "Ada/results.txt",
        "x\x1b[2J.txt",
    ] {
        lab.write(&format!("all/{name}"), &good);
    }
    lab.write("all/ed/results.txt", "size = 4\n<script>alert(1)</script>\n")
        .write("all/.DS_Store", "")
        .write("all/flo/x.pdf", "");
    for link in ["all/flo/results.txt", "all/gus.txt"] {
        std::os::unix::fs::symlink(lab.path("results.txt"), lab.path(link)).unwrap();
    }
    assert!(!lab.reversi(MARK).ok().contains('\x1b'));
    let correct = |name| format!("{name}|missing|correct");
    let mut expected = Vec::from(["'=1+1", "<b>Al & \"Bo\"", "Ada", "CON", "ada", "ada.txt"].map(correct));
    expected.extend(["ed|missing|wrong", "flo|missing|missing", "gus|missing|missing"].map(String::from));
    expected.push(correct("x\\u{1b}[2J"));
    assert_eq!(statuses(&lab), expected);

    let pages = lab
        .path("marks/students")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let pages = std::collections::BTreeSet::from_iter(pages.map(|page| page.to_lowercase()));
    assert!(
        pages.len() == 10 && pages.contains("_con.html") && pages.contains("_b_al & _bo_.html"),
        "{pages:?}"
    );
    let index = lab.read("marks/index.html");
    assert!(
        index.contains("students/_b_Al%20%26%20_Bo_.html")
            && !index.contains("<b>Al")
            && !index.contains("<script")
    );
    assert!(!page_has(&lab, "ed", &["line 2", "script&#62;alert(1)"]).contains("<script"));
}

#[test]
fn a_student_may_have_the_name_of_a_tools_folder() {
    let (lab, good) = assignment();
    lab.write("all/Target/results.txt", &good).write("all/__MACOSX/results.txt", &good);
    lab.reversi("class all --out marks --no-sandbox").ok();
    let marks = lab.read("marks/marks.csv");
    assert!(marks.lines().count() == 2 && marks.contains("Target,missing,correct"), "{marks}");
}

#[test]
fn only_an_earlier_markings_files_are_replaced() {
    let (lab, good) = assignment();
    lab.write("all/ada.txt", &good).write("all/bo.txt", &good).write("mine/marks.csv", "precious");
    let refused = |arguments: &str, code, words| {
        lab.reversi(&format!("class {arguments} --no-sandbox")).fails(code, &[words])
    };
    refused("all --out mine", 1, "is not from an earlier marking");
    refused("all --out new/../all/marks", 1, "would change the folder of the submissions");
    refused("gone --out marks", 1, "gone: there is no such file");
    refused("input.txt --out marks", 1, "input.txt is a file");
    refused("all --out marks --games 3", 2, "even number");
    assert_eq!(lab.files(), ["all", "input.txt", "mine", "results.txt"]);

    lab.write("marks/notes.txt", "mine").reversi(MARK).ok();
    std::fs::remove_file(lab.path("all/bo.txt")).unwrap();
    lab.write("marks/students/bo.pdf", "mine").reversi(MARK).ok();
    let kept = ["notes.txt", "students/bo.pdf", "students/ada.html", "students/bo.html"];
    assert_eq!(kept.map(|file| lab.path("marks").join(file).exists()), [true, true, true, false]);
    lab.write("marks/work/class.json", "{\"version\": 3}");
    refused("all --out marks", 1, "damaged or of a later version");
}

#[test]
fn no_student_runs_unconfined_unless_the_teacher_says_so() {
    let lab = Lab::new();
    let ran = lab.write("all/ada.txt", "").reversi("class all --out marks");
    match reversi_lab::host::Sandbox::new() {
        Ok(_) => assert!(ran.ok().contains("Marked 1 student")),
        Err(_) => assert!(
            ran.fails(1, &["cannot confine", "--no-sandbox"]).stdout.is_empty()
                && !lab.path("marks").exists()
        ),
    }
}
