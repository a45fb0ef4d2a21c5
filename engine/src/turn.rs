use std::cmp::Ordering;
use std::fmt;
use std::time::{Duration, Instant};

use crate::select::Pick;
use crate::{GameRecord, Move, Position, Rng, Square, SquareSet, Thought, TimeControl};

/// Hears each report of a search as it is made.
pub(crate) type Observer<'a> = &'a (dyn Fn(&Thought) + Sync);

/// Everything that a [`Player`](crate::Player) knows when it must move.
///
/// The [`Referee`](crate::Referee) makes one for each move. Make your own to test an agent on a position:
///
/// ```
/// use reversi_engine::{Position, Turn};
///
/// let position: Position = "---- XOO- -XO- ---- X".parse()?;
/// let mut turn = Turn::new(&position, 1).expect("Black has a move");
/// let greediest = turn.best_by_key(|square| position.flips(square).len());
/// assert_eq!(position.flips(greediest).len(), 2);
/// # Ok::<(), reversi_engine::BoardError>(())
/// ```
pub struct Turn<'a> {
    position: &'a Position,
    legal: SquareSet,
    start: &'a Position,
    history: &'a [Move],
    seed: u64,
    rng: Rng,
    time: TimeControl,
    deadline: Option<Instant>,
    cancelled: &'a (dyn Fn() -> bool + Sync),
    observer: Option<Observer<'a>>,
    thought: Option<Thought>,
    time_taken: Option<Duration>,
}

impl<'a> Turn<'a> {
    /// A turn with no history and no time limit, or `None` if the side to move has no move.
    #[inline]
    pub fn new(position: &'a Position, seed: u64) -> Option<Turn<'a>> {
        Turn::with_moves(position, position.legal_moves(), seed)
    }

    /// The turn in a game that is not over. It is built in place: a chain of `with_` calls would copy it each time.
    #[inline(always)]
    pub(crate) fn in_game(
        game: &'a GameRecord,
        seed: u64,
        time: TimeControl,
        cancelled: &'a (dyn Fn() -> bool + Sync),
        observer: Option<Observer<'a>>,
    ) -> Turn<'a> {
        let (position, legal) = (game.position(), game.legal_moves());
        let (start, history, deadline) = (game.start(), game.moves(), deadline(time, position));
        Turn {
            position,
            legal,
            start,
            history,
            seed,
            rng: rng(seed, position),
            time,
            deadline,
            cancelled,
            observer,
            thought: None,
            time_taken: None,
        }
    }

    /// As [`new`](Turn::new), for a caller that has the position's legal moves already.
    #[doc(hidden)]
    #[inline]
    pub fn with_moves(position: &'a Position, legal: SquareSet, seed: u64) -> Option<Turn<'a>> {
        (!legal.is_empty()).then(|| Turn {
            position,
            legal,
            start: position,
            history: &[],
            seed,
            rng: rng(seed, position),
            time: TimeControl::Unlimited,
            deadline: None,
            cancelled: &|| false,
            observer: None,
            thought: None,
            time_taken: None,
        })
    }

    /// Says which moves led from `start` to the position.
    #[inline]
    #[must_use]
    pub fn with_history(mut self, start: &'a Position, moves: &'a [Move]) -> Turn<'a> {
        (self.start, self.history) = (start, moves);
        self
    }

    /// Sets the mover's time, which runs from now.
    #[inline]
    #[must_use]
    pub fn with_time(mut self, time: TimeControl) -> Turn<'a> {
        self.time = time;
        self.deadline = deadline(time, self.position);
        self
    }

    /// Sets the check behind [`is_cancelled`](Turn::is_cancelled).
    #[inline]
    #[must_use]
    pub fn with_cancel(mut self, cancelled: &'a (dyn Fn() -> bool + Sync)) -> Turn<'a> {
        self.cancelled = cancelled;
        self
    }

    /// Has `observer` hear each [`report`](Turn::report) as it is made.
    #[inline]
    #[must_use]
    pub fn with_observer(mut self, observer: &'a (dyn Fn(&Thought) + Sync)) -> Turn<'a> {
        self.observer = Some(observer);
        self
    }

    /// The position to move in.
    #[inline]
    pub fn position(&self) -> Position {
        *self.position
    }

    /// The moves to choose from: at least one.
    #[inline]
    pub fn legal_moves(&self) -> SquareSet {
        self.legal
    }

    /// The position in which the game began.
    #[inline]
    pub fn start(&self) -> Position {
        *self.start
    }

    /// The moves that led from [`start`](Turn::start) to the position.
    #[inline]
    pub fn history(&self) -> &'a [Move] {
        self.history
    }

    /// The game's seed.
    #[inline]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// This move's random numbers. They depend only on the game's seed and the number of empty squares.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// A legal move, each as likely as any other.
    #[inline]
    pub fn random_move(&mut self) -> Square {
        self.position.specialize(Pick { squares: &self.legal, rng: &mut self.rng })
    }

    /// The legal move with the greatest key. A tie is broken at random.
    pub fn best_by_key<K: Ord>(&mut self, key: impl FnMut(Square) -> K) -> Square {
        self.position.specialize(Pick { squares: &self.all_best_by_key(key), rng: &mut self.rng })
    }

    /// The legal moves that share the greatest key.
    pub fn all_best_by_key<K: Ord>(&self, mut key: impl FnMut(Square) -> K) -> SquareSet {
        let (mut best, mut best_key) = (SquareSet::EMPTY, None);
        for square in self.legal {
            let key = Some(key(square));
            match key.cmp(&best_key) {
                Ordering::Greater => (best, best_key) = (square.into(), key),
                Ordering::Equal => best.insert(square),
                Ordering::Less => {}
            }
        }
        best
    }

    /// The mover's time at the start of this turn.
    #[inline]
    pub fn time(&self) -> TimeControl {
        self.time
    }

    /// How long to think about this move, if time is limited: a little under the limit, or a share of the clock.
    #[inline]
    pub fn budget(&self) -> Option<Duration> {
        self.time.limit().and_then(|_| self.time.budget(self.position.empties()))
    }

    /// Whether to answer now: the [`budget`](Turn::budget) is spent, or the game is called off.
    ///
    /// It reads the clock, so a search should ask every thousand nodes or so.
    pub fn should_stop(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether the game is called off, so that the answer will be thrown away.
    pub fn is_cancelled(&self) -> bool {
        (self.cancelled)()
    }

    /// Tells onlookers what the search has found so far, as after each depth. The last report is kept with the move.
    #[inline]
    pub fn report(&mut self, thought: Thought) {
        self.announce(&thought);
        self.thought = Some(thought);
    }

    /// Whether anybody hears reports before the move is made. If not, only the last is worth making.
    #[inline]
    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Passes a report to the observer and does not keep it, for a player that stands in for another program.
    #[doc(hidden)]
    #[inline]
    pub fn announce(&self, thought: &Thought) {
        if let Some(observer) = self.observer {
            observer(thought);
        }
    }

    /// What the referee charges for this move in place of the time on the clock. Whoever runs the agent sets it, to
    /// leave out the time for which the agent was kept from running.
    #[doc(hidden)]
    #[inline]
    pub fn time_taken(&mut self) -> &mut Option<Duration> {
        &mut self.time_taken
    }

    /// Takes the last [`report`](Turn::report).
    #[inline]
    pub fn take_thought(&mut self) -> Option<Thought> {
        self.thought.take()
    }

    #[inline(always)]
    pub(crate) fn has_thought(&self) -> bool {
        self.thought.is_some()
    }
}

/// The stream follows from the position and not the history, so a board string reproduces a move.
#[inline(always)]
fn rng(seed: u64, position: &Position) -> Rng {
    Rng::new(Rng::derive(seed, position.empties() as u64))
}

#[inline(always)]
fn deadline(time: TimeControl, position: &Position) -> Option<Instant> {
    time.limit()?;
    Instant::now().checked_add(time.budget(position.empties())?)
}

impl fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("position", self.position)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}
