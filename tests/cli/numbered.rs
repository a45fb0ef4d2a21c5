use crate::lab::Lab;

const GAME: &str = "d3c3b3b2f5a3a1c1e3";

#[test]
fn a_numbered_board_has_each_move_where_it_was_played_and_names_the_passes() {
    let lab = Lab::new();
    let text = lab.write("game.txt", GAME).reversi("show game.txt --numbered").ok();
    let rows = Vec::from_iter(
        text.lines()
            .skip_while(|line| !line.ends_with('h'))
            .skip(1)
            .take(5)
            .map(|line| Vec::from_iter(line.split_whitespace()).join(" ")),
    );
    assert_eq!(
        rows,
        [
            "1 X7 . O8 . . . . .",
            "2 . O4 . . . . . .",
            "3 O6 X3 O2 X1 O9 . . .",
            "4 . . . O X . . .",
            "5 . . . X O X5 . ."
        ]
    );
    assert!(text.contains("Black passes before 9."), "{text}");
    let later = lab.reversi("show game.txt --numbered --move 8..9").ok();
    assert!(later.contains("O8") && !later.contains("X7"), "{later}");
}

#[test]
fn the_longest_game_is_one_picture() {
    let lab = Lab::new();
    lab.reversi("--sizes 16 --alg1 random --alg2 random --seed 1").ok();
    assert!(lab.reversi("show --numbered -o game.svg").ok().contains("(1 page)"));
    let (svg, moves) = (lab.read("game.svg"), lab.read("results.txt").matches(',').count());
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let labels = svg.descendants().filter(|node| node.has_tag_name("text") && node.has_attribute("fill"));
    let mut numbers = Vec::from_iter(labels.map(|label| label.text().unwrap().parse::<usize>().unwrap()));
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(1..=moves));
}
