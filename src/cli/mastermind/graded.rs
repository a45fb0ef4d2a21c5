//! `mastermind -r N` and `mastermind -u SECRET`. Graders compare stdout byte for byte.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use reversi_mastermind::number_game::{self, Ending};
use reversi_mastermind::{Code, Rules};

use super::flags::random_secret;
use crate::cli::{SeedFlag, say};

pub(super) fn main(arguments: &[OsString]) -> ExitCode {
    let (rules, secret) = match read_call(arguments) {
        Ok(game) => game,
        Err(reason) => {
            let _ = say!("E0");
            tell(&format!("{reason}\n`mastermind --help` shows how to call it.\n"));
            return ExitCode::from(2);
        }
    };
    tell(&format!("The secret has {rules}. Each answer counts the exact digits, then the misplaced ones.\n"));
    let mut prompt = |turn| tell(&format!("Guess {turn}: "));
    let (status, words) =
        match number_game::play(rules, secret, &mut io::stdin().lock(), &mut io::stdout(), &mut prompt) {
            Ok(Ending::Found(_)) => (0, String::new()),
            Ok(Ending::InvalidNumber(reason)) => (2, format!("That is no valid guess: {reason}.\n")),
            Ok(Ending::NotAnInteger) => {
                (2, "That is not an integer. `mastermind play` forgives typos.\n".into())
            }
            Ok(_) => (1, format!("\nThe secret was {secret}.\n")),
            Err(error) => (1, format!("Cannot write the answer: {error}.\n")),
        };
    tell(&words);
    ExitCode::from(status)
}

fn read_call(arguments: &[OsString]) -> Result<(Rules, Code), String> {
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    match &arguments[..] {
        [flag, digits] if flag == "-r" => {
            let count = digits.parse().ok().filter(|_| digits.len() == 1);
            let rules =
                count.and_then(|count| Rules::numbers(count).ok()).ok_or("N must be a digit from 1 to 9.")?;
            let seed = SeedFlag::default().or(None);
            Ok((rules, random_secret(rules, seed)))
        }
        [flag, secret] if flag == "-u" => {
            let rules = Rules::numbers(secret.len())
                .ok()
                .filter(|_| secret.bytes().all(|byte| byte.is_ascii_digit()));
            let game = rules.and_then(|rules| Some((rules, rules.parse(secret).ok()?)));
            Ok(game.ok_or("SECRET must be 1 to 9 different digits, the first not 0.")?)
        }
        _ => Err("The call is `mastermind -r N` or `mastermind -u SECRET`.".into()),
    }
}

/// Words for a person, and for nobody else.
fn tell(text: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
