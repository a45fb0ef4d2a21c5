//! Worker processes, which hold one player each so that its crash or its endless loop is not ours.

mod frame;
mod mastermind;
mod opened;
mod reply;
mod request;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod round_trip;
mod serve;
mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use reversi_engine::{GameInfo, Options, PlayerError, Turn};

use self::frame::{Frame, garbled};
pub(crate) use self::opened::OpenedFiles;
use self::reply::Reply;
pub use self::serve::serve_worker;
use crate::game::Declared;
use crate::process::Link;
use crate::remote::{Choice, Dialect};

/// The host's end of the worker protocol.
#[derive(Clone, Debug)]
pub(crate) struct WorkerClient {
    agent: String,
    frame: Frame,
    /// Whether the worker loads the plugin's code afresh for each player. If not, a new player in an old worker would
    /// inherit global variables, such as a table that was made for other options.
    reloads: bool,
    opened: Option<Arc<OpenedFiles>>,
}

impl WorkerClient {
    pub(crate) fn new(reloads: bool, opened: Option<Arc<OpenedFiles>>) -> WorkerClient {
        WorkerClient { agent: String::new(), frame: Frame::default(), reloads, opened }
    }

    pub(crate) fn for_agent(&self, agent: &str) -> WorkerClient {
        WorkerClient { agent: agent.to_owned(), ..self.clone() }
    }

    /// What a new worker says first.
    pub(crate) fn agents(&mut self, link: &mut Link<'_>) -> Result<Vec<Declared>, PlayerError> {
        let Reply::Agents(agents) = self.reply(link)? else { return Err(garbled().into()) };
        Ok(agents)
    }

    fn reply(&mut self, link: &mut Link<'_>) -> Result<Reply, PlayerError> {
        loop {
            match Reply::read(self.frame.receive(link)?)? {
                Reply::Opened(file) => self.opened.iter().for_each(|opened| opened.add(file.clone())),
                Reply::Failed(error) => return Err(error),
                reply => return Ok(reply),
            }
        }
    }

    /// The worker puts a new player in the place of its old one.
    fn create(&mut self, link: &mut Link<'_>, options: &Options) -> Result<(), PlayerError> {
        request::create(&mut self.frame, &self.agent, options).send(link)?;
        self.done(link)
    }

    fn done(&mut self, link: &mut Link<'_>) -> Result<(), PlayerError> {
        if self.reply(link)? == Reply::Done { Ok(()) } else { Err(garbled().into()) }
    }
}

impl Dialect for WorkerClient {
    const FAREWELL: &[u8] = b"";
    /// A player may save what it has learnt when it is destroyed.
    const GRACE: Duration = Duration::from_secs(2);

    fn greet(&mut self, link: &mut Link<'_>, options: &Options) -> Result<(), PlayerError> {
        self.agents(link)?;
        self.create(link, options)
    }

    fn change_options(&mut self, link: &mut Link<'_>, options: &Options) -> Result<bool, PlayerError> {
        if self.reloads { self.create(link, options).map(|()| true) } else { Ok(false) }
    }

    fn new_game(&mut self, link: &mut Link<'_>, game: &GameInfo) -> Result<(), PlayerError> {
        request::new_game(&mut self.frame, game).send(link)?;
        self.done(link)
    }

    fn choose(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<Choice, PlayerError> {
        request::choose(&mut self.frame, turn).send(link)?;
        loop {
            match self.reply(link)? {
                Reply::Report(thought) => turn.announce(&thought),
                Reply::Move(choice) => return Ok(choice),
                _ => return Err(garbled().into()),
            }
        }
    }
}
