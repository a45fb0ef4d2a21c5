use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use reversi_engine::{Options, Player, PlayerError, PlayerFactory, Thought, Turn};
use reversi_mastermind::GuesserFactory;

use super::frame::Frame;
use super::mastermind;
use super::reply::Reply;
use super::request::Request;
use crate::game::Game;
use crate::library::{self, LibraryFactory};
use crate::remote::Choice;
use crate::stdio;

/// The whole life of a worker: loads `library` and plays for the host on standard input and output.
///
/// The program named in [`Host::with_worker`](crate::Host::with_worker) calls this, and then exits.
///
/// # Errors
/// If the other end is not a host.
pub fn serve_worker(library: &Path) -> io::Result<()> {
    // The library may print as soon as it is loaded.
    let (input, mut output) = stdio::take_both()?;
    let (mut input, mut frame) = (BufReader::new(input), Frame::default());
    let factories = match library::load(&std::path::absolute(library)?) {
        Ok(factories) => factories,
        Err(message) => return Reply::Failed(message.into()).write(&mut frame).send(&mut output),
    };
    let mut reply = Reply::Agents(factories.iter().map(|factory| factory.declared.clone()).collect());
    let mut player = None;
    loop {
        reply.write(&mut frame).send(&mut output)?;
        let request = match frame.receive(&mut input) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            fields => Request::read(fields?)?,
        };
        reply = answer(request, &factories, &mut player, &output).unwrap_or_else(Reply::Failed);
    }
}

enum Seat {
    Reversi(Box<dyn Player>),
    Mastermind(mastermind::Seat),
}

fn answer(
    request: Request<'_>,
    factories: &[LibraryFactory],
    player: &mut Option<Seat>,
    output: &File,
) -> Result<Reply, PlayerError> {
    match (request, player) {
        (Request::Create { agent, options: given }, player) => {
            let factory = factories.iter().find(|factory| factory.declared.info.name() == agent);
            let factory =
                factory.ok_or_else(|| format!("the library has changed, and has no agent {agent:?} now"))?;
            let mut options = Options::new(&factory.declared.info);
            given.iter().try_for_each(|(name, value)| options.set(name, value)).map_err(PlayerError::new)?;
            // The old player goes first, so that two never share the memory limit.
            *player = None;
            *player = Some(match factory.declared.game {
                Game::Reversi => Seat::Reversi(PlayerFactory::create(factory, &options)?),
                Game::Mastermind => {
                    Seat::Mastermind(mastermind::Seat::new(GuesserFactory::create(factory, &options)?))
                }
            });
            Ok(Reply::Done)
        }
        (Request::NewGame(game), Some(Seat::Reversi(player))) => player.new_game(&game).map(|()| Reply::Done),
        (
            Request::Choose { position, start, history, seed, time, is_observed },
            Some(Seat::Reversi(player)),
        ) => {
            let turn = Turn::new(&position, seed).ok_or("the position has no move")?;
            // If the host is gone, sending the move will fail too.
            let pass_on = |thought: &Thought| {
                drop(Reply::Report(thought.clone()).write(&mut Frame::default()).send(&mut &*output))
            };
            let turn = turn.with_history(&start, &history).with_time(time);
            let mut turn = if is_observed { turn.with_observer(&pass_on) } else { turn };
            let square = player.choose(&mut turn)?;
            Ok(Reply::Move(Choice { square, thought: turn.take_thought() }))
        }
        (Request::Guess(question), Some(Seat::Mastermind(seat))) => seat.answer(question).map(Reply::Guess),
        _ => Err("the worker has no player of this game".into()),
    }
}
