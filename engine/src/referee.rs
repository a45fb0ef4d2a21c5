use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::turn::Observer;
use crate::{
    Fault, FaultKind, GameInfo, GameRecord, MoveError, MoveReport, Player, PlayerError, Side, Size, Square,
    SquareSet, Stop, Thought, TimeControl, Turn,
};

/// Plays one untimed game from the standard start.
///
/// # Errors
/// If a player fails, panics or chooses an illegal move.
pub fn play_game(
    size: Size,
    seed: u64,
    black: &mut dyn Player,
    white: &mut dyn Player,
) -> Result<GameRecord, Fault> {
    let mut referee = Referee::new(GameRecord::new(size), seed);
    referee.play(black, white)?;
    Ok(referee.into_record())
}

/// Runs one game: it asks for moves, checks them, passes for a side that cannot move, and keeps the clocks.
///
/// [`play`](Referee::play) runs to the end. To go a move at a time, [`seat`](Referee::seat) the players and call
/// [`step`](Referee::step); a person's moves go straight into [`record_mut`](Referee::record_mut).
///
/// ```
/// use reversi_engine::{GameRecord, Player, PlayerError, Referee, Side, Size, Square, Turn};
///
/// struct Anywhere;
///
/// impl Player for Anywhere {
///     fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
///         Ok(turn.random_move())
///     }
/// }
///
/// let mut referee = Referee::new(GameRecord::new(Size::STANDARD), 7);
/// referee.seat(Side::White, &mut Anywhere)?;
/// referee.record_mut().play("f5".parse()?)?;
/// referee.step(&mut Anywhere)?;
/// assert_eq!(referee.record().moves().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    record: GameRecord,
    seed: u64,
    stop: Option<Stop>,
    timed: bool,
    clocks: [TimeControl; 2],
    spent: [Duration; 2],
    number: Option<u64>,
    thought: Option<Thought>,
    /// Whether Black's and White's reports are kept.
    keeps: [bool; 2],
    reports: Vec<MoveReport>,
    flips: Option<Vec<SquareSet>>,
}

impl Referee {
    /// A referee who carries on from `record`: a new game, or an opening. `seed` fixes the players' randomness.
    pub fn new(record: GameRecord, seed: u64) -> Referee {
        let (clocks, spent, keeps, reports) = Default::default();
        Referee {
            record,
            seed,
            stop: None,
            timed: false,
            clocks,
            spent,
            number: None,
            thought: None,
            keeps,
            reports,
            flips: None,
        }
    }

    /// Gives each side this time, and measures [`thinking_time`](Referee::thinking_time), even if unlimited.
    #[must_use]
    pub fn with_time(self, time: TimeControl) -> Referee {
        Referee { timed: true, clocks: [time; 2], ..self }
    }

    /// Calls the game off, with [`FaultKind::Stopped`], when `stop` is requested.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Referee {
        Referee { stop: Some(stop), ..self }
    }

    /// Tells the players which game of a series this is, from 1. See [`GameInfo::number`].
    #[must_use]
    pub fn with_number(self, number: u64) -> Referee {
        Referee { number: Some(number), ..self }
    }

    /// Says, for Black and for White, whether to keep the last report of each move in [`reports`](Referee::reports).
    #[must_use]
    pub fn with_reports(self, keeps: [bool; 2]) -> Referee {
        Referee { keeps, ..self }
    }

    /// Keeps the [`flips`](Referee::flips) of each move, which spares a replay to find them.
    #[must_use]
    pub fn keeping_flips(self) -> Referee {
        Referee { flips: Some(Vec::with_capacity(self.record.position().empties())), ..self }
    }

    /// Seats both players and plays to the end.
    ///
    /// # Errors
    /// At the first fault. The record then holds the moves before it.
    pub fn play(&mut self, black: &mut dyn Player, white: &mut dyn Player) -> Result<(), Fault> {
        self.seat(Side::Black, black)?;
        self.seat(Side::White, white)?;
        let players: [&mut dyn Player; 2] = [black, white];
        let mut lap = self.timed.then(Instant::now);
        while !self.record.is_over() {
            self.ask(players[self.record.position().to_move().index()], &mut lap, None)?;
        }
        Ok(())
    }

    /// Tells `player` that it has `side` in this game. No clock runs.
    ///
    /// # Errors
    /// If the player's [`new_game`](Player::new_game) fails or panics.
    pub fn seat(&self, side: Side, player: &mut dyn Player) -> Result<(), Fault> {
        let game = GameInfo::new(self.record.size(), side, self.seed).numbered(self.number);
        guarded(|| player.new_game(&game)).map_err(|error| self.fault(side, error))
    }

    /// Has `player` make one move for the side to move. After the end of the game it does nothing.
    ///
    /// # Errors
    /// If the player fails, panics, is late or chooses an illegal move. No move is then played.
    pub fn step(&mut self, player: &mut dyn Player) -> Result<(), Fault> {
        self.observed_step(player, None)
    }

    /// As [`step`](Referee::step), and `observer` hears each report as the player makes it. A report that only
    /// repeats the one before is left out.
    ///
    /// # Errors
    /// As `step`.
    pub fn step_with(
        &mut self,
        player: &mut dyn Player,
        observer: impl FnMut(&Thought) + Send,
    ) -> Result<(), Fault> {
        let listener = Mutex::new((observer, None));
        let hear = |thought: &Thought| {
            let (observer, last) = &mut *listener.lock().unwrap_or_else(PoisonError::into_inner);
            if last.as_ref() != Some(thought) {
                observer(last.insert(thought.clone()));
            }
        };
        self.observed_step(player, Some(&hear))
    }

    fn observed_step(
        &mut self,
        player: &mut dyn Player,
        observer: Option<Observer<'_>>,
    ) -> Result<(), Fault> {
        if self.record.is_over() {
            return Ok(());
        }
        self.ask(player, &mut self.timed.then(Instant::now), observer)
    }

    /// One move. `lap` is when it began, and becomes when it ended: a move costs one reading of the clock.
    #[inline(always)]
    fn ask(
        &mut self,
        player: &mut dyn Player,
        lap: &mut Option<Instant>,
        observer: Option<Observer<'_>>,
    ) -> Result<(), Fault> {
        let side = self.record.position().to_move();
        let stop = self.stop.as_ref();
        let cancelled = move || stop.is_some_and(Stop::is_requested);
        let mut turn =
            Turn::in_game(&self.record, self.seed, self.clocks[side.index()], &cancelled, observer);
        // Handing the square out this way spares the processor a stalled copy of the whole result.
        let mut square = Square::from_index(0);
        let choice = guarded(|| player.choose(&mut turn).map(|chosen| square = chosen));
        // Most quick agents report nothing, and then there is nothing to copy.
        if turn.has_thought() || self.thought.is_some() {
            self.thought = turn.take_thought();
        }
        let taken = *turn.time_taken();
        // A search that was cut short would put a move in the record that the seed does not reproduce.
        let choice = if cancelled() { Err(stopped()) } else { choice };
        let spent_before = self.spent[side.index()];
        let in_time = lap.as_mut().map_or(Ok(()), |lap| self.charge(side, lap, taken));
        let others = self.record.position().discs(side.opponent());
        choice
            .and(in_time)
            .and_then(|()| self.record.play(square).map_err(illegal))
            .map_err(|error| self.fault(side, error))?;
        if let Some(flips) = &mut self.flips {
            flips.push(others ^ self.record.position().discs(side.opponent()));
        }
        if self.keeps[side.index()] && self.thought.is_some() {
            self.keep_report(self.spent[side.index()] - spent_before);
        }
        Ok(())
    }

    #[inline(never)]
    fn keep_report(&mut self, time: Duration) {
        let (index, time) = (self.record.moves().len() - 1, self.timed.then_some(time));
        self.reports.extend(self.thought.clone().map(|thought| MoveReport::new(index, thought, time)));
    }

    #[inline]
    fn charge(&mut self, side: Side, lap: &mut Instant, taken: Option<Duration>) -> Result<(), PlayerError> {
        let began = std::mem::replace(lap, Instant::now());
        let spent = taken.unwrap_or_else(|| lap.saturating_duration_since(began));
        let clock = &mut self.clocks[side.index()];
        let limit = clock.limit();
        *clock = clock.after(spent);
        self.spent[side.index()] += spent;
        match limit {
            Some(limit) if spent > limit.saturating_add(TimeControl::MARGIN) => Err(PlayerError::with_kind(
                FaultKind::Timeout,
                format_args!("it took {spent:.1?} and had {limit:.1?}"),
            )),
            _ => Ok(()),
        }
    }

    /// Records `error` as a failure of `side` at this point of the game, as when its player cannot be made.
    #[cold]
    pub fn fault(&self, side: Side, error: PlayerError) -> Fault {
        // Ctrl-C reaches a player's process too, and its death is then no fault of its own.
        let error = if self.stop.as_ref().is_some_and(Stop::is_requested) { stopped() } else { error };
        Fault::new(error, side, self.record.clone(), self.seed)
    }

    /// The game's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game so far.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    /// The game so far, for a person's move or an undo.
    pub fn record_mut(&mut self) -> &mut GameRecord {
        &mut self.record
    }

    /// Gives up the game's record.
    pub fn into_record(self) -> GameRecord {
        self.record
    }

    /// How long `side` has thought in all. It stays zero without [`with_time`](Referee::with_time).
    pub fn thinking_time(&self, side: Side) -> Duration {
        self.spent[side.index()]
    }

    /// What the player that was asked last reported about its search.
    pub fn thought(&self) -> Option<&Thought> {
        self.thought.as_ref()
    }

    /// The reports that [`with_reports`](Referee::with_reports) asked for, in the order made. A move that came
    /// with no report has none, and an undo takes none back.
    pub fn reports(&self) -> &[MoveReport] {
        &self.reports
    }

    /// What each move that it asked for has flipped, if it is [`keeping_flips`](Referee::keeping_flips).
    pub fn flips(&self) -> &[SquareSet] {
        self.flips.as_deref().unwrap_or_default()
    }

    /// Gives up the game's record and its [`reports`](Referee::reports).
    pub fn into_parts(self) -> (GameRecord, Vec<MoveReport>) {
        (self.record, self.reports)
    }
}

#[cold]
fn stopped() -> PlayerError {
    PlayerError::with_kind(FaultKind::Stopped, "the game was called off")
}

#[cold]
fn illegal(error: MoveError) -> PlayerError {
    PlayerError::with_kind(FaultKind::IllegalMove, error)
}

/// Turns a player's panic into an error, so that it costs one game and not the run.
#[doc(hidden)]
#[inline(always)]
pub fn guarded<T>(call: impl FnOnce() -> Result<T, PlayerError>) -> Result<T, PlayerError> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(PlayerError::with_kind(FaultKind::Crash, format_args!("it panicked: {text}")))
    })
}
