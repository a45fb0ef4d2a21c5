//! Agents in other processes. Workers, Python agents and engines differ only in their [`Dialect`].

mod blame;
mod launch;
mod session;

use std::{sync::Arc, time::Duration};

use reversi_engine::{
    AgentInfo, AgentSource, FaultKind, GameInfo, Options, Player, PlayerError, PlayerFactory, Side, Square,
    Thought, TimeControl, Turn,
};

pub(crate) use self::blame::tells_of_shortage;
pub(crate) use self::launch::Launch;
pub(crate) use self::session::Session;
use crate::process::Link;

/// One conversation in a protocol. Each starts from a clone of a value that has said nothing yet.
pub(crate) trait Dialect: Clone + Send + Sync + 'static {
    /// What asks the process to exit, besides the end of its input.
    const FAREWELL: &[u8];
    /// How long it then has.
    const GRACE: Duration;
    /// Whether each game needs a new process. Such a process has no greeting, so it starts during its first move.
    const PLAYS_ONE_GAME: bool = false;
    /// What the message about a time-out ends with.
    const IF_SILENT: &str = "";

    /// Makes a new process ready to play.
    fn greet(&mut self, link: &mut Link<'_>, options: &Options) -> Result<(), PlayerError>;

    /// Gives a running process other options, and returns whether the protocol can.
    fn change_options(&mut self, _link: &mut Link<'_>, _options: &Options) -> Result<bool, PlayerError> {
        Ok(false)
    }

    fn new_game(&mut self, link: &mut Link<'_>, game: &GameInfo) -> Result<(), PlayerError>;

    /// The move need not be legal: the caller checks.
    fn choose(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<Choice, PlayerError>;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub(crate) square: Square,
    pub(crate) thought: Option<Thought>,
}

/// Makes players that each have a process of their own.
pub(crate) struct RemoteFactory<D> {
    pub(crate) info: AgentInfo,
    pub(crate) source: Arc<dyn AgentSource>,
    pub(crate) launch: Arc<Launch>,
    pub(crate) dialect: D,
}

impl<D: Dialect> RemoteFactory<D> {
    pub(crate) fn start(&self, options: &Options) -> Result<RemotePlayer<D>, PlayerError> {
        let mut player = RemotePlayer {
            launch: Arc::clone(&self.launch),
            dialect: self.dialect.clone(),
            options: options.clone(),
            session: None,
            game: None,
        };
        player.session()?;
        Ok(player)
    }
}

impl<D: Dialect> PlayerFactory for RemoteFactory<D> {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError> {
        Ok(Box::new(self.start(options)?))
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        Some(&*self.source)
    }
}

/// Any failure ends the process, and the next request starts another.
pub(crate) struct RemotePlayer<D: Dialect> {
    launch: Arc<Launch>,
    dialect: D,
    options: Options,
    session: Option<Session<D>>,
    /// The game that a restarted process must be told of.
    game: Option<GameInfo>,
}

impl<D: Dialect> RemotePlayer<D> {
    fn session(&mut self) -> Result<&mut Session<D>, PlayerError> {
        let session = match self.session.take() {
            Some(session) if session.is_alive() => session,
            _ => {
                let mut session = Session::start(&self.launch, self.dialect.clone())?;
                session.prepare(|dialect, link| {
                    dialect.greet(link, &self.options)?;
                    self.game.map_or(Ok(()), |game| dialect.new_game(link, &game))
                })?;
                session
            }
        };
        Ok(self.session.insert(session))
    }

    /// An exchange that has the time of one move.
    pub(crate) fn ask<T>(
        &mut self,
        time: TimeControl,
        cancelled: &dyn Fn() -> bool,
        exchange: impl FnOnce(&mut D, &mut Link<'_>) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        let allowance = self.launch.limits.to_move(time);
        self.session()?.ask(allowance, cancelled, exchange)
    }
}

impl<D: Dialect> Player for RemotePlayer<D> {
    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        self.game = None;
        self.session.take_if(|session| D::PLAYS_ONE_GAME && session.has_moved());
        self.session()?.prepare(|dialect, link| {
            link.label(|| occasion(game.number(), None, game.side()));
            dialect.new_game(link, game)
        })?;
        self.game = Some(*game);
        Ok(())
    }

    fn change_options(&mut self, options: &Options) -> Result<bool, PlayerError> {
        self.game = None;
        let is_changed = self.session()?.prepare(|dialect, link| {
            link.label(String::new);
            dialect.change_options(link, options)
        })?;
        if is_changed {
            self.options = options.clone();
        }
        Ok(is_changed)
    }

    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let game = self.game.and_then(|game| game.number());
        let (choice, time) = self.ask(turn.time(), &|| turn.is_cancelled(), |dialect, link| {
            link.label(|| occasion(game, Some(turn.history().len() + 1), turn.position().to_move()));
            let choice = dialect.choose(link, turn)?;
            // The referee would refuse the move too, but could not say what the process had printed.
            match turn.position().try_after(choice.square) {
                Ok(_) => Ok((choice, turn.time().limit().map(|_| link.time_taken()))),
                Err(error) => Err(PlayerError::with_kind(FaultKind::IllegalMove, error)),
            }
        })?;
        *turn.time_taken() = time;
        if let Some(thought) = choice.thought {
            turn.report(thought);
        }
        Ok(choice.square)
    }
}

/// What stands before a line that an agent prints, such as `game 3, move 12, Black: `.
fn occasion(game: Option<u64>, number: Option<usize>, side: Side) -> String {
    let game = game.map(|game| format!("game {game}, ")).unwrap_or_default();
    let number = number.map(|number| format!("move {number}, ")).unwrap_or_default();
    format!("{game}{number}{side}: ")
}
