//! An agent's strength on a fixed scale, from games against a ladder of built-in agents.

mod climb;
mod estimate;
mod ladder;
mod untimed;

use std::fmt;
use std::num::NonZeroUsize;

use reversi_engine::{Agent, Rng, Size, Stop, TimeControl};
use reversi_jobs::Context;
use serde::Serialize;

use self::climb::{Answer, Climb};
pub use self::ladder::{Rung, ladder};
use self::untimed::untimed;
use crate::{Error, ErrorKind, FirstFault, Registry, Result, Tournament};

/// Rates an agent on a scale on which `random` is 0. It plays the rungs that tell most, until it knows enough.
///
/// ```
/// use reversi_lab::{Rater, Registry};
///
/// let rated = Rater::new(Registry::new().agent("corner-weighted:edge=5")?).with_seed(1).rate()?;
/// assert_eq!(rated.nearest, "corner-weighted");
/// println!("{rated}");
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rater {
    agent: Agent,
    size: Size,
    time: TimeControl,
    margin: u32,
    context: Context,
}

/// What a [`Rater`] found. As JSON, this is what `--json` prints.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Rated {
    /// The agent's name.
    pub agent: String,
    /// The board's size.
    pub size: usize,
    /// Its lead in Elo over `random`. Beyond the ladder's ends this is only a bound.
    pub rating: i32,
    /// The lower end of the 95% interval, unless it is below the ladder.
    pub rating_low: Option<i32>,
    /// The upper end, unless it is above the ladder.
    pub rating_high: Option<i32>,
    /// The rung whose rating is closest.
    pub nearest: &'static str,
    /// The lowest rung that is clearly stronger, if any is.
    pub next: Option<&'static str>,
    /// Its results against each rung that it played, the weakest first.
    pub opponents: Vec<Opponent>,
    /// How many games it played.
    pub games: u64,
    /// How many of those it forfeited.
    pub forfeits: u64,
    /// The seed that repeats them.
    pub seed: u64,
    /// The first forfeit. Its game is counted through all the matches.
    #[serde(skip)]
    pub first_fault: Option<FirstFault>,
}

/// The rated agent's results against one rung.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Opponent {
    /// The rung.
    pub agent: &'static str,
    /// The rung's rating.
    pub rating: i32,
    /// Games that the rated agent won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games that it lost.
    pub losses: u64,
}

impl Rater {
    /// How close to the rating each end of its interval comes by default. That takes about 200 games.
    pub const USUAL_MARGIN: u32 = 60;

    /// On 8x8, with no clock, on every core and with a fresh seed.
    pub fn new(agent: Agent) -> Rater {
        let (size, time) = (Size::STANDARD, TimeControl::Unlimited);
        Rater { agent, size, time, margin: Rater::USUAL_MARGIN, context: Context::default() }
    }

    /// Sets the board. Each has a scale of its own.
    #[must_use]
    pub fn with_size(self, size: Size) -> Rater {
        Rater { size, ..self }
    }

    /// Sets the agent's time. The rungs have no clock.
    #[must_use]
    pub fn with_time(self, time: TimeControl) -> Rater {
        Rater { time, ..self }
    }

    /// Plays until each end of the interval is within `elo` of the rating. Half the margin takes four times the games.
    #[must_use]
    pub fn with_margin(self, elo: u32) -> Rater {
        Rater { margin: elo.max(1), ..self }
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Rater {
        self.context.seed = Some(seed);
        self
    }

    /// Sets how many games are played at once. That changes no game.
    #[must_use]
    pub fn with_threads(mut self, threads: NonZeroUsize) -> Rater {
        self.context.threads = Some(threads);
        self
    }

    /// Gives up when `stop` is requested.
    #[must_use]
    pub fn with_stop(mut self, stop: Stop) -> Rater {
        self.context.stop = stop;
        self
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If the agent does not play the board or forfeits a whole match, or the stop is requested.
    pub fn rate(&self) -> Result<Rated> {
        self.rate_with(|_| ())
    }

    /// As [`rate`](Rater::rate), and tells `progress` how many games are done.
    ///
    /// # Errors
    /// The same.
    pub fn rate_with(&self, mut progress: impl FnMut(u64)) -> Result<Rated> {
        self.climb(&mut progress)
    }

    fn climb(&self, progress: &mut dyn FnMut(u64)) -> Result<Rated> {
        // A configuration may give the built-in agents other options, and so another strength.
        let (built_in, rungs, seed) = (Registry::new(), ladder(self.size), self.context.seed_or(None));
        let mut climb = Climb::new(rungs.iter().map(|rung| f64::from(rung.rating)));
        let mut opponents = Vec::from_iter(rungs.iter().map(|&Rung { agent, rating }| Opponent {
            agent,
            rating,
            ..Opponent::default()
        }));
        let (mut forfeits, mut first_fault) = (0, None);
        let answer = loop {
            let ((place, games), before) = (climb.next_match(), climb.games());
            let outcome = Tournament::new([self.agent.clone(), untimed(built_in.agent(rungs[place].agent)?)])
                .with_sizes([self.size])
                .with_games(games)
                .with_time(self.time)
                .with_seed(Rng::derive(seed, before))
                .with_threads(self.context.threads())
                .with_stop(self.context.stop.clone())
                .play_with(|done, _| progress(before + done))
                .map_err(|error| match error.kind() {
                    ErrorKind::Stopped => Error::new(ErrorKind::Stopped, "the agent has no rating yet"),
                    _ => error,
                })?;
            let (results, opponent) = (&outcome.standings.overall.pairings[0], &mut opponents[place]);
            opponent.wins += results.wins;
            opponent.draws += results.draws;
            opponent.losses += results.losses;
            let points = results.wins as f64 + results.draws as f64 / 2.0;
            forfeits += outcome.standings.overall.rows.iter().map(|row| row.forfeits).sum::<u64>();
            if let Some(mut fault) = outcome.faults.into_iter().next().filter(|_| first_fault.is_none()) {
                fault.game += before;
                first_fault = Some(fault);
            }
            if let Some(FirstFault { agent, fault, .. }) =
                first_fault.as_ref().filter(|_| forfeits == before + games)
            {
                let message =
                    format!("{} has no rating, since it forfeits every game: {fault}", agent.name());
                return Err(Error::new(ErrorKind::Fault, message).caused_by(fault.clone()));
            }
            if let Some(answer) = climb.count(points, self.margin.into()) {
                break answer;
            }
        };
        let Answer { rating, low, high } = answer;
        let whole = |elo: f64| elo.round() as i32;
        let nearest = rungs.iter().min_by_key(|rung| (rung.rating - whole(rating)).abs());
        opponents.retain(|one| one.wins + one.draws + one.losses > 0);
        Ok(Rated {
            agent: self.agent.name().to_owned(),
            size: self.size.get(),
            rating: whole(rating),
            rating_low: low.map(whole),
            rating_high: high.map(whole),
            nearest: nearest.expect("every board has a ladder").agent,
            next: high
                .and_then(|high| rungs.iter().find(|rung| rung.rating > whole(high)))
                .map(|rung| rung.agent),
            opponents,
            games: climb.games(),
            forfeits,
            seed,
            first_fault,
        })
    }
}

/// `1240 (1180 to 1300): about as strong as minimax:depth=3`, or a bound.
impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rating, nearest) = (self.rating, self.nearest);
        let (Some(low), Some(high)) = (self.rating_low, self.rating_high) else {
            return match self.rating_high {
                None => write!(f, "{rating} or more: stronger than {nearest}, the top of the ladder"),
                Some(_) => write!(f, "{rating} or less: weaker than {nearest}, the foot of the ladder"),
            };
        };
        let rungs = Size::new(self.size).map(ladder).unwrap_or_default();
        let comparison = match rungs.iter().find(|rung| rung.agent == nearest) {
            Some(rung) if rung.rating < low => "stronger than",
            Some(rung) if rung.rating > high => "weaker than",
            _ => "about as strong as",
        };
        write!(f, "{rating} ({low} to {high}): {comparison} {nearest}")
    }
}
