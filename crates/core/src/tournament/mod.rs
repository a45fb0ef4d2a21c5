//! Many games between many agents.

mod options;

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use options::read_time;
use reversi_arena::{Entrant, Manifest, Openings, PlayedGame, Settings, Shard, Standings};
use reversi_engine::{Agent, Fault, Size, Stop, TimeControl};
use reversi_jobs::{cores, fresh_seed};

use crate::registry::check_sizes;
use crate::{Error, Result, Warning};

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
    entrants: Vec<Entrant>,
    settings: Settings,
    /// If not, a folder's own seed takes the place of the fresh one.
    is_seed_given: bool,
    /// If not, an extended tournament keeps its own number.
    are_games_given: bool,
    openings: Openings,
    /// The warnings from reading a file of openings.
    doubts: Vec<String>,
    folder: Option<PathBuf>,
    threads: Option<NonZeroUsize>,
    stop: Stop,
    returns_games: bool,
    /// Whether every agent's reports are kept, or nobody's, if not those of plugins and engines.
    keeps_reports: Option<bool>,
    is_extending: bool,
    listener: Option<Listener>,
}

#[derive(Clone)]
struct Listener(Arc<dyn Fn(Warning) + Send + Sync>);

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

/// What a [`Tournament`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The tables and the verdict, which can be printed.
    pub standings: Standings,
    /// The entrants' names, by the numbers that a game's `seats` has.
    pub names: Vec<String>,
    /// The games in the order of their numbers, with those that the folder held already.
    pub games: Vec<PlayedGame>,
    /// Each agent's first fault since the tournament was started or resumed. The standings only count them.
    pub faults: Vec<FirstFault>,
}

/// The first game that an agent forfeited. [`Registry::explain`](crate::Registry::explain) tells it in full.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FirstFault {
    /// The game's number, from 0.
    pub game: u64,
    /// Whose fault it was.
    pub agent: Agent,
    /// What went wrong.
    pub fault: Fault,
}

/// A tournament with no entrant yet.
impl Default for Tournament {
    fn default() -> Tournament {
        Tournament {
            entrants: Vec::new(),
            settings: Settings::new(fresh_seed()),
            is_seed_given: false,
            are_games_given: false,
            openings: Openings::Seeded,
            doubts: Vec::new(),
            folder: None,
            threads: None,
            stop: Stop::new(),
            returns_games: true,
            keeps_reports: None,
            is_extending: false,
            listener: None,
        }
    }
}

impl Tournament {
    /// A tournament of these [`Agent`]s or [`Entrant`]s.
    pub fn new(entrants: impl IntoIterator<Item = impl Into<Entrant>>) -> Tournament {
        Tournament::default().with_entrants(entrants)
    }

    /// Enters more agents.
    #[must_use]
    pub fn with_entrants(mut self, entrants: impl IntoIterator<Item = impl Into<Entrant>>) -> Tournament {
        self.entrants.extend(entrants.into_iter().map(Into::into));
        self
    }

    /// Sets the games for each pairing and size: an even number.
    #[must_use]
    pub fn with_games(mut self, games: u64) -> Tournament {
        (self.settings.games, self.are_games_given) = (games, true);
        self
    }

    /// Sets the board sizes.
    #[must_use]
    pub fn with_sizes(mut self, sizes: impl IntoIterator<Item = Size>) -> Tournament {
        self.settings.sizes = sizes.into_iter().collect();
        self
    }

    /// Fixes the openings and every random choice.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Tournament {
        (self.settings.seed, self.is_seed_given) = (seed, true);
        self
    }

    /// Sets the time that each agent has.
    #[must_use]
    pub fn with_time(mut self, time: TimeControl) -> Tournament {
        self.settings.time = time;
        self
    }

    /// Plays only one share of the games.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Tournament {
        self.settings.shard = shard;
        self
    }

    /// Replaces all of the above but the entrants, and can ask for a gauntlet or an SPRT.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Tournament {
        Tournament { settings, is_seed_given: true, are_games_given: true, ..self }
    }

    /// Sets where games start.
    #[must_use]
    pub fn with_openings(self, openings: Openings) -> Tournament {
        Tournament { openings, ..self }
    }

    /// Keeps the games in a folder. If it holds some of this tournament's already, they are not played again.
    #[must_use]
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Tournament {
        Tournament { folder: Some(folder.into()), ..self }
    }

    /// Lets the folder's tournament grow: by more games, by late entrants, or by new versions of some agents, whose
    /// games alone are played again. Agents are known by their names, and none may be left out.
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
    pub fn extending(self) -> Tournament {
        Tournament { is_extending: true, ..self }
    }

    /// Tells `listener` when an agent has changed, or the machine's limits slow the tournament down.
    #[must_use]
    pub fn on_warning(self, listener: impl Fn(Warning) + Send + Sync + 'static) -> Tournament {
        Tournament { listener: Some(Listener(Arc::new(listener))), ..self }
    }

    /// Sets how many games are played at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Tournament {
        Tournament { threads: Some(threads), ..self }
    }

    /// Ends the tournament early, with the standings so far, when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Tournament {
        Tournament { stop, ..self }
    }

    /// Leaves [`Outcome::games`] empty, so that millions of games take little memory.
    #[must_use]
    pub fn without_games(self) -> Tournament {
        Tournament { returns_games: false, ..self }
    }

    /// Keeps what every agent [reports](reversi_engine::Turn::report) about each of its moves, or nobody's reports.
    /// Unless this is called, it keeps those of plugins and engines.
    #[must_use]
    pub fn with_reports(self, are_kept: bool) -> Tournament {
        Tournament { keeps_reports: Some(are_kept), ..self }
    }

    /// The settings so far.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Where the games are kept, if anywhere.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The number of threads, if one was chosen.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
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
    pub fn play_with(&self, mut progress: impl FnMut(u64, u64)) -> Result<Outcome> {
        let mut session = self.prepare()?.start(self.folder())?;
        if let Some(Listener(warn)) = self.listener.clone() {
            self.doubts.iter().cloned().map(Warning::Doubtful).for_each(&*warn);
            session.changed_agents().iter().cloned().map(Warning::AgentChanged).for_each(&*warn);
            session = session.on_warning(move |text| warn(Warning::Shortage(text.into())));
        }
        let session = self.keeps_reports.into_iter().fold(session, reversi_arena::Session::with_reports);
        let names = session.manifest().names();
        let faults = Arc::new(Mutex::new(BTreeMap::<String, FirstFault>::new()));
        let seen = Arc::clone(&faults);
        let session = session.on_fault(move |game, agent, fault| {
            let mut faults = seen.lock().unwrap_or_else(PoisonError::into_inner);
            if faults.get(agent.name()).is_none_or(|first| game < first.game) {
                faults.insert(
                    agent.name().into(),
                    FirstFault { game, agent: agent.clone(), fault: fault.clone() },
                );
            }
        });
        let (mut done, total) = (session.played(), session.games());
        progress(done, total);
        let advance = |games| {
            done += games;
            progress(done, total);
        };
        let threads = self.threads.unwrap_or_else(cores);
        let (standings, games) = if self.returns_games {
            session.play_and_collect(threads, &self.stop, advance)?
        } else {
            (session.play(threads, &self.stop, advance)?, Vec::new())
        };
        let faults = faults.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect();
        Ok(Outcome { standings, names, games, faults })
    }

    /// Marks the folder as the home of `count` shards, which play in its subfolders `shard-1`, `shard-2` and so
    /// on. Then `launch` is to start them, and is given the folder and the settings that they must share. If it fails, a
    /// folder that held no tournament is still free for any other.
    ///
    /// # Errors
    /// As for [`play`](Tournament::play), or if there is no folder, or `launch` fails.
    pub fn split<E: From<Error>>(
        &self,
        count: u32,
        launch: impl FnOnce(&Path, &Settings) -> Result<(), E>,
    ) -> Result<(), E> {
        let (folder, tournament) = (self.folder().ok_or_else(shards_need_folders)?, self.prepare()?);
        tournament
            .split_and(folder, count, || launch(folder, tournament.manifest().settings()))
            .map_err(Error::from)?
    }

    fn prepare(&self) -> Result<reversi_arena::Tournament> {
        let mut settings = self.settings.clone();
        let stored = self.folder().map(Manifest::read).transpose()?.flatten();
        let is_share = settings.shard.count() > 1;
        if let Some(stored) = stored.as_ref().map(Manifest::settings) {
            settings
                .ignore
                .extend(stored.ignore.iter().filter(|file| !self.settings.ignore.contains(file)).cloned());
            if self.is_extending && !self.are_games_given {
                settings.games = stored.games;
            }
        }
        match stored {
            _ if is_share && self.folder.is_none() => return Err(shards_need_folders()),
            _ if self.is_seed_given => {}
            Some(manifest) => settings.seed = manifest.settings().seed,
            None if is_share => {
                return Err(Error::invalid("shards must share a seed; give each the same --seed N"));
            }
            None => {}
        }
        self.entrants.iter().try_for_each(|entrant| check_sizes(&entrant.agent, &settings.sizes))?;
        let tournament =
            reversi_arena::Tournament::new(self.entrants.clone(), settings, self.openings.clone())
                .map_err(|error| Error::invalid(&error).caused_by(error))?;
        Ok(if self.is_extending { tournament.extending() } else { tournament })
    }
}

fn shards_need_folders() -> Error {
    Error::invalid("shards are merged from their folders; add --out DIR")
}
