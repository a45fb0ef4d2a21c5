use std::time::Instant;

use reversi_config::{Setting, same_name};
use reversi_core::Reported;
use reversi_engine::{Seat, Square, Thought};
use serde_json::json;

use crate::cli::{ConfigFlag, InTerminal, Result, StartFlags, TimeFlags, note, say};
use crate::{Moment, Registry};
use reversi_core::registry::check_sizes;

/// Ask an agent for one move
///
/// Prints the move, or `pass` if the side to move has none, and then what the agent reported about its search.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi move minimax --position '---- -OX- -XO- ---- X'
  reversi move ./mine --moves f5d6c3 --seed 7 --verbose
  reversi move ./mine --from cup --game 3 --move 24")]
pub(super) struct Move {
    /// NAME, NAME:OPTION=VALUE,..., a plugin's path, or the configured alg1 or alg2
    agent: String,
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    config: ConfigFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show what the agent prints, and each of its reports as it is made
    #[arg(short, long)]
    verbose: bool,
}

impl Move {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(self.verbose)?;
        let mut moment = self.start.get(&registry)?;
        let agent = registry.agent(configured(&registry, &self.agent))?;
        check_sizes(&agent, &[moment.game.size()])?;
        moment.time = Some(self.time.get()?).filter(|time| time.limit().is_some()).unwrap_or(moment.time);
        let Moment { seed, time, .. } = moment;
        // A saved game's move is the one that was made after the pass.
        if moment.game.moves().is_empty() && moment.game.follows_pass() && !self.start.is_saved() {
            return self.print(None, &Thought::default(), seed);
        }
        let (mut referee, began) = (moment.referee(), Instant::now());
        let mut shown = String::new();
        let show = |thought: &Thought| {
            // Reports that differ only in a line of one move read the same.
            if std::mem::replace(&mut shown, thought.to_string()) != shown {
                note!("{:8.3}s  {shown}", began.elapsed().as_secs_f64());
            }
        };
        let outcome = registry.silence_plugins().map(|_quiet| {
            let mut seat = Seat::new(agent.clone());
            if self.verbose { seat.play_with(&mut referee, show) } else { seat.play(&mut referee) }
        })?;
        let square = outcome.map_err(|fault| registry.explain(&fault, &agent, "this position", time))?;
        self.print(square, &referee.thought().cloned().unwrap_or_default(), seed)
    }

    fn print(&self, square: Option<Square>, thought: &Thought, seed: u64) -> Result {
        let name = square.map_or("pass".to_owned(), Square::algebraic);
        if self.json {
            let mut object = json!(Reported::algebraic(thought, None));
            // With no time in it, a seed repeats the whole answer.
            object.as_object_mut().and_then(|fields| fields.remove("seconds"));
            (object["move"], object["seed"]) = (json!(name), json!(seed));
            (object["row"], object["column"]) =
                (json!(square.map(Square::row)), json!(square.map(Square::column)));
            return say!("{object}");
        }
        say!("{name}{}", square.map(|square| format!(" ({square})")).unwrap_or_default())?;
        let facts = thought.to_string();
        if facts.is_empty() { Ok(()) } else { say!("{facts}") }
    }
}

/// results.txt calls its players alg1 and alg2, so those names stand for the configured agents.
fn configured(registry: &Registry, name: &str) -> Setting {
    match name {
        _ if registry.names().any(|own| same_name(own, name)) => name.into(),
        "alg1" => registry.config().alg1().clone(),
        "alg2" => registry.config().alg2().clone(),
        _ => name.into(),
    }
}
