//! Many games at once. With a stateless solver, those that have had the same hints share their guesses, as the
//! branches of a tree do. With any other, each game is a branch of its own from the start.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::slice::ChunksMut;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

use reversi_engine::{FaultKind, Options, PlayerError, guarded};

use crate::referee::check_secrets;
use crate::{
    Choice, Clue, Code, Codebreaker, Conditions, Event, Guesser, Knowledge, Loss, PlayError, Results,
    SolverAgent, Tally, try_guess,
};

/// The first guesses leave a few large branches of uneven size; three levels leave enough to share out.
const SHARED_LEVELS: usize = 3;
const MOST_THREADS: usize = 256;
/// A failure costs one game, and the others ask a new guesser. When this many in a row have failed at one
/// point, the rest would only wait for the same.
const TRIES: usize = 3;

/// Plays a game for each secret, and tells `progress` how many more games have ended. Games with the same
/// hints share their guesses, so this is much faster than [`play`](crate::play) in a loop, with the same
/// results on any number of threads.
///
/// # Errors
/// As [`play`](crate::play).
pub fn play_many(
    breaker: &dyn Codebreaker,
    start: &Knowledge,
    secrets: &[Code],
    threads: NonZeroUsize,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally, PlayError> {
    let conditions = Conditions::new(0).with_threads(threads);
    let Results { tally, losses, .. } =
        run(&|| Ok(Box::new(breaker)), None, start, secrets, &conditions, progress)?;
    losses.into_iter().next().map_or(Ok(tally), |loss| Err(loss.error))
}

/// As [`play_many`], for a solver that may fail. A failure loses one game, and the others go on.
///
/// Unless the solver is [stateless](crate::GuesserFactory::is_stateless), each game has a fresh guesser, so the results
/// are those of playing each secret alone.
///
/// # Errors
/// If a secret is not a candidate, the games are called off, or the machine cannot run the solver.
pub fn try_play_many(
    solver: &SolverAgent,
    start: &Knowledge,
    secrets: &[Code],
    conditions: &Conditions,
) -> Result<Results, PlayError> {
    let is_stateless = solver.factory().is_stateless() || conditions.shares_guesses();
    let progress = |games| conditions.tell(Event::GamesEnded(games));
    run(&|| solver.create(), (!is_stateless).then(|| solver.options()), start, secrets, conditions, &progress)
}

type Create<'a> = dyn Fn() -> Result<Box<dyn Guesser + 'a>, PlayerError> + Sync + 'a;

/// `reset_with` has the options of a guesser that must be fresh for each game.
fn run<'a>(
    create: &Create<'a>,
    reset_with: Option<&Options>,
    start: &Knowledge,
    secrets: &[Code],
    conditions: &Conditions,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Results, PlayError> {
    check_secrets(start, secrets)?;
    let began = Instant::now();
    let results = Mutex::new(Results { guesses: vec![0; secrets.len()], ..Results::default() });
    let batch = Batch {
        create,
        failures: Mutex::default(),
        secrets,
        conditions,
        progress,
        clues_at_start: start.clues().len(),
        results,
        halt: OnceLock::new(),
    };
    let mut games: Vec<u32> = (0..).take(secrets.len()).collect();
    let threads = conditions.threads().get().min(secrets.len()).min(MOST_THREADS);
    if let Some(options) = reset_with {
        let waiting = Mutex::new(games.chunks_mut(1));
        on_threads(threads, || batch.play_alone(start, &waiting, options));
    } else if !games.is_empty() {
        let root = Branch { before: start.clone(), clue: None, games: &mut games };
        let queue = Queue { state: Mutex::new((vec![root], 0)), changed: Condvar::new() };
        on_threads(threads, || batch.work(&queue));
    }
    if let Some(error) = batch.halt.into_inner() {
        return Err(error);
    }
    Ok(Results {
        time: began.elapsed(),
        ..batch.results.into_inner().unwrap_or_else(PoisonError::into_inner)
    })
}

fn on_threads(count: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..count {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

struct Batch<'a, 'b> {
    create: &'b Create<'a>,
    /// How many guessers in a row have failed at some clues, and the first one's error.
    failures: Mutex<HashMap<Vec<Clue>, (usize, PlayError)>>,
    secrets: &'b [Code],
    conditions: &'b Conditions,
    progress: &'b (dyn Fn(u64) + Sync),
    clues_at_start: usize,
    results: Mutex<Results>,
    /// What ended the batch early, through no fault of the solver's.
    halt: OnceLock<PlayError>,
}

/// The unfinished games that have had the same clues: those of `before`, then `clue`. There is at least one.
struct Branch<'g> {
    before: Knowledge,
    clue: Option<Clue>,
    /// Places in the list of secrets, in ascending order.
    games: &'g mut [u32],
}

impl<'a> Batch<'a, '_> {
    fn play_alone(&self, start: &Knowledge, waiting: &Mutex<ChunksMut<'_, u32>>, options: &Options) {
        let mut guesser: Option<Box<dyn Guesser + 'a>> = None;
        let next_game = || lock(waiting).next().filter(|_| self.halt.get().is_none());
        while let Some(games) = next_game() {
            // One that fails at this is replaced too. If its successor fails as well, that loses the game.
            guesser.take_if(|used| guarded(|| used.reset(options)) != Ok(true));
            let mut game = Some(Branch { before: start.clone(), clue: None, games });
            while let Some(branch) = game {
                game = self.advance(branch, &mut guesser).pop();
            }
        }
    }

    fn work(&self, queue: &Queue<'_>) {
        // Made at the first need, so that a thread without work starts no process.
        let mut guesser = None;
        while let Some((branch, _busy)) = queue.take() {
            let mut own = vec![branch];
            while let Some(branch) = own.pop().filter(|_| self.halt.get().is_none()) {
                let is_shared = branch.before.clues().len() + 1 < self.clues_at_start + SHARED_LEVELS;
                let branches = self.advance(branch, &mut guesser);
                if is_shared { queue.add(branches) } else { own.extend(branches) }
            }
        }
    }

    /// Makes one guess for all the games of a branch, and groups those that it misses by their hint.
    fn advance<'g>(
        &self,
        branch: Branch<'g>,
        guesser: &mut Option<Box<dyn Guesser + 'a>>,
    ) -> Vec<Branch<'g>> {
        let Branch { before, clue, mut games } = branch;
        let knowledge = clue.and_then(|clue| before.after(clue)).unwrap_or(before);
        let turn = knowledge.clues().len() - self.clues_at_start + 1;
        let Choice { code: guess, sampled } = loop {
            let error = match self.ask(guesser, &knowledge) {
                Ok(choice) => break choice,
                Err(error) => error,
            };
            if error == PlayError::Stopped
                || matches!(&error, PlayError::Failed(error) if error.kind() == FaultKind::Host)
            {
                self.halt.get_or_init(|| error);
                return Vec::new();
            }
            let is_final = self.hopeless(&knowledge).is_some() || error == PlayError::OutOfTurns;
            let (lost, rest) = games.split_at_mut(if is_final { games.len() } else { 1 });
            self.lose(lost, turn, &error);
            if rest.is_empty() {
                return Vec::new();
            }
            games = rest;
        };
        let hint = |&game: &u32| self.secrets[game as usize].score(guess);
        games.sort_by_cached_key(hint);
        let mut branches: Vec<_> = games
            .chunk_by_mut(|a, b| hint(a) == hint(b))
            .map(|games| Branch {
                before: knowledge.clone(),
                clue: Some(Clue { guess, hint: hint(&games[0]) }),
                games,
            })
            .collect();
        let won = branches.pop_if(|branch| branch.clue.is_some_and(Clue::wins));

        let mut results = lock(&self.results);
        results.tally.opening.get_or_insert(guess);
        results.tally.sampled |= sampled;
        if let Some(Branch { games, .. }) = won {
            results.tally.record(turn, games.len() as u64);
            games.iter().for_each(|&game| results.guesses[game as usize] = turn as u8);
            drop(results);
            (self.progress)(games.len() as u64);
        }
        branches
    }

    /// Leaves `kept` empty after a failure.
    fn ask(
        &self,
        kept: &mut Option<Box<dyn Guesser + 'a>>,
        knowledge: &Knowledge,
    ) -> Result<Choice, PlayError> {
        if let Some(error) = self.hopeless(knowledge) {
            return Err(error);
        }
        let answer = (|| {
            let mut guesser = kept.take().map_or_else(self.create, Ok)?;
            let choice = try_guess(&mut *guesser, knowledge, self.conditions)?;
            *kept = Some(guesser);
            Ok::<_, PlayError>(choice)
        })();
        let mut failures = lock(&self.failures);
        match &answer {
            Ok(_) if failures.is_empty() => {}
            Ok(_) => drop(failures.remove(knowledge.clues())),
            Err(error) => failures.entry(knowledge.clues().into()).or_insert((0, error.clone())).0 += 1,
        }
        answer
    }

    /// The error, if so many guessers in a row have failed at these clues that no other is asked.
    fn hopeless(&self, knowledge: &Knowledge) -> Option<PlayError> {
        let failures = lock(&self.failures);
        failures.get(knowledge.clues()).filter(|(count, _)| *count >= TRIES).map(|(_, error)| error.clone())
    }

    fn lose(&self, games: &[u32], turn: usize, error: &PlayError) {
        let loss = |&game: &u32| Loss {
            game: game as usize,
            secret: self.secrets[game as usize],
            turn,
            error: error.clone(),
        };
        let mut results = lock(&self.results);
        results.losses.extend(games.iter().take(Results::MOST_LOSSES).map(loss));
        results.losses.sort_by_key(|loss| loss.game);
        results.losses.truncate(Results::MOST_LOSSES);
        drop(results);
        (self.progress)(games.len() as u64);
    }
}

/// The branches that wait for a thread, and how many threads may yet add some.
struct Queue<'g> {
    state: Mutex<(Vec<Branch<'g>>, usize)>,
    changed: Condvar,
}

impl<'g> Queue<'g> {
    /// The next branch, or `None` when all the work is done.
    fn take(&self) -> Option<(Branch<'g>, Busy<'_, 'g>)> {
        let state =
            self.changed.wait_while(lock(&self.state), |(waiting, busy)| waiting.is_empty() && *busy > 0);
        let (waiting, busy) = &mut *state.unwrap_or_else(PoisonError::into_inner);
        let branch = waiting.pop()?;
        *busy += 1;
        Some((branch, Busy(self)))
    }

    fn add(&self, branches: Vec<Branch<'g>>) {
        lock(&self.state).0.extend(branches);
    }
}

/// Wakes the other threads when a branch is done, even by a panic.
struct Busy<'q, 'g>(&'q Queue<'g>);

impl Drop for Busy<'_, '_> {
    fn drop(&mut self) {
        lock(&self.0.state).1 -= 1;
        self.0.changed.notify_all();
    }
}

/// A panic on another thread is passed on when the scope ends, so poisoning adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
