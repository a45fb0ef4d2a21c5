use std::{fmt, sync::Arc};

use crate::{
    AgentHandle, AgentSource, GameFactory, ImplementedBy, OptionSpec, Options, Player, PlayerError, Size,
    Square, Turn,
};

/// Describes a kind of agent and makes its players. Built-in, library and external agents all come from one.
pub trait PlayerFactory: Send + Sync {
    /// The agent's name, sizes and options.
    fn info(&self) -> &AgentInfo;

    /// A new player that shares no state with any other. It is used on the thread that made it.
    ///
    /// # Errors
    /// If the player cannot start with these options.
    fn create(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError>;

    /// What the agent is made of, unless it is compiled in.
    fn source(&self) -> Option<&dyn AgentSource> {
        None
    }
}

impl<F: PlayerFactory + ?Sized> PlayerFactory for Box<F> {
    fn info(&self) -> &AgentInfo {
        (**self).info()
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError> {
        (**self).create(options)
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        (**self).source()
    }
}

impl GameFactory for dyn PlayerFactory {
    type Player = Box<dyn Player>;

    fn describe(&self) -> &AgentInfo {
        self.info()
    }

    fn origin(&self) -> Option<&dyn AgentSource> {
        self.source()
    }

    fn make(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError> {
        self.create(options)
    }
}

impl<T: PlayerFactory + 'static> ImplementedBy<T> for dyn PlayerFactory {
    fn share(factory: T) -> Arc<Self> {
        Arc::new(factory)
    }
}

/// The one description of an agent, from which come validation and `reversi agents`.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentInfo {
    name: String,
    summary: String,
    sizes: Vec<Size>,
    options: Vec<OptionSpec>,
    revision: u32,
}

impl AgentInfo {
    /// An agent that plays every size and has no options.
    pub fn new(name: impl Into<String>, summary: impl Into<String>) -> AgentInfo {
        let (name, summary) = (name.into(), summary.into());
        AgentInfo { name, summary, sizes: Size::ALL.into(), options: Vec::new(), revision: 1 }
    }

    /// Limits the agent to these sizes.
    #[must_use]
    pub fn with_sizes(self, sizes: &[Size]) -> AgentInfo {
        AgentInfo { sizes: Size::ALL.into_iter().filter(|size| sizes.contains(size)).collect(), ..self }
    }

    /// Declares an option.
    #[must_use]
    pub fn with_option(mut self, option: OptionSpec) -> AgentInfo {
        self.options.push(option);
        self
    }

    /// Sets the [`revision`](AgentInfo::revision).
    #[must_use]
    pub fn with_revision(self, revision: u32) -> AgentInfo {
        AgentInfo { revision, ..self }
    }

    /// A number, 1 unless set, that rises whenever a release changes the agent's play. An agent that is compiled in
    /// has no [source](PlayerFactory::source), so this is how a stored tournament tells that it has changed.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The name that selects the agent.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One line on how it plays.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The sizes that it plays, smallest first.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// Its options, in the order declared.
    pub fn options(&self) -> &[OptionSpec] {
        &self.options
    }
}

type Create = dyn Fn(&Options) -> Result<Box<dyn Player>, PlayerError> + Send + Sync;

/// A [`PlayerFactory`] made of a description and a function.
///
/// ```
/// use reversi_engine::{Agent, AgentInfo, Factory, OptionSpec, Player, PlayerError, Square, Turn};
///
/// struct Near(usize);
///
/// impl Player for Near {
///     fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
///         Ok(turn.best_by_key(|square| 16 - square.row().abs_diff(self.0)))
///     }
/// }
///
/// let info = AgentInfo::new("near", "Plays close to one row")
///     .with_option(OptionSpec::integer("row", 0..=15, "The row to aim at").with_default(0));
/// let mut agent = Agent::new(Factory::new(info, |options| Ok(Near(options.get("row")?))));
/// agent.options_mut().set("row", "3")?;
/// let player = agent.create()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Factory {
    info: AgentInfo,
    create: Box<Create>,
}

impl Factory {
    /// A factory whose players come from `create`.
    pub fn new<P: Player + 'static>(
        info: AgentInfo,
        create: impl Fn(&Options) -> Result<P, PlayerError> + Send + Sync + 'static,
    ) -> Factory {
        Factory { info, create: Box::new(move |options| Ok(Box::new(create(options)?))) }
    }
}

impl PlayerFactory for Factory {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError> {
        (self.create)(options)
    }
}

impl fmt::Debug for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Factory").field("info", &self.info).finish_non_exhaustive()
    }
}

/// A factory with its options chosen and a name to go by: an entrant in a run or a tournament.
pub type Agent = AgentHandle<dyn PlayerFactory>;

impl Agent {
    /// An agent with no options, whose players come from `create`. Each thread gets a player of its own.
    pub fn from_player<P: Player + 'static>(
        name: impl Into<String>,
        create: impl Fn() -> P + Send + Sync + 'static,
    ) -> Agent {
        Agent::new(Factory::new(AgentInfo::new(name, ""), move |_| Ok(create())))
    }

    /// An agent that is one function from a turn to a move.
    ///
    /// ```
    /// use reversi_engine::Agent;
    ///
    /// let lowest = Agent::from_fn("lowest", |turn| turn.best_by_key(|square| square.row()));
    /// assert_eq!(lowest.name(), "lowest");
    /// ```
    pub fn from_fn(
        name: impl Into<String>,
        choose: impl Fn(&mut Turn<'_>) -> Square + Send + Sync + 'static,
    ) -> Agent {
        struct Function<F>(Arc<F>);

        impl<F: Fn(&mut Turn<'_>) -> Square> Player for Function<F> {
            fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
                Ok((self.0)(turn))
            }
        }

        let choose = Arc::new(choose);
        Agent::from_player(name, move || Function(choose.clone()))
    }
}
