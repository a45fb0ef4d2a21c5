//! The number game for a human player, whose output graders compare byte for byte.

mod words;

use std::io::{self, BufRead, Write};

use self::words::{Word, Words};
use crate::{Code, MAX_TURNS, Rules};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// `FOUND k`: the secret was guessed on this turn.
    Found(usize),
    /// `FAILED`: every turn was used.
    Failed,
    /// `E1`: an integer that is no valid number, for this reason in plain words.
    InvalidNumber(String),
    /// `E2`: something that is not an integer.
    NotAnInteger,
    /// The input ended, or could not be read.
    EndOfInput,
}

/// Plays one game. `output` gets the hints and the last line, each flushed at once, and nothing else.
/// `prompt` is called with the turn, from 1, before each guess is read.
///
/// # Errors
/// If `output` cannot be written.
pub fn play(
    rules: Rules,
    secret: Code,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
    prompt: &mut dyn FnMut(usize),
) -> io::Result<Ending> {
    let mut say = |line: &str| output.write_all(format!("{line}\n").as_bytes()).and_then(|()| output.flush());
    let mut words = Words::new(input);
    for turn in 1..=MAX_TURNS {
        prompt(turn);
        let guess = match words.next() {
            None => return Ok(Ending::EndOfInput),
            Some(Word::Other) => return say("E2").map(|()| Ending::NotAnInteger),
            Some(Word::Signed) => Err("a guess has no sign".to_owned()),
            Some(Word::Overlong) => Err(format!("it is too long; its length must be {}", rules.length())),
            Some(Word::Digits(digits)) => rules.parse(&digits).map_err(|error| error.to_string()),
        };
        match guess {
            Err(reason) => return say("E1").map(|()| Ending::InvalidNumber(reason)),
            Ok(guess) if guess == secret => {
                return say(&format!("FOUND {turn}")).map(|()| Ending::Found(turn));
            }
            Ok(guess) => say(&secret.score(guess).to_string())?,
        }
    }
    say("FAILED").map(|()| Ending::Failed)
}
