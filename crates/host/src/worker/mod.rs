//! Worker processes, which hold one player each so that its crash or its endless loop is not ours.

mod frame;
mod mastermind;
mod reply;
mod request;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod round_trip;
mod serve;
mod solver;
#[cfg(test)]
mod tests;

use std::time::Duration;

use reversi_engine::{GameInfo, Options, PlayerError, Turn};

use self::frame::{Frame, garbled};
use self::reply::Reply;
pub use self::serve::serve_worker;
use crate::game::Declared;
use crate::process::Link;
use crate::remote::{Choice, Dialect};

/// The host's end of the worker protocol.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorkerClient {
    agent: String,
    frame: Frame,
}

impl WorkerClient {
    pub(crate) fn new(agent: &str) -> WorkerClient {
        WorkerClient { agent: agent.to_owned(), frame: Frame::default() }
    }

    /// What a new worker says first.
    pub(crate) fn agents(&mut self, link: &mut Link<'_>) -> Result<Vec<Declared>, PlayerError> {
        let Reply::Agents(agents) = self.reply(link)? else { return Err(garbled().into()) };
        Ok(agents)
    }

    fn reply(&mut self, link: &mut Link<'_>) -> Result<Reply, PlayerError> {
        match Reply::read(self.frame.receive(link)?)? {
            Reply::Failed(error) => Err(error),
            reply => Ok(reply),
        }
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
        self.change_options(link, options).map(drop)
    }

    /// The worker puts a new player in the place of its old one.
    fn change_options(&mut self, link: &mut Link<'_>, options: &Options) -> Result<bool, PlayerError> {
        request::create(&mut self.frame, &self.agent, options).send(link)?;
        self.done(link).map(|()| true)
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
