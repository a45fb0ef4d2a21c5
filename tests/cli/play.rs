use reversi_engine::{GameRecord, Side, Size};

use crate::lab::{Lab, with_input};

fn play(lab: &Lab, arguments: &str, input: &str) -> String {
    with_input(lab.command(&format!("play greedy-flip:ties=first {arguments}")), input).ok()
}

#[test]
fn typos_get_a_second_try_and_undo_takes_back_both_moves() {
    let lab = Lab::new();
    let output = play(
        &lab,
        "",
        "undo\nd33\na1\nd4\nD3\nundo\nhint\n r4c5 \nsave mine.txt\nsave mine.txt\nsave\nquit\n",
    );
    for piece in [
        "no move to take back",
        "is not a square or a command. You can play d3, c4, f5, e6.",
        "not legal",
        "(estimated)",
    ] {
        assert!(output.contains(piece), "{piece}: {output}");
    }
    assert!(!output.contains('\u{1b}'));
    assert_eq!(lab.read("mine.txt"), "f5f4\n");
    assert!(lab.read("game-1.ggf").contains("PB[person]"));
}

#[test]
fn a_person_who_must_pass_is_told_and_types_nothing() {
    let games = (0..).map(|seed| {
        let (mut game, mut rng) = (GameRecord::new(Size::new(4).unwrap()), reversi_engine::Rng::new(seed));
        while !game.is_over() {
            let (position, moves) = (*game.position(), game.legal_moves());
            let greedy = moves.iter().min_by_key(|&square| std::cmp::Reverse(position.flips(square).len()));
            let random = moves.iter().nth(rng.below(moves.len()));
            game.play(if position.to_move() == Side::Black { greedy } else { random }.unwrap()).unwrap();
        }
        game
    });
    let game = games
        .take(1000)
        .find(|game| game.replay().any(|ply| ply.after_pass && ply.side == Side::Black))
        .unwrap();
    let typed: String = game
        .moves()
        .iter()
        .filter(|made| made.side == Side::White)
        .map(|made| format!("{}\n", made.square))
        .collect();
    let lab = Lab::new();
    let output = play(&lab, "--size 4 --as alg2", &format!("{typed}save whole.txt\n"));
    assert!(
        output.contains("You have no move, and must pass.") && output.contains("The game is over."),
        "{output}"
    );
    assert!(!output.contains("You can play"), "{output}");
    assert_eq!(lab.read("whole.txt").trim(), game.transcript());
}

#[test]
fn an_endless_line_is_refused() {
    with_input(Lab::new().command("play"), vec![b'x'; 1 << 20]).fails(1, &["one answer a line"]);
}
