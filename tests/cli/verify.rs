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
        .fails(1, &["a.txt:2:1", "\n  It counts rows"]);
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
