//! The layouts of the platforms, archives, and submissions with two candidates.

use super::{MARK, cells, marks, page_has, statuses, zip};
use crate::lab::Lab;
use crate::verify::assignment;

/// Marks these files as a folder, as a zip, and as a zip in a folder. Each must give `student|id|results` as in `rows`,
/// and `verify` must agree.
#[track_caller]
fn assert_download(platform: &str, files: &[(&str, &str)], rows: &[&str]) {
    let (lab, good) = assignment();
    let wrong = good.replacen("alg1,", "alg2,", 1);
    let content = |text: &str| match text {
        "good" => good.clone(),
        "wrong" => wrong.clone(),
        other => other.to_owned(),
    };
    let files = Vec::from_iter(files.iter().map(|(name, text)| (*name, content(text))));
    files.iter().for_each(|(name, text)| _ = lab.write(&format!("all/{name}"), text));
    let packed = zip(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes()))));
    lab.write("all.zip", &packed).write("kept/download.zip", packed);
    let layout = format!("This is a {platform} download with {} students.", rows.len());
    for path in ["all", "all.zip", "kept"] {
        let printed = lab.reversi(&format!("class {path} --input input.txt --out marks --no-sandbox")).ok();
        assert!(printed.contains(&layout), "{printed}");
        assert_eq!(cells(&lab, &["student", "id", "results"]), rows, "{path}");
        let ran = lab.reversi(&format!("verify {path} --input input.txt --json"));
        let verdicts: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        let found =
            Vec::from_iter(verdicts["files"].as_array().unwrap().iter().map(|file| file["status"].as_str()));
        assert_eq!(found, Vec::from_iter(rows.iter().map(|row| row.rsplit('|').next())));
        assert!(ran.stderr.contains(&layout), "{}", ran.stderr);
    }
}

#[test]
fn sakai() {
    let files = [
        ("Project code/Example, Ada(100001)/Submission attachment(s)/results.txt", "good"),
        ("Project code/Example, Ada(100001)/comments.txt", "size = 4\nr0c0 alg1 is not legal"),
        ("Project code/Sample, Bo(076557)/Submission attachment(s)/results.txt", "wrong"),
        ("Project code/Sample, Bo(076557)/Feedback Attachment(s)/results.txt", "good"),
        ("Project code/Absent, Cy(100003)/timestamp.txt", ""),
        ("Project code/grades.csv", ""),
    ];
    assert_download(
        "Sakai",
        &files,
        &["Ada Example|100001|correct", "Bo Sample|=\"076557\"|wrong", "Cy Absent|100003|missing"],
    );
}

#[test]
fn moodle_with_folders_or_without() {
    let rows = ["Ada Example|2001|correct", "Émile Sample|2003|wrong", "Zoë Sample|2002|correct"];
    let folders = [
        ("Ada Example_2001_assignsubmission_file/results.txt", "good"),
        ("Ada Example_2001_assignsubmission_onlinetext/onlinetext.html", "<p>Hello</p>"),
        ("Zoë Sample_2002_assignsubmission_file/results.txt", "good"),
        ("Émile Sample_2003_assignsubmission_file/results.txt", "wrong"),
    ];
    assert_download("Moodle", &folders, &rows);
    let flat = folders.map(|(name, text)| (name.replace('/', "_"), text));
    assert_download("Moodle", &Vec::from_iter(flat.iter().map(|(name, text)| (&**name, *text))), &rows);
}

#[test]
fn canvas_with_work_that_came_by_email() {
    let files = [
        ("exampleada_1001_50001_results.txt", "good"),
        ("exampleada_1004_50009_results.txt", "wrong"),
        ("samplebo_LATE_1002_50003_results-1.txt", "good"),
        ("samplebo_LATE_1002_50006_report.pdf", "%PDF"),
        ("cy/results.txt", "good"),
    ];
    let rows = ["cy|cy|correct", "exampleada|1001|correct", "exampleada|1004|wrong", "samplebo|1002|correct"];
    assert_download("Canvas", &files, &rows);
}

#[test]
fn gradescope_with_a_group() {
    let list = "---\nsubmission_3001:\n  :submitters:\n  - :name: Ada Example\n    :sid: '100001'\n  - :name: \"Cy O\\u0027Neil\"\n    \
                :sid:\n    :email: cy@example.org\n  :created_at: !ruby/object:ActiveSupport::TimeWithZone\n    utc: &1 2026-01-01\n\
                submission_3002:\n  :submitters:\n  - :name: Bo Sample\n    :sid: 100002\n";
    let files = [
        ("assignment_77_export/submission_3001/results.txt", "good"),
        ("assignment_77_export/submission_3002/results.txt", "wrong"),
        ("assignment_77_export/submission_metadata.yml", list),
    ];
    let rows = ["Ada Example|100001|correct", "Bo Sample|100002|wrong", "Cy O'Neil|cy@example.org|correct"];
    assert_download("Gradescope", &files, &rows);
}

#[test]
fn archives_are_read_or_named() {
    let (lab, good) = assignment();
    lab.write("all/ada.zip", include_bytes!("fixtures/deflate64.zip"));
    let tar = include_bytes!("fixtures/work.tar.gz");
    lab.write("all/bo.tar-1.gz", tar).write("all/cy.7z", "7z").write("all/di/hw.tgz", tar);
    lab.write("all/ed.zip", zip(&[("Project 1: Reversi/results.txt", good.as_bytes())]));
    lab.write("all/flo.tar.gz", &tar[..tar.len() - 6]).write("all/grades.xlsx", "");
    let ran = lab.reversi("class all --out marks --no-sandbox");
    assert!(
        ran.stderr.contains("not taken for students: grades.xlsx")
            && ran.ok().contains("cy: cy.7z is left out")
    );
    let rows = ["ada|correct", "bo|correct", "cy|missing", "di|correct", "ed|correct", "flo|missing"];
    assert_eq!(cells(&lab, &["student", "results"]), rows);
    assert!(marks(&lab)["flo"]["note"].contains("cannot be unpacked"));
}

#[test]
fn a_class_that_seems_to_be_one_student_gets_no_marks() {
    let (lab, good) = assignment();
    lab.write("all/week 3/ada/results.txt", &good).write("all/week 3/bo/results.txt", &good);
    lab.reversi(MARK).fails(1, &["seems to be one student, week 3", "ada/results.txt and bo/results.txt"]);
    lab.write("one/results.txt", &good).write("one/report.pdf", "");
    lab.reversi("class one --out marks --no-sandbox").fails(1, &["seems to be one student's work"]);
    assert!(!lab.path("marks").exists());
}

#[test]
fn of_two_candidates_the_teacher_is_told_and_can_choose() {
    let (lab, good) = assignment();
    lab.write("all/ada/a/results.txt", "size = 4\n").write("all/ada/b/results.txt", &good);
    lab.write("all/bo/draft/results.txt", "size = 4\n").write("all/bo/work/games.txt", &good);
    lab.write("all/cy/README.txt", "Sizes 4 to 16 work, as in r1c1 alg1.")
        .write("all/cy/params.txt", "size 4\ndepth 2");
    let told = "There are 2 results files: a/results.txt was marked, and not b/results.txt. To choose, add --choose ada=b/results.txt";
    let printed = lab.reversi(MARK).ok();
    for place in [printed, lab.read("marks/marks.csv"), lab.read("marks/index.html")] {
        assert!(
            place.replace("&#39;", "").replace('\'', "").contains(told)
                && place.contains("nothing to mark in README.txt and params.txt"),
            "{place}"
        );
    }
    assert_eq!(statuses(&lab), ["ada|missing|incomplete", "bo|missing|correct", "cy|missing|missing"]);
    assert!(!page_has(&lab, "ada", &["a/results.txt was marked"]).contains("--choose"));

    lab.reversi(&format!("{MARK} --choose ada=c")).fails(2, &["they have a/results.txt and b/results.txt"]);
    lab.reversi(&format!("{MARK} --choose eve=b")).fails(2, &["\"eve\" is not one of the students"]);
    for flags in ["--choose ada=./b", ""] {
        assert!(lab.reversi(&format!("{MARK} {flags}")).ok().contains("you chose b/results.txt"));
        assert_eq!(statuses(&lab)[0], "ada|missing|correct");
    }
}

#[test]
fn the_files_grow_with_the_class_and_not_with_its_square() {
    let lab = Lab::new();
    let sizes = [40, 160].map(|students| {
        (0..students).for_each(|number| {
            _ = lab.write(&format!("all/a-student-with-a-long-name-{number:03}.txt"), "size = 4\n")
        });
        lab.reversi("class all --out marks --no-sandbox").ok();
        ["marks/index.html", "marks/marks.csv"].map(|file| lab.read(file).len())
    });
    assert!((0..2).all(|file| sizes[1][file] < 5 * sizes[0][file]), "{sizes:?}");
    assert!(
        lab.read("marks/index.html").contains("proves no copying")
            && lab.read("marks/marks.csv").contains("and 149 more")
    );
}
