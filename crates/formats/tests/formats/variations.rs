//! Other lines of play, in PGN and SGF.

use proptest::prelude::*;
use reversi_engine::{GameRecord, Rng, Size};
use reversi_formats::games::{Game, Writer};

use crate::{random_game, read, seeded};

fn lines(game: &Game) -> Vec<String> {
    [game.record()].into_iter().chain(game.variations()).map(GameRecord::transcript).collect()
}

fn game(main: &str, others: &[&str]) -> Game {
    let record = |moves: &&str| GameRecord::from_transcript(Size::STANDARD, moves).unwrap();
    Game::new(record(&main)).with_variations(others.iter().map(record).collect())
}

fn pgn(game: &Game) -> String {
    let mut text = Vec::new();
    Writer::pgn().write(game, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_tree_is_read_as_whole_lines() {
    for text in [
        "1. f5 d6 (1... f6 2. e6 (2. c4) f4) (1... f4) 2. c3 {best} (a remark) *",
        "(;GM[2];B[fe](;W[df];B[cc])(;W[ff](;B[ef];W[fd])(;B[cd]))(;W[fd]))",
    ] {
        let game = read(text).remove(0).unwrap();
        assert_eq!(lines(&game), ["f5d6c3", "f5f6e6f4", "f5f6c4", "f5f4"], "{text}");
        assert_eq!(game.warnings(), []);
    }
}

#[test]
fn variations_are_written_in_brackets() {
    let text = pgn(&game("f5d6c3", &["f5f6e6f4", "f5f6c4", "f5d6c3d3"]));
    assert!(text.ends_with("\n1. f5 d6 (1... f6 2. e6 (2. c4) 2... f4) 2. c3 (2. c3 d3) *\n\n"), "{text}");
    assert_eq!(lines(&read(pgn(&game("", &["f5", "d3c3"]))).remove(0).unwrap()), ["", "f5", "d3c3"]);
}

#[test]
fn a_line_that_adds_nothing_is_dropped() {
    assert_eq!(
        lines(&game("f5d6", &["f5", "f5f6", "f5f4", "f5f6e6", "f5f4", "f5d6"])),
        ["f5d6", "f5f4", "f5f6e6"]
    );
}

#[test]
fn what_is_left_out_is_named() {
    let kept = read("[Event \"?\"]\n1. f5 d6 (1... a1) (1... f6) *").remove(0).unwrap();
    assert_eq!(lines(&kept), ["f5d6", "f5f6"]);
    assert!(kept.warnings()[0].reason().starts_with("a variation is left out: move 2:"));
    for writer in [Writer::results(), Writer::transcript(), Writer::ggf()] {
        assert_eq!(writer.warnings(&kept)[0].reason(), "this format cannot hold the 1 variation; PGN can");
    }
    assert_eq!(Writer::pgn().warnings(&kept), []);
    let endless = format!("[Event \"?\"]\n1. f5 {}", "(d3)".repeat(10_001));
    assert!(read(endless).remove(0).unwrap_err().reason().contains("limit of 10000 variations"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    /// On 4x4, lines often share moves and have passes.
    #[test]
    fn any_tree_survives_pgn(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut line = || {
            let mut record = random_game(Size::ALL[0], rng.below(1000) as u64);
            record.truncate(rng.below(16));
            record
        };
        let game = Game::new(line()).with_variations((0..30).map(|_| line()).collect());
        let [mut written, mut back] = [lines(&game), lines(&read(pgn(&game)).remove(0).unwrap())];
        written[1..].sort();
        back[1..].sort();
        prop_assert_eq!(written, back);
    }
}
