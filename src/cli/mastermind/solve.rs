use reversi_mastermind::{Code, Knowledge, Turn, play, play_many};
use serde::Serialize;

use super::flags::{GameFlags, Setup, random_secret, read_code};
use crate::cli::{Error, Progress, Result, ThreadsFlag, columns, counted, say, say_json};

/// Watch a solver break one code, or measure it on many
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mastermind solve --secret 130456
  mastermind solve --pegs 4 --colors 6 --all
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
    threads: ThreadsFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Serialize)]
struct Summary {
    solver: &'static str,
    games: u64,
    total: u64,
    mean: f64,
    worst: usize,
    /// Games won in 1, 2, 3 ... guesses.
    distribution: Vec<u64>,
    exact: bool,
    first: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    turns: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    guess: String,
    exact: u8,
    misplaced: u8,
    candidates: usize,
    sampled: bool,
}

const SAMPLED: &str = "While candidates were many, the solver applied its rule to a seeded sample.";

impl Solve {
    pub(super) fn run(self) -> Result {
        let mut setup = self.game.setup(self.secret.as_deref())?;
        let rules = setup.rules;
        if let Some(first) = &self.first {
            setup.solver = setup.solver.with_opening(read_code(rules, "--first", first)?);
        }
        match (&self.secret, self.games) {
            (Some(secret), _) => self.one(&setup, read_code(rules, "--secret", secret)?),
            (None, Some(games)) => {
                self.many(&setup, &Vec::from_iter(rules.random_codes(setup.seed).take(games as usize)))
            }
            (None, None) if self.all => self.many(&setup, &rules.codes()),
            (None, None) => self.one(&setup, random_secret(rules, setup.seed)),
        }
    }

    fn one(&self, setup: &Setup, secret: Code) -> Result {
        let turns = play(&setup.solver, &Knowledge::new(setup.rules), secret).map_err(Error::failed)?;
        let (count, is_exact) = (turns.len(), turns.iter().all(|turn| !turn.sampled));
        if self.json {
            return say_json(&Summary {
                solver: setup.strategy.name(),
                games: 1,
                total: count as u64,
                mean: count as f64,
                worst: count,
                distribution: (1..=count).map(|guesses| u64::from(guesses == count)).collect(),
                exact: is_exact,
                first: turns.first().map(|turn| turn.guess.to_string()),
                turns: turns.iter().map(step).collect(),
            });
        }
        introduce(setup)?;
        let row = |(number, turn): (usize, Step)| {
            let numbers =
                [turn.exact.into(), turn.misplaced.into(), turn.candidates].map(|count| count.to_string());
            let [exact, misplaced, left] = numbers;
            [format!("{number}{}", if turn.sampled { "*" } else { "" }), turn.guess, exact, misplaced, left]
        };
        let header = ["Turn", "Guess", "Exact", "Misplaced", "Candidates left"];
        say!("{}", columns(header, (1..).zip(turns.iter().map(step)).map(row)))?;
        say!("Found {secret} in {}.", counted(count as u64, "turn"))?;
        if is_exact { Ok(()) } else { say!("* {SAMPLED}") }
    }

    fn many(&self, setup: &Setup, secrets: &[Code]) -> Result {
        let (start, progress) =
            (Knowledge::new(setup.rules), Progress::new(0, secrets.len() as u64, "games"));
        let tally =
            play_many(&setup.solver, &start, secrets, self.threads.get(), &|games| progress.advance(games));
        drop(progress);
        let tally = tally.map_err(Error::failed)?;
        let summary = Summary {
            solver: setup.strategy.name(),
            games: tally.games(),
            total: tally.total(),
            mean: tally.mean(),
            worst: tally.worst(),
            distribution: tally.distribution().to_vec(),
            exact: tally.is_exact(),
            first: tally.opening().map(|code| code.to_string()),
            turns: Vec::new(),
        };
        if self.json { say_json(&summary) } else { introduce(setup).and_then(|()| print_histogram(&summary)) }
    }
}

fn step(turn: &Turn) -> Step {
    let (exact, misplaced) = (turn.hint.exact, turn.hint.misplaced);
    Step {
        guess: turn.guess.to_string(),
        exact,
        misplaced,
        candidates: turn.candidates_left,
        sampled: turn.sampled,
    }
}

fn introduce(Setup { strategy, rules, .. }: &Setup) -> Result {
    say!("{} on {rules} ({})\n", strategy.name(), counted(rules.code_count() as u64, "code"))
}

fn print_histogram(summary: &Summary) -> Result {
    let most = summary.distribution.iter().copied().max().unwrap_or(1);
    say!("Guesses  {:>8}", "Games")?;
    for (guesses, &games) in (1..).zip(&summary.distribution) {
        say!(
            "{}",
            format!("{guesses:>7}  {games:>8}  {}", "#".repeat((40 * games).div_ceil(most) as usize))
                .trim_end()
        )?;
    }
    let Summary { games, total, mean, worst, first, .. } = summary;
    let first = first.as_deref().unwrap_or_default();
    say!(
        "\n{}: total {total}, mean {mean:.4}, worst {worst}. The first guess is {first}.",
        counted(*games, "game")
    )?;
    if summary.exact { Ok(()) } else { say!("{SAMPLED}") }
}
