//! `reversi verify`, as a teacher uses it.

use serde_json::{Value, json};

use crate::class::zip;
use crate::lab::Lab;

/// A lab whose input.txt sets three games, and the results.txt for it.
pub(crate) fn assignment() -> (Lab, String) {
    let lab = Lab::new();
    lab.write("input.txt", "6,4,8").reversi("--alg1 random --alg2 random --seed 1").ok();
    let good = lab.read("results.txt");
    (lab, good)
}

fn verdict(lab: &Lab, text: &str, flags: &str) -> Value {
    let ran = lab.write("a.txt", text).reversi(&format!("verify a.txt --json {flags}"));
    let verdict = serde_json::from_str::<Value>(&ran.stdout).unwrap()["files"][0].take();
    assert_eq!(ran.code, Some(i32::from(verdict["status"] != "correct")));
    verdict
}

/// Rewrites each square, given its row, its column and whether it is a flip.
pub(crate) fn with_squares(text: &str, write: impl Fn(usize, usize, bool) -> String) -> String {
    let word = |(place, word): (usize, &str)| match word.parse::<reversi_lab::Square>() {
        Ok(square) if word.starts_with('r') => write(square.row(), square.column(), place > 0),
        _ => word.to_owned(),
    };
    text.lines().map(|line| Vec::from_iter(line.split(' ').enumerate().map(word)).join(" ") + "\n").collect()
}

#[test]
fn a_file_must_have_the_games_that_were_set() {
    let (lab, good) = assignment();
    let games = Vec::from_iter(good.split("\n\n").map(str::trim_end));
    let of = |order: &[usize]| Vec::from_iter(order.iter().map(|&game| games[game])).join("\n\n") + "\n";
    let line_after = |order: &[usize]| json!(of(order).lines().count() + 2);
    for (order, status, line, words) in [
        (&[0, 1, 2][..], "correct", json!(null), ""),
        (&[0], "incomplete", json!(null), "only 1; the first that it lacks is game 2, of size 4"),
        (&[0, 2], "incomplete", json!(null), "game 2, of size 4"),
        (&[0, 2, 1], "wrong", line_after(&[0]), "expected \"size = 4\" for game 2"),
        (&[0, 1, 2, 2], "wrong", line_after(&[0, 1, 2]), "expected the end of the file"),
    ] {
        let found = verdict(&lab, &of(order), "--input input.txt");
        assert_eq!(
            (&found["status"], &found["line"], &found["games"]),
            (&json!(status), &line, &json!(order.len()))
        );
        assert!(found["message"].as_str().unwrap_or_default().contains(words), "{found}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_incomplete_and_a_wrong_last_line_is_not() {
    let (lab, good) = assignment();
    let verifier =
        reversi_lab::Verifier::new().with_sizes(reversi_lab::read_sizes(lab.path("input.txt")).unwrap());
    // Every kind of line is near the start of the file or the end of a game.
    let is_near_end = |length: usize| good.match_indices("win").any(|(at, _)| at.abs_diff(length) < 40);
    for length in (9..good.len() - 1).filter(|&length| length < 50 || is_near_end(length)) {
        let found = verifier.verify([lab.write("a.txt", &good[..length]).path("a.txt")]).unwrap().remove(0);
        assert_eq!(found.status, reversi_lab::ResultsStatus::Incomplete, "{:?}", found.message);
    }
    let kept = good.strip_suffix("win = draw\n").unwrap();
    assert_eq!(verdict(&lab, &format!("{kept}win = alg1"), "")["status"], "wrong");
    assert_eq!(verdict(&lab, "", "")["status"], "incomplete");
}

#[test]
fn the_usual_slips_are_named_and_others_get_no_guess() {
    let (lab, good) = assignment();
    let swap_names =
        |text: &str| text.replace("alg1", "alg0").replace("alg2", "alg1").replace("alg0", "alg2");
    let from_one = |text: &str| with_squares(text, |row, column, _| format!("r{}c{}", row + 1, column + 1));
    let first = good.split("\n\n").next().unwrap();
    let mirrored = with_squares(first, |row, column, _| format!("r{row}c{}", 5 - column));
    let flips_swapped =
        |row, column, is_flip| if is_flip { format!("r{column}c{row}") } else { format!("r{row}c{column}") };
    let transposed = with_squares(&good, |row, column, _| format!("r{column}c{row}"));
    for (text, flags, slips) in [
        (from_one(&good), "", &["from 1"][..]),
        (from_one(&mirrored), "--strict", &["from 1", "mirrored start"]),
        (with_squares(&good, |row, column, _| format!("c{column}r{row}")), "", &["row and column swapped"]),
        (with_squares(&good, flips_swapped), "", &["row and column swapped"]),
        (transposed, "--strict", &["row and column swapped"]),
        (mirrored.clone(), "", &["mirrored start"]),
        (swap_names(&good), "", &["wrong first player"]),
        (swap_names(&mirrored), "", &["wrong first player"]),
        (good.replacen("alg2,", "alg1,", 1), "", &[]),
        (good.replacen(" r", " r1", 1), "", &[]),
    ] {
        let found = verdict(&lab, &text, flags);
        let named = found["slips"].as_array().unwrap();
        assert!(found["status"] == "wrong" && named.len() == slips.len(), "{found}");
        assert!(
            named.iter().zip(slips).all(|(named, slip)| named.as_str().unwrap().contains(slip)),
            "{found}"
        );
    }
    lab.write("a.txt", from_one(&good))
        .reversi("verify a.txt")
        .fails(1, &["a.txt:2:1", "\n  It counts rows", "\n  All else is legal in its 3 games."]);
}

#[test]
fn folders_and_zips_are_searched_and_copies_are_named() {
    let (lab, good) = assignment();
    lab.write("all/ada/work/results.txt", &good).write("all/ada/README.txt", "Hello");
    lab.write("all/=bo.txt", good.replace('\n', "\r\n")).write("all/di/results.txt", &good[..good.len() / 2]);
    lab.write(
        "all/cy.zip",
        zip(&[("cy/Results.txt", good.as_bytes()), ("__MACOSX/cy/._Results.txt", b"\0")]),
    );
    lab.write("none/notes.txt", "");
    let ran = lab.reversi("verify all none").fails(1, &["none holds no results.txt"]);
    let copies = "identical: all/=bo.txt, all/ada/work/results.txt, all/cy.zip/cy/Results.txt\n";
    assert!(ran.stdout.replace('\\', "/").ends_with(copies), "{}", ran.stdout);

    let mut command = lab.command("verify =bo.txt ada di gone --csv");
    let table = command.current_dir(lab.path("all")).output().unwrap().stdout;
    let rows = csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap);
    let rows = Vec::from_iter(rows.map(|row| [0, 1, 9].map(|field| row[field].replace('\\', "/")).join("|")));
    let ada = "ada/work/results.txt";
    let expected = [
        &format!("'=bo.txt|correct|{ada}"),
        &format!("{ada}|correct|'=bo.txt"),
        "di/results.txt|incomplete|",
        "gone|missing|",
    ];
    assert_eq!(rows, expected);
}

const MIRRORED: &str = include_str!("check/fixtures/mirrored-4.txt");
const STOPS_AT_PASS: &str = include_str!("check/fixtures/stops-at-pass-4.txt");
const TIE: &str = include_str!("check/fixtures/tie-as-draw.txt");

#[test]
fn a_tie_may_be_spelled_in_any_plain_way_unless_strict() {
    let lab = Lab::new();
    for text in [TIE, TIE.trim_end(), &TIE.replace("draw", "win = Tie")] {
        assert_eq!(verdict(&lab, text, "")["draws"], 1);
        assert_ne!(verdict(&lab, text, "--strict")["status"], "correct");
    }
}

#[test]
fn a_cause_is_named_with_whether_all_else_is_legal() {
    let (lab, good) = assignment();
    let three = |text: &str| [text; 3].join("\n");
    for (text, cause, is_all) in [
        (MIRRORED.to_owned(), "mirrored start", true),
        (STOPS_AT_PASS.to_owned(), "only one side has to pass", true),
        (format!("{STOPS_AT_PASS}\nsize = 4\nr0c0 alg1, r1c1\n"), "only one side has to pass", false),
        (TIE.replace("draw", "win = alg2"), "when the game is a tie", true),
        (three(&TIE.replace("draw\n", "")) + "draw", "no last line", true),
        (TIE.replace("alg2 = 8", "alg2 = 7"), "counts are wrong", true),
        (TIE.replace("r0c2 alg1", "alg2 passes\nr0c2 alg1"), "a line for a pass", true),
        (good.replace(" = ", "="), "spaces, punctuation", true),
        (good.replace("\n\n", "\n"), "no empty line", true),
    ] {
        let found = verdict(&lab, &text, "");
        let slips = found["slips"].as_array().unwrap();
        assert!(slips.len() == 1 && slips[0].as_str().unwrap().contains(cause), "{found}");
        assert_eq!(
            (&found["status"], &found["all_else_is_legal"]),
            (&json!("wrong"), &json!(is_all)),
            "{found}"
        );
    }
}

#[test]
fn one_spoiled_move_gets_no_cause() {
    let (lab, good) = assignment();
    let verifier = reversi_lab::Verifier::new();
    let lines = Vec::from_iter(good.lines());
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.starts_with('r')) {
        for spoiled in [line.rsplit_once(' ').unwrap().0.to_owned(), format!("{line} r0c0")] {
            let text = [&lines[..index], &[&spoiled], &lines[index + 1..]].concat().join("\n");
            let found = verifier.verify([lab.write("a.txt", text).path("a.txt")]).unwrap().remove(0);
            assert_eq!(found.line, Some(index as u64 + 1));
            assert!(found.slips.is_empty() || spoiled.starts_with("r0c0"), "{spoiled}: {:?}", found.slips);
        }
    }
}

#[test]
fn the_board_marks_what_a_line_gets_wrong() {
    let lab = Lab::new();
    let flips = TIE.replace("r3c3 alg2, r3c2 r2c2", "r3c3 alg2, r3c2 r2c1");
    let board = [
        "Game 1, move 4, with alg2 to move:",
        "    a  b  c  d",
        " 1  .  .  .  .  r0",
        " 2  .  O  X  .  r1",
        " 3  X ?X?!X! .  r2",
        " 4  .  O (X)[O] r3",
        "   c0 c1 c2 c3",
        "X alg1   O alg2   [ ] the move   ( ) right flip   ! ! missed flip   ? ? wrong flip\n",
    ];
    assert_eq!(verdict(&lab, &flips, "")["diagnosis"], board.join("\n"));
    let shown = lab.reversi("show a.txt").fails(0, &["a.txt:5:"]).stdout;
    assert!(shown.contains("Move 3:") && !shown.contains("Move 4:") && shown.contains(board[4]), "{shown}");
    lab.reversi("show a.txt --move last --output a.svg").ok();
    let marks = ["missed", "wrong", "legal"]
        .map(|mark| lab.read("a.svg").matches(&format!("class=\"{mark}\"")).count());
    // Each is in the key too.
    assert_eq!(marks, [2, 2, 0]);

    lab.write("a.txt", MIRRORED).reversi("verify a.txt").fails(1, &[" 4  . ?.? +  .  r3", "+ legal move"]);
    lab.write("a.txt", STOPS_AT_PASS).reversi("verify a.txt").fails(1, &["move 10, with alg1", " 2  + "]);
}

#[test]
fn a_folder_and_its_entries_get_the_same_verdicts() {
    let (lab, good) = assignment();
    lab.write("all/ada/out/results.txt", &good)
        .write("all/ada/docs/notes.md", "")
        .write("all/bo/main.cpp", "");
    lab.write("all/cy.zip", zip(&[("main.py", b"")])).write("all/di.pdf", "%PDF").write("all/ed.txt", TIE);
    lab.write("all/input.txt", "4");
    let entries = "verify --csv all/ada all/bo all/cy.zip all/di.pdf all/ed.txt all/input.txt";
    let table = lab.reversi("verify --csv all").stdout.replace('\\', "/");
    assert_eq!(table, lab.reversi(entries).stdout.replace('\\', "/"));
    let statuses = Vec::from_iter(table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()));
    assert_eq!(statuses, ["correct", "missing", "missing", "missing", "correct"]);

    lab.write("one/results.txt", &good).write("one/docs/notes.md", "").reversi("verify one").ok();
    lab.write("two/output.txt", &good)
        .reversi("verify two/results.txt")
        .fails(1, &["output.txt. Name that file"]);
}
