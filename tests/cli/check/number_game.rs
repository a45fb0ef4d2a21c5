//! `mastermind check`.

use serde_json::Value;

use super::{Edits, Program, as_json, assert_found, run};

const GAME: Program = Program("game.cpp", include_str!("fixtures/numbers.cpp"));
const MASTERMIND: &str = env!("CARGO_BIN_EXE_mastermind");
const BUFFERED: (&str, &str) = ("_IOLBF, 0", "_IOFBF, 4096");

fn check(edits: Edits<'_>, flags: &str) -> Value {
    as_json(run(&GAME.with(edits), MASTERMIND, &format!("hw --json {flags}")))
}

fn failed(report: &Value) -> Vec<&str> {
    let cases = report["cases"].as_array().unwrap().iter().filter(|case| case["passed"] == false);
    cases.map(|case| case["name"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "needs a C++ compiler"]
fn every_answer_that_the_assignment_allows_passes() {
    let silent_points = [
        ("        printf(\"%d %d", "        if (turn < 100) printf(\"%d %d"),
        (" || !is_valid(guess)", ""),
        ("puts(line) < 0", "fputs(line, stdout) + 7"),
        ("if (scanf", "fputs(\"Guess: \", stderr); if (scanf"),
    ];
    for edits in [&[][..], &silent_points, &[BUFFERED]] {
        let report = check(edits, "");
        assert_eq!((failed(&report), report["cases"].as_array().unwrap().len()), (vec![], 40), "{report:#}");
    }
    assert_found(&check(&[BUFFERED], ""), "correct", &["does not flush"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_fault_fails_its_own_cases() {
    for (edit, names) in [
        (("turn <= 100", "turn <= 101"), &["FAILED"][..]),
        (("turn <= 100", "turn < 100"), &["FOUND on the last turn"]),
        (("count != 3", "count < 3"), &["E0 for an extra argument"]),
        (("strlen(guess) != ", "strlen(guess) < "), &["E1 for a guess that is too long"]),
        (
            ("return end(\"E1\");", "{ end(\"E1\"); continue; }"),
            &["E1 for a guess that is too short", "E1 for a guess that is too long"],
        ),
        (
            ("end(\"E2\")", "end(\"E1\")"),
            &["E2 for a word", "E2 for a letter among the digits", "E2 for a fraction"],
        ),
    ] {
        assert_eq!(failed(&check(&[edit], "")), names);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_secret_that_is_not_valid_is_found_out_with_or_without_flushing() {
    let starts_with_zero = ("(count > 0 || digit != '0')", "(count > 0 || digit == '0')");
    for edits in [&[starts_with_zero][..], &[starts_with_zero, BUFFERED]] {
        let report = check(edits, "");
        let names = failed(&report);
        assert!(names.len() >= 5 && names.iter().all(|name| name.starts_with("-r with")), "{names:?}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_failure_shows_the_call_what_was_typed_what_was_expected_and_what_came() {
    let swapped = GAME.with(&[("exact, misplaced);", "misplaced, exact);")]);
    let printed = run(&swapped, MASTERMIND, "hw").fails(1, &[]).stdout;
    let case = r#"failed: the assignment's example
  call      -u 130456
  typed     "123456" "132456" "130456"
  expected  "4 1" "5 0" "FOUND 3"
  got       "1 4" "0 5" "FOUND 3"
"#;
    assert!(printed.contains(case), "{printed}");

    let start = "    char secret[16]";
    let hung = check(&[(start, &format!("for (;;) pause();{start}"))], "--time-limit 200ms");
    assert_found(&hung, "timed-out", &["after 200ms", "not run"]);
    assert_found(&check(&[("count != 3 || ", "")], ""), "crashed", &["it died of"]);
    assert_found(&check(&[("int main", "int main(); oops")], ""), "build-failed", &["oops"]);
}
