//! A Mastermind solver in a worker, as the host holds it.

use reversi_engine::{AgentInfo, AgentSource, FaultKind, Options, Player, PlayerError, TimeControl};
use reversi_mastermind::{Choice, Code, Conditions, Guesser, GuesserFactory, Knowledge};

use super::frame::garbled;
use super::reply::Reply;
use super::{WorkerClient, mastermind};
use crate::process::Link;
use crate::remote::{RemoteFactory, RemotePlayer};

impl GuesserFactory for RemoteFactory<WorkerClient> {
    fn info(&self) -> &AgentInfo {
        &self.info
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Guesser>, PlayerError> {
        Ok(Box::new(self.start(options)?))
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        Some(&*self.source)
    }
}

impl Guesser for RemotePlayer<WorkerClient> {
    fn guess(&mut self, knowledge: &Knowledge, conditions: &Conditions) -> Result<Choice, PlayerError> {
        let exchange = |client: &mut WorkerClient, link: &mut Link<'_>| {
            let (code, rules) = (client.guess(link, knowledge, conditions.seed())?, knowledge.rules());
            // The referee would refuse the code too, but could not say what the process had printed.
            let refusal = || {
                PlayerError::with_kind(
                    FaultKind::IllegalMove,
                    format_args!("it guessed {code}, but a code has {rules}"),
                )
            };
            rules.allows(code).then(|| Choice::exact(code)).ok_or_else(refusal)
        };
        self.ask(TimeControl::Unlimited, &|| conditions.is_stopped(), exchange)
    }

    fn reset(&mut self, options: &Options) -> Result<bool, PlayerError> {
        self.change_options(options)
    }
}

impl WorkerClient {
    fn guess(&mut self, link: &mut Link<'_>, knowledge: &Knowledge, seed: u64) -> Result<Code, PlayerError> {
        mastermind::question(&mut self.frame, knowledge, seed).send(link)?;
        loop {
            match self.reply(link)? {
                Reply::Guess(code) => return Ok(code),
                Reply::WantsPage { of_candidates, number } => {
                    let codes = if of_candidates { knowledge.candidates() } else { knowledge.codes() };
                    mastermind::page(&mut self.frame, codes, number)?.send(link)?;
                }
                _ => return Err(garbled().into()),
            }
        }
    }
}
