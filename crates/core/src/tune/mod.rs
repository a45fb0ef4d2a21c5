//! Better values for an agent's numeric options, found by playing.

#[cfg(feature = "report")]
mod figure;
mod folder;
mod ledger;
mod outcome;
mod range;
mod search;
mod spsa;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use folder::Folder;
use ledger::Ledger;
pub use outcome::{Tuned, TunedOption};
use range::Range;
use reversi_arena::{AgentRecord, Entrant, FairPlay, Openings, Settings, Standings};
use reversi_engine::words::counted;
use reversi_engine::{Agent, Rng, Size, Stop, TimeControl};
use reversi_jobs::{Runner, cores, fresh_seed};
use search::{Contest, Search};
use serde_json::{Value, json};
use spsa::Spsa;

use crate::registry::check_sizes;
use crate::{Error, ErrorKind, FirstFault, Registry, Result, Tournament};

const USUAL_GAMES: u64 = 4000;
const USUAL_MATCH: u64 = 1000;

/// Searches some numeric options of an agent by SPSA on pairs of games, and then measures the gain in a match.
///
/// Unless it is told otherwise, the search plays 4,000 games on 8x8, on every core, with no clock and a fresh seed.
///
/// ```
/// use reversi_lab::Registry;
///
/// let registry = Registry::new();
/// let tuned = registry.tuner("corner-weighted:next-to-corner=-50..50")?.with_games(400).with_seed(1).tune()?;
/// assert!(tuned.options[0].value < 0.0);
/// println!("{}\n{}", tuned.best.name(), tuned.verdict());
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tuner<'a> {
    registry: &'a Registry,
    contest: Contest,
    games: u64,
    match_games: Option<u64>,
    seed: Option<u64>,
    folder: Option<PathBuf>,
    ignore: Vec<String>,
    threads: NonZeroUsize,
    stop: Stop,
}

impl<'a> Tuner<'a> {
    /// A search for these options of `agent`, each within its range. It starts from the agent's own values, and
    /// ends early when the registry's stop is requested.
    ///
    /// # Errors
    /// If there is no range, or one is empty, repeated, or not of a numeric option that takes both its ends.
    pub fn new<'n>(
        registry: &'a Registry,
        agent: Agent,
        ranges: impl IntoIterator<Item = (&'n str, RangeInclusive<f64>)>,
    ) -> Result<Tuner<'a>> {
        let mut checked: Vec<Range> = Vec::new();
        for (name, range) in ranges {
            let range = Range::new(&agent, name, &range)?;
            if checked.iter().any(|earlier| earlier.name == range.name) {
                return Err(Error::invalid(format_args!("{name} has two ranges; keep one")));
            }
            checked.push(range);
        }
        if checked.is_empty() {
            return Err(Error::invalid(format_args!(
                "no option of {} has a range to search; write ranges like corner-weighted:corner=0..200,edge=-20..20",
                agent.name()
            )));
        }
        Ok(Tuner {
            registry,
            contest: Contest {
                agent,
                ranges: checked,
                opponent: None,
                sizes: vec![Size::STANDARD],
                time: TimeControl::Unlimited,
            },
            games: USUAL_GAMES,
            match_games: None,
            seed: None,
            folder: None,
            ignore: Vec::new(),
            threads: cores(),
            stop: registry.stop().clone(),
        })
    }

    /// Plays against `opponent`, and not the agent against itself.
    #[must_use]
    pub fn with_opponent(mut self, opponent: Agent) -> Tuner<'a> {
        self.contest.opponent = Some(opponent);
        self
    }

    /// Sets the board sizes, which take turns.
    #[must_use]
    pub fn with_sizes(mut self, sizes: impl IntoIterator<Item = Size>) -> Tuner<'a> {
        self.contest.sizes = BTreeSet::from_iter(sizes).into_iter().collect();
        self
    }

    /// Sets the games of the search, over all sizes. A step takes two, or four with an opponent.
    #[must_use]
    pub fn with_games(self, games: u64) -> Tuner<'a> {
        Tuner { games, ..self }
    }

    /// Sets the games of the tuned agent in the final match. Unless set, they are those of the search, up to 1,000.
    #[must_use]
    pub fn with_match_games(self, games: u64) -> Tuner<'a> {
        Tuner { match_games: Some(games), ..self }
    }

    /// Sets the time that each agent has.
    #[must_use]
    pub fn with_time(mut self, time: TimeControl) -> Tuner<'a> {
        self.contest.time = time;
        self
    }

    /// Fixes every random choice, whatever the number of threads.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Tuner<'a> {
        Tuner { seed: Some(seed), ..self }
    }

    /// Keeps the search and the match in a folder, and goes on from what is there. With the feature `report`, the
    /// folder also gets a figure of each option over time.
    #[must_use]
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Tuner<'a> {
        Tuner { folder: Some(folder.into()), ..self }
    }

    /// Lets a file or folder beside the agent change, as [`Settings::ignore`] does in a tournament.
    #[must_use]
    pub fn ignoring(mut self, file: &str) -> Tuner<'a> {
        self.ignore.push(file.replace(std::path::MAIN_SEPARATOR, "/"));
        self
    }

    /// Sets how many games are played at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Tuner<'a> {
        Tuner { threads, ..self }
    }

    /// Gives up when `stop` is requested, in place of the registry's.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Tuner<'a> {
        Tuner { stop, ..self }
    }

    /// The agent as it is before tuning.
    pub fn agent(&self) -> &Agent {
        &self.contest.agent
    }

    /// Searches, and plays the match. A fault forfeits its game, which steers the search away from such values.
    ///
    /// # Errors
    /// If the settings do not fit together, the folder cannot be written or holds another search, game after game
    /// is forfeited, or the stop is requested. The folder then keeps the steps that were done.
    pub fn tune(&self) -> Result<Tuned> {
        self.tune_with(|_, _| ())
    }

    /// As [`tune`](Tuner::tune), and tells `progress` how many games are done, of how many, the match included.
    ///
    /// # Errors
    /// The same.
    pub fn tune_with(&self, mut progress: impl FnMut(u64, u64)) -> Result<Tuned> {
        self.check()?;
        let mut folder = self.folder.as_deref().map(Folder::claim).transpose()?;
        let seed = self.seed.or(folder.as_ref().and_then(Folder::seed)).unwrap_or_else(fresh_seed);
        let (steps, each) = (self.games / self.contest.games_a_step(), self.contest.games_a_step());
        let mut spsa = Spsa::new(self.contest.ranges.clone(), steps, seed);
        let mut ledger = Ledger::new(steps, each, spsa.current());
        if let Some(folder) = &mut folder {
            let names = Vec::from_iter(self.contest.ranges.iter().map(|range| &*range.name));
            folder.resume(&self.description(seed)?, &names, steps, |lead| {
                spsa.advance(lead as f64);
                ledger.count(|| spsa.current());
            })?;
        }
        ledger.folder = folder;

        let (games, settings) = (steps * each, self.match_settings(seed));
        let total = games + settings.games * self.contest.sizes.len() as u64 * each / 2;
        let values = self.search(spsa, &mut ledger, |done| progress(done, total))?;
        let options = self.options(&values, &ledger);
        #[cfg(feature = "report")]
        self.folder
            .iter()
            .try_for_each(|folder| figure::draw(&options, self.contest.agent.name(), folder))?;
        let best = self.contest.agent_with(&values);
        let standings =
            self.prove(&best, settings, |done| progress(games + done, total)).map_err(|error| {
                Error::new(error.kind(), format_args!("{error}\n  the search found {}", best.name()))
            })?;
        let gain = outcome::gain(&standings).filter(|_| !self.stop.is_requested());
        let gain = gain.ok_or_else(|| {
            self.stopped(format_args!("the search found {}, but the match is not over", best.name()))
        })?;
        Ok(Tuned {
            best,
            options,
            games,
            seed,
            gain,
            standings,
            forfeits: ledger.forfeits,
            fault: ledger.first_fault,
        })
    }

    fn check(&self) -> Result {
        let (least, most) = (self.contest.games_a_step(), Settings::MOST_GAMES);
        if !(least..=most).contains(&self.games) {
            return Err(Error::invalid(format_args!(
                "games cannot be {}; ask for {least} to {most}",
                self.games
            )));
        }
        if self.match_games.is_some_and(|games| !(2..=most / 2).contains(&games)) {
            return Err(Error::invalid(format_args!("the match must have 2 to {} games", most / 2)));
        }
        self.match_settings(0).check(2).map_err(Error::invalid)?;
        [&self.contest.agent]
            .into_iter()
            .chain(&self.contest.opponent)
            .try_for_each(|agent| check_sizes(agent, &self.contest.sizes))
    }

    /// All that decides the steps, so that a folder is not continued with anything else.
    fn description(&self, seed: u64) -> Result<Value> {
        let agents = [&self.contest.agent, self.contest.opponent.as_ref().unwrap_or(&self.contest.agent)]
            .map(|agent| Entrant::new(agent.clone()));
        let pair = reversi_arena::Tournament::new(agents.into(), self.match_settings(seed), Openings::None)?;
        let code = |agent: &AgentRecord| {
            let files = BTreeMap::from_iter(agent.files.iter().chain(agent.data_files.iter().flatten()));
            json!([agent.kind, agent.revision, agent.options, files])
        };
        let range = |range: &Range| format!("{}={}..{}", range.name, range.low, range.high);
        let seconds = match self.contest.time {
            TimeControl::Clock { remaining, increment } => vec![remaining, increment],
            time => Vec::from_iter(time.limit()),
        };
        let seconds = Vec::from_iter(seconds.iter().map(|time| time.as_secs_f64().to_string())).join("+");
        Ok(json!({
            "version": folder::VERSION,
            "agent": self.contest.agent.name(),
            "against": self.contest.opponent.as_ref().map(Agent::name),
            "code": Vec::from_iter(pair.manifest().agents().iter().map(code)),
            "ranges": Vec::from_iter(self.contest.ranges.iter().map(range)),
            "sizes": Vec::from_iter(self.contest.sizes.iter().map(|size| size.get())),
            "games": self.games,
            "seconds": seconds,
            "seed": seed,
        }))
    }

    /// Plays the steps that are left, and returns the best values.
    fn search(&self, spsa: Spsa, ledger: &mut Ledger, mut progress: impl FnMut(u64)) -> Result<Vec<f64>> {
        let fair_play = FairPlay::new(self.contest.time).map_err(Error::system("start a thread"))?;
        let (search, each) =
            (Search::new(self.contest.clone(), spsa, fair_play), self.contest.games_a_step());
        let games = self.games / each * each;
        progress(ledger.done * each);
        let ending = Runner::new(FairPlay::threads(self.contest.time, self.threads), &self.stop)
            .in_any_order()
            .run(search.clone(), games - ledger.done * each, |()| {
                let hopeless = ledger.add(search.take_steps());
                progress(ledger.done * each);
                hopeless.transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
            });
        let done = format!("{} of {} were played", ledger.done * each, counted(games, "game"));
        match ending.map_err(Error::system("start a thread"))?.transpose()? {
            Some(FirstFault { game, agent, fault }) => {
                let story =
                    self.registry.explain(&fault, &agent, &format!("game {}", game + 1), self.contest.time);
                let message =
                    format!("{story}\n  the search cannot go on like this: {done}{}", self.way_back());
                Err(Error::new(ErrorKind::Fault, message).caused_by(fault))
            }
            None if ledger.done * each < games => Err(self.stopped(format_args!(
                "{done}, and the best so far is {}",
                self.contest.agent_with(&search.best()).name()
            ))),
            None => Ok(search.best()),
        }
    }

    fn options(&self, values: &[f64], ledger: &Ledger) -> Vec<TunedOption> {
        let option = |(index, range): (usize, &Range)| TunedOption {
            name: range.name.clone(),
            range: [range.low, range.high],
            before: range.before,
            value: values[index],
            history: ledger.history.iter().map(|(games, values)| (*games, values[index])).collect(),
        };
        self.contest.ranges.iter().enumerate().map(option).collect()
    }

    /// The match has a seed of its own, so that the search has not seen its openings.
    fn match_settings(&self, seed: u64) -> Settings {
        let mut settings = Settings::new(Rng::derive(seed, u64::MAX) >> 32);
        let games = self.match_games.unwrap_or(self.games.min(USUAL_MATCH));
        settings.games = games.div_ceil(self.contest.sizes.len().max(1) as u64).next_multiple_of(2);
        (settings.sizes, settings.time, settings.gauntlet) =
            (self.contest.sizes.clone(), self.contest.time, true);
        settings.ignore = self.ignore.clone();
        settings
    }

    fn prove(&self, best: &Agent, settings: Settings, mut progress: impl FnMut(u64)) -> Result<Standings> {
        let agents = self.contest.opponent.iter().chain([best, &self.contest.agent]).cloned();
        let contest = Tournament::new(agents)
            .with_settings(settings)
            .with_threads(self.threads)
            .with_stop(self.stop.clone());
        let contest = self
            .folder
            .iter()
            .map(|folder| folder.join(folder::MATCH))
            .fold(contest, Tournament::with_folder);
        Ok(contest.extending().without_games().play_with(|done, _| progress(done))?.standings)
    }

    fn stopped(&self, state: std::fmt::Arguments<'_>) -> Error {
        Error::new(ErrorKind::Stopped, format_args!("{state}{}", self.way_back()))
    }

    fn way_back(&self) -> String {
        match &self.folder {
            Some(folder) => {
                format!("; {} keeps the games, and the same command goes on from there", folder.display())
            }
            None => "; with --out DIR, a search can be resumed".into(),
        }
    }
}
