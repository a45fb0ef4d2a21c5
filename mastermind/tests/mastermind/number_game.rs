use std::io::{self, BufReader, Read};

use reversi_mastermind::number_game::{Ending, play};

use crate::numbers;

/// Reads a byte at a time, so that every word and character straddles the end of a buffer.
fn game(input: impl Read) -> (String, Ending) {
    let (rules, mut output) = (numbers(6), Vec::new());
    let mut input = BufReader::with_capacity(1, input);
    let ending = play(rules, rules.parse("130456").unwrap(), &mut input, &mut output, &mut |_| ()).unwrap();
    (String::from_utf8(output).unwrap(), ending)
}

#[test]
fn guesses_are_separated_by_any_white_space() {
    for input in [
        "123456\n132456\n130456\n",
        "123456 132456\t130456",
        "\u{feff}123456\r\n\r\n132456\r\n130456\r\nabc",
        "\u{feff} \n123456\u{a0}132456\x0b\x0c\u{3000}130456\r",
    ] {
        assert_eq!(game(input.as_bytes()), ("4 1\n5 0\nFOUND 3\n".to_owned(), Ending::Found(3)), "{input:?}");
    }
}

#[test]
fn an_integer_that_is_no_valid_number_is_e1() {
    let long = "1".repeat(100_000);
    for word in
        ["12345", "1234567", "012345", "0130456", "+130456", "-130456", "-12345", "112345", "0", &long]
    {
        assert_eq!(game(format!("123456 {word} 130456").as_bytes()).0, "4 1\nE1\n", "{word:.20}");
    }
}

#[test]
fn anything_else_is_e2() {
    let long = "1".repeat(100_000) + "x";
    let texts = [
        "abc",
        "12a4",
        "1.5",
        "130456x",
        "-",
        "+-1",
        "1-",
        "1e5",
        "１２３４５６",
        "\u{feff}130456",
        "\0",
        &long,
    ];
    for word in texts.map(str::as_bytes).into_iter().chain([&b"\xff\xfe"[..], b"130456\xc2", b"\xe2\x80 "]) {
        assert_eq!(game(b"123456\n".chain(word)), ("4 1\nE2\n".to_owned(), Ending::NotAnInteger));
    }
}

#[test]
fn an_endless_word_gets_its_error() {
    assert_eq!(game(io::repeat(b'1')).0, "E1\n");
    assert_eq!(game(io::repeat(b'x')).0, "E2\n");
    assert_eq!(game(io::repeat(0xe2)).0, "E2\n");
}

#[test]
fn the_hundredth_guess_wins_or_fails() {
    let (guesses, hints) = ("123456\n".repeat(99), "4 1\n".repeat(99));
    assert_eq!(
        game(format!("{guesses}130456").as_bytes()),
        (format!("{hints}FOUND 100\n"), Ending::Found(100))
    );
    assert_eq!(
        game(format!("{guesses}132456 130456").as_bytes()),
        (format!("{hints}5 0\nFAILED\n"), Ending::Failed)
    );
}

#[test]
fn the_end_of_input_prints_nothing() {
    assert_eq!(game(&b""[..]), (String::new(), Ending::EndOfInput));
    assert_eq!(game(&b"123456\n \n"[..]), ("4 1\n".to_owned(), Ending::EndOfInput));
}
