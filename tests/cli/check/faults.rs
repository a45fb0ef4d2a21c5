//! Faults in the games and broken rules, each planted in a correct program.

use serde_json::json;

use super::{CPP, Edits, JAVA, PYTHON, Program, assert_found, assert_passes, check, in_words};

/// Demands exactly these causes, and that they explain every game.
#[track_caller]
fn assert_causes(program: Program, faults: &[(Edits<'_>, &[&str])]) {
    for (edits, causes) in faults {
        let report = check(&program.with(edits), "hw");
        let (results, named) = (&report["results"], report["results"]["slips"].as_array());
        assert_eq!(
            (&report["status"], &results["all_else_is_legal"]),
            (&json!("wrong"), &json!(true)),
            "{edits:?}: {report:#}"
        );
        let named = Vec::from_iter(named.into_iter().flatten().filter_map(|slip| slip.as_str()));
        let are_named = named.len() == causes.len()
            && named.iter().zip(*causes).all(|(named, cause)| named.contains(cause));
        assert!(are_named, "{edits:?}: {named:#?}");
    }
}

const CLOSED: &str = "if run and owner(board, r, c) == side:";
const INSIDE: &str = "0 <= r < n and 0 <= c < n";

#[test]
#[ignore = "needs Python"]
fn faults_in_the_flips_get_their_causes() {
    assert_causes(
        PYTHON,
        &[
            (&[("(-1, 1), ", "")], &["never flips in the direction up-right."]),
            (
                &[("in DIRECTIONS:", "in [d for d in DIRECTIONS if 0 in d]:")],
                &["directions up-left, up-right, down-left, down-right."],
            ),
            (
                &[(
                    "names = [f\"r{r}c{c}\" for r, c in [move, *turned]",
                    "names = [f\"r{r}c{c}\" for r, c in [move, *turned] if r != move[0] or c >= move[1]",
                )],
                &["never lists its flips in the direction left,"],
            ),
            (&[("found += run", "return run")], &["only one run"]),
            (&[("found += run", "found += run[:1]")], &["only the nearest disc"]),
            (&[(INSIDE, "-n <= r < n and -n <= c < n")], &["wraps round the edge to the opposite side"]),
            (&[(INSIDE, "0 < r < n and 0 < c < n")], &["row 0 or column 0"]),
            (&[(INSIDE, "0 <= r < n - 1 and 0 <= c < n - 1")], &["last row or column"]),
            (&[(CLOSED, "if run and owner(board, r, c) != 0:")], &["ends at the edge"]),
            (&[(CLOSED, "if run and owner(board, r, c) != -1:")], &["ends at an empty square"]),
            (&[("== 3 - side:", "in (0, 3 - side):")], &["jumps over an empty square"]),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn faults_in_the_course_of_a_game_get_their_causes() {
    let (from_one, early) = (("f\"r{r}c{c}\"", "f\"r{r + 1}c{c + 1}\""), ("passes < 2", "passes < 1"));
    assert_causes(
        PYTHON,
        &[
            (&[early], &["only one side has to pass"]),
            (
                &[("[h][h] = 2", "[h][h] = 1"), ("[h - 1] = 1\n    lines", "[h - 1] = 2\n    lines")],
                &["mirrored start"],
            ),
            (&[("\"], 1, 0", "\"], 2, 0")], &["wrong first player"]),
            (&[("if board[r][c] == 0]", "if board[r][c] == 0 or len(lines) < 6]")], &["occupied"]),
            (&[("in (1, 2)", "in (2, 1)")], &["counts are swapped"]),
            (&[("    lines += [", "    b = n * n - a\n    lines += [")], &["include empty squares"]),
            (&[("if a > b", "if a >= b")], &["when the game is a tie"]),
            (&[("if a > b", "if a < b"), ("if b > a", "if b < a")], &["wrong winner"]),
            (&[("passes += 1", "passes += 1; lines.append('pass')")], &["a line for a pass"]),
            (&[("names[1:]", "names")], &["new disc among the flips"]),
            (&[from_one, early, ("(1, 0), ", "")], &["from 1", "has to pass", "direction down."]),
        ],
    );
}

#[test]
#[ignore = "needs a C++ compiler"]
fn faults_in_cpp_get_their_causes() {
    assert_causes(
        CPP,
        &[
            (
                &[("r >= 0 && r < n && c >= 0 && c < n", "r * n + c >= 0 && r * n + c < n * n")],
                &["wraps round the edge into the next row"],
            ),
            (&[("d < 8", "d < 7")], &["direction up-left."]),
            (&[("count ? 0 : passes + 1", "passes + !count")], &["only one side has to pass"]),
            (
                &[("int i = 0; i < n * n; i++) discs", "int i = 1; i < n * n; i++) discs")],
                &["counts are wrong"],
            ),
        ],
    );
    let elsewhere = check(&CPP.with(&[("results.txt", "output.txt")]), "hw");
    assert_found(&elsewhere, "missing", &["to output.txt, not to results.txt", "all correct"]);
    assert_found(
        &check(&CPP.with(&[("== 1; games++", "== 1 && !games; games++")]), "hw"),
        "incomplete",
        &["has only 1"],
    );
    assert_found(
        &check(&CPP.with(&[("play(n, out)", "play(n > 8 ? 8 : n, out)")]), "hw"),
        "wrong",
        &["size = 16"],
    );
}

#[test]
#[ignore = "needs a JDK"]
fn faults_in_java_get_their_causes() {
    assert_causes(
        JAVA,
        &[(&[("d < 9", "d < 8"), ("passes < 2", "passes < 1")], &["has to pass", "direction down-right."])],
    );
    let crashed = check(&JAVA.with(&[("r >= 0 && ", "")]), "hw");
    assert_found(&crashed, "crashed", &["ArrayIndexOutOfBoundsException", "Game.java:"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn variables_are_told_from_constants() {
    let constants = "#include <iostream>
        #include \"more.h\"
        const std::string NAMES[] = {\"alg1\", \"alg2\"};
        const std::string &FIRST = NAMES[0];
        constexpr int MOST = 16;
        typedef const double Fixed;
        Fixed HALF = 0.5;
        const char *const OUT = \"out\", *IN = \"in\";
        struct Counter { static int made; static inline int gone = 0; };
        int Counter::made = 0;
        extern int elsewhere;
        namespace rules { const int LEAST = next_least(); }";
    let lab = CPP.with(&[("/* more */", constants)]);
    let header = "inline int next_least() { static int least = 3; return ++least; }\n";
    lab.write("hw/more.h", header).write("input.txt", "4");
    let report = check(&lab, "hw --input input.txt");
    assert_passes(&report);
    assert_found(&report, "correct", &["pointers themselves can change: IN (main.cpp:13)"]);

    let variables = "static int unused;\nnamespace { long hidden = 1; }\nnamespace a::b { extern char grid[4][4]; }\n\
        char a::b::grid[4][4];\nconst char *current;\n#define DEFINE(name) bool name\nDEFINE(by_macro);";
    let lab = CPP.with(&[("/* more */", "#include \"lib/more.h\"")]);
    let report = check(lab.write("hw/lib/more.h", variables), "hw");
    assert_eq!((&report["passed"], &report["broken_rules"]), (&json!(false), &json!(["globals"])));
    let names = "5 global variables: unused (lib/more.h:1), hidden (lib/more.h:2), a::b::grid (lib/more.h:4), \
        current (lib/more.h:5), by_macro (lib/more.h:7);";
    assert_found(&report, "correct", &[names]);
    assert_passes(&check(&lab, "hw --rules console-output,student_number"));

    let in_c = Program("main.c", CPP.1).with(&[("/* more */", "int total;")]);
    assert_found(&check(&in_c, "hw"), "correct", &["1 global variable: total (main.c:6)"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_other_rule_is_reported_alone() {
    for (edit, rules) in [
        (("return 0;", "return puts(\"Done\") < 0;"), &["console-output"][..]),
        (("return 0;", "return fputs(\"Done\", stderr) < 0;"), &["console-output"]),
        (("return 0;", "return getchar() == 0;"), &["console-input"]),
        (("// 100001", "/* 100001 */"), &["student-number"]),
        (("// 100001", "// Homework 1, 2024"), &["student-number"]),
        (("// 100001", "\u{feff}//Ada Example, s100001\r"), &[]),
        (("return 0;", "return 1;"), &[]),
    ] {
        let report = check(CPP.with(&[edit]).write("input.txt", "4"), "hw --input input.txt");
        assert_eq!(
            (&report["status"], &report["broken_rules"]),
            (&json!("correct"), &json!(rules)),
            "{edit:?}"
        );
        assert_eq!(report["passed"], rules.is_empty());
    }
}

#[test]
#[ignore = "needs Python"]
fn a_student_is_shown_the_line_the_board_the_cause_and_the_rules() {
    let lab =
        PYTHON.with(&[("passes < 2", "passes < 1"), ("    main()", "    main(); input('Press Enter')")]);
    let ran = in_words(&lab, "hw").fails(1, &[]);
    let pieces = [
        "wrong: results.txt:",
        "+ legal move",
        "has to pass",
        "All else is legal in its 60 games",
        "console-input",
        "\"Press Enter\"",
    ];
    assert!(
        pieces.iter().all(|piece| ran.stdout.contains(piece)) && ran.stdout.ends_with("hw did not pass\n"),
        "{}",
        ran.stdout
    );

    let same_game = PYTHON.with(&[("chance.shuffle(squares)", "pass")]);
    let printed = in_words(&same_game, "hw").ok();
    assert!(printed.contains("Its games had no ") && printed.ends_with("hw passed\n"), "{printed}");
}
