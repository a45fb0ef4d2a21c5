use reversi_engine::{Agent, FaultKind, Size, TimeControl};
use reversi_host::{Failure, Findings};

use crate::cli::{ConfigFlag, Error, Result, SeedFlag, counted, parse_sizes_flag, say};
use crate::registry::check_sizes;

/// Try an agent on each of its sizes and on awkward positions, and exit 1 if it fails
///
/// It plays `random` with each colour in turn; answers positions after a pass, with one legal move and with one
/// empty square, as Black and as White; and plays its last game again to see whether a seed repeats it. The seed is
/// 1 unless the flag or the configuration gives another.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi plugin check ./mine\n  reversi plugin check ./mine:depth=4 --sizes 8 --games 50"
)]
pub(crate) struct Check {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path
    agent: String,
    /// Only these board sizes [default: all that it plays]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// Games on each size [default: 10 up to size 8, and 2 above]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000), allow_negative_numbers = true)]
    games: Option<u32>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what the agent prints
    #[arg(short, long)]
    verbose: bool,
}

impl Check {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(self.verbose)?;
        let sizes = self.sizes.as_deref().map(parse_sizes_flag).transpose()?;
        let agent = registry.agent(&self.agent)?;
        let sizes = sizes.unwrap_or_else(|| agent.info().sizes().to_vec());
        check_sizes(&agent, &sizes)?;
        let (seed, stop) =
            (self.seed.or(registry.config().seed().or(Some(1))), registry.stop_on_interrupt()?);
        let random = Agent::new(reversi_agents::Random::factory());

        say!("{} against random, with seed {seed}\n", agent.name())?;
        say!("size    won  drawn   lost    a move   slowest  awkward positions  repeats")?;
        let mut all = Vec::new();
        for size in sizes {
            let games = self.games.unwrap_or(if size <= Size::STANDARD { 10 } else { 2 });
            let check = reversi_host::Check::new(agent.clone(), random.clone(), games, seed, stop.clone());
            let outcome = registry.hush().map(|_quiet| check.run(size))?;
            let found = outcome.map_err(|Failure { part, fault, .. }| match fault.kind() {
                FaultKind::Stopped => Error::Interrupted("the check is unfinished".into()),
                _ => registry
                    .explain(&fault, &agent, &format!("{part} on size {size}"), TimeControl::Unlimited)
                    .into(),
            })?;
            let Findings { wins, draws, losses, slowest, awkward, .. } = found;
            let (mean, repeats) =
                (found.thinking / found.moves.max(1), if found.repeats { "yes" } else { "no" });
            say!(
                "{size:>4} {wins:>6} {draws:>6} {losses:>6} {mean:>9.1?} {slowest:>9.1?} {awkward:>18}  {repeats}"
            )?;
            all.push(found);
        }
        conclude(&all)
    }
}

fn conclude(all: &[Findings]) -> Result {
    let total = |count: fn(&Findings) -> u32| all.iter().map(|found| u64::from(count(found))).sum::<u64>();
    let games = total(|found| found.wins + found.draws + found.losses);
    let score = 50.0 * total(|found| 2 * found.wins + found.draws) as f64 / games as f64;
    let moves = counted(total(|found| found.moves + found.awkward), "move");
    say!(
        "\nPassed: {moves}, all legal. It scored {score:.0}% against random in {}.",
        counted(games, "game")
    )?;
    if all.iter().any(|found| !found.repeats) {
        say!(
            "The same seed did not give the same game. For runs to repeat, draw random numbers only from the turn,\n\
             do not go by the clock, and forget the last game in new_game."
        )?;
    }
    Ok(())
}
