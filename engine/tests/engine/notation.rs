use std::time::Duration;

use reversi_engine::{GameRecord, Position, Rng, Size, Square, parse_duration};

#[test]
fn every_square_reads_back_in_both_spellings() {
    for square in (0..=255).map(Square::from_index) {
        for name in [square.to_string(), square.algebraic(), square.algebraic().to_uppercase()] {
            assert_eq!(name.parse(), Ok(square));
        }
    }
    for wrong in ["", "a", "a0", "a17", "q1", "r16c0", "r1", "r1c", "r-1c0", "a+1", "é1"] {
        assert!(wrong.parse::<Square>().is_err(), "{wrong}");
    }
}

#[test]
fn sizes_say_what_is_wrong() {
    for text in ["8", "08", "8.0", "8x8", "8 X 8", "8×8"] {
        assert_eq!(text.parse(), Ok(Size::STANDARD));
    }
    let wrong =
        [("7", "odd"), ("2", "small"), ("18", "large"), ("6x8", "square"), ("8.5", "whole"), ("-4", "not a")];
    for (text, reason) in wrong.into_iter().chain([("99999999999999999999999", "large")]) {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains(reason), "{text}");
    }
}

#[test]
fn games_and_boards_read_back_on_every_size() {
    let mut rng = Rng::new(3);
    for size in Size::ALL {
        let mut game = GameRecord::new(size);
        while let Some(square) = game.legal_moves().iter().nth(rng.below(game.legal_moves().len())) {
            game.play(square).unwrap();
            assert_eq!(game.position().to_string().parse::<Position>().as_ref(), Ok(game.position()));
        }
        assert_eq!(GameRecord::from_transcript(size, &game.transcript()), Ok(game));
    }
}

#[test]
fn a_pass_may_be_written_only_when_forced() {
    let read = |text| GameRecord::from_transcript(Size::STANDARD, text);
    for text in ["d3c3b3b2f5a3a1c1pae3", "D3 C3, b3 b2 f5 a3 a1 c1 PASS e3", "r2c3c3b3b2f5a3a1c1--e3"] {
        assert_eq!(read(text), Ok(read("d3c3b3b2f5a3a1c1e3").unwrap()));
    }
    assert_eq!(read("d3c3 pass").unwrap_err().to_string(), "move 3: Black passes but has a move");
    assert_eq!(read("d3c3b3b2f5a3a1c1 pa pa").unwrap_err().move_number(), 9);
    assert_eq!(read("d3a1").unwrap_err().to_string(), "move 2: r0c0 (a1) flips nothing");
}

#[test]
fn board_strings_say_what_is_wrong() {
    let wrong = [
        ("-----OX--X0----- X", "cell 11"),
        ("-----OX--XO-----", "who moves"),
        ("-----OX--XO------", "who moves"),
        ("--- X", "4 symbols"),
    ];
    for (text, reason) in wrong {
        assert!(text.parse::<Position>().unwrap_err().to_string().contains(reason), "{text}");
    }
}

#[test]
fn times_need_a_unit() {
    assert_eq!(parse_duration(" 1.5 S"), Ok(Duration::from_millis(1500)));
    assert_eq!(parse_duration("2m"), Ok(Duration::from_secs(120)));
    for wrong in ["", "5", "ms", "-1s", "1e9h", "1001h", "1.2.3s", "99999999999999999999999s"] {
        assert!(parse_duration(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn arbitrary_text_is_read_or_refused_without_a_panic() {
    let alphabet: Vec<char> = "acdfprsxXO-0135689., ×é\n".chars().collect();
    let mut rng = Rng::new(4);
    for _ in 0..20_000 {
        let text: String = (0..rng.below(8)).map(|_| alphabet[rng.below(alphabet.len())]).collect();
        if let Ok(game) = GameRecord::from_transcript(Size::STANDARD, &text) {
            assert!(game.transcript().len() <= text.len());
        }
        assert!(text.parse::<Position>().is_err());
        assert!(text.parse::<Size>().ok().is_none_or(|size| Size::ALL.contains(&size)));
    }
}
