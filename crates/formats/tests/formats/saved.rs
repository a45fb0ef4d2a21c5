//! Small files that are modelled on what real programs save and people paste, each with its right reading.

use std::path::PathBuf;

use reversi_engine::Side;
use reversi_formats::games::{Game, Reader, Writer};
use reversi_formats::{obf, text};

const GAME: &str = "f5d6c3d3c4";
const FROM_BOARD: &str = "---------------------------OX------OXX-----O-------------------- X c3d3c4";
const ENDGAME: &str = "-OOO-XOO-OOOXOOOOOOXOXOOOOXOOXOOOXOOOXOOOOXOXOOOO-XXXXOO--XO-O-O X";

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/formats/cases").join(name)
}

fn games(name: &str) -> Vec<Game> {
    Reader::open(&path(name), None)
        .unwrap()
        .map(|game| game.unwrap_or_else(|error| panic!("{name}: {error}")))
        .collect()
}

#[test]
fn the_moves_are_found() {
    for (name, expected) in [
        ("two-date-headers.pgn", GAME),
        ("numbered-pairs-dash.txt", GAME),
        ("full-width.txt", GAME),
        ("othello.sgf", GAME),
        ("moves-in-json.json", GAME),
        ("board-semicolon-moves.txt", FROM_BOARD),
        ("board-newline-moves.txt", FROM_BOARD),
        ("fen-start.pgn", FROM_BOARD),
        ("line-break-in-cell.csv", "f5d6c3d3c4\nf5f6e6"),
        ("named-openings.txt", "f5d6c3\nf5f6e6f4"),
        ("header-row-openings.csv", "f5d6c3\nf5f6e6f4"),
        ("padded-with-92.wtb", "d3c3b3d2e1d6d7e3f4"),
    ] {
        let mut out = Vec::new();
        for game in games(name) {
            assert_eq!(game.warnings(), [], "{name}");
            Writer::transcript().write(&game, &mut out).unwrap();
        }
        assert_eq!(String::from_utf8(out).unwrap().trim_end(), expected, "{name}");
    }
}

#[test]
fn whole_games_end_at_their_scores() {
    for (name, expected) in [
        ("id-winner-moves.csv", &[[26, 38], [12, 52]][..]),
        ("shared-message.txt", &[[12, 52]]),
        ("wrapped.txt", &[[12, 52]]),
        ("pass-as-ps.txt", &[[26, 38]]),
    ] {
        let games = games(name);
        assert!(games.iter().all(|game| game.record().is_over() && game.warnings().is_empty()), "{name}");
        let scores: Vec<_> =
            games.iter().map(|game| Side::BOTH.map(|side| game.record().count(side))).collect();
        assert_eq!(scores, expected, "{name}");
    }
}

#[test]
fn results_are_kept() {
    for (name, outcome, is_doubted) in [
        ("win-on-resign.pgn", "White won", true),
        ("status-timed-out.json", "Black won on time", false),
        ("sensei-resigned.stxt", "Black won by 64", true),
        ("cut-with-winner.pgn", "Black won", true),
        ("won-on-time.ggf", "Black won on time", false),
        ("cut-short.pgn", "White won by 20", true),
        ("draw-with-halves.pgn", "a draw", true),
    ] {
        let [game] = &games(name)[..] else { panic!("{name} holds one game") };
        assert_eq!(
            (game.outcome().unwrap().to_string(), !game.warnings().is_empty()),
            (outcome.into(), is_doubted)
        );
    }
}

#[test]
fn names_are_kept() {
    for (name, expected) in [
        ("windows-1252.pgn", ["Miloš Žák", "Sean O’Hare"]),
        ("line-break-in-cell.csv", ["Ann", "Bob"]),
        ("sensei-resigned.stxt", ["Ada Example", "Bo Sample"]),
        ("status-timed-out.json", ["ada", "bo"]),
        ("declared-charset.sgf", ["Michał", "Dvořák"]),
        ("short-jou/WTH_2025.wtb", ["Ann", "Bob"]),
        ("othello.sgf", ["Ann", "Bob"]),
        ("moves-in-json.json", ["ann", "bob"]),
    ] {
        assert_eq!(Side::BOTH.map(|side| games(name)[0].name_or_label(side).to_owned()), expected);
    }
}

#[test]
fn a_word_after_the_last_move_ends_nothing_but_the_game() {
    assert_eq!(
        Vec::from_iter(games("end-token.txt").iter().map(|game| game.record().moves().len())),
        [60, 60]
    );
}

#[test]
fn a_code_for_other_rules_is_named() {
    let error = Reader::open(&path("anti-type-code.json"), None).unwrap().next().unwrap().unwrap_err();
    assert!(error.reason().starts_with("the field \"type\" is \"1\""), "{error}");
}

#[test]
fn only_a_file_that_ends_too_soon_is_cut_short() {
    for (name, is_cut) in [
        ("cut-with-winner.pgn", true),
        ("cut-short.pgn", true),
        ("win-on-resign.pgn", false),
        ("two-date-headers.pgn", false),
        ("sensei-resigned.stxt", false),
    ] {
        assert_eq!(games(name)[0].is_cut_short(), is_cut, "{name}");
    }
}

#[test]
fn edax_has_a_placeholder_for_no_move() {
    let problems = obf::parse(&text::read(&path("no-move-placeholder.obf"), 1 << 10).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(problems[0].answers.iter().map(|answer| answer.score)), [-10; 4]);
}

#[test]
fn a_control_byte_costs_one_game() {
    let games = Reader::open(&path("control-byte.txt"), None).unwrap();
    let found: Vec<_> =
        games.map(|game| game.map(|game| game.record().transcript()).map_err(|error| error.line())).collect();
    assert_eq!(found, [Ok("f5d6".into()), Err(Some(2)), Ok("f5f6".into()), Ok("f5f4".into())]);
}

#[test]
fn one_endgame_reads_alike_in_every_form() {
    for name in [
        "bw-board.txt",
        "side-on-next-line.pos",
        "ggs-board.txt",
        "diagram-labelled.txt",
        "board-score-columns.txt",
        "solve-a-transcript.txt",
    ] {
        let problems = obf::parse(&text::read(&path(name), 1 << 10).unwrap()).unwrap();
        assert_eq!(
            problems.iter().map(|problem| problem.position.to_string()).collect::<Vec<_>>(),
            [ENDGAME],
            "{name}"
        );
        let scores: Vec<i32> = problems[0].answers.iter().map(|answer| answer.score).collect();
        assert_eq!(scores, Vec::from_iter(name.contains("score").then_some(-40)), "{name}");
    }
}
