//! The forms of a board.

use reversi_engine::{Position, Side, Size};
use reversi_formats::{obf, parse_position};

use crate::{outline, random_game};

/// The position after f5.
const CELLS: &str = "---------------------------OX------XXX--------------------------";

fn rows(position: &Position) -> Vec<String> {
    let (text, size) = (position.to_string(), position.size().get());
    (0..size).map(|row| text[row * size..][..size].to_owned()).collect()
}

fn spaced(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

/// One position as many programs print it.
fn forms(position: &Position) -> Vec<String> {
    let (rows, side, size) = (rows(position), position.to_move(), position.size());
    let (cells, letter) = (rows.concat(), position.to_string().pop().unwrap());
    let letters: String = ('a'..).take(size.get()).collect();
    let draw = |row: &dyn Fn(usize, &str) -> String| {
        (1..).zip(&rows).map(|(number, cells)| row(number, cells) + "\n").collect::<String>()
    };
    let rule = format!("   {}+\n", "+---".repeat(size.get()));
    let remark = |number, text: String| if number == 2 { text } else { String::new() };
    vec![
        format!("{cells}{letter}"),
        format!("{side}\n{cells}"),
        // Sixteen cells and a side on one line are a 4x4 board.
        format!("bob (1720.0 O)\n{}{}{letter}", rows.join("\n"), if size.get() < 16 { " " } else { "\n" }),
        format!("{letter} {cells}"),
        format!("{cells} {side}"),
        format!("{cells}\n{side} to move\nThis file was automatically generated\n"),
        format!("{cells}\n\n{letter}"),
        format!("{side} to move: {cells}"),
        format!("setboard {cells} {letter}"),
        format!("id,board,side\n7,\"{cells}\",{side}"),
        format!("{cells} {letter}").replace('X', "b").replace('O', "w").replace('-', "."),
        format!("{cells} {letter}").replace('X', "●").replace('O', "○").replace('-', "・"),
        format!("BO[{size} {} {letter}]", rows.join(" ")).replace('X', "*"),
        format!("{} {letter}", rows.join("/")),
        format!("{},{letter}", spaced(&cells, ",")),
        format!("{}\n{letter}", rows.join("\n")),
        format!("Turn: {side}\n{}\n{}", "=".repeat(20), draw(&|_, row| spaced(row, " "))),
        format!(
            "   {}\n{}",
            spaced(&letters, " "),
            draw(&|number, row| {
                format!("{number:2} {}{}", spaced(row, " "), remark(number, format!("     {letter} to move")))
            })
        ),
        format!(
            "|    {0}\n{1}|    {0}\n|\n|{letter} to move",
            spaced(&letters.to_uppercase(), " "),
            draw(&|number, row| { format!("| {number:2} {} {number}", spaced(row, " ")) })
        ),
        format!(
            "     {}\n{rule}{}{side}'s turn",
            spaced(&letters, "   "),
            draw(&|number, row| {
                format!("{number:2} | {} |\n{rule}", spaced(&row.replace('-', " "), " | "))
            })
        ),
        format!(
            "         {}\n\n{}",
            spaced(&letters, " "),
            draw(&|number, row| {
                format!(
                    "{number:7}  {}      {}",
                    spaced(&row.replace('-', " "), " "),
                    remark(number, format!(" ({letter})   2 discs"))
                )
            })
        )
        .replace('X', "*"),
    ]
}

#[test]
fn every_form_gives_the_same_board_on_every_size() {
    for size in Size::ALL {
        for ply in random_game(size, 5).replay().step_by(size.cells() / 5 + 2) {
            for text in forms(&ply.before) {
                let read = parse_position(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert_eq!(*read.start(), ply.before, "\n{text}");
                assert_eq!(outline(format!("{text}\n\n{text}\n")), ["", ""], "\n{text}");
            }
        }
    }
}

#[test]
fn a_remark_between_two_boards_names_no_side() {
    let problems = obf::parse(&format!("{CELLS}\nWhite\nWhite to play and win\n{CELLS}\nBlack\n")).unwrap();
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| problem.position.to_move())),
        [Side::White, Side::Black]
    );
    assert_eq!(outline(format!("{CELLS} O; +2; d6")), [""]);
}

#[test]
fn moves_may_follow_a_board() {
    for gap in [" O ", " O;", "O", " White\n", "\nO ", " O\n\n1. "] {
        assert_eq!(outline(format!("{CELLS}{gap}d6c3\n")), ["d6c3"], "{gap:?}");
    }
    assert_eq!(outline("8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1 d6 c3"), ["d6c3"]);
    assert_eq!(outline(format!("* {CELLS} O,Bob Wood,d6c3")), ["d6c3"]);
    assert_eq!(outline("XXXXXXXXXXXXXO-- X c4"), ["c4"]);
    assert!(outline(format!("{CELLS} O\nd6c9\n"))[0].contains("line 2: move 2"));
}

#[test]
fn a_score_or_a_best_move_is_no_move() {
    for (rest, square) in
        [(" +2", None), ("\t2.0", None), (";2", None), (" d6 +2", Some("d6")), (",2,D6", Some("d6"))]
    {
        let problem = obf::parse(&format!("{CELLS} O{rest}")).unwrap().remove(0);
        assert_eq!(problem.position.to_string(), format!("{CELLS} O"));
        let answers: Vec<_> = problem.answers.iter().map(|answer| (answer.square, answer.score)).collect();
        assert_eq!(answers, [(square.map(|name| name.parse().unwrap()), 2)], "{rest}");
    }
}

#[test]
fn a_damaged_board_is_refused() {
    let diagram = rows(&format!("{CELLS}O").parse().unwrap()).join("\n") + "\nO";
    for (text, part) in [
        (CELLS.to_owned(), "who moves"),
        (format!("{CELLS} -6"), "X for Black or O for White"),
        (format!("{CELLS}\nBlack: Ann"), "who moves"),
        (format!("{} O\nBlack", &CELLS[1..]), "a cell too few"),
        (format!("{} Black", &CELLS[1..]), "cell"),
        (format!("{CELLS}X O"), "66 symbols"),
        (format!("{} O", CELLS.replace('O', "0")), "cell 28 of the board is '0'"),
        (format!("{} Diagonal", CELLS.replace('O', "1").replace('X', "0")), "cell 28"),
        (format!("{} X Z {} O", spaced(&CELLS[..16], " "), spaced(&CELLS[18..], " ")), "symbol"),
        (diagram.replace("---OX---", "---OX--"), "row 4 has 7 cells"),
        (diagram.replace("---OX---", "---QX---"), "wrong symbol"),
        ("8/8/8/3ppp2/3Pp2/8/8/8 w".to_owned(), "row 4 is"),
        (format!("{CELLS} O\n{CELLS} X"), "a second game or board"),
    ] {
        let error = parse_position(&text).expect_err(&text);
        assert!(error.message().contains(part), "{text}: {error}");
    }
    assert!(
        outline(diagram.replace("---OX---", "--*OX---"))[0]
            .contains("may be a disc or may mark a legal move")
    );
}
