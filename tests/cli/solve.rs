use serde_json::{Value, json};

use crate::lab::Lab;

const START: &str = "-----OX--XO-----X";
/// After b1 on 4x4. White wins by 10 with a1, and by less with the others.
const REPLY: &str = "-X---XX--XO-----O";

fn lines(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_gives_a_line_for_each_position() {
    let lab = Lab::new();
    lab.write("a.obf", format!("% small\r\n{REPLY}; A1:+10;\r\nOX--------------X\r\nXX--------------O;\r\n"));
    let found = lines(&lab.reversi("solve a.obf --json --threads 2").ok());
    let pairs: Vec<_> = found.iter().map(|line| json!([line["move"], line["score"]])).collect();
    assert_eq!(pairs, [json!(["a1", 10]), json!(["pass", -16]), json!([null, -16])]);
    assert!(found[0]["nodes"].as_u64().unwrap() > 10 && found[0]["seconds"].is_f64());
}

#[test]
fn a_board_that_begins_with_a_hyphen_is_no_flag() {
    let table = Lab::new().reversi(&format!("solve --position {START} --all")).ok();
    assert_eq!(table.matches(" -10").count(), 4, "{table}");
}

#[test]
fn any_of_several_best_moves_is_a_right_answer() {
    let lab = Lab::new();
    lab.write("a.obf", ["b1", "a2", "d3", "c4"].map(|name| format!("{START}; {name}:-10;\n")).concat());
    assert!(lab.reversi("solve a.obf").ok().contains("4 of 4 match the file"));
}

#[test]
fn wrong_answers_are_named_and_the_rest_is_still_solved() {
    let lab = Lab::new();
    for (answers, flags, complaint) in [
        ("a1:+8", "", "a1 scores +10, but the file says +8"),
        ("+12", "", "the position scores +10, but the file says +12"),
        ("c1:+10", "", "c1 scores "),
        ("c1:+10; a1:+10", "--all", "c1 scores "),
        ("c1:+12; a1:+10", "", "but the file"),
        ("a1:+10; c1:+9", "--all", "c1 scores "),
    ] {
        lab.write("a.obf", format!("{REPLY}; {answers};\n{START}; b1:-10;\n"));
        let ran = lab.reversi(&format!("solve a.obf {flags}")).fails(1, &["a.obf:1: ", complaint]);
        assert!(ran.stdout.contains("1 of 2 match the file"), "{}", ran.stdout);
    }
}

#[test]
fn bad_input_is_refused_before_any_work() {
    let lab = Lab::new();
    lab.write("a.obf", format!("{START}\n--X\n"));
    assert_eq!(lab.reversi("solve a.obf").fails(1, &["a.obf:2:1: the board has 3 symbols"]).stdout, "");
    lab.reversi("solve b.obf").fails(1, &["b.obf: there is no such file"]);
    lab.reversi("solve --position XO-").fails(2, &["the board has 3 symbols"]);
    lab.reversi("solve").fails(2, &["FILE"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_solve_keeps_its_finished_lines() {
    use std::io::{BufRead, BufReader};

    let lab = Lab::new();
    lab.write("a.obf", format!("{START}\n{0}OX------XO{0}X\n", "-".repeat(27)));
    let mut child = lab.command("solve a.obf --json --hash 1").spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines(&stdout.next().unwrap().unwrap())[0]["score"], -10);
    crate::lab::interrupt(&child);
    crate::lab::Ran::from(child.wait_with_output().unwrap()).fails(130, &["solved 1 of 2", "unproven"]);
}

#[test]
fn deep_endgames_of_our_own_come_out_right() {
    let lab = Lab::new();
    lab.write("a.obf", include_str!("endgames.obf"));
    for threads in [1, 2] {
        assert!(
            lab.reversi(&format!("solve a.obf --threads {threads}")).ok().contains("10 of 10 match the file")
        );
    }
}

#[test]
#[ignore = "needs REVERSI_DATA to name the folder that holds obf/fforum-1-19.obf"]
fn the_ffo_problems_in_outside_data_come_out_right() {
    let folder = std::env::var_os("REVERSI_DATA").expect("REVERSI_DATA is not set");
    let lab = Lab::new();
    lab.write("a.obf", std::fs::read(std::path::Path::new(&folder).join("obf/fforum-1-19.obf")).unwrap());
    assert!(lab.reversi("solve a.obf --all").ok().contains("19 of 19 match the file"));
}
