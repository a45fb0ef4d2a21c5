//! Puts a solver through its paces.

use crate::{Conditions, Knowledge, PlayError, Results, Rules, SolverAgent, try_play, try_play_many};

/// The games that are played again, one by one.
const REPLAYS: usize = 5;

/// How a solver did in a trial under one set of rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// Its games.
    pub results: Results,
    /// Whether new guessers needed as many guesses again, and made the same ones twice. That shows up unseeded
    /// randomness.
    pub repeats: bool,
}

impl Check {
    /// Games in which solvers tend to go wrong: the usual ones, a single code, one place, a tenth colour, a
    /// leading zero, and a long code.
    pub fn awkward_rules() -> Vec<Rules> {
        let classic = [(4, 6), (1, 1), (2, 10), (9, 2)].map(|(pegs, colors)| Rules::classic(pegs, colors));
        let others = [Rules::numbers(1), Rules::numbers(3), Rules::bulls_and_cows(2)];
        classic.into_iter().chain(others).flatten().collect()
    }

    /// Plays `games` random secrets, and the lowest and the highest code.
    ///
    /// # Errors
    /// If the games are called off, or the machine cannot run a solver.
    pub fn run(
        solver: &SolverAgent,
        rules: Rules,
        games: u32,
        conditions: &Conditions,
    ) -> Result<Self, PlayError> {
        let start = Knowledge::new(rules);
        let ends = [start.codes()[0], start.codes()[rules.code_count() - 1]];
        let secrets = Vec::from_iter(
            ends.into_iter().chain(rules.random_codes(conditions.seed()).take(games as usize)),
        );
        let results = try_play_many(solver, &start, &secrets, conditions)?;
        let replay = || {
            let game = |&secret| {
                let (mut guesser, mut turns) = (solver.create().ok()?, Vec::new());
                try_play(&mut *guesser, &start, secret, conditions, &mut turns).ok().map(|()| turns)
            };
            secrets.iter().take(REPLAYS).map(game).collect::<Option<Vec<_>>>()
        };
        let repeats = results.failures() == 0
            && replay().is_some_and(|games| {
                games.iter().zip(results.guesses()).all(|(turns, guesses)| Some(turns.len()) == guesses)
                    && replay() == Some(games)
            });
        Ok(Self { results, repeats })
    }
}
