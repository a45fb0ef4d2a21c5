use reversi_mastermind::{Clue, Codebreaker, Knowledge, MAX_TURNS};

use super::flags::{GameFlags, random_secret, read_code};
use crate::cli::{Error, Result, ask, columns, counted, say};

/// Guess the program's secret, with history, hints and second tries
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mastermind play\n  mastermind play --pegs 4 --colors 6")]
pub(super) struct Play {
    /// The code to guess, for a friend to play [default: a random one]
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    #[command(flatten)]
    game: GameFlags,
}

const HELP: &str = "Type a guess, or: hint, history, help, quit.";

impl Play {
    pub(super) fn run(self) -> Result {
        let setup = self.game.setup(self.secret.as_deref())?;
        let rules = setup.rules;
        let secret = self
            .secret
            .map_or(Ok(random_secret(rules, setup.seed)), |text| read_code(rules, "--secret", &text))?;
        let mut known = Knowledge::new(rules);
        say!("The secret has {rules}. Exact means right and in the right place.\n{HELP}")?;
        while known.clues().len() < MAX_TURNS {
            let turn = known.clues().len() + 1;
            let line = ask(format_args!("Guess {turn}:"))?.map_or("quit".into(), |line| line.to_lowercase());
            match &*line {
                "quit" | "q" | "exit" => return say!("The secret was {secret}."),
                "help" | "?" => say!("{HELP}")?,
                "history" => print_history(known.clues())?,
                "hint" => {
                    let left = counted(known.candidates().len() as u64, "code");
                    say!(
                        "{left} left. {} would guess {}.",
                        setup.strategy.name(),
                        setup.solver.guess(&known).code
                    )?;
                }
                _ => match rules.parse(&line.replace([' ', ','], "")) {
                    Err(error) => say!("That does not count: {error}. {HELP}")?,
                    Ok(guess) if guess == secret => {
                        return say!("You found {secret} in {}.", counted(turn as u64, "turn"));
                    }
                    Ok(guess) => {
                        let hint = secret.score(guess);
                        known = known.after(Clue { guess, hint }).expect("the secret fits its own hints");
                        say!("{} exact, {} misplaced", hint.exact, hint.misplaced)?;
                    }
                },
            }
        }
        say!("That was the last turn. The secret was {secret}.").and(Err(Error::Reported))
    }
}

pub(super) fn print_history(clues: &[Clue]) -> Result {
    let row = |(turn, Clue { guess, hint }): (usize, &Clue)| {
        [turn.to_string(), guess.to_string(), hint.exact.to_string(), hint.misplaced.to_string()]
    };
    say!("{}", columns(["Turn", "Guess", "Exact", "Misplaced"], (1..).zip(clues).map(row)).trim_end())
}
