//! Plays a codebreaker against secrets. The referee alone sees the secret.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::{Choice, Clue, Code, Codebreaker, Hint, Knowledge, Tally};

/// The most guesses that a game may take.
pub const MAX_TURNS: usize = 100;

/// One guess of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The code that was tried.
    pub guess: Code,
    /// The answer to it.
    pub hint: Hint,
    /// How many codes fit this hint and all before it.
    pub candidates_left: usize,
    /// Whether the guess came from a sample.
    pub sampled: bool,
}

/// Why a game was not played to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The secret is not among the candidates at the start.
    #[error("{0} cannot be the secret of this game")]
    InvalidSecret(Code),
    /// The codebreaker guessed a code of another game.
    #[error("the solver guessed {0}, which is not a code of this game")]
    InvalidGuess(Code),
    /// The codebreaker used up its turns.
    #[error("the solver did not find the secret in {MAX_TURNS} guesses")]
    OutOfTurns,
}

/// Plays one game on from `start`, and returns the turns that this took.
///
/// # Errors
/// If the secret is not a candidate, or the codebreaker guesses an invalid code or runs out of turns.
pub fn play(breaker: &dyn Codebreaker, start: &Knowledge, secret: Code) -> Result<Vec<Turn>, PlayError> {
    check_secrets(start, &[secret])?;
    let mut knowledge = start.clone();
    let mut turns = Vec::new();
    loop {
        let Choice { code: guess, sampled } = ask(breaker, &knowledge)?;
        let hint = secret.score(guess);
        knowledge = knowledge.after(Clue { guess, hint }).ok_or(PlayError::InvalidSecret(secret))?;
        turns.push(Turn { guess, hint, candidates_left: knowledge.candidates().len(), sampled });
        if guess == secret {
            return Ok(turns);
        }
    }
}

/// Plays a game for each secret, and tells `progress` how many more games have ended. Games with the same
/// hints share their guesses, so this is much faster than [`play`] in a loop, with the same results on any
/// number of threads.
///
/// # Errors
/// As [`play`].
pub fn play_many(
    breaker: &dyn Codebreaker,
    start: &Knowledge,
    secrets: &[Code],
    threads: NonZeroUsize,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally, PlayError> {
    check_secrets(start, secrets)?;
    if secrets.is_empty() {
        return Ok(Tally::default());
    }
    let batch = Batch { breaker, progress, clues_at_start: start.clues().len(), tally: Mutex::default() };
    let mut secrets = secrets.to_vec();
    let mut branches = batch.guess(start, &mut secrets)?;
    // The first guesses leave a few large branches of uneven size; two more levels leave enough to share out.
    for _ in 0..2 {
        branches = in_parallel(branches, threads, |branch| batch.advance(branch))?;
    }
    in_parallel(branches, threads, |branch| batch.finish(branch).map(|()| Vec::new()))?;
    Ok(lock(&batch.tally).clone())
}

fn check_secrets(start: &Knowledge, secrets: &[Code]) -> Result<(), PlayError> {
    let possible =
        |secret| start.rules().allows(secret) && start.clues().iter().all(|clue| clue.fits(secret));
    secrets
        .iter()
        .find(|&&secret| !possible(secret))
        .map_or(Ok(()), |&bad| Err(PlayError::InvalidSecret(bad)))
}

fn ask(breaker: &dyn Codebreaker, knowledge: &Knowledge) -> Result<Choice, PlayError> {
    if knowledge.clues().len() >= MAX_TURNS {
        return Err(PlayError::OutOfTurns);
    }
    let choice = breaker.guess(knowledge);
    if knowledge.rules().allows(choice.code) { Ok(choice) } else { Err(PlayError::InvalidGuess(choice.code)) }
}

struct Batch<'a> {
    breaker: &'a dyn Codebreaker,
    progress: &'a (dyn Fn(u64) + Sync),
    clues_at_start: usize,
    tally: Mutex<Tally>,
}

/// The unfinished games that have had the same clues: those of `before`, then `clue`. There is at least one.
struct Branch<'s> {
    before: Knowledge,
    clue: Clue,
    secrets: &'s mut [Code],
}

impl Batch<'_> {
    /// Makes one guess for all of `secrets`, and groups those that it misses by their hint.
    fn guess<'s>(
        &self,
        knowledge: &Knowledge,
        secrets: &'s mut [Code],
    ) -> Result<Vec<Branch<'s>>, PlayError> {
        let Choice { code: guess, sampled } = ask(self.breaker, knowledge)?;
        secrets.sort_by_cached_key(|secret| secret.score(guess));
        let mut branches: Vec<_> = secrets
            .chunk_by_mut(|a, b| a.score(guess) == b.score(guess))
            .map(|secrets| {
                let clue = Clue { guess, hint: secrets[0].score(guess) };
                Branch { before: knowledge.clone(), clue, secrets }
            })
            .collect();
        let won = branches.pop_if(|branch| branch.clue.wins()).map(|branch| branch.secrets.len() as u64);

        let mut tally = lock(&self.tally);
        tally.opening.get_or_insert(guess);
        tally.sampled |= sampled;
        if let Some(games) = won {
            tally.record(knowledge.clues().len() - self.clues_at_start + 1, games);
            drop(tally);
            (self.progress)(games);
        }
        Ok(branches)
    }

    fn advance<'s>(&self, branch: Branch<'s>) -> Result<Vec<Branch<'s>>, PlayError> {
        let knowledge =
            branch.before.after(branch.clue).ok_or(PlayError::InvalidSecret(branch.secrets[0]))?;
        self.guess(&knowledge, branch.secrets)
    }

    fn finish(&self, branch: Branch<'_>) -> Result<(), PlayError> {
        self.advance(branch)?.into_iter().try_for_each(|branch| self.finish(branch))
    }
}

/// Runs `step` on every job, and gathers the jobs that come of it.
fn in_parallel<T: Send>(
    jobs: Vec<T>,
    threads: NonZeroUsize,
    step: impl Fn(T) -> Result<Vec<T>, PlayError> + Sync,
) -> Result<Vec<T>, PlayError> {
    let helpers = threads.get().min(jobs.len()).saturating_sub(1);
    let (jobs, outcome) = (Mutex::new(jobs), Mutex::new(Ok(Vec::new())));
    let next = || lock(&jobs).pop();
    let work = || {
        while let Some(job) = next() {
            match (step(job), &mut *lock(&outcome)) {
                (Ok(more), Ok(gathered)) => gathered.extend(more),
                (Err(error), outcome) => *outcome = Err(error),
                (Ok(_), Err(_)) => return,
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// A panic on another thread is passed on when the scope ends, so poisoning adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
