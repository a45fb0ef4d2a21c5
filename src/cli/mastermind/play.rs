use reversi_mastermind::{Clue, Code, Knowledge, MAX_TURNS};

use super::flags::{RuleFlags, SolverFlags, random_secret, read_code};
use super::pegs;
use super::session::Session;
use crate::cli::{Error, Result, ask, columns, counted, say};

/// Guess the program's secret, with history, hints and second tries
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mastermind play\n  mastermind play --pegs 4 --colors 6 --turns 10")]
pub(super) struct Play {
    /// The code to guess, for a friend to play [default: a random one]
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// The most guesses that you may make
    #[arg(long, value_name = "N", default_value_t = MAX_TURNS as u8, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_TURNS as i64))]
    turns: u8,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

const HELP: &str = "Type a guess, or: hint, history, help, quit.";

impl Play {
    pub(super) fn run(self) -> Result {
        let rules = self.rules.rules(self.secret.as_deref())?;
        let drawn = || Ok(random_secret(rules, self.solver.seed.or(None)));
        let secret = self.secret.as_ref().map_or_else(drawn, |text| read_code(rules, "--secret", text))?;
        let (mut session, start) = (self.solver.session(rules)?, Knowledge::new(rules));
        let help = format!("{}\n{}\n{HELP}", pegs::legend(rules), pegs::explanation(rules));
        say!("The secret has {rules}.{help}")?;

        let (shown, turns) = (pegs::beside(rules, secret), usize::from(self.turns));
        let of_turns = if turns < MAX_TURNS { format!(" of {turns}") } else { String::new() };
        let (mut known, mut left) = (start.clone(), Vec::new());
        let outcome = loop {
            let turn = known.clues().len() + 1;
            if turn > turns {
                say!("That was the last turn. The secret was {shown}.")?;
                break Err(Error::Reported);
            }
            let line = ask(format_args!("Guess {turn}{of_turns}:"))?
                .map_or("quit".into(), |line| line.to_lowercase());
            match &*line {
                "quit" | "q" | "exit" => break say!("The secret was {shown}."),
                "help" | "?" => say!("{}", help.trim_start_matches('\n'))?,
                "history" => pegs::print_history(rules, known.clues())?,
                "hint" => hint(&mut session, &known)?,
                _ => match rules.read(&line.to_uppercase()) {
                    Err(error) => say!("That does not count: {error}. {HELP}")?,
                    Ok(guess) => {
                        let clue = Clue { guess, hint: secret.score(guess) };
                        known = known.after(clue).expect("the secret fits its own hints");
                        left.push(known.candidates().len());
                        if clue.wins() {
                            break say!("You found {shown} in {}.", counted(turn, "turn"));
                        }
                        say!("{}", pegs::answer(rules, clue))?;
                    }
                },
            }
        };
        if !left.is_empty() {
            review(&known, &left).and_then(|()| rival(&mut session, &start, secret))?;
        }
        outcome
    }
}

fn hint(session: &mut Session, known: &Knowledge) -> Result {
    let left = counted(known.candidates().len(), "code");
    match session.guess(known)? {
        Ok(code) => {
            say!("{left} left. {} would guess {}.", session.name(), pegs::beside(known.rules(), code))
        }
        Err(error) => say!("{left} left. {} has no hint: {error}", session.name()),
    }
}

/// How many candidates each guess left.
fn review(known: &Knowledge, left: &[usize]) -> Result {
    let row = |(turn, (Clue { guess, hint }, left)): (usize, (&Clue, &usize))| {
        [
            turn.to_string(),
            guess.to_string(),
            hint.exact.to_string(),
            hint.misplaced.to_string(),
            left.to_string(),
        ]
    };
    let header = ["Turn", "Guess", "Exact", "Misplaced", "Candidates left"];
    say!("\nYou began with {}.", counted(known.codes().len(), "candidate"))?;
    pegs::print_with_pegs(
        known.rules(),
        known.clues(),
        &columns(header, (1..).zip(known.clues().iter().zip(left)).map(row)),
    )
}

/// What the solver would have needed.
fn rival(session: &mut Session, start: &Knowledge, secret: Code) -> Result {
    let mut turns = Vec::new();
    if let Err(error) = session.play(start, secret, &mut turns)? {
        return say!("{} would have lost: {error}", session.name());
    }
    let guesses = Vec::from_iter(turns.iter().map(|turn| turn.guess.to_string()));
    say!("{} would have needed {}: {}.", session.name(), counted(turns.len(), "turn"), guesses.join(", "))
}
