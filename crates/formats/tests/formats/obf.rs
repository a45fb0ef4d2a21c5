use reversi_engine::{Position, Size};
use reversi_formats::obf::parse;

const START: &str = "-----OX--XO----- X";

#[test]
fn reads_boards_of_any_size_with_or_without_answers() {
    let large = Position::start(Size::new(16).unwrap());
    let text =
        format!("% notes\n\n{START}; B1:-10; a2 : \u{2212}10.00 ;; % both\n\"{large}\"\n{START}; +4;\n");
    let problems = parse(&text).unwrap();
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [3, 4, 5]);
    let answers = |index: usize| -> Vec<_> {
        problems[index].answers.iter().map(|a| (a.square.map(|square| square.algebraic()), a.score)).collect()
    };
    assert_eq!(answers(0), [(Some("b1".into()), -10), (Some("a2".into()), -10)]);
    assert_eq!((problems[1].position, answers(1)), (large, vec![]));
    assert_eq!(answers(2), [(None, 4)]);
}

#[test]
fn a_pass_is_an_answer_only_when_it_is_forced() {
    assert_eq!(parse("OX-------------- X; PS:-16;").unwrap()[0].answers[0].square, None);
    assert!(parse(&format!("{START}; PS:-16;")).unwrap_err().message().contains("has a move"));
}

#[test]
fn what_edax_has_not_solved_is_no_answer() {
    let answers = |items| parse(&format!("{START}; {items}")).unwrap().remove(0).answers;
    assert_eq!(answers("--:-127; B1:-127; +127;"), []);
    assert_eq!(answers("--:-10;"), answers("-10;"));
}

#[test]
fn faults_name_their_place() {
    for (text, expected) in [
        ("% nothing\n".to_owned(), "1:1: there are no positions"),
        ("\n  --X- X;".to_owned(), "2:3: the board has 5 symbols"),
        (format!("{START}; b1:ten;"), "1:21: \"b1:ten\" is not an answer"),
        (format!("{START}; b1:1.5;"), "1:21: \"b1:1.5\" is not an answer"),
        (format!("{START}; b1:0; z9:0;"), "1:27: \"z9\" is not a square"),
        (format!("{START}; a1:0;"), "1:21: the answer r0c0 (a1) flips nothing"),
    ] {
        let error = parse(&text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
