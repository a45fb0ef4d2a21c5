use std::path::{Path, PathBuf};

use reversi_mastermind::{Comparison, Conditions, Entry};
use reversi_report::SolverReport;
use serde::Serialize;

use super::flags::{RuleFlags, SharingFlag};
use super::session::{report_losses, watch};
use super::summary::Summary;
use crate::Warning;
use crate::cli::{
    ConfigFlag, Error, Result, SeedFlag, ThreadsFlag, columns, counted, say, say_json, shown,
    stop_on_interrupt, warn,
};
use reversi_core::report::ReportFolder;

/// Without a flag, a game of up to this many codes is played in full, and a larger one on a sample.
const MOST_IN_FULL: usize = 10_000;
const USUAL_GAMES: u32 = 1000;

/// Give several solvers the same secrets, and say which needs fewer guesses
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mastermind compare knuth entropy optimal random --pegs 4 --colors 6 --out report
  mastermind compare ./mine knuth --digits 6 --games 500 --seed 1")]
pub(super) struct Compare {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path; see `mastermind agents`
    #[arg(value_name = "SOLVER", required = true, num_args = 1..=100)]
    solvers: Vec<String>,
    /// Play N random secrets [default: 1000 in a game of over 10,000 codes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000), allow_negative_numbers = true)]
    games: Option<u32>,
    /// Play every secret [default in a game of up to 10,000 codes]
    #[arg(long, conflicts_with = "games")]
    all: bool,
    #[command(flatten)]
    sharing: SharingFlag,
    #[command(flatten)]
    seed: SeedFlag,
    /// Write index.html, figures and tables in this folder
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what plugins print
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Serialize)]
struct Json<'a> {
    rules: String,
    games: usize,
    /// Whether every secret was played.
    all: bool,
    seed: u64,
    best: &'a str,
    verdict: String,
    solvers: Vec<Solver<'a>>,
}

#[derive(Serialize)]
struct Solver<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    seconds: f64,
    difference: f64,
    margin: Option<f64>,
    significant: bool,
}

impl Compare {
    pub(super) fn run(self) -> Result {
        let (rules, registry) = (self.rules.rules(None)?, self.config.registry(self.verbose)?);
        let solvers = self
            .solvers
            .iter()
            .map(|name| registry.solver_for(name, rules))
            .collect::<crate::Result<Vec<_>>>()?;
        let names = Vec::from_iter(solvers.iter().map(|solver| solver.name()));
        if let Some((_, name)) = names.iter().enumerate().find(|(index, name)| names[..*index].contains(name))
        {
            return Err(Error::bad_call(format_args!("{name} is named twice; keep one")));
        }
        let folder = self.out.as_deref().map(ReportFolder::for_mastermind).transpose()?;
        let games = self.games.or((!self.all && rules.code_count() > MOST_IN_FULL).then_some(USUAL_GAMES));
        // With every secret there is nothing to draw, and the numbers are those of `solve --all`.
        let seed = self.seed.or(games.is_none().then_some(0));
        let conditions = Conditions::new(seed)
            .with_threads(self.threads.get())
            .with_shared_guesses(self.sharing.share_guesses);
        let reruns =
            solvers.iter().filter(|solver| solvers.len() > 1 && solver.factory().may_use_seed()).count();
        let total = games.map_or(rules.code_count() as u64, u64::from) * (solvers.len() + reruns) as u64;
        let play = |conditions: &Conditions| Comparison::play(&solvers, rules, games, conditions);
        let comparison = watch(&registry, &conditions, total, play)?.map_err(Error::failed)?;

        // The folder comes first, so that it is written even if nobody reads the output.
        let saved =
            self.out.as_deref().zip(folder).map(|(out, folder)| save(&comparison, out, folder)).transpose();
        let printed = if self.json { say_json(&json(&comparison)) } else { print(&comparison) };
        for Entry { name, results, .. } in comparison.entries() {
            report_losses(name, results, |loss| registry.explain_loss(loss, name, rules, &conditions).into());
        }
        let page = saved?.filter(|_| !self.json);
        printed.and_then(|()| page.map_or(Ok(()), |page| say!("The report is {}.", shown(&page))))
    }
}

/// Returns the page.
fn save(comparison: &Comparison, out: &Path, folder: ReportFolder) -> Result<PathBuf> {
    let report = SolverReport::new(comparison);
    report.write_games(&folder.rows).map_err(|error| Error::writing(out, error))?;
    let files = report.files().map_err(Error::failed)?;
    report.warnings().into_iter().map(Warning::Doubtful).for_each(warn);
    // What follows takes a moment, and Ctrl-C waits for it.
    stop_on_interrupt()?;
    folder.replace(&files)?.into_iter().map(Warning::SetAside).for_each(warn);
    Ok(out.join("index.html"))
}

fn json(comparison: &Comparison) -> Json<'_> {
    let solvers = comparison.entries().iter().map(|Entry { name, results, difference, .. }| Solver {
        summary: Summary::of_many(name, results),
        seconds: results.time().as_secs_f64(),
        difference: difference.mean,
        margin: difference.margin,
        significant: difference.is_significant(),
    });
    Json {
        rules: comparison.rules().to_string(),
        games: comparison.secrets().len(),
        all: !comparison.is_sample(),
        seed: comparison.seed(),
        best: &comparison.ranking()[0].name,
        verdict: comparison.verdict(),
        solvers: solvers.collect(),
    }
}

fn print(comparison: &Comparison) -> Result {
    let (rules, games, ranking) = (comparison.rules(), comparison.secrets().len(), comparison.ranking());
    if comparison.is_sample() {
        say!("{rules}: {}, with seed {}\n", counted(games, "random secret"), comparison.seed())?;
    } else {
        say!("{rules}: all {}\n", counted(games, "secret"))?;
    }
    let row = |(rank, Entry { name, results, difference, .. }): (usize, &Entry)| {
        let (tally, mean) = (results.tally(), difference.mean);
        let behind = match difference.margin {
            _ if rank == 0 => String::new(),
            Some(margin) if !difference.is_exact() => format!("{mean:+.3} ± {margin:.3}"),
            _ => format!("{mean:+.4}"),
        };
        let [total, worst, failures] =
            [tally.total(), tally.worst() as u64, results.failures()].map(|count| count.to_string());
        let mean = if tally.games() > 0 { format!("{:.4}", tally.mean()) } else { "-".to_owned() };
        [name.clone(), total, mean, worst, failures, format!("{:.2} s", results.time().as_secs_f64()), behind]
    };
    let table = columns(
        ["Solver", "Total", "Mean", "Worst", "Failures", "Time", "Behind"],
        ranking.iter().copied().enumerate().map(row),
    );
    table.lines().try_for_each(|line| say!("{}", line.trim_end()))?;
    print_distributions(&ranking)?;
    say!("\n{}", comparison.verdict())?;
    for Entry { name, .. } in ranking.iter().filter(|entry| entry.varies && entry.results.failures() == 0) {
        say!(
            "The totals of {name} are those of seed {}; the intervals allow for other seeds.",
            comparison.seed()
        )?;
    }
    let mut sampling = ranking.iter().filter(|entry| !entry.results.tally().is_exact());
    sampling.try_for_each(|entry| {
        say!("While candidates were many, {} applied its rule to a seeded sample.", entry.name)
    })
}

fn print_distributions(ranking: &[&Entry]) -> Result {
    const HEADING: &str = "Games won in";
    let tallies = || ranking.iter().map(|entry| entry.results.tally());
    let worst = tallies().map(|tally| tally.worst()).fold(1, usize::max);
    let width = tallies()
        .flat_map(|tally| tally.distribution())
        .map(|games| games.to_string().len())
        .fold(3, usize::max)
        + 1;
    let left = ranking.iter().map(|entry| entry.name.chars().count()).fold(HEADING.len(), usize::max);
    let cells = |counts: &[u64]| String::from_iter(counts.iter().map(|count| format!("{count:>width$}")));
    say!("\n{HEADING:left$}{}", cells(&Vec::from_iter(1..=worst as u64)))?;
    ranking.iter().try_for_each(|entry| {
        say!("{}", format!("{:left$}{}", entry.name, cells(entry.results.tally().distribution())).trim_end())
    })
}
