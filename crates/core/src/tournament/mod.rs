//! Many games between many agents.

mod options;
mod values;

use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use options::check_keys;
pub use options::{OPTIONS, Takes, TournamentOption};
use reversi_arena::{Entrant, Openings, Outcome, Plan, Settings, Shard, Shards};
use reversi_engine::{Size, Stop, TimeControl};
pub use values::read_clock;

use crate::registry::check_sizes;
use crate::{Result, Warning};

/// Pairs of games with swapped colours between every two of some agents.
///
/// Unless it is told otherwise, it plays 100 games a pairing on 8x8 from seeded openings, on every core, with
/// no clock and a fresh seed.
///
/// ```
/// use reversi_lab::{Registry, Tournament};
///
/// let field = Registry::new().entrants("minimax:depth=1..3")?;
/// let outcome = Tournament::new(field).with_games(4).with_seed(1).play()?;
/// assert_eq!(outcome.games.len(), 3 * 4);
/// println!("{}", outcome.standings);
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament {
    plan: Plan,
    /// The warnings from reading a file of openings.
    doubts: Vec<String>,
    listener: Option<Listener>,
}

#[derive(Clone)]
struct Listener(Arc<dyn Fn(Warning) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

/// A tournament with no entrant yet.
impl Default for Tournament {
    fn default() -> Tournament {
        Tournament { plan: Plan::new(Vec::new()), doubts: Vec::new(), listener: None }
    }
}

impl Tournament {
    /// A tournament of these [`Agent`](crate::Agent)s or [`Entrant`]s.
    pub fn new(entrants: impl IntoIterator<Item = impl Into<Entrant>>) -> Tournament {
        Tournament::default().with_entrants(entrants)
    }

    /// Enters more agents.
    #[must_use]
    pub fn with_entrants(mut self, entrants: impl IntoIterator<Item = impl Into<Entrant>>) -> Tournament {
        self.plan.entrants.extend(entrants.into_iter().map(Into::into));
        self
    }

    /// Sets the games for each pairing and size: an even number.
    #[must_use]
    pub fn with_games(mut self, games: u64) -> Tournament {
        (self.plan.settings.games, self.plan.are_games_chosen) = (games, true);
        self
    }

    /// Sets the board sizes.
    #[must_use]
    pub fn with_sizes(mut self, sizes: impl IntoIterator<Item = Size>) -> Tournament {
        self.plan.settings.sizes = sizes.into_iter().collect();
        self
    }

    /// Fixes the openings and every random choice.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Tournament {
        self.plan.context.seed = Some(seed);
        self
    }

    /// Sets the time that each agent has.
    #[must_use]
    pub fn with_time(mut self, time: TimeControl) -> Tournament {
        self.plan.settings.time = time;
        self
    }

    /// Plays only one share of the games.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Tournament {
        self.plan.settings.shard = shard;
        self
    }

    /// Replaces all of the above but the entrants, and can ask for a gauntlet or an SPRT.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Tournament {
        Tournament { plan: self.plan.with_settings(settings), ..self }
    }

    /// Sets where games start.
    #[must_use]
    pub fn with_openings(mut self, openings: Openings) -> Tournament {
        self.plan.openings = openings;
        self
    }

    /// Keeps the games in a folder. If it holds some of this tournament's already, they are not played again.
    #[must_use]
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Tournament {
        self.plan.folder = Some(folder.into());
        self
    }

    /// Lets the folder's tournament grow: by more games, by late entrants, or by new versions of some agents, whose
    /// games alone are set aside and played again. Agents are known by their names, and none may be left out.
    ///
    /// ```
    /// use reversi_lab::{Registry, Tournament};
    ///
    /// let (registry, folder) = (Registry::new(), tempfile::tempdir().unwrap());
    /// let cup = Tournament::new(registry.entrants("minimax:depth=1..2")?).with_games(4).with_folder(folder.path());
    /// cup.play()?;
    /// let outcome = cup.with_entrants(registry.entrants("random")?).extending().play()?;
    /// assert_eq!(outcome.games.len(), 3 * 4);
    /// # Ok::<(), reversi_lab::Error>(())
    /// ```
    #[must_use]
    pub fn extending(mut self) -> Tournament {
        self.plan.may_extend = true;
        self
    }

    /// Copies from these stored tournaments the games that it would play too. That takes a folder, and games that are
    /// drawn [by name](Settings::by_name).
    #[must_use]
    pub fn reusing(mut self, folders: Vec<PathBuf>) -> Tournament {
        self.plan.reuses = folders;
        self
    }

    /// Tells `listener` when a changed agent's games are set aside, or the machine's limits slow the tournament down.
    #[must_use]
    pub fn on_warning(self, listener: impl Fn(Warning) + Send + Sync + 'static) -> Tournament {
        Tournament { listener: Some(Listener(Arc::new(listener))), ..self }
    }

    /// Sets how many games are played at once.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Tournament {
        self.plan.context.threads = Some(threads);
        self
    }

    /// Ends the tournament early, with the standings so far, when `stop` is requested.
    #[must_use]
    pub fn with_stop(mut self, stop: Stop) -> Tournament {
        self.plan.context.stop = stop;
        self
    }

    /// Leaves [`Outcome::games`] empty, so that millions of games take little memory.
    #[must_use]
    pub fn without_games(mut self) -> Tournament {
        self.plan.returns_games = false;
        self
    }

    /// The settings so far, but for the seed, which may come from the folder. The standings have that.
    pub fn settings(&self) -> &Settings {
        &self.plan.settings
    }

    /// Where the games are kept, if anywhere.
    pub fn folder(&self) -> Option<&Path> {
        self.plan.folder.as_deref()
    }

    /// The number of threads, if one was chosen.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.plan.context.threads
    }

    /// Plays the games. An agent's fault forfeits its game, and is no error.
    ///
    /// # Errors
    /// If the settings do not fit together, the folder cannot be written or holds another tournament, an agent's
    /// file changes, or the machine cannot hold even one game.
    pub fn play(&self) -> Result<Outcome> {
        self.play_with(|_, _| ())
    }

    /// As [`play`](Tournament::play), and tells `progress` how many games are done, of how many. Its first call
    /// comes before any game, and counts those that the folder holds.
    ///
    /// # Errors
    /// The same.
    pub fn play_with(&self, progress: impl FnMut(u64, u64)) -> Result<Outcome> {
        self.check()?;
        Ok(self.plan.play(progress, |text| self.warn(Warning::Games(text)))?)
    }

    /// Takes the folder as the home of `count` shards, for `--slurm`.
    #[doc(hidden)]
    pub fn shards(&self, count: u32) -> Result<Shards> {
        self.check()?;
        Ok(self.plan.shards(count)?)
    }

    fn check(&self) -> Result {
        self.doubts.iter().for_each(|doubt| self.warn(Warning::Doubtful(doubt.clone())));
        self.plan
            .entrants
            .iter()
            .try_for_each(|entrant| check_sizes(&entrant.agent, &self.plan.settings.sizes))
    }

    fn warn(&self, warning: Warning) {
        if let Some(Listener(listener)) = &self.listener {
            listener(warning);
        }
    }
}
