//! The games whose every line is known beforehand.
//!
//! The assignment leaves open what a guess with a repeated digit, a leading zero or a sign gets, and what happens when
//! the input ends. So no game here comes to any of those.

use reversi_engine::words::counted;
use reversi_mastermind::{Code, MAX_TURNS, Rules};

use super::Case;

/// A case that has yet to be played.
pub(super) struct Script {
    pub(super) case: Case,
    /// Other lines that the assignment allows.
    pub(super) also_right: Option<Vec<String>>,
}

fn script(
    name: impl Into<String>,
    call: &str,
    typed: &[impl ToString],
    expected: &[impl ToString],
) -> Script {
    let (typed, expected) = (typed.iter().map(ToString::to_string), expected.iter().map(ToString::to_string));
    let case = Case {
        name: name.into(),
        call: call.into(),
        typed: typed.collect(),
        expected: expected.collect(),
        ..Case::default()
    };
    Script { case, also_right: None }
}

/// The rules for secrets of one to nine digits.
pub(super) fn lengths() -> impl Iterator<Item = Rules> {
    (1..=9).filter_map(|digits| Rules::numbers(digits).ok())
}

/// A game with `-u`, in which the secret is typed after so many wrong guesses.
fn game(name: impl Into<String>, rules: Rules, wrong_guesses: usize) -> Script {
    let mut codes = rules.random_codes((rules.length() * 1000 + wrong_guesses) as u64);
    let secret = Vec::from_iter(codes.next());
    let wrong: Vec<Code> = codes.filter(|code| !secret.contains(code)).take(wrong_guesses).collect();
    let mut expected = Vec::from_iter(wrong.iter().map(|&guess| secret[0].score(guess).to_string()));
    expected.push(if wrong_guesses < MAX_TURNS {
        format!("FOUND {}", wrong_guesses + 1)
    } else {
        "FAILED".into()
    });
    let mut script = script(name, &format!("-u {}", secret[0]), &[wrong, secret].concat(), &expected);
    if wrong_guesses == MAX_TURNS {
        // The last hint may be left out.
        expected.remove(MAX_TURNS - 1);
        script.also_right = Some(expected);
    }
    script
}

pub(super) fn games() -> Vec<Script> {
    let example = script(
        "the assignment's example",
        "-u 130456",
        &[123456, 132456, 130456],
        &["4 1", "5 0", "FOUND 3"],
    );
    let of_length = |rules: Rules| game(format!("-u with {}", counted(rules.length(), "digit")), rules, 6);
    let ends = [("FOUND at once", 0), ("FOUND on the last turn", MAX_TURNS - 1), ("FAILED", MAX_TURNS)];
    let ends =
        Rules::numbers(4).into_iter().flat_map(|rules| ends.map(|(name, wrong)| game(name, rules, wrong)));
    [example].into_iter().chain(lengths().map(of_length)).chain(ends).collect()
}

pub(super) fn errors() -> Vec<Script> {
    let guesses = [
        ("E1", "a guess that is too short", "123"),
        ("E1", "a guess that is too long", "12345"),
        ("E2", "a word", "abc"),
        ("E2", "a letter among the digits", "12a4"),
        ("E2", "a fraction", "1.5"),
    ];
    let calls = [
        ("no arguments", ""),
        ("-r alone", "-r"),
        ("-u alone", "-u"),
        ("an unknown flag", "-x 4"),
        ("an extra argument", "-r 4 5"),
        ("no digits", "-r 0"),
        ("ten digits", "-r 10"),
        ("a negative length", "-r -3"),
        ("a word as the length", "-r abc"),
        ("a secret with a repeated digit", "-u 1231"),
        ("a secret that starts with 0", "-u 0123"),
        ("a secret with a letter", "-u 12a4"),
        ("a secret of ten digits", "-u 1234567890"),
    ];
    // The secret follows the bad guess, to show a program that plays on.
    let guess = |(error, what, guess)| {
        script(format!("{error} for {what}"), "-u 1234", &["1243", guess, "1234"], &["2 2", error])
    };
    let call = |(what, call)| script(format!("E0 for {what}"), call, &[""; 0], &["E0"]);
    guesses.map(guess).into_iter().chain(calls.map(call)).collect()
}
