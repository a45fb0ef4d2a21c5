use reversi_mastermind::{Code, Knowledge, Loss, Results, Rules, Turn};

use super::flags::{RuleFlags, SharingFlag, SolverFlags, random_secret, read_code};
use super::session::{Session, report_losses};
use super::summary::Summary;
use crate::cli::{Error, Result, columns, counted, say, say_json};

/// Watch a solver break one code, or measure it on many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mastermind solve --secret 130456
  mastermind solve --pegs 4 --colors 6 --all --solver optimal
  mastermind solve --digits 9 --games 100 --solver entropy --seed 1 --json")]
pub(super) struct Solve {
    /// The code to break [default: a random one]
    #[arg(long, value_name = "CODE", group = "secrets")]
    secret: Option<String>,
    /// Play N random secrets
    #[arg(long, value_name = "N", group = "secrets", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// Play every secret
    #[arg(long, group = "secrets")]
    all: bool,
    /// Force the first guess
    #[arg(long, value_name = "GUESS")]
    first: Option<String>,
    #[command(flatten)]
    sharing: SharingFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solver: SolverFlags,
}

const SAMPLED: &str = "While candidates were many, the solver applied its rule to a seeded sample.";

impl Solve {
    pub(super) fn run(self) -> Result {
        let rules = self.rules.rules(self.secret.as_deref())?;
        let read =
            |flag, text: &Option<String>| text.as_ref().map(|text| read_code(rules, flag, text)).transpose();
        let (secret, first) = (read("--secret", &self.secret)?, read("--first", &self.first)?);
        let mut session =
            self.solver.session(rules)?.with_opening(first).with_shared_guesses(self.sharing.share_guesses);
        let (start, seed) = (Knowledge::new(rules), self.solver.seed.or(None));
        match self.games {
            Some(games) => {
                self.many(&session, &start, &Vec::from_iter(rules.random_codes(seed).take(games as usize)))
            }
            None if self.all => self.many(&session, &start, start.codes()),
            None => self.one(&mut session, &start, secret.unwrap_or_else(|| random_secret(rules, seed))),
        }
    }

    fn one(&self, session: &mut Session, start: &Knowledge, secret: Code) -> Result {
        let (mut turns, rules) = (Vec::new(), start.rules());
        let outcome = session.play(start, secret, &mut turns)?;
        let printed = if self.json {
            say_json(&Summary::of_one(session.name(), &turns, outcome.is_ok()))
        } else {
            introduce(session, rules).and_then(|()| print_game(&turns, secret))
        };
        outcome
            .map_err(|error| session.explain(&Loss::new(secret, turns.len() + 1, error), rules))
            .and(printed)
    }

    fn many(&self, session: &Session, start: &Knowledge, secrets: &[Code]) -> Result {
        let results = session.play_many(start, secrets)?;
        let printed = if self.json {
            say_json(&Summary::of_many(session.name(), &results))
        } else {
            introduce(session, start.rules()).and_then(|()| print_histogram(&results))
        };
        report_losses(session.name(), &results, |loss| session.explain(loss, start.rules()));
        if results.failures() == 0 { printed } else { Err(Error::Reported) }
    }
}

fn introduce(session: &Session, rules: Rules) -> Result {
    say!("{} on {rules} ({})\n", session.name(), counted(rules.code_count(), "code"))
}

fn print_game(turns: &[Turn], secret: Code) -> Result {
    let row = |(number, turn): (usize, &Turn)| {
        let [exact, misplaced, left] =
            [turn.hint.exact.into(), turn.hint.misplaced.into(), turn.candidates_left]
                .map(|count| count.to_string());
        [
            format!("{number}{}", if turn.sampled { "*" } else { "" }),
            turn.guess.to_string(),
            exact,
            misplaced,
            left,
        ]
    };
    let header = ["Turn", "Guess", "Exact", "Misplaced", "Candidates left"];
    let Some(last) = turns.last() else { return Ok(()) };
    say!("{}", columns(header, (1..).zip(turns).map(row)))?;
    if last.guess == secret {
        say!("Found {secret} in {}.", counted(turns.len(), "turn"))?;
    }
    if turns.iter().any(|turn| turn.sampled) { say!("* {SAMPLED}") } else { Ok(()) }
}

fn print_histogram(results: &Results) -> Result {
    let (tally, games) = (results.tally(), counted(results.games(), "game"));
    let Some(first) = tally.opening().filter(|_| tally.games() > 0) else {
        return say!("{games}: none was won.");
    };
    let most = tally.distribution().iter().copied().max().unwrap_or(1);
    say!("Guesses  {:>8}", "Games")?;
    for (guesses, &games) in (1..).zip(tally.distribution()) {
        say!(
            "{}",
            format!("{guesses:>7}  {games:>8}  {}", "#".repeat((40 * games).div_ceil(most) as usize))
                .trim_end()
        )?;
    }
    let lost = if results.failures() == 0 {
        String::new()
    } else {
        format!("{} lost; in the rest, ", results.failures())
    };
    let (total, mean, worst) = (tally.total(), tally.mean(), tally.worst());
    say!("\n{games}: {lost}total {total}, mean {mean:.4}, worst {worst}. The first guess is {first}.")?;
    if tally.is_exact() { Ok(()) } else { say!("{SAMPLED}") }
}
