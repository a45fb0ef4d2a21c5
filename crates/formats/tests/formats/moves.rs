//! Moves in lists, tables and messages.

use proptest::prelude::*;
use reversi_engine::{Side, Size};
use reversi_formats::games::{Game, Outcome};

use crate::{outline, random_game, read, seeded};

const GAME: &str = "f5d6c3d3c4";

#[test]
fn one_game_is_found_however_it_is_laid_out() {
    for text in [
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f5,d6 2.c3,d3 3.c4",
        "1. f5; d6; 2. c3; d3; 3. c4",
        "1) f5 2) d6 3) c3 4) d3 5) c4",
        "(1) F5 (2) D6 (3) C3 (4) D3 (5) C4",
        "1 f5 2 d6 3 c3 4 d3 5 c4",
        "1:f5 2:d6 3:c3 4:d3 5:c4",
        "1. f5d6 2. c3d3 3. c4",
        "1. f5 1... d6 2. c3 d3 3. c4 Tiger",
        "f5-d6-c3-d3-c4",
        "f5 -> d6 -> c3 -> d3 -> c4",
        "F5→D6→C3→D3→C4",
        "f5/d6/c3/d3/c4",
        "f5! d6?! c3 d3 c4.",
        "['f5', 'd6', 'c3', 'd3', 'c4']",
        "f5 +0.5 d6 -1.25 c3 (+2) d3 c4 -3",
        "①Ｆ５　②Ｄ６　③Ｃ３、④Ｄ３、⑤Ｃ４",
        "●f5 ○d6 ●c3 ○d3 ●c4",
        "B f5 W d6 B c3 W d3 B c4",
        "Move 1: Black f5\nMove 2: White d6\nMove 3: Black c3\nMove 4: White d3\nMove 5: Black c4",
        "f5\nd6\nc3\nd3\nc4",
        "- f5\n- d6\n- c3\n- d3\n- c4",
        "* f5 d6\n* c3 d3\n* c4",
        "   1.    f5  d6\n   2.    c3  d3\n   3.    c4  \n",
        "move,black,white\n1,f5,d6\n2,c3,d3\n3,c4,",
        "f5d6c\n3d3c4",
        "Moves: f5d6c\n3d3c4 \nThanks",
        "1,Black,f5,0.5\n2,White,d6,0.5\n3,Black,c3,0.5\n4,White,d3,0.5\n5,Black,c4,0.5",
        "id,moves\n1,f5d6c3d3c4\nTotal,1",
        "```json\n{\"data\": {\"game\": {\"moves\": \"f5d6c3d3c4\"}}}\n```",
        "f5d6\n\nc3d3c4",
        "> f5d6c3\n> d3c4",
        "Tiger: f5d6c3d3c4",
        "Game #3: f5d6c3d3c4 # a4 comes next",
        "f5d6c3d3c4 Tiger (not the B2 line)",
        "f5d6c3d3c4\t0.25",
        "f5d6c3d3c4:+2",
        "f5d6c3d3c4 ok",
        "f5d6c3d3c4,AI,0.5",
        "Ed: F5 D6 C3 D3 C4",
        "f5d6c3d3c4 a good start",
        "f5d6c3d3c4 by Ann",
        "f5d6c3d3c4 d=6",
        "f5d6c3d3c4 (a)",
        "f5d6c3d3c4,a,3",
        "1. f5d6c3d3c4 Jo",
        "7,p1,p2,R2D2,f5d6c3d3c4,2025-05-03,alg1",
        "| 1 | Tiger | f5d6c3d3c4 |",
        "https://example.org/board?moves=f5d6c3d3c4&v=2",
        "棋譜はf5d6c3d3c4です",
        "Hi Bob,\n\nI lost with f5 d6 c3 d3 c4 again.\nWas c4 wrong?\n-- \nAnn\n--------------------",
        "[Event \"?\"]\n1) f5-d6 2) c3-d3 3) c4",
        "Club night\n\n[Black “Ann”]\n1. f5 {a smile :)} d6 2. c3 d3 3. c4 *\n\nSent from my phone",
        "(;GM[2];B[fe]C[a \\] b];W[df](;B[cc];W[dc](;B[cd])(;B[bc]))(;B[ce]))",
        "set game (;GM[Othello]BO[8 ---------------------------O*------*O-----\n---------------------- *]B[F5]W[D\n6]B[C3]W[D3]B[C4];)",
        "[{\"moves\": [\"f5\", \"d6\", \"c3\", \"d3\", \"c4\"]}]",
        "{\n \"games\": [{\"position\": {\"startPos\": \"f5d6\", \"moves\": [{\"m\": \"c3\"}, {\"m\": \"d3\"}, {\"m\": \"c4\"}]}}]\n}",
    ] {
        assert_eq!(outline(text), [GAME], "{text}");
    }
}

#[test]
fn lists_stay_lists() {
    for text in [
        "1. f5d6c3\n2. f5f6\n",
        "1. f5 d6 c3\n2. f5 f6\n",
        "• f5d6c3 – Tiger\n• f5f6 – Diagonal\n",
        "Tiger\nf5d6c3\nDiagonal\nf5f6\n",
        "sep=;\nname;moves;weight\n\"Tiger; a1 b2\";\"f5,d6,c3\";0,5\nc4;f5 f6;1\n",
        "opening,moves\nf5d6,f5d6c3\nf5f6,f5f6\n",
        "{\"moves\": \"f5d6c3\"}\n{\"transcript\": \"F5F6\"}\n",
        "(;FF[4];B[fe];W[df];B[cc])(;FF[4];B[fe];W[ff];B[resign])",
        "[Event \"\"] 1. f5 d6 2. c3 * [Event \"\"] 1. f5 f6 *",
    ] {
        assert_eq!(outline(text), ["f5d6c3", "f5f6"], "{text}");
    }
}

#[test]
fn a_mistyped_square_stays_an_error() {
    for text in [
        "f5d6z3d3",
        "x5d6c3",
        "f5d6c",
        "f5d6c33",
        "f5d6 cc",
        "f5 d6 XX c3",
        "z5 f6 e6 f4",
        "f5,f6,e6f4,d9",
        "f5 d6 z3",
        "f5 d6 3c",
        "f5 d6 cc",
        "f5 d6 33 d3",
        "z5 d6 c3",
        "f5 ff d3 c3",
        "f5 d6 oops c3",
        "f5d6 oops c3d3",
        "f5d6c3 z3",
        "f5d6c3 dd c4",
        "f5d6c3 zz c4",
        "F5D6C3 DD",
        "f5d6c3d3c4 f 4",
        "7,f5d6c3 dd,Ann",
        "f5d6,c3d3,cc",
        "1. f5d6 2. c3d3 3. cc",
        "1. f5d6 2. c3d3 3. z4",
        "1) f5d6 2) c3d3 3) c",
        "1. f5 d6 2. 3 d3",
        "1. f5-d6 2. c9-d3",
        "1. f5 d6\n2. z3 d3\n3. c4 f4\n",
        "f5\nd6\nz3\nd3\nc4\n",
        "Tiger: f5d6c3d3с4",
        "101,-1,f5d6c3dd3c4",
        "Hello\n\nMoves: f5d6c3q3c4f4\n\nBye",
        "id,moves\n1,n/a",
        "(;GM[2];B[fe];W[zz])",
        "{\"moves\": [{\"m\": \"f5\"}, {\"n\": \"d6\"}]}",
    ] {
        let found = read(text);
        assert!(matches!(found[..], [Err(_)]), "{text}: {:?}", outline(text));
    }
    assert!(matches!(read(b"f5d6c3d3 c\xff")[..], [Err(_)]));
}

#[test]
fn a_word_after_a_finished_game_is_no_typo() {
    const OVER: &str = "d3c3b3d2e1d6d7e3f4";
    const SPACED: &str = "d3 c3 b3 d2 e1 d6 d7 e3 f4";
    for text in [
        format!("{SPACED} XX XX XX"),
        format!("{SPACED} <eos>"),
        format!("{SPACED} z9 -- 00"),
        format!("{OVER}xx"),
        format!("[Event \"?\"]\n1. {SPACED} END"),
        format!(r#"{{"moves": ["{OVER}", "XX", -1, null]}}"#),
    ] {
        assert_eq!(outline(&text), [OVER], "{text}");
    }
    for text in [format!("{SPACED} XX f5 d6"), format!("{OVER}\nx5d6c3")] {
        assert!(read(&text).last().unwrap().is_err(), "{text}");
    }
}

#[test]
fn two_readings_are_both_named() {
    assert!(outline("f5d6c3,f5f6e6")[0].contains("either \"f5d6c3\" or \"f5f6e6\""));
    let games: Vec<Game> = read("f5f6\nd3c3\n").into_iter().flatten().collect();
    let warning = games[1].warnings()[0].to_string();
    assert!(warning.contains("read as a new game, but may be the rest of the game on line 1"), "{warning}");
    assert_eq!(read("f5f6\n\nd3c3\n")[1].as_ref().unwrap().warnings(), []);
}

#[test]
fn a_plain_list_owns_up_to_other_lines() {
    assert!(outline("f5d6\noops\nf5f6\n")[1].contains("line 2: expected moves"));
    let games = read("f5d6\nthe next one\nf5f6\n");
    assert_eq!(games[0].as_ref().unwrap().warnings()[0].line(), Some(2));
}

#[test]
fn names_and_results_come_from_tables_sgf_and_json() {
    for (text, outcome) in [
        ("White,Black,Result,Moves\nBob,Ann,0-1,f5d6", "White won"),
        ("(;GM[2]PB[Ann]PW[Bob]RE[B+T];B[fe])", "Black won on time"),
        ("(;GM[2]PB[Ann]PW[Bob]RE[W+12];B[fe])", "White won by 12"),
        (
            r#"{"players":[{"name":"Ann"},{"name":"Bob"}],"position":{"moves":[{"m":"f5"},{"s":"LOSE:RESIGN"}]}}"#,
            "Black won by resignation",
        ),
        (
            r#"{"black_player":"Ann","white_player":"Bob","black_discs":0,"white_discs":64,
                "4":{"board_player":34628173824,"board_opponent":68853694464,"player":0},
                "5":{"board_player":68719476736,"board_opponent":34829500416,"player":1}}"#,
            "White won by 64",
        ),
    ] {
        let game = read(text).remove(0).unwrap();
        assert_eq!(Side::BOTH.map(|side| game.name_or_label(side)), ["Ann", "Bob"], "{text}");
        assert!(game.record().transcript().starts_with("f5"), "{text}");
        assert_eq!(game.outcome().unwrap().to_string(), outcome);
    }
    assert_eq!(read("f5d6 20-44")[0].as_ref().unwrap().stated_outcome().and_then(Outcome::margin), Some(-24));
    assert_eq!(read("f5d6 2025-05-03")[0].as_ref().unwrap().outcome(), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn a_game_may_be_wrapped_at_any_width(seed: u64, size in 0..7_usize, width in 30..100_usize) {
        let moves = random_game(Size::ALL[size], seed).transcript();
        let lines: Vec<&str> = moves.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect();
        let games = read(lines.join("\n"));
        // The second line may happen to begin a game of its own.
        prop_assume!(games.iter().flatten().all(|game| game.warnings().is_empty()));
        prop_assert_eq!(outline(lines.join("\n")), [moves]);
    }

    #[test]
    fn a_wrong_character_never_shortens_a_game_unseen(seed: u64, at in 0..60_usize, wrong in "[ -\"$-~]", gap in " ?") {
        let game = random_game(Size::STANDARD, seed);
        let mut squares: Vec<String> = game.moves().iter().map(|played| played.square.algebraic()).collect();
        // A digit alone after the last move reads as a score.
        let at = at % (2 * squares.len() - 2);
        squares[at / 2].replace_range(at % 2..=at % 2, &wrong);
        for found in read(format!("d3c3b3d2e1d6d7e3f4\n{}\n", squares.join(&gap))).into_iter().skip(1).flatten() {
            prop_assert_eq!(found.record().moves().len(), squares.len());
        }
    }
}
