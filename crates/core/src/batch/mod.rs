//! Many games that move together, as arrays: an environment for reinforcement learning.

mod boards;
mod planes;
mod puct;

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::sync::Mutex;

use boards::Boards;
pub use planes::{write_legal, write_observation};
pub use puct::{SearchResult, TreeSearch};
use reversi_engine::words::counted;
use reversi_engine::{GameRecord, Position, Referee, Rng, Seat, Side, Size, Square, Stop};
use reversi_expert::{Expert, Limits};
use reversi_jobs::Context;

use crate::{Error, ErrorKind, Result};

/// Games on one size of board, each of which gets one move at every [`step`](Batch::step).
///
/// An *action* is a square as one number, `row * size + column`. Passes are made for you and a finished game
/// starts again, so every game always has a legal action.
///
/// ```
/// use reversi_lab::{Batch, Size};
///
/// let mut batch = Batch::new(100, Size::STANDARD, 1)?;
/// let (mut observations, mut finished) = (vec![0; 100 * 2 * 64], 0);
/// for _ in 0..60 {
///     batch.write_observations(&mut observations);
///     let step = batch.step(&batch.random_actions())?;
///     finished += step.done.iter().filter(|&&done| done).count();
/// }
/// assert_eq!(finished, 100);
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    size: Size,
    seed: u64,
    boards: Box<dyn Boards>,
    steps: u64,
    /// The step at which each game began.
    began: Vec<u64>,
    /// If the first games were given, the step at which each began, and its position then.
    first_games: Vec<(u64, Position)>,
    /// A ring with a row of actions for each of the last steps. It has more rows than a game has moves.
    log: Vec<u8>,
}

/// What a [`Batch::step`] did to each game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// For the side that moved: 1 if it won, -1 if it lost, and 0 for a draw or a game that goes on.
    pub reward: Vec<i8>,
    /// Whether the game ended, and a new one took its place.
    pub done: Vec<bool>,
}

/// What an action would lead to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Child {
    /// Whether the opponent must pass, so that the same side moves again.
    pub passes: bool,
    /// Whether the game ends.
    pub done: bool,
    /// As in a [`Step`].
    pub reward: i8,
}

/// The [`cause`](Error::cause) of a step that was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the action for game {game} is not legal")]
#[non_exhaustive]
pub struct IllegalAction {
    /// The first game whose action is not legal, from 0.
    pub game: usize,
}

impl Batch {
    /// The most games that a batch can have.
    pub const MOST_GAMES: usize = 1 << 22;

    /// Games at the standard start. `seed` fixes the random actions, and the random choices of agents.
    ///
    /// # Errors
    /// If `games` is 0 or above [`Batch::MOST_GAMES`].
    pub fn new(games: usize, size: Size, seed: u64) -> Result<Batch> {
        if !(1..=Batch::MOST_GAMES).contains(&games) {
            let most = Batch::MOST_GAMES;
            return Err(Error::invalid(format_args!("a batch has from 1 to {most} games, not {games}")));
        }
        let (boards, log) = (boards::new(Position::start(size), games), vec![0; games * size.cells()]);
        Ok(Batch { size, seed, boards, steps: 0, began: vec![0; games], first_games: Vec::new(), log })
    }

    /// Carries on from these games, which may begin in any position. When one ends, the next has the standard start.
    ///
    /// `steps` is 0 for a new batch. With the [`steps`](Batch::steps), the seed and the games of another batch, this
    /// is its copy.
    ///
    /// # Errors
    /// If there is no game, or one is over, or their sizes differ.
    pub fn from_games(games: &[GameRecord], seed: u64, steps: u64) -> Result<Batch> {
        let mut batch = Batch::new(games.len(), common_size(games.iter().map(GameRecord::size))?, seed)?;
        batch.steps = games.iter().map(|game| game.moves().len() as u64).fold(steps, u64::max);
        for (index, game) in games.iter().enumerate() {
            if game.is_over() {
                return Err(Error::invalid(format_args!(
                    "game {index} is over; a batch needs a move in each"
                )));
            }
            batch.began[index] = batch.steps - game.moves().len() as u64;
            batch.first_games.push((batch.began[index], *game.start()));
            for (step, made) in (batch.began[index]..).zip(game.moves()) {
                let place = batch.row(step) + index;
                batch.log[place] = action(made.square, batch.size) as u8;
            }
            batch.boards.set(index, game.position());
        }
        Ok(batch)
    }

    /// How many steps it has made.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The number of games.
    pub fn games(&self) -> usize {
        self.began.len()
    }

    /// The boards' size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Plays one action in each game.
    ///
    /// # Errors
    /// If there is not one action for each game, or one is an [`IllegalAction`]. No game has then changed.
    pub fn step<A: Copy + Display + TryInto<u8>>(&mut self, actions: &[A]) -> Result<Step> {
        let games = self.games();
        if actions.len() != games {
            let (given, games) = (counted(actions.len(), "action"), counted(games, "game"));
            return Err(Error::invalid(format_args!("the step has {given} for {games}; give one for each")));
        }
        // No game's history reaches back to this row, so a refused step leaves no trace.
        let first = self.row(self.steps);
        let (row, mut all_fit) = (&mut self.log[first..][..games], true);
        for (byte, &action) in row.iter_mut().zip(actions) {
            let action = action.try_into();
            all_fit &= action.is_ok();
            *byte = action.unwrap_or(0);
        }
        if !(all_fit && self.boards.are_legal(row)) {
            return Err(self.refusal(actions));
        }
        let mut step = Step { reward: vec![0; games], done: vec![false; games] };
        self.steps += 1;
        for (game, reward) in self.boards.play(row) {
            (step.reward[game], step.done[game], self.began[game]) = (reward, true, self.steps);
        }
        Ok(step)
    }

    /// Where the log has the actions of a step.
    fn row(&self, step: u64) -> usize {
        (step % self.size.cells() as u64) as usize * self.games()
    }

    fn square(&self, action: u8) -> Option<Square> {
        let (action, size) = (usize::from(action), self.size.get());
        Square::new(action / size, action % size).filter(|_| action < self.size.cells())
    }

    #[cold]
    fn refusal<A: Copy + Display + TryInto<u8>>(&self, actions: &[A]) -> Error {
        let refuse = |(game, &action): (usize, &A)| {
            let why = match action.try_into().ok().and_then(|action| self.square(action)) {
                Some(square) => self.position(game).try_after(square).err()?.to_string(),
                None => format!("an action is from 0 to {}", self.size.cells() - 1),
            };
            let message = format!("action {action} is not legal in game {game}: {why}; choose a legal one");
            Some(Error::invalid(message).caused_by(IllegalAction { game }))
        };
        actions.iter().enumerate().find_map(refuse).expect("one of the actions was refused")
    }

    /// Writes each game's observation, as [`write_observation`] does.
    ///
    /// # Panics
    /// If `out` does not have two bytes for each square of each game.
    pub fn write_observations(&self, out: &mut [u8]) {
        assert_eq!(out.len(), self.games() * 2 * self.size.cells(), "the length of the observations");
        self.boards.write_observations(out);
    }

    /// Writes a byte for each action of each game: 1 if it is legal, and else 0.
    ///
    /// # Panics
    /// If `out` does not have a byte for each square of each game.
    pub fn write_legal(&self, out: &mut [u8]) {
        assert_eq!(out.len(), self.games() * self.size.cells(), "the length of the masks");
        self.boards.write_legal(out);
    }

    /// The number of legal actions in all the games.
    pub fn children(&self) -> usize {
        self.boards.children()
    }

    /// Writes the observation after each legal action, by game and then by action, and tells what follows there. It
    /// is the opponent's even if the opponent must pass, so a child's value is always the opposite of its action's.
    ///
    /// # Panics
    /// If `out` does not have two bytes for each square of each of the [`children`](Batch::children).
    pub fn write_children(&self, out: &mut [u8]) -> Vec<Child> {
        assert_eq!(out.len(), self.children() * 2 * self.size.cells(), "the length of the children");
        self.boards.write_children(out)
    }

    /// Who moves in each game.
    pub fn to_move(&self) -> &[Side] {
        self.boards.to_move()
    }

    /// Where a game stands.
    ///
    /// # Panics
    /// If there is no such game.
    pub fn position(&self, game: usize) -> Position {
        self.boards.position(game)
    }

    /// A game's moves since it last started, with a seed of its own for agents.
    ///
    /// # Panics
    /// If there is no such game.
    pub fn referee(&self, game: usize) -> Referee {
        let first = self.first_games.get(game).filter(|&&(began, _)| began == self.began[game]);
        let mut record =
            GameRecord::from_position(first.map_or(Position::start(self.size), |&(_, start)| start));
        for step in self.began[game]..self.steps {
            let square = self.square(self.log[self.row(step) + game]);
            square.and_then(|square| record.play(square).ok()).expect("the log has only legal actions");
        }
        Referee::new(record, Rng::derive(Rng::derive(self.seed, game as u64), self.began[game]))
    }

    /// A legal action for each game, each as likely as any other. They follow from the seed and the step.
    pub fn random_actions(&self) -> Vec<u8> {
        // The streams of the games count up from 0, and those of the steps down from the top.
        self.boards.random_actions(Rng::new(Rng::derive(self.seed, !self.steps)))
    }

    /// The action that an agent chooses in each game. None is played.
    ///
    /// # Errors
    /// If the agent does not play this size or is at [`Fault`](crate::Fault), or `stop` is requested.
    pub fn agent_actions(&self, seat: &mut Seat, stop: &Stop) -> Result<Vec<u8>> {
        crate::registry::check_sizes(seat.agent(), &[self.size])?;
        let choose = |game| match seat.play(&mut self.referee(game).with_stop(stop.clone())) {
            Ok(square) => Ok(action(square.expect("no game of a batch is over"), self.size) as u8),
            Err(_) if stop.is_requested() => Err(stopped()),
            Err(fault) => {
                let (name, position) = (seat.agent().name(), fault.position());
                let story = format!("{name} in game {game}: {fault}\n  position: {position}");
                Err(Error::new(ErrorKind::Fault, story).caused_by(fault))
            }
        };
        (0..self.games()).map(choose).collect()
    }

    /// What each action of each game is worth to the mover, in discs, or NaN if it is not legal. Each of
    /// `experts` works on a thread of its own.
    ///
    /// # Errors
    /// If there is no expert, or `stop` is requested.
    pub fn action_values(&self, experts: &mut [Expert], limits: Limits, stop: &Stop) -> Result<Vec<f32>> {
        if experts.is_empty() {
            return Err(Error::invalid("values need at least one expert"));
        }
        let mut values = vec![f32::NAN; self.games() * self.size.cells()];
        let context = Context { threads: NonZeroUsize::new(experts.len()), stop: stop.clone(), seed: None };
        let idle = Mutex::new(experts.iter_mut());
        let take_expert =
            || idle.lock().ok().and_then(|mut idle| idle.next()).expect("each thread has an expert");
        let rate = |expert: &mut &mut Expert, (game, row): (usize, &mut [f32])| {
            for value in expert.rate_moves(&self.position(game), limits, &|| stop.is_requested()) {
                row[action(value.square, self.size)] = value.score as f32;
            }
            Result::<()>::Ok(())
        };
        context.for_each_with(
            values.chunks_mut(self.size.cells()).enumerate(),
            take_expert,
            rate,
            |_, ()| (),
        )?;
        if stop.is_requested() { Err(stopped()) } else { Ok(values) }
    }
}

#[inline(always)]
fn action(square: Square, size: Size) -> usize {
    square.row() * size.get() + square.column()
}

fn common_size(mut sizes: impl Iterator<Item = Size>) -> Result<Size> {
    let first = sizes.next().ok_or_else(|| Error::invalid("there is no position; give at least one"))?;
    match sizes.find(|&other| other != first) {
        Some(other) => Err(Error::invalid(format_args!(
            "one array cannot hold sizes {first} and {other}; make one for each"
        ))),
        None => Ok(first),
    }
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "the batch is unchanged")
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("games", &self.games())
            .field("size", &self.size)
            .field("steps", &self.steps)
            .finish_non_exhaustive()
    }
}
