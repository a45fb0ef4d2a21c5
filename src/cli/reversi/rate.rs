use reversi_config::Setting;
use reversi_core::rating::Opponent;
use reversi_engine::Size;

use crate::cli::{
    ConfigFlag, InTerminal, Progress, Result, SeedFlag, ThreadsFlag, TimeFlags, columns, counted, note, say,
    say_json,
};
use crate::{FirstFault, Rater};

/// Say how strong an agent is, on a fixed scale on which random is 0
///
/// It plays those of a ladder of built-in agents that tell most, and stops when it knows enough. The ladder has no
/// clock, so the scale is the same on every machine. Each board size has its own.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi rate ./mine
  reversi rate mcts --size 6 --move-time 10ms --json")]
pub(super) struct Rate {
    /// NAME, NAME:OPTION=VALUE,... or a plugin's path
    agent: String,
    /// The board
    #[arg(long, value_name = "N", default_value_t = Size::STANDARD, allow_negative_numbers = true)]
    size: Size,
    /// Play until each end of the interval is within this many Elo. Half the margin takes four times the games.
    #[arg(long, value_name = "ELO", default_value_t = Rater::USUAL_MARGIN, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(5..=200))]
    margin: u32,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show what the agent prints
    #[arg(short, long)]
    verbose: bool,
}

impl Rate {
    pub(super) fn run(self) -> Result {
        let (registry, time) = (self.config.registry(self.verbose)?, self.time.get()?);
        let stop = registry.stop_on_interrupt()?;
        let rater = Rater::new(registry.agent(Setting::typed(&self.agent))?)
            .with_size(self.size)
            .with_time(time)
            .with_margin(self.margin)
            .with_seed(self.seed.or(registry.config().seed()))
            .with_threads(self.threads.get())
            .with_stop(stop);
        let rated = {
            let (_quiet, progress) = (registry.silence_plugins()?, Progress::counter("games"));
            rater.rate_with(|done| progress.reach(done))?
        };
        if let Some(FirstFault { game, agent, fault, .. }) = &rated.first_fault {
            let story = registry.explain(fault, agent, &format!("game {}", game + 1), time);
            note!(
                "warning: {story}\n  it forfeited {}, which lowers its rating\n",
                counted(rated.forfeits, "game")
            );
        }
        if self.json {
            return say_json(&rated);
        }
        let row = |&Opponent { agent, rating, wins, draws, losses, .. }: &Opponent| {
            [agent.to_owned(), rating.to_string(), wins.to_string(), draws.to_string(), losses.to_string()]
        };
        say!("{}", columns(["Opponent", "Rating", "Won", "Drawn", "Lost"], rated.opponents.iter().map(row)))?;
        say!("{} rates {rated}.", rated.agent)?;
        if let Some(next) = rated.next {
            say!("The next rung to beat is {next}.")?;
        }
        let (size, games) = (rated.size, counted(rated.games, "game"));
        say!("This is Elo over random on {size}x{size}, from {games}. The seed is {}.", rated.seed)
    }
}
