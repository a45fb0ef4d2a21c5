//! `convert` and `show`.

use std::fs;

use crate::lab::Lab;

/// Black must pass after move 8.
const PASS: &str = "d3c3b3b2f5a3a1c1e3";

fn played(sizes: &str) -> Lab {
    let lab = Lab::new();
    lab.reversi(&format!("--sizes {sizes} --alg1 random --alg2 random --seed 1")).ok();
    lab
}

#[test]
fn results_come_back_byte_for_byte_through_each_format() {
    let lab = played("4,6,8,10,12,14,16");
    lab.reversi("convert results.txt --to ggf --output games.ggf").ok();
    lab.write("lines", lab.reversi("convert games.ggf --to transcript").ok());
    assert_eq!(lab.reversi("convert lines --to results").ok(), lab.read("results.txt"));
    let small = lab.reversi("convert results.txt --to transcript --size 6");
    assert!(small.stderr.contains("left out 6 games"));
    assert_eq!(small.ok().trim_end(), lab.read("lines").lines().nth(1).unwrap());
}

#[test]
fn convert_names_what_it_leaves_out_and_keeps_the_rest() {
    let lab = Lab::new();
    lab.write("games.txt", "f5d6\nf5f5\nd3c3b3d2e1d6d7e3f4\n");
    let pieces =
        ["games.txt:1: results.txt cannot hold an unfinished game", "games.txt:2: move 2", "(game 2)"];
    lab.reversi("convert games.txt --to results --output results.txt").fails(1, &pieces);
    assert!(lab.reversi("verify --strict").ok().contains("1 game, all correct"));

    let kept = lab.read("results.txt");
    lab.write("openings.txt", "f5d6\n");
    lab.reversi("convert openings.txt --to results --output results.txt").fails(1, &["no game to write"]);
    lab.reversi("convert results.txt --to ggf --output ./results.txt").fails(2, &["is the input"]);
    lab.reversi("convert missing.txt --to ggf").fails(1, &["no such file"]);
    assert_eq!(lab.read("results.txt"), kept);
    assert_eq!(lab.files(), ["games.txt", "openings.txt", "results.txt"]);
}

#[test]
fn a_tournament_exports_each_pair_with_its_names_and_results() {
    let lab = Lab::new();
    lab.reversi("tournament minimax random --sizes 6 --games 4 --seed 1 --threads 1 --out t").ok();
    let ggf = lab.reversi("convert t --to ggf").ok();
    assert_eq!(ggf.lines().count(), 4);
    for (text, line) in ggf.lines().zip(lab.read("t/games.jsonl").lines()) {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        let [black, white] = ["black", "white"].map(|side| game[side].as_str().unwrap());
        let sign = if game["result"].as_f64().unwrap() < 0.5 { '-' } else { '+' };
        assert!(text.contains(&format!("PB[{black}]PW[{white}]RE[{sign}")), "{text}\n{line}");
    }
    assert!(
        lab.reversi("show t --game 2 --move last").ok().contains("random (Black) against minimax (White)")
    );
    lab.reversi("convert t --to ggf --output t/games.jsonl").fails(2, &["is the input"]);
}

#[test]
fn show_draws_the_moves_that_were_asked_for() {
    let lab = Lab::new();
    lab.write("game.txt", format!("f5f5\n{PASS}\n"));
    let text = lab.reversi("show game.txt --game 2 --move 8").ok();
    assert!(text.contains("Move 8: White c1\n8-4, Black passes\n"), "{text}");
    assert!(text.contains(" 1  X  . [O] .  .  .  .  .  r0\n 2  . (O) ."), "{text}");
    for (moves, boards) in
        [("", 10), ("--move 0", 1), ("--move 2..4", 3), ("--move 7-", 3), ("--move ..99", 10)]
    {
        let text = lab.reversi(&format!("show game.txt --game 2 {moves}")).ok();
        assert_eq!(text.matches(" r7").count(), boards, "{moves}");
        assert!(!text.contains('\x1b'));
    }
    lab.reversi("show game.txt").fails(1, &["game.txt:1:", "(game 1)"]);
    lab.reversi("show game.txt --game 3").fails(1, &["no game 3", "2 games"]);
    lab.reversi("show game.txt --game 2 --move 10").fails(1, &["only 9 moves"]);
    lab.reversi("show game.txt --move 5..2").fails(2, &["rising range"]);
    lab.reversi("show game.txt --output game.jpg").fails(2, &[".svg, .png or .pdf"]);
}

#[test]
fn a_figure_marks_every_move_and_every_flip() {
    let lab = played("4");
    lab.reversi("show --output game.svg --names <script>,a&b").ok();
    let (svg, results) = (lab.read("game.svg"), lab.read("results.txt"));
    let flips: Vec<usize> =
        results.lines().filter_map(|line| Some(line.split_once(", ")?.1.split(' ').count())).collect();
    // The key has one more of each.
    assert_eq!(svg.matches("class=\"new\"").count(), flips.len() + 1);
    assert_eq!(svg.matches("class=\"flipped\"").count(), flips.iter().sum::<usize>() + 1);
    let figure = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        figure
            .descendants()
            .any(|node| node.text() == Some("Game 1, 4x4: <script> (Black) against a&b (White)"))
    );
}

#[test]
fn a_long_game_becomes_pages_that_replace_only_our_own() {
    let lab = played("8");
    for _ in 0..2 {
        assert_eq!(
            lab.reversi("show --move ..20 --output game.png").ok(),
            "wrote 2 pages, game-1.png to game-2.png\n"
        );
    }
    assert!(fs::read(lab.path("game-2.png")).unwrap().starts_with(b"\x89PNG"));
    lab.reversi("show --move ..20 --output game.pdf").ok();
    assert!(String::from_utf8_lossy(&fs::read(lab.path("game.pdf")).unwrap()).contains("/Count 2"));

    lab.write("game-3.svg", "<svg>mine</svg>");
    lab.reversi("show --output game.svg").fails(1, &["would replace game-3.svg"]);
    assert_eq!(lab.files(), ["game-1.png", "game-2.png", "game-3.svg", "game.pdf", "results.txt"]);
}
