use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use reversi_mastermind::{
    Choice, Code, Codebreaker, Knowledge, PlayError, Solver, Strategy, play, play_many,
};

use crate::{classic, numbers};

#[test]
fn a_batch_on_any_threads_is_the_games_played_one_by_one() {
    let start = Knowledge::new(numbers(6));
    let solver = Solver::new(Strategy::Entropy).with_seed(5);
    let mut secrets: Vec<Code> = start.rules().random_codes(5).take(12).collect();
    secrets.push(secrets[0]);
    let mut expected = Vec::new();
    for &secret in &secrets {
        let guesses = play(&solver, &start, secret).unwrap().len();
        expected.resize(expected.len().max(guesses), 0);
        expected[guesses - 1] += 1;
    }
    for threads in [1, 3] {
        let ended = AtomicU64::new(0);
        let progress = |games| _ = ended.fetch_add(games, Ordering::Relaxed);
        let tally = play_many(&solver, &start, &secrets, threads.try_into().unwrap(), &progress).unwrap();
        assert_eq!((tally.distribution(), tally.is_exact()), (&expected[..], false));
        assert_eq!(ended.into_inner(), 13);
    }
}

struct Stubborn(Code);

impl Codebreaker for Stubborn {
    fn guess(&self, _: &Knowledge) -> Choice {
        Choice::exact(self.0)
    }
}

#[test]
fn a_faulty_agent_or_secret_is_an_error_and_not_a_loop() {
    let start = Knowledge::new(numbers(4));
    let (valid, other) = (start.codes()[0], start.codes()[1]);
    let foreign = classic(4, 6).parse("1111").unwrap();
    for (guess, secret, error) in [
        (valid, other, PlayError::OutOfTurns),
        (foreign, valid, PlayError::InvalidGuess(foreign)),
        (valid, foreign, PlayError::InvalidSecret(foreign)),
    ] {
        assert_eq!(play(&Stubborn(guess), &start, secret), Err(error.clone()));
        assert_eq!(play_many(&Stubborn(guess), &start, &[secret], NonZeroUsize::MAX, &|_| ()), Err(error));
    }
}
