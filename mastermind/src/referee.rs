//! Plays a codebreaker against secrets. The referee alone sees the secret.

use reversi_engine::{FaultKind, PlayerError, guarded};

use crate::{Choice, Clue, Code, Codebreaker, Conditions, Guesser, Hint, Knowledge};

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
    /// The solver reported an error, crashed or ran out of time.
    #[error("the solver {kind}: {0}", kind = match .0.kind() {
        FaultKind::IllegalMove => "gave no valid code".to_owned(),
        kind => kind.to_string(),
    })]
    Failed(PlayerError),
    /// The games were called off. Nobody is at fault.
    #[error("the games were called off")]
    Stopped,
}

impl From<PlayerError> for PlayError {
    fn from(error: PlayerError) -> Self {
        if error.kind() == FaultKind::Stopped { Self::Stopped } else { Self::Failed(error) }
    }
}

/// Plays one game on from `start`, and returns the turns that this took.
///
/// # Errors
/// If the secret is not a candidate, or the codebreaker guesses an invalid code or runs out of turns.
pub fn play(mut breaker: &dyn Codebreaker, start: &Knowledge, secret: Code) -> Result<Vec<Turn>, PlayError> {
    let mut turns = Vec::new();
    try_play(&mut breaker, start, secret, &Conditions::new(0), &mut turns).map(|()| turns)
}

/// As [`play`], for a solver that may fail. It adds to `turns`, which so keep what led to a failure.
///
/// # Errors
/// If the secret is not a candidate, or as [`try_guess`].
pub fn try_play(
    guesser: &mut dyn Guesser,
    start: &Knowledge,
    secret: Code,
    conditions: &Conditions,
    turns: &mut Vec<Turn>,
) -> Result<(), PlayError> {
    check_secrets(start, &[secret])?;
    let mut knowledge = start.clone();
    loop {
        let Choice { code: guess, sampled } = try_guess(guesser, &knowledge, conditions)?;
        let hint = secret.score(guess);
        knowledge = knowledge.after(Clue { guess, hint }).ok_or(PlayError::InvalidSecret(secret))?;
        turns.push(Turn { guess, hint, candidates_left: knowledge.candidates().len(), sampled });
        if guess == secret {
            return Ok(());
        }
    }
}

/// Asks for one guess, and checks it.
///
/// # Errors
/// If the solver fails, guesses an invalid code or has no turn left, or the games are called off.
pub fn try_guess(
    guesser: &mut dyn Guesser,
    knowledge: &Knowledge,
    conditions: &Conditions,
) -> Result<Choice, PlayError> {
    let choice = match (knowledge.clues().len(), conditions.opening()) {
        _ if conditions.is_stopped() => return Err(PlayError::Stopped),
        (MAX_TURNS.., _) => return Err(PlayError::OutOfTurns),
        (0, Some(opening)) => Choice::exact(opening),
        _ => guarded(|| guesser.guess(knowledge, conditions))?,
    };
    if knowledge.rules().allows(choice.code) { Ok(choice) } else { Err(PlayError::InvalidGuess(choice.code)) }
}

pub(crate) fn check_secrets(start: &Knowledge, secrets: &[Code]) -> Result<(), PlayError> {
    let possible =
        |secret| start.rules().allows(secret) && start.clues().iter().all(|clue| clue.fits(secret));
    secrets
        .iter()
        .find(|&&secret| !possible(secret))
        .map_or(Ok(()), |&bad| Err(PlayError::InvalidSecret(bad)))
}
