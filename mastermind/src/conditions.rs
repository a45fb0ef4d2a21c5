//! What a run settles for all its games, apart from the rules.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use reversi_engine::Stop;

use crate::Code;

/// How a run is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This many more games have ended.
    GamesEnded(u64),
    /// A long search for one guess has been through this many more sets of candidates.
    Searched(u64),
}

/// The seed, the threads and the rest of what all the games of a run share.
#[derive(Clone)]
pub struct Conditions {
    seed: u64,
    threads: NonZeroUsize,
    opening: Option<Code>,
    shares_guesses: bool,
    stop: Stop,
    observer: Arc<dyn Fn(Event) + Send + Sync>,
}

impl Conditions {
    /// One thread, and a free choice of the first guess.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            threads: NonZeroUsize::MIN,
            opening: None,
            shares_guesses: false,
            stop: Stop::new(),
            observer: Arc::new(drop),
        }
    }

    pub(crate) fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many threads may be used. That changes no result.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Forces the first guess.
    #[must_use]
    pub fn with_opening(self, opening: Code) -> Self {
        Self { opening: Some(opening), ..self }
    }

    /// Takes every solver for [stateless](crate::GuesserFactory::is_stateless). That is much faster, and gives wrong
    /// totals for one that is not.
    #[must_use]
    pub fn with_shared_guesses(self, shares_guesses: bool) -> Self {
        Self { shares_guesses, ..self }
    }

    pub(crate) fn shares_guesses(&self) -> bool {
        self.shares_guesses
    }

    /// Calls the games off when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Tells `observer` of progress, from any thread.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { observer: Arc::new(observer), ..self }
    }

    /// The seed of the solvers' random choices; see [`Knowledge::rng_seed`](crate::Knowledge::rng_seed).
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the games are called off.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_requested()
    }

    pub(crate) fn threads(&self) -> NonZeroUsize {
        self.threads
    }

    /// The first guess, if it is forced.
    pub fn opening(&self) -> Option<Code> {
        self.opening
    }

    pub(crate) fn tell(&self, event: Event) {
        (self.observer)(event);
    }
}

impl fmt::Debug for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conditions")
            .field("seed", &self.seed)
            .field("threads", &self.threads)
            .field("opening", &self.opening)
            .finish_non_exhaustive()
    }
}
