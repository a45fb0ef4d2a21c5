//! Solvers as users name them: with options, perhaps in another process, and able to fail.

use std::sync::Arc;

use reversi_engine::{AgentHandle, AgentInfo, AgentSource, GameFactory, ImplementedBy, Options, PlayerError};

use crate::{Choice, Codebreaker, Conditions, Knowledge, Rules};

/// A [`Codebreaker`] that may fail, and that stays on the thread that made it. Every `&Codebreaker` is one.
pub trait Guesser {
    /// The next guess.
    ///
    /// # Errors
    /// An error loses the game, and the guesser is not asked again.
    fn guess(&mut self, knowledge: &Knowledge, conditions: &Conditions) -> Result<Choice, PlayerError>;

    /// Becomes as it was when it was made with `options`, and returns whether it could. If not, the next game gets a
    /// new guesser.
    ///
    /// # Errors
    /// As [`guess`](Guesser::guess).
    fn reset(&mut self, _options: &Options) -> Result<bool, PlayerError> {
        Ok(false)
    }
}

impl<B: Codebreaker + ?Sized> Guesser for &B {
    fn guess(&mut self, knowledge: &Knowledge, _: &Conditions) -> Result<Choice, PlayerError> {
        Ok(Codebreaker::guess(*self, knowledge))
    }
}

/// Describes a kind of solver and makes its guessers. Built-in solvers and plugins all come from one.
pub trait GuesserFactory: Send + Sync {
    /// The solver's name and options.
    fn info(&self) -> &AgentInfo;

    /// A new guesser.
    ///
    /// # Errors
    /// If it cannot start with these options.
    fn create(&self, options: &Options) -> Result<Box<dyn Guesser>, PlayerError>;

    /// Says before any game whether the solver plays by these rules.
    ///
    /// # Errors
    /// Why it does not.
    fn check(&self, _rules: Rules) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Whether equal knowledge and seed give an equal guess, whatever was asked before. Games that have had the same
    /// hints then share one guess.
    fn is_stateless(&self) -> bool {
        false
    }

    /// Whether the seed may change a guess that is not [sampled](Choice::sampled). A [`Comparison`](crate::Comparison)
    /// then tries other seeds too.
    fn may_use_seed(&self) -> bool {
        true
    }

    /// What the solver is made of, unless it is compiled in.
    fn source(&self) -> Option<&dyn AgentSource> {
        None
    }
}

/// A factory with its options chosen and a name to go by: an entrant in a comparison.
pub type SolverAgent = AgentHandle<dyn GuesserFactory>;

impl GameFactory for dyn GuesserFactory {
    type Player = Box<dyn Guesser>;

    fn describe(&self) -> &AgentInfo {
        self.info()
    }

    fn origin(&self) -> Option<&dyn AgentSource> {
        self.source()
    }

    fn make(&self, options: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        self.create(options)
    }
}

impl<T: GuesserFactory + 'static> ImplementedBy<T> for dyn GuesserFactory {
    fn share(factory: T) -> Arc<Self> {
        Arc::new(factory)
    }
}
