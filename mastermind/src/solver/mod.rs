//! The built-in solvers.

mod climb;
mod cost;
mod exhaustive;
mod playout;
mod symmetry;

use std::fmt;

use reversi_engine::Rng;

use self::cost::Measure;
use crate::{Choice, Codebreaker, Knowledge};

/// How a [`Solver`] picks its guess. Ties go to a candidate, then to the lowest code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Knuth's rule: the guess whose largest class of candidates is smallest.
    #[default]
    Knuth,
    /// The guess whose hint tells most, with some credit for a chance to win at once.
    Entropy,
    /// The guess that splits the candidates into the most classes.
    MostParts,
    /// The lowest candidate.
    Consistent,
    /// Any candidate, drawn with the seed.
    Random,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Knuth, Self::Entropy, Self::MostParts, Self::Consistent, Self::Random];

    /// The name in commands and in config.toml.
    pub fn name(self) -> &'static str {
        match self {
            Self::Knuth => "knuth",
            Self::Entropy => "entropy",
            Self::MostParts => "most-parts",
            Self::Consistent => "consistent",
            Self::Random => "random",
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The [`Codebreaker`] that follows a [`Strategy`]: exactly where that is affordable, else on a sample.
#[derive(Clone, Debug)]
pub struct Solver {
    strategy: Strategy,
    seed: u64,
}

impl Solver {
    /// A solver with the seed 0.
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, seed: 0 }
    }

    /// Sets the seed of the samples, and of [`Strategy::Random`].
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Codebreaker for Solver {
    fn guess(&self, knowledge: &Knowledge) -> Choice {
        let candidates = knowledge.candidates();
        let measure = match self.strategy {
            Strategy::Random => {
                return Choice::exact(
                    candidates[Rng::new(knowledge.rng_seed(self.seed)).below(candidates.len())],
                );
            }
            // No measure prefers anything to the lower of two candidates.
            _ if candidates.len() <= 2 => return Choice::exact(candidates[0]),
            Strategy::Consistent => return Choice::exact(candidates[0]),
            Strategy::Knuth => Measure::LargestClass,
            Strategy::Entropy => Measure::Entropy,
            Strategy::MostParts => Measure::Parts,
        };
        if is_affordable(measure, knowledge.codes().len(), candidates.len()) {
            Choice::exact(exhaustive::best_guess(knowledge, measure))
        } else {
            Choice::sampled(climb::good_guess(knowledge, measure, self.seed))
        }
    }
}

/// Whether to weigh every code against every candidate. It goes by counts and never by the clock, so that
/// all machines play alike. Knuth's rule reaches further because screening rules out nearly all its guesses.
fn is_affordable(measure: Measure, codes: usize, candidates: usize) -> bool {
    match measure {
        Measure::LargestClass => codes <= 500_000 || candidates <= 32,
        Measure::Entropy | Measure::Parts => codes <= 40_000,
    }
}
