//! Solvers as users name them: with options, perhaps in another process, and able to fail.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use reversi_engine::{AgentInfo, Options, PlayerError, guarded};

use crate::{Choice, Codebreaker, Conditions, Knowledge, Rules};

/// A [`Codebreaker`] that may fail, and that stays on the thread that made it. Every `&Codebreaker` is one.
pub trait Guesser {
    /// The next guess. Equal knowledge and seed should give an equal guess, whatever was asked before.
    ///
    /// # Errors
    /// An error loses the game, and the guesser is not asked again.
    fn guess(&mut self, knowledge: &Knowledge, conditions: &Conditions) -> Result<Choice, PlayerError>;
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

    /// The files that hold the solver's code.
    fn files(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// A factory with its options chosen and a name to go by: an entrant in a comparison.
#[derive(Clone)]
pub struct SolverAgent {
    name: String,
    factory: Arc<dyn GuesserFactory>,
    options: Options,
}

impl SolverAgent {
    /// The factory's solver under its own name, with default options.
    pub fn new(factory: impl GuesserFactory + 'static) -> Self {
        let (name, options) = (factory.info().name().to_owned(), Options::new(factory.info()));
        Self { name, factory: Arc::new(factory), options }
    }

    /// The same solver under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The name in tables and messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description of its kind.
    pub fn info(&self) -> &AgentInfo {
        self.factory.info()
    }

    /// The options that its guessers get.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The options, to change them.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// See [`GuesserFactory::files`].
    pub fn files(&self) -> Vec<PathBuf> {
        self.factory.files()
    }

    /// See [`GuesserFactory::check`].
    ///
    /// # Errors
    /// Why the solver does not play by these rules.
    pub fn check(&self, rules: Rules) -> Result<(), PlayerError> {
        self.factory.check(rules)
    }

    /// A new guesser.
    ///
    /// # Errors
    /// If the factory fails or panics.
    pub fn create(&self) -> Result<Box<dyn Guesser>, PlayerError> {
        guarded(|| self.factory.create(&self.options))
    }
}

impl fmt::Debug for SolverAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverAgent")
            .field("name", &self.name)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
