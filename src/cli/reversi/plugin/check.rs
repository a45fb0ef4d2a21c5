use std::time::Duration;

use reversi_core::registry::CheckTerms;
use reversi_engine::{Size, TimeControl};
use reversi_host::{Failure, Findings};
use serde_json::{Value, json};

use crate::cli::{
    ConfigFlag, Error, InTerminal, Result, SeedFlag, TimeFlags, counted, parse_sizes_flag, say, say_json,
};
use crate::{HandedIn, Registry};

/// Try agents on each of their sizes and on awkward positions, and exit 1 if one fails
///
/// Each plays `random` with each colour in turn; answers positions after a pass, with one legal move and with one
/// empty square, as Black and as White; and plays its last game again to see whether a seed repeats it. The seed is
/// 1 unless the flag or the configuration gives another.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi plugin check ./mine
  reversi plugin check ./mine --sandbox
  reversi plugin check ./mine:depth=4 --sizes 8 --games 50
  reversi plugin check ./ada ./bo --sizes 8 --move-time 100ms --json")]
pub(crate) struct Check {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path
    #[arg(value_name = "AGENT", required = true)]
    agents: Vec<String>,
    /// Only these board sizes [default: all that it plays]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// Games on each size [default: 10 up to size 8, and 2 above]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000), allow_negative_numbers = true)]
    games: Option<u32>,
    /// Give the verdict of `reversi class`: on a copy of the folder, zip or file, in the sandbox, with 2 games on 8x8 at
    /// 100ms a move
    #[arg(long)]
    sandbox: bool,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show what the agents print
    #[arg(short, long)]
    verbose: bool,
}

impl Check {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(self.verbose)?;
        let terms = self.terms(&registry)?;
        registry.stop_on_interrupt()?;
        let (mut entries, mut failed) = (Vec::new(), Vec::new());
        for name in &self.agents {
            if !entries.is_empty() {
                self.tell("");
            }
            let mut rows = Vec::new();
            let outcome = self.check(&registry, name, &terms, &mut rows);
            if registry.stop().is_requested() {
                return Err(Error::Interrupted("the check is unfinished".into()));
            }
            let error = outcome.as_ref().err().map(message);
            let rows = Vec::from_iter(rows.iter().map(|(size, found)| as_json(*size, found)));
            entries.push(json!({ "agent": name, "passed": error.is_none(), "error": error, "seed": terms.seed, "sizes": rows }));
            match outcome {
                Ok(()) => {}
                Err(error) if self.agents.len() == 1 && !self.json => return Err(error),
                Err(error) => failed.push((name, error.report())),
            }
        }
        if self.json {
            say_json(&json!({ "agents": entries }))
                .or_else(|error| if failed.is_empty() { Err(error) } else { Ok(()) })?;
        }
        let names = Vec::from_iter(failed.iter().map(|(name, _)| name.as_str())).join(", ");
        match failed.len() {
            0 => Ok(()),
            count => Err(Error::failed(format_args!(
                "{count} of {} failed: {names}",
                counted(entries.len(), "agent")
            ))),
        }
    }

    /// The exit status is a verdict, whoever is listening.
    fn tell(&self, line: &str) {
        if !self.json {
            let _ = say!("{line}");
        }
    }

    fn terms(&self, registry: &Registry) -> Result<CheckTerms> {
        let mut terms = if self.sandbox { CheckTerms::of_class() } else { CheckTerms::default() };
        if let Some(sizes) = &self.sizes {
            terms.sizes = parse_sizes_flag(sizes)?;
        }
        terms.games = self.games.or(terms.games);
        terms.time =
            Some(self.time.get()?).filter(|time| *time != TimeControl::Unlimited).unwrap_or(terms.time);
        terms.seed = self.seed.or(registry.config().seed().filter(|_| !self.sandbox).or(Some(terms.seed)));
        Ok(terms)
    }

    /// Adds a row for each size that the agent passes.
    fn check(
        &self,
        registry: &Registry,
        name: &str,
        terms: &CheckTerms,
        rows: &mut Vec<(Size, Findings)>,
    ) -> Result {
        crate::cli::refuse_whole_program(name, "reversi")?;
        let copy = self.sandbox.then(|| HandedIn::open(name)).transpose()?;
        copy.iter().flat_map(HandedIn::remarks).for_each(|remark| self.tell(remark));
        let agent = match &copy {
            Some(copy) => copy.agent(registry)?.named(name),
            None => registry.agent(name)?,
        };
        let sizes = terms.sizes_of(&agent)?;
        self.tell(&format!("{} against random, with seed {}\n", agent.name(), terms.seed));
        self.tell("size    won  drawn   lost    a move   slowest  awkward positions  repeats");
        for &size in sizes {
            let outcome = registry.silence_plugins().map(|_quiet| registry.check(&agent, terms, size))?;
            let found = outcome.map_err(|Failure { part, fault, .. }| {
                let story = registry
                    .explain(&fault, &agent, &format!("{part} on size {size}"), terms.time)
                    .to_string();
                Error::failed(copy.as_ref().map_or(story.clone(), |copy| copy.in_own_paths(&story)))
            })?;
            let Findings { wins, draws, losses, slowest, awkward, .. } = found;
            let (mean, repeats) = (mean_time(&found), if found.repeats { "yes" } else { "no" });
            self.tell(&format!(
                "{size:>4} {wins:>6} {draws:>6} {losses:>6} {mean:>9.1?} {slowest:>9.1?} {awkward:>18}  {repeats}"
            ));
            rows.push((size, found));
        }
        self.tell(&conclusion(rows));
        Ok(())
    }
}

fn message(error: &Error) -> String {
    match error {
        Error::Setting(error) => error.message(),
        Error::Failed(text) | Error::BadCall(text) | Error::Interrupted(text) => text.clone(),
        Error::Reported | Error::PipeClosed => String::new(),
    }
}

fn mean_time(found: &Findings) -> Duration {
    found.thinking / found.moves.max(1)
}

fn as_json(size: Size, found: &Findings) -> Value {
    json!({
        "size": size.get(),
        "wins": found.wins,
        "draws": found.draws,
        "losses": found.losses,
        "mean_seconds": mean_time(found).as_secs_f64(),
        "slowest_seconds": found.slowest.as_secs_f64(),
        "awkward_positions": found.awkward,
        "repeats": found.repeats,
    })
}

fn conclusion(rows: &[(Size, Findings)]) -> String {
    let total =
        |count: fn(&Findings) -> u32| rows.iter().map(|(_, found)| u64::from(count(found))).sum::<u64>();
    let games = total(|found| found.wins + found.draws + found.losses);
    let score = 50.0 * total(|found| 2 * found.wins + found.draws) as f64 / games as f64;
    let (moves, games) =
        (counted(total(|found| found.moves + found.awkward), "move"), counted(games, "game"));
    let mut text = format!("\nPassed: {moves}, all legal. It scored {score:.0}% against random in {games}.");
    if rows.iter().any(|(_, found)| !found.repeats) {
        text += "\nThe same seed did not give the same game. For runs to repeat, draw random numbers only from the turn,\n\
                 do not go by the clock, and forget the last game in new_game.";
    }
    text
}
