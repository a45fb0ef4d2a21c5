//! Better values for an agent's numeric options, found by playing.

#[cfg(feature = "report")]
mod figure;
mod folder;
mod ledger;
mod outcome;
mod range;
mod search;
mod spsa;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use folder::TuningFolder;
use ledger::Ledger;
pub use outcome::{Tuned, TunedOption};
use range::Range;
use reversi_arena::{Entrant, FairPlay, FirstFault, GameRunner, Lineup, Plan, Settings, Standings};
use reversi_engine::words::counted;
use reversi_engine::{Agent, Rng, Size, Stop, TimeControl};
use reversi_jobs::Context;
use search::{Contest, Search, Step};
use serde_json::{Value, json};
use spsa::Spsa;

use crate::registry::check_sizes;
use crate::{Error, ErrorKind, Registry, Result, Warning};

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
    folder: Option<PathBuf>,
    ignore: Vec<String>,
    context: Context,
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
            folder: None,
            ignore: Vec::new(),
            context: Context { stop: registry.stop().clone(), ..Context::default() },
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
    pub fn with_seed(mut self, seed: u64) -> Tuner<'a> {
        self.context.seed = Some(seed);
        self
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
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Tuner<'a> {
        self.context.threads = Some(threads);
        self
    }

    /// Gives up when `stop` is requested, in place of the registry's.
    #[must_use]
    pub fn with_stop(mut self, stop: Stop) -> Tuner<'a> {
        self.context.stop = stop;
        self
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
        self.run(&mut progress)
    }

    fn run(&self, progress: &mut dyn FnMut(u64, u64)) -> Result<Tuned> {
        self.check()?;
        let folder = self.folder.as_deref().map(TuningFolder::claim).transpose()?;
        let seed = self.context.seed_or(folder.as_ref().and_then(TuningFolder::seed));
        let (steps, each) = (self.games / self.contest.games_a_step(), self.contest.games_a_step());
        let mut spsa = Spsa::new(self.contest.ranges.clone(), steps, seed);
        let (mut ledger, mut settings) =
            (Ledger::new(steps, each, spsa.current()), self.match_settings(seed));
        let ignore = self.ignore.iter().cloned().chain(folder.iter().flat_map(TuningFolder::ignored));
        settings.ignore = BTreeSet::from_iter(ignore).into_iter().collect();
        let entrants =
            [&self.contest.agent].into_iter().chain(&self.contest.opponent).cloned().map(Entrant::new);
        let mut lineup = Lineup::new(&Vec::from_iter(entrants), &settings.ignore)?;
        if let Some(folder) = &folder {
            let names = Vec::from_iter(self.contest.ranges.iter().map(|range| &*range.name));
            folder.check(&self.description(seed), &mut lineup)?;
            folder.save_settings(self.description(seed), &lineup, &settings.ignore)?;
            ledger.journal = Some(folder.open_steps(&names, steps, |lead| {
                spsa.advance(lead as f64);
                ledger.count(|| spsa.current());
            })?);
        }

        let games = steps * each;
        let total = games + settings.games * self.contest.sizes.len() as u64 * each / 2;
        let save = |lineup: &Lineup| {
            folder
                .iter()
                .try_for_each(|folder| folder.save_settings(self.description(seed), lineup, &settings.ignore))
        };
        let values = self.search(spsa, &mut ledger, &mut lineup, save, |done| progress(done, total))?;
        let options = self.options(&values, &ledger);
        #[cfg(feature = "report")]
        if let Some(TuningFolder { folder, .. }) = &folder
            && let Some(edited) = figure::draw(&options, self.contest.agent.name(), folder)?
        {
            self.registry.warn(Warning::SetAside(edited));
        }
        let best = self.contest.agent_with(&values);
        let standings =
            self.prove(&best, settings, folder.as_ref(), |done| progress(games + done, total)).map_err(
                |error| Error::new(error.kind(), format_args!("{error}\n  the search found {}", best.name())),
            )?;
        let gain = outcome::gain(&standings).filter(|_| !self.context.stop.is_requested());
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

    /// All but the agents' code that decides the steps, so that a folder is not continued with anything else.
    fn description(&self, seed: u64) -> Value {
        let range = |range: &Range| format!("{}={}..{}", range.name, range.low, range.high);
        let seconds = match self.contest.time {
            TimeControl::Clock { remaining, increment } => vec![remaining, increment],
            time => Vec::from_iter(time.limit()),
        };
        let seconds = Vec::from_iter(seconds.iter().map(|time| time.as_secs_f64().to_string())).join("+");
        json!({
            "agent": self.contest.agent.name(),
            "against": self.contest.opponent.as_ref().map(Agent::name),
            "ranges": Vec::from_iter(self.contest.ranges.iter().map(range)),
            "sizes": Vec::from_iter(self.contest.sizes.iter().map(|size| size.get())),
            "games": self.games,
            "seconds": seconds,
            "seed": seed,
        })
    }

    /// Plays the steps that are left, and returns the best values.
    fn search(
        &self,
        mut spsa: Spsa,
        ledger: &mut Ledger,
        lineup: &mut Lineup,
        save: impl Fn(&Lineup) -> Result,
        mut progress: impl FnMut(u64),
    ) -> Result<Vec<f64>> {
        let (contest, each) = (&self.contest, self.contest.games_a_step());
        let (games, agents) = (self.games / each * each, contest.agents_with([spsa.best(), spsa.best()]));
        let played = |steps: u64| format!("{} of {} were played", steps * each, counted(games, "game"));
        progress(ledger.done * each);
        let mut record = |steps: Vec<Step>| {
            let changed = lineup.changed_file(0..1 + usize::from(contest.opponent.is_some()))?;
            if lineup.has_grown() {
                save(lineup)?;
            }
            if let Some(changed) = changed {
                let offer = changed.offer_to_ignore();
                return Err(Error::unsuitable(format_args!(
                    "the search stopped: {changed}; undo that{offer}"
                )));
            }
            let hopeless = ledger.add(steps)?;
            progress(ledger.done * each);
            let Some(FirstFault { game, agent, fault }) = hopeless else { return Ok(()) };
            let story = self.registry.explain(&fault, &agent, &format!("game {}", game + 1), contest.time);
            let state =
                format!("the search cannot go on like this: {}{}", played(ledger.done), self.way_back());
            Err(Error::new(ErrorKind::Fault, format_args!("{story}\n  {state}")).caused_by(fault))
        };
        GameRunner::until_done(
            &self.context,
            contest.time,
            &agents,
            |text| self.warn(text),
            |runner| {
                let (before, search) =
                    (spsa.done(), Search::new(contest.clone(), spsa.clone(), Arc::clone(runner)));
                let receive = |()| {
                    record(search.take_steps()).err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
                };
                runner.run(search.clone(), games - before * each, false, receive).map_or(Ok(()), Err)?;
                let last_steps;
                (last_steps, spsa) = search.end();
                record(last_steps).map(|()| spsa.done() > before)
            },
        )?;
        if ledger.done * each < games {
            let best = contest.agent_with(&spsa.best());
            return Err(self.stopped(format_args!(
                "{}, and the best so far is {}",
                played(ledger.done),
                best.name()
            )));
        }
        Ok(spsa.best())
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
        settings
    }

    fn prove(
        &self,
        best: &Agent,
        settings: Settings,
        folder: Option<&TuningFolder>,
        mut progress: impl FnMut(u64),
    ) -> Result<Standings> {
        let agents = self.contest.opponent.iter().chain([best, &self.contest.agent]).cloned();
        let plan = Plan {
            folder: folder.map(|tuning| tuning.folder.path().join(folder::MATCH)),
            may_extend: true,
            returns_games: false,
            // The search has warned of too many threads already.
            context: Context {
                threads: Some(FairPlay::threads(self.contest.time, self.context.threads())),
                ..self.context.clone()
            },
            ..Plan::new(agents.map(Entrant::new).collect())
        };
        Ok(plan.with_settings(settings).play(|done, _| progress(done), |text| self.warn(text))?.standings)
    }

    fn warn(&self, text: String) {
        self.registry.warn(Warning::Games(text));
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
