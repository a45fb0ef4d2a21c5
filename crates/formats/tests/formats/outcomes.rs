//! A game's recorded result, through the readers and the writers.

use reversi_engine::{GameRecord, Side, Size};
use reversi_formats::games::{Ending, Game, Outcome, Reader, Writer};

/// Black wipes White out.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

fn read(text: impl AsRef<[u8]>) -> Game {
    let mut games: Vec<_> = Reader::new(text.as_ref(), None).unwrap().collect();
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap()
}

fn write(mut writer: Writer, game: &Game) -> String {
    let mut out = Vec::new();
    writer.write(game, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn game(moves: &str) -> Game {
    Game::new(GameRecord::from_transcript(Size::STANDARD, moves).unwrap())
}

#[test]
fn a_result_is_kept_and_doubted_only_if_nothing_explains_it() {
    for (headers, moves, outcome, warning) in [
        ("[Result \"0-1\"]", "f5d6 0-1", "White won", Some("stop at 3-3, short of")),
        ("[Result \"22-42\"]", "f5d6", "White won by 20", Some("cut short")),
        ("[Result \"½-½\"]", "f5d6 ½-½", "a draw", Some("short of")),
        ("[Result \"*\"]", "f5d6 1/2-1/2", "a draw", Some("short of")),
        ("[Result \"0-1\"][Termination \"time forfeit\"]", WIPE_OUT, "White won on time", None),
        ("[Result \"1-0\"][Termination \"Bob resigned\"]", "f5 1-0", "Black won by resignation", None),
        ("[Result \"0-1\"]", WIPE_OUT, "White won", Some("end 13-0, which contradicts")),
        ("[Result \"40-24\"]", WIPE_OUT, "Black won by 16", Some("contradicts")),
        ("[Result \"13-0\"]", WIPE_OUT, "Black won by 64", None),
        ("[Result \"1-0\"]", WIPE_OUT, "Black won by 64", None),
        ("[Result \"?\"]", WIPE_OUT, "Black won by 64", None),
    ] {
        let game = read(format!("{headers}\n{moves}\n"));
        assert_eq!(game.outcome().unwrap().to_string(), outcome, "{headers}");
        let warnings = game.warnings();
        assert_eq!(warnings.len(), usize::from(warning.is_some()), "{headers}: {warnings:?}");
        assert!(warning.is_none_or(|part| warnings[0].reason().contains(part)), "{warnings:?}");
    }
    assert_eq!(read("[Result \"*\"]\n1. f5 *\n").outcome(), None);
}

#[test]
fn two_results_that_differ_are_both_named() {
    let pgn =
        |header, last| format!("[Result \"{header}\"]\n[Termination \"resignation\"]\n1. f5 d6 {last}\n");
    for (text, both) in [
        (pgn("1-0", "0-1"), r#""1-0" and "0-1""#),
        (pgn("40-24", "33-31"), r#""40-24" and "33-31""#),
        ("black,white,result,winner,moves\nAnn,Bob,1-0,Bob,f5d6".into(), r#""1-0" and "Bob""#),
        ("result,moves\n1-0,f5d6 0-1".into(), r#""1-0" and "0-1""#),
        (r#"{"moves":"f5d6","result":"1-0","winner":"white"}"#.into(), r#""1-0" and "white""#),
    ] {
        let game = read(&text);
        assert_eq!(game.outcome().unwrap().winner(), Some(Side::Black), "{text}");
        let warning = &game.warnings()[0];
        assert!(warning.reason().contains(both) && warning.line().is_some(), "{warning}");
    }
    for last in ["1-0", "40-24", "*"] {
        assert_eq!(read(pgn("1-0", last)).warnings(), []);
    }
}

#[test]
fn a_winner_is_a_colour_or_a_players_name() {
    let games = |black: &str, winner: &str| {
        [
            read(format!("black,white,winner,moves\n{black},Bob,{winner},f5d6")),
            read(format!("black,white,result,winner,moves\n{black},Bob,,{winner},f5d6")),
            read(format!(r#"{{"black":"{black}","white":"Bob","winner":"{winner}","moves":"f5d6"}}"#)),
        ]
    };
    let [black, white] = Side::BOTH.map(|side| Some(Outcome::win(side)));
    let draw = Some(Outcome::by_margin(0));
    for (winner, outcome) in
        [("Bob", white), ("ann", black), ("white", white), ("W", white), ("alg1", black), ("tie", draw)]
    {
        assert_eq!(games("Ann", winner).map(|game| game.outcome()), [outcome; 3], "{winner}");
    }
    for (black, winner, warnings) in
        [("Ann", "Carl", 1), ("Bob", "Bob", 1), ("Ann", "-1", 1), ("Ann", "none", 0), ("Ann", "", 0)]
    {
        for game in games(black, winner) {
            assert_eq!((game.outcome(), game.warnings().len()), (None, warnings), "{winner}");
        }
    }
    assert_eq!(read(r#"{"moves":"f5d6","winner":"white"}"#).outcome(), white);
    assert_eq!(read(r#"{"moves":"f5d6","winner":1}"#).warnings().len(), 1);
    let counted = read(r#"{"moves":"f5d6","winner":"white","black_discs":30,"white_discs":34}"#);
    assert_eq!(counted.stated_outcome().and_then(Outcome::margin), Some(-4));
}

#[test]
fn results_survive_ggf_and_pgn() {
    for moves in ["f5d6", WIPE_OUT] {
        for ending in [Ending::Normal, Ending::Resignation, Ending::Time, Ending::Agreement] {
            for margin in [-62, -12, 0, 62] {
                let outcome = Outcome::by_margin(margin).with_ending(ending);
                let game = game(moves).with_outcome(outcome);
                for writer in [Writer::ggf(), Writer::pgn()] {
                    assert_eq!(writer.warnings(&game), []);
                    assert_eq!(read(write(writer, &game)).outcome(), Some(outcome));
                }
            }
        }
    }
}

#[test]
fn a_win_without_a_margin_is_written_in_each_formats_way() {
    let game = game("f5d6").with_outcome(Outcome::win(Side::White)).with_name(Side::Black, "A \"B\" \\");
    assert!(write(Writer::ggf(), &game).contains("RE[-64.000:r]"));
    let pgn = write(Writer::pgn(), &game);
    assert!(pgn.ends_with("[White \"?\"]\n[Result \"0-1\"]\n\n1. f5 d6 0-1\n\n"), "{pgn}");
    assert_eq!(read(pgn).name(Side::Black), Some("A \"B\" \\"));
    assert!(Writer::transcript().warnings(&game)[0].reason().contains("cannot hold"));
}

#[test]
fn ggf_invents_no_margin() {
    for moves in ["f5d6", WIPE_OUT] {
        let game = game(moves).with_outcome(Outcome::win(Side::White));
        let back = read(write(Writer::ggf(), &game));
        assert_eq!(back.outcome(), Some(Outcome::win(Side::White).with_ending(Ending::Resignation)));
        assert!(write(Writer::pgn(), &back).contains("[Result \"0-1\"]"));
        assert!(Writer::ggf().warnings(&game)[0].reason().contains("only as a resignation"));
    }
    let agreeing = game(WIPE_OUT).with_outcome(Outcome::win(Side::Black));
    assert_eq!(read(write(Writer::ggf(), &agreeing)).outcome(), Some(Outcome::by_margin(64)));
    assert_eq!(Writer::ggf().warnings(&agreeing), []);
}

#[test]
fn the_opening_moves_survive_ggf_and_pgn() {
    for writer in [Writer::ggf(), Writer::pgn()] {
        assert_eq!(read(write(writer, &game(WIPE_OUT).with_opening(4))).opening(), 4);
    }
}

#[test]
fn edax_counts_for_whoever_moved_first() {
    let edax = |result, moves| {
        read(format!("(;GM[othello]PC[Edax]RE[{result}]BO[4 -*O- ---- ---- ---- O]{moves};)"))
    };
    let won = edax("+16.000", "W[A1]");
    assert_eq!((won.outcome(), won.warnings()), (Some(Outcome::by_margin(-16)), vec![]));
    assert_eq!(edax("-127.000", "").outcome(), None);
}
