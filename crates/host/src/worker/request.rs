//! What the host asks of a worker.

use std::io;

use reversi_engine::{GameInfo, Move, Options, Position, Side, Size, Square, TimeControl, Turn};
use reversi_plugin::abi;

use super::frame::{Fields, Frame, garbled};
use super::mastermind::{GUESS, Question};
use crate::declaration::value_for_plugin;

const CREATE: u8 = b'c';
const NEW_GAME: u8 = b'n';
const CHOOSE: u8 = b'm';

#[derive(Debug, PartialEq)]
pub(super) enum Request<'a> {
    Create {
        agent: &'a str,
        options: Vec<(&'a str, &'a str)>,
    },
    NewGame(GameInfo),
    Choose {
        position: Position,
        start: Position,
        history: Vec<Move>,
        seed: u64,
        time: TimeControl,
        is_observed: bool,
    },
    Guess(Question),
}

pub(super) fn create<'f>(frame: &'f mut Frame, agent: &str, options: &Options) -> &'f mut Frame {
    frame.begin(CREATE).text(agent).u32(options.given().count() as u32);
    options.given().fold(frame, |frame, (name, _)| {
        frame.text(name).text(&value_for_plugin(options, name).unwrap_or_default())
    })
}

pub(super) fn new_game<'f>(frame: &'f mut Frame, game: &GameInfo) -> &'f mut Frame {
    frame.begin(NEW_GAME).u8(game.size().get() as u8).u8(game.side().index() as u8).u64(game.seed())
}

pub(super) fn choose<'f>(frame: &'f mut Frame, turn: &Turn<'_>) -> &'f mut Frame {
    frame.begin(CHOOSE);
    for position in [turn.position(), turn.start()] {
        let abi::Position { discs, size, to_move } = abi::Position::new(&position);
        discs
            .as_flattened()
            .iter()
            .fold(frame.u8(size as u8).u8(to_move as u8), |frame, &word| frame.u64(word));
    }
    frame.bytes(turn.history().iter().map(|played| played.side.index() as u8));
    frame.bytes(turn.history().iter().map(|played| played.square.index() as u8));
    let (kind, limit, increment) = abi::Turn::time_fields(turn.time());
    let budget = turn.budget().map_or(0, |budget| budget.as_nanos() as u64);
    frame.u64(turn.seed()).u32(kind).u64(limit).u64(increment).u64(budget).u8(turn.is_observed().into())
}

impl<'a> Request<'a> {
    pub(super) fn read(mut fields: Fields<'a>) -> io::Result<Request<'a>> {
        let request = match fields.u8()? {
            CREATE => {
                let (agent, count) = (fields.text()?, fields.u32()?);
                let options = (0..count).map(|_| Ok((fields.text()?, fields.text()?)));
                Request::Create { agent, options: options.collect::<io::Result<_>>()? }
            }
            NEW_GAME => {
                let size = Size::new(fields.u8()?.into()).map_err(|_| garbled())?;
                let side = read_side(fields.u8()?)?;
                Request::NewGame(GameInfo::new(size, side, fields.u64()?))
            }
            CHOOSE => {
                let (position, start) = (read_position(&mut fields)?, read_position(&mut fields)?);
                let moves = fields.bytes()?.iter().zip(fields.bytes()?);
                let history = moves.map(|(&side, &index)| {
                    Ok(Move { side: read_side(side)?, square: Square::from_index(index) })
                });
                let history = history.collect::<io::Result<_>>()?;
                let seed = fields.u64()?;
                let time = abi::Turn::time_control(fields.u32()?, fields.u64()?, fields.u64()?);
                // The budget is for Python and Java: a `Turn` works out its own.
                fields.u64()?;
                Request::Choose { position, start, history, seed, time, is_observed: fields.u8()? != 0 }
            }
            GUESS => Request::Guess(Question::read(&mut fields)?),
            _ => return Err(garbled()),
        };
        fields.end().map(|()| request)
    }
}

fn read_side(index: u8) -> io::Result<Side> {
    Side::BOTH.get(usize::from(index)).copied().ok_or_else(garbled)
}

fn read_position(fields: &mut Fields<'_>) -> io::Result<Position> {
    let mut position =
        abi::Position { size: fields.u8()?.into(), to_move: fields.u8()?.into(), discs: [[0; 4]; 2] };
    for word in position.discs.as_flattened_mut() {
        *word = fields.u64()?;
    }
    position.read().ok_or_else(garbled)
}
