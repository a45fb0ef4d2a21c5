use reversi_mastermind::Hint;

use crate::{classic, numbers};

#[test]
fn a_hint_is_read_in_every_usual_notation_and_never_guessed_at() {
    for (texts, hint) in [
        (
            &[
                "1,2",
                "1a 2b",
                "2B1A",
                "-2 +1",
                "+1 −2",
                "1+ 2-",
                "1/2",
                "Bulls: 1, cows: 2",
                "2 cows and 1 bull",
                "1b2w",
            ][..],
            Some((1, 2)),
        ),
        (&["0A2B", "-2", "2 cows", "no bulls, 2 cows", "0 exact, 2 misplaced"], Some((0, 2))),
        (&["4A", "+4", "4 bulls", "4-0"], Some((4, 0))),
        (
            &[
                "",
                "1",
                "1B",
                "123",
                "10 2",
                "1 2 cows",
                "12 bulls",
                "1 bull 2 bulls",
                "-1 2",
                "1.2",
                "# #",
                "١ ٢",
            ],
            None,
        ),
    ] {
        for text in texts {
            assert_eq!(
                Hint::read(text),
                hint.map(|(exact, misplaced)| Hint::new(exact, misplaced)),
                "{text}"
            );
        }
    }
}

#[test]
fn letters_name_only_the_colours_of_the_game() {
    assert_eq!(classic(4, 10).read("m, k, 1, W"), classic(4, 10).parse("0918"));
    assert_eq!(
        classic(4, 3).read("RGBY").unwrap_err().to_string(),
        "there is no colour Y; the letters are RGB"
    );
    assert_eq!(numbers(4).read("RGBY").unwrap_err().to_string(), "'R' is not a digit");
}
