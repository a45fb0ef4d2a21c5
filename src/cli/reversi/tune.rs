use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use crate::cli::{
    ConfigFlag, InTerminal, Progress, Result, SeedFlag, ThreadsFlag, TimeFlags, columns, counted, given,
    note, parse_sizes_flag, say, say_json, shell_word,
};
use crate::{Tuned, TunedOption, Tuner};

/// Search an agent's numeric options by playing, and measure the gain in a match
///
/// The search is SPSA on pairs of games. It starts from the agent's own values, and needs no step sizes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi tune 'corner-weighted:corner=0..200,edge=-20..20,next-to-corner=-100..0'
  reversi tune './mine:corner=0.0..100.0' --against minimax:depth=2 --games 10000 --seed 1 --out tuned")]
pub(super) struct Tune {
    /// The agent, with LOW..HIGH for each option to tune, and a value for any that is to be fixed
    #[arg(value_name = "AGENT:OPTION=LOW..HIGH,...")]
    agent: String,
    /// Tune for games against this agent [default: the agent plays against itself]
    #[arg(long, value_name = "AGENT")]
    against: Option<String>,
    /// The board sizes, which take turns [default: 8]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// The games of the search [default: 4000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,
    /// The games of the tuned agent in the final match [default: as --games, up to 1000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    match_games: Option<u64>,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Keep the search, a figure and the match in this folder. Running the same command again resumes
    #[arg(long, short, alias = "output", value_name = "DIR")]
    out: Option<PathBuf>,
    /// A file or folder beside an agent that may change, such as trace.txt or '*.csv'
    #[arg(long, value_name = "FILE")]
    ignore: Vec<String>,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show what agents print
    #[arg(short, long)]
    verbose: bool,
}

impl Tune {
    pub(super) fn run(self) -> Result {
        let (registry, time) = (self.config.registry(self.verbose)?, self.time.get()?);
        registry.stop_on_interrupt()?;
        let tuner = registry.tuner(&self.agent)?.with_time(time).with_threads(self.threads.get());
        let opponent = self.against.as_ref().map(|name| registry.agent(name)).transpose()?;
        let tuner = given(tuner, opponent, Tuner::with_opponent);
        let tuner = given(tuner, self.sizes.as_deref().map(parse_sizes_flag).transpose()?, Tuner::with_sizes);
        let tuner = given(tuner, self.games, Tuner::with_games);
        let tuner = given(tuner, self.match_games, Tuner::with_match_games);
        let tuner = given(tuner, self.seed.seed.or(registry.config().seed()), Tuner::with_seed);
        let tuner = given(tuner, self.out.as_ref(), Tuner::with_folder);
        let tuner = self.ignore.iter().fold(tuner, |tuner, file| tuner.ignoring(file));
        let tuned = registry.silence_plugins().map(|_quiet| tuner.tune_with(Progress::follow("games")))??;

        if let Some(first) = &tuned.fault {
            let story =
                registry.explain(&first.fault, &first.agent, &format!("game {}", first.game + 1), time);
            note!(
                "warning: the search had {}. The first: {story}",
                counted(tuned.forfeits, "forfeited game")
            );
        }
        tuned.standings.notes.iter().for_each(|remark| note!("warning: in the match: {remark}"));
        let table = registry.config_table(&tuned.best)?;
        if self.json {
            say_json(&as_json(&tuned, tuner.agent().name(), &table))
        } else {
            self.print(&tuned, &table)
        }
    }

    fn print(&self, tuned: &Tuned, table: &str) -> Result {
        let row = |TunedOption { name, range: [low, high], before, value, .. }: &TunedOption| {
            [
                name.clone(),
                format!("{low} to {high}"),
                before.map_or("-".into(), |value| value.to_string()),
                value.to_string(),
            ]
        };
        say!("{}", columns(["Option", "Range", "Before", "Tuned"], tuned.options.iter().map(row)))?;
        say!(
            "The search played {} with seed {}.\n{}",
            counted(tuned.games, "game"),
            tuned.seed,
            tuned.verdict()
        )?;
        let is_at_an_end = |TunedOption { range: [low, high], value, .. }: &&TunedOption| {
            (value - low).min(high - value) < (high - low) / 16.0
        };
        let cramped = Vec::from_iter(tuned.options.iter().filter(is_at_an_end).map(|option| &*option.name));
        if !cramped.is_empty() {
            say!("Near an end of the range, so a wider one may gain more: {}.", cramped.join(", "))?;
        }
        if let Some(folder) = &self.out {
            say!("{} shows each option over time.", folder.join("options.svg").display())?;
        }
        say!("\nAs an agent: {}\n\nFor config.toml:\n\n{}", shell_word(tuned.best.name()), table.trim_end())
    }
}

fn as_json(tuned: &Tuned, before: &str, table: &str) -> impl Serialize {
    let option = |TunedOption { name, range: [low, high], before, value, .. }: &TunedOption| json!({"name": name, "low": low, "high": high, "before": before, "value": value});
    let gain = tuned.gain;
    json!({
        "best": tuned.best.name(), "before": before, "options": Vec::from_iter(tuned.options.iter().map(option)),
        "games": tuned.games, "forfeits": tuned.forfeits, "seed": tuned.seed, "gain": gain,
        "stronger": gain.is_positive(), "verdict": tuned.verdict(), "match": tuned.standings, "config": table,
    })
}
