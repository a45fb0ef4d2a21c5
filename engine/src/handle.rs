//! The handle by which every job holds an agent, in Reversi and in Mastermind.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{AgentInfo, Options, PlayerError, guarded};

/// The files that decide how an agent plays, so that a stored job can tell when it has changed.
pub trait AgentSource: Send + Sync {
    /// Its code.
    fn code(&self) -> Vec<PathBuf>;

    /// The folder that it works in, from which its files are named. Without one they go by their bare names.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// The other files that it may read, such as a model.
    fn data(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The libraries that were built from its code as it is now.
    fn libraries(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The files that its players are known to have opened so far, oldest first, but for the first `skipped`.
    fn opened(&self, _skipped: usize) -> Vec<OpenedFile> {
        Vec::new()
    }
}

/// An agent that is nothing but these files.
impl AgentSource for Vec<PathBuf> {
    fn code(&self) -> Vec<PathBuf> {
        self.clone()
    }
}

/// A file that a player has opened.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpenedFile {
    /// Its absolute path.
    pub path: PathBuf,
    /// Whether the player wrote it without having read it, as it does a log.
    pub is_output: bool,
}

/// What a handle needs of a game's trait of factories, such as `dyn PlayerFactory`.
pub trait GameFactory: Send + Sync {
    /// What plays the game.
    type Player;

    /// The agent's name and options.
    fn describe(&self) -> &AgentInfo;

    /// Its files, unless it is compiled in.
    fn origin(&self) -> Option<&dyn AgentSource>;

    /// A new player.
    ///
    /// # Errors
    /// If it cannot start with these options.
    fn make(&self, options: &Options) -> Result<Self::Player, PlayerError>;
}

/// Says that `T` implements this trait of factories, which a generic bound cannot say directly.
pub trait ImplementedBy<T>: GameFactory {
    /// The factory as a trait object.
    fn share(factory: T) -> Arc<Self>;
}

/// A factory with its options chosen and a name to go by. For Reversi this is an [`Agent`](crate::Agent).
pub struct AgentHandle<F: ?Sized> {
    name: String,
    factory: Arc<F>,
    options: Options,
}

impl<F: GameFactory + ?Sized> AgentHandle<F> {
    /// The factory's agent under its own name, with default options.
    pub fn new<T>(factory: T) -> Self
    where
        F: ImplementedBy<T>,
    {
        let factory = F::share(factory);
        let info = factory.describe();
        AgentHandle { name: info.name().to_owned(), options: Options::new(info), factory }
    }

    /// The same agent under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        AgentHandle { name: name.into(), ..self }
    }

    /// The name in tables and messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description of its kind.
    pub fn info(&self) -> &AgentInfo {
        self.factory.describe()
    }

    /// The options that its players get.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The options, to change them.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// What makes its players.
    pub fn factory(&self) -> &F {
        &self.factory
    }

    /// What it is made of, unless it is compiled in.
    pub fn source(&self) -> Option<&dyn AgentSource> {
        self.factory.origin()
    }

    /// The files of its code.
    pub fn files(&self) -> Vec<PathBuf> {
        self.source().map(AgentSource::code).unwrap_or_default()
    }

    /// A new player.
    ///
    /// # Errors
    /// If the factory fails or panics.
    pub fn create(&self) -> Result<F::Player, PlayerError> {
        guarded(|| self.factory.make(&self.options))
    }
}

impl<F: ?Sized> Clone for AgentHandle<F> {
    fn clone(&self) -> Self {
        AgentHandle { name: self.name.clone(), factory: self.factory.clone(), options: self.options.clone() }
    }
}

impl<F: ?Sized> fmt::Debug for AgentHandle<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("name", &self.name)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
