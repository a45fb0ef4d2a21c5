//! The engine as a [`Player`]: its options and its use of time.

use std::path::Path;
use std::time::Duration;

use reversi_engine::{
    AgentInfo, Factory, GameInfo, OptionKind, OptionSpec, Options, Player, PlayerError, Square, Thought,
    TimeControl, Turn,
};

use crate::expert::{Library, USUAL_HASH};
use crate::{Expert, Limits, Weights};

/// Rises whenever a release changes how the agent plays.
const REVISION: u32 = 2;
/// The game is solved with about this many squares empty, and needs no time after that.
const FREE_EMPTIES: usize = 14;

/// Describes the agent `expert` and makes its players.
pub fn factory() -> Factory {
    let depth = "Moves to look ahead; left unset, 8 to 14 by size, or as many as a time limit allows";
    let exact =
        "Empty squares from which it solves the game; left unset, 14 to 20 by size, or twice a lower depth";
    let weights = "A file from `reversi train`, used on the size that it was trained for";
    let info = AgentInfo::new("expert", "Deep search with a learned evaluation, and perfect endgames")
        .with_revision(REVISION)
        .with_option(OptionSpec::integer("depth", 1..=256, depth))
        .with_option(OptionSpec::new("time", OptionKind::Duration, "The most time to spend on a move"))
        .with_option(OptionSpec::integer("exact", 0..=256, exact))
        .with_option(OptionSpec::integer("threads", 1..=256, "Threads that search together").with_default(1))
        .with_option(
            OptionSpec::integer("hash", 1..=65536, "The most MiB for the table").with_default(USUAL_HASH),
        )
        .with_option(OptionSpec::new("weights", OptionKind::Path, weights));
    let library = Library::default();
    Factory::new(info, move |options| ExpertPlayer::new(options, library.clone()))
}

struct ExpertPlayer {
    expert: Expert,
    limits: Limits,
}

impl ExpertPlayer {
    fn new(options: &Options, library: Library) -> Result<ExpertPlayer, PlayerError> {
        let mut expert =
            Expert::sharing(library).with_threads(options.get("threads")?).with_hash(options.get("hash")?);
        if let Some(path) = options.text("weights") {
            expert = expert.with_weights(Weights::read(Path::new(path)).map_err(PlayerError::new)?);
        }
        let mut limits = Limits::default();
        if options.is_given("depth") {
            limits = limits.with_depth(options.get("depth")?);
        }
        if options.is_given("exact") {
            limits = limits.with_exact(options.get("exact")?);
        }
        limits.time = options.duration("time");
        Ok(ExpertPlayer { expert, limits })
    }
}

impl Player for ExpertPlayer {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let mut limits = self.limits;
        let allowed = allowance(turn).into_iter().chain(limits.time.map(|time| (time, time)));
        let (patience, most) = allowed.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unzip();
        limits.time = most;
        // A forced move gets a glance, for the sake of onlookers.
        let patience = patience.map(|time| if turn.legal_moves().len() == 1 { time / 16 } else { time });
        let mut progress = |thought: &Thought| turn.announce(thought);
        let thought =
            self.expert.best(&turn.position(), limits, patience, &|| turn.is_cancelled(), &mut progress);
        let square = thought.line[0];
        turn.report(thought);
        Ok(square)
    }

    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        self.expert.prepare(game.size());
        Ok(())
    }
}

/// After how long to start no deeper search, and after how long to break one off.
fn allowance(turn: &Turn<'_>) -> Option<(Duration, Duration)> {
    let budget = turn.budget()?;
    let TimeControl::Clock { remaining, increment } = turn.time() else { return Some((budget, budget)) };
    // Time saved on a clock is kept, so it pays to finish searches and not to start hopeless ones.
    let moves_left = turn.position().empties().saturating_sub(FREE_EMPTIES) as u32 / 2 + 2;
    let share = (remaining / moves_left).saturating_add(increment);
    let most = share.saturating_mul(2).min(remaining / 2);
    Some(((share / 3 * 2).min(most), most))
}
