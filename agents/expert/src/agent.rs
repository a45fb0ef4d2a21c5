//! The engine as a [`Player`]: its options, and the limits of each move.

use std::path::Path;
use std::time::{Duration, Instant};

use reversi_engine::{
    AgentInfo, Factory, GameInfo, OptionKind, OptionSpec, Options, Player, PlayerError, Square, Thought,
    TimeControl, Turn,
};

use crate::allowance::Allowance;
use crate::expert::{Library, USUAL_HASH};
use crate::level::{LEVELS, Level};
use crate::{Expert, Limits, Weights};

/// Rises whenever a release changes how the agent plays.
const REVISION: u32 = 3;

/// Describes the agent `expert` and makes its players.
pub fn factory() -> Factory {
    let depth = "Moves to look ahead; left unset, 8 to 14 by size, or as many as a time limit allows";
    let exact =
        "Empty squares from which it solves the game; left unset, 14 to 20 by size, or twice a lower depth";
    let weights = "A file from `reversi train`, used on the size that it was trained for";
    let level = "Holds it back for a person to play against: 1 is a beginner, and 5 only varies its opening";
    let info = AgentInfo::new("expert", "Deep search with a learned evaluation, and perfect endgames")
        .with_revision(REVISION)
        .with_option(OptionSpec::integer("depth", 1..=256, depth))
        .with_option(OptionSpec::new("time", OptionKind::Duration, "The most time to spend on a move"))
        .with_option(OptionSpec::new("clock", OptionKind::Duration, "The time to share among a game's moves"))
        .with_option(OptionSpec::integer("exact", 0..=256, exact))
        .with_option(OptionSpec::integer("threads", 1..=256, "Threads that search together").with_default(1))
        .with_option(
            OptionSpec::integer("hash", 1..=65536, "The most MiB for the table").with_default(USUAL_HASH),
        )
        .with_option(OptionSpec::new("weights", OptionKind::Path, weights))
        .with_option(OptionSpec::integer("level", 1..=LEVELS.len() as i64, level));
    let library = Library::default();
    Factory::new(info, move |options| ExpertPlayer::new(options, library.clone()))
}

struct ExpertPlayer {
    expert: Expert,
    limits: Limits,
    level: Option<Level>,
    /// The option `clock`, and how much of it this game has used.
    clock: Option<Duration>,
    spent: Duration,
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
        let level = options.is_given("level").then(|| options.get::<usize>("level")).transpose()?;
        let level = level.map(|number| LEVELS[number - 1]);
        Ok(ExpertPlayer { expert, limits, level, clock: options.duration("clock"), spent: Duration::ZERO })
    }
}

impl Player for ExpertPlayer {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let (start, position) = (Instant::now(), turn.position());
        let share = |remaining, increment| Allowance::share(remaining, increment, position.empties());
        let of_turn = match turn.time() {
            TimeControl::Clock { remaining, increment } => Some(share(remaining, increment)),
            _ => turn.budget().map(Allowance::whole),
        };
        let of_clock = self.clock.map(|clock| share(clock.saturating_sub(self.spent), Duration::ZERO));
        let allowed = [of_turn, of_clock, self.limits.time.map(Allowance::whole)];
        let allowed = allowed.into_iter().flatten().reduce(Allowance::within);

        let mut limits = self.limits;
        limits.time = allowed.map(|allowed| allowed.most);
        // A forced move gets a glance, for the sake of onlookers.
        let haste = if turn.legal_moves().len() == 1 { 16 } else { 1 };
        let patience = allowed.map(|allowed| allowed.patience / haste);
        let mut progress = |thought: &Thought| turn.announce(thought);
        let thought = match self.level.filter(|level| level.holds_back(&position)) {
            Some(level) => level.choose(&mut self.expert, limits, turn),
            None => self.expert.best(&position, limits, patience, &|| turn.is_cancelled(), &mut progress),
        };
        self.spent += start.elapsed();
        let square = thought.line[0];
        turn.report(thought);
        Ok(square)
    }

    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        self.expert.prepare(game.size());
        self.spent = Duration::ZERO;
        Ok(())
    }
}
