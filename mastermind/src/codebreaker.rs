//! What a solver agent implements.

use crate::{Code, Knowledge};

/// An agent that breaks codes. It sees the hints so far, never the secret.
///
/// ```
/// use reversi_mastermind::{Choice, Codebreaker, Knowledge, Rules, play};
///
/// struct Median;
///
/// impl Codebreaker for Median {
///     fn guess(&self, knowledge: &Knowledge) -> Choice {
///         let candidates = knowledge.candidates();
///         Choice::exact(candidates[candidates.len() / 2])
///     }
/// }
///
/// let rules = Rules::numbers(4)?;
/// let game = play(&Median, &Knowledge::new(rules), rules.parse("9076")?)?;
/// assert!(game.len() <= 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Codebreaker: Sync {
    /// The next guess.
    ///
    /// Equal knowledge should give an equal guess: [`play_many`](crate::play_many) asks once for all the
    /// games that have gone the same way. An agent that needs chance derives it from a seed and the clues.
    fn guess(&self, knowledge: &Knowledge) -> Choice;
}

/// A guess, and how it was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The code to try.
    pub code: Code,
    /// Whether the agent applied its rule to a sample only.
    pub sampled: bool,
}

impl Choice {
    /// A guess that follows the agent's rule exactly.
    pub fn exact(code: Code) -> Self {
        Self { code, sampled: false }
    }

    /// A guess that is the best of a sample.
    pub fn sampled(code: Code) -> Self {
        Self { code, sampled: true }
    }
}
