use std::fmt::Write;

use proptest::prelude::*;
use reversi_engine::{GameRecord, Player, PlayerError, Size, Square, Turn, play_game};
use reversi_formats::results::{Reader, name, write_game};

use crate::random_game;

const EXAMPLE: &str = "size = 4
r0c1 alg1, r1c1
r0c0 alg2, r1c1
r1c0 alg1, r1c1
r2c0 alg2, r1c0 r2c1
r3c3 alg1, r2c2
r2c3 alg2, r2c2
r3c2 alg1, r2c2
r0c3 alg2, r1c2
r1c3 alg1, r1c2 r2c3
r0c2 alg2, r0c1 r1c1
r3c0 alg1, r2c1
r3c1 alg2, r2c1
alg1 = 7
alg2 = 9
win = alg2
";

fn written(game: &GameRecord) -> String {
    let mut bytes = Vec::new();
    write_game(game, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

fn read(text: &str, strict: bool) -> Result<Vec<GameRecord>, String> {
    let reader = if strict { Reader::strict(text.as_bytes()) } else { Reader::new(text.as_bytes()) };
    reader.unwrap().collect::<Result<_, _>>().map_err(|error| error.to_string())
}

fn naive_moves(game: &GameRecord) -> String {
    let mut text = String::new();
    for ply in game.replay() {
        write!(text, "{} {},", ply.square, name(ply.side)).unwrap();
        for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)] {
            for distance in 1..16 {
                let row = ply.square.row().checked_add_signed(down * distance);
                let column = ply.square.column().checked_add_signed(right * distance);
                let square = row.zip(column).and_then(|(row, column)| Square::new(row, column));
                if let Some(square) = square.filter(|&square| ply.flips.contains(square)) {
                    write!(text, " {square}").unwrap();
                }
            }
        }
        text.push('\n');
    }
    text
}

/// Plays the example's next move, whichever side it is on.
struct Scripted;

impl Player for Scripted {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let line = EXAMPLE.lines().nth(turn.history().len() + 1).unwrap();
        Ok(line[..4].parse().unwrap())
    }
}

#[test]
fn scripted_players_write_the_worked_example_byte_for_byte() {
    let game = play_game(Size::new(4).unwrap(), 0, &mut Scripted, &mut Scripted).unwrap();
    assert_eq!(written(&game), EXAMPLE);
}

#[test]
fn every_size_matches_a_naive_writer_and_reads_back() {
    for size in Size::ALL {
        for seed in 0..40 {
            let game = random_game(size, seed);
            let text = written(&game);
            assert!(text.starts_with(&format!("size = {}\n{}alg1 = ", size.get(), naive_moves(&game))));
            assert_eq!(read(&format!("{text}\n{text}"), true).unwrap(), [game.clone(), game]);
        }
    }
}

#[test]
fn a_tie_is_a_draw() {
    let mut games = (0..).map(|seed| random_game(Size::new(4).unwrap(), seed));
    let tie = games.find(|game| game.winner().is_none()).unwrap();
    assert!(written(&tie).ends_with("win = draw\n"));
    let spelled = |line: &str| written(&tie).replace("win = draw", line);
    for line in
        ["draw", "win = tie", "Tie!", "win = none", "It's a draw.", "no winner", "win = alg1 and alg2"]
    {
        assert_eq!(read(&spelled(line), false).unwrap(), std::slice::from_ref(&tie), "{line}");
        assert!(read(&spelled(line), true).is_err(), "{line}");
        assert!(read(&EXAMPLE.replace("win = alg2", line), false).is_err(), "{line}");
    }
    for line in ["win = alg1", "win = ", "win = dr", "tie, so win = alg2", "size = 4", ""] {
        assert!(read(&spelled(line), false).is_err(), "{line}");
    }
}

#[test]
fn only_the_strict_reader_minds_how_a_file_was_saved() {
    for text in [
        EXAMPLE.replace('\n', "\r\n"),
        EXAMPLE.replace('\n', " \n"),
        EXAMPLE.replace("r1c0 r2c1", "r2c1 r1c0"),
        EXAMPLE.trim_end().to_owned(),
        format!("\u{feff}{EXAMPLE}"),
        format!("{EXAMPLE}\n"),
        format!("\n{EXAMPLE}"),
        format!("{EXAMPLE}\n\n{EXAMPLE}"),
    ] {
        assert!(read(&text, false).is_ok(), "{text:?}");
        assert!(read(&text, true).is_err(), "{text:?}");
    }
}

#[test]
fn the_first_wrong_line_is_named_with_what_was_expected() {
    for (right, wrong, message) in [
        ("size = 4", "size = 5", "1:8: \"5\" is odd"),
        ("size = 4", "size = 04", "1:8: expected \"size = 4\""),
        ("size = 4", "Size = 4", "1:1: expected \"size = N\""),
        ("r0c1 alg1", "r0c0 alg1", "2:1: expected a move by alg1 on one of r0c1 r1c0 r2c3 r3c2, found"),
        ("r0c1 alg1", "b1 alg1", "2:1: expected \"r0c1 alg1, r1c1\""),
        ("r0c0 alg2", "r0c0 alg1", "3:9: expected \"r0c0 alg2, r1c1\""),
        ("r1c0 r2c1", "r1c0", "5:16: expected \"r2c0 alg2, r1c0 r2c1\""),
        ("r1c0 r2c1", "r1c0 r2c1 r2c1", "5:21: expected \"r2c0 alg2, r1c0 r2c1\""),
        ("r3c1 alg2, r2c1\n", "", "13:1: expected a move by alg2 on one of r3c1, found \"alg1 = 7\""),
        ("alg1 = 7", "alg1 = 8", "14:8: expected \"alg1 = 7\""),
        ("win = alg2", "win = draw", "16:7: expected \"win = alg2\""),
        ("win = alg2\n", "", "16:1: expected \"win = alg2\", found the end of the file"),
        ("win = alg2\n", "win = alg2\nsize = 4\n", "17:1: expected an empty line between games"),
        (EXAMPLE, "", "1:1: the file is empty"),
    ] {
        let error = read(&EXAMPLE.replace(right, wrong), false).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn no_changed_byte_passes(at in 0..EXAMPLE.len(), byte: u8) {
        let mut bytes = EXAMPLE.as_bytes().to_vec();
        prop_assume!(bytes[at] != byte);
        bytes[at] = byte;
        prop_assert!(Reader::strict(&bytes[..]).unwrap().any(|game| game.is_err()));
    }
}
