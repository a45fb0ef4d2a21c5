//! What a worker answers. Its first frame is unasked for: the agents that it holds, or why it has none.

use std::io;

use reversi_engine::{FaultKind, OpenedFile, OptionSpec, PlayerError, Square, Thought};
use reversi_mastermind::Code;
use reversi_plugin::abi;

use super::frame::{Fields, Frame, garbled, invalid};
use super::mastermind::{read_code, write_code};
use crate::declaration;
use crate::game::{Declared, Game};
use crate::lines::paragraph;
use crate::remote::Choice;

const AGENTS: u8 = b'A';
const DONE: u8 = b'D';
const MOVE: u8 = b'M';
const REPORT: u8 = b'R';
const GUESS: u8 = b'G';
const WANTS_PAGE: u8 = b'P';
const OPENED: u8 = b'O';
const FAILED: u8 = b'F';

const FAULTS: [FaultKind; 3] = [FaultKind::Error, FaultKind::Crash, FaultKind::IllegalMove];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reply {
    Agents(Vec<Declared>),
    Done,
    Move(Choice),
    /// Before its move, a player that is observed tells how far its search has got.
    Report(Thought),
    Guess(Code),
    /// Before its guess, a solver wants to read more of the candidates, or else of all the codes.
    WantsPage {
        of_candidates: bool,
        number: u32,
    },
    /// At any time, a worker may tell of a file that its agent opens.
    Opened(OpenedFile),
    Failed(PlayerError),
}

impl Reply {
    pub(super) fn write<'f>(&self, frame: &'f mut Frame) -> &'f mut Frame {
        match self {
            Reply::Agents(agents) => {
                agents.iter().fold(frame.begin(AGENTS).u32(agents.len() as u32), write_agent)
            }
            Reply::Done => frame.begin(DONE),
            Reply::Move(Choice { square, thought }) => {
                frame.begin(MOVE).u8(square.index() as u8).u8(thought.is_some().into());
                thought.iter().fold(frame, write_thought)
            }
            Reply::Report(thought) => write_thought(frame.begin(REPORT), thought),
            Reply::Guess(code) => write_code(frame.begin(GUESS), *code),
            Reply::WantsPage { of_candidates, number } => {
                frame.begin(WANTS_PAGE).u8((*of_candidates).into()).u32(*number)
            }
            Reply::Opened(file) => {
                frame.begin(OPENED).u8(file.is_output.into()).text(&file.path.to_string_lossy())
            }
            Reply::Failed(error) => {
                let kind = FAULTS.iter().position(|&kind| kind == error.kind()).unwrap_or(0);
                frame.begin(FAILED).u8(kind as u8).text(&error.to_string())
            }
        }
    }

    pub(super) fn read(mut fields: Fields<'_>) -> io::Result<Reply> {
        let reply = match fields.u8()? {
            AGENTS => {
                let count = declaration::check_count(fields.u32()?, "agents").map_err(invalid)?;
                let agents = (0..count).map(|_| read_agent(&mut fields)).collect::<io::Result<Vec<_>>>()?;
                declaration::check_agents(agents.iter().map(|agent| &agent.info)).map_err(invalid)?;
                Reply::Agents(agents)
            }
            DONE => Reply::Done,
            MOVE => {
                let square = Square::from_index(fields.u8()?);
                let thought = (fields.u8()? != 0).then(|| read_thought(&mut fields)).transpose()?;
                Reply::Move(Choice { square, thought })
            }
            REPORT => Reply::Report(read_thought(&mut fields)?),
            GUESS => Reply::Guess(read_code(&mut fields)?),
            WANTS_PAGE => Reply::WantsPage { of_candidates: fields.u8()? != 0, number: fields.u32()? },
            OPENED => Reply::Opened(OpenedFile { is_output: fields.u8()? != 0, path: fields.text()?.into() }),
            FAILED => {
                let kind = *FAULTS.get(usize::from(fields.u8()?)).ok_or_else(garbled)?;
                Reply::Failed(PlayerError::with_kind(kind, paragraph(fields.text()?)))
            }
            _ => return Err(garbled()),
        };
        fields.end().map(|()| reply)
    }
}

fn write_agent<'f>(frame: &'f mut Frame, Declared { game, info: agent }: &Declared) -> &'f mut Frame {
    frame
        .u8(*game as u8)
        .text(agent.name())
        .text(agent.summary())
        .u32(abi::size_bits(agent.sizes()))
        .u32(agent.options().len() as u32);
    agent.options().iter().fold(frame, |frame, option| {
        let (kind, allowed) = abi::declaration(option.kind());
        frame.u32(kind).text(option.name()).text(option.help()).text(&allowed);
        frame.text(option.default().unwrap_or_default()).u8(option.default().is_some().into())
    })
}

fn read_agent(fields: &mut Fields<'_>) -> io::Result<Declared> {
    let game = *Game::BOTH.get(usize::from(fields.u8()?)).ok_or_else(garbled)?;
    let (name, summary, sizes) = (fields.text()?, fields.text()?, fields.u32()?);
    let count = declaration::check_count(fields.u32()?, "options").map_err(invalid)?;
    let options = (0..count).map(|_| read_option(fields)).collect::<io::Result<_>>()?;
    Ok(Declared { game, info: declaration::agent(name, summary, sizes, options).map_err(invalid)? })
}

fn read_option(fields: &mut Fields<'_>) -> io::Result<OptionSpec> {
    let (kind, name, help, allowed) = (fields.u32()?, fields.text()?, fields.text()?, fields.text()?);
    let (default, has_default) = (fields.text()?, fields.u8()? != 0);
    declaration::option(kind, name, help, has_default.then_some(default), allowed).map_err(invalid)
}

fn write_thought<'f>(frame: &'f mut Frame, thought: &Thought) -> &'f mut Frame {
    let abi::Thought { flags, score, nodes, depth, .. } = abi::Thought::new(thought);
    frame.u32(flags).u64(score.to_bits()).u64(nodes).u32(depth);
    frame.bytes(thought.line.iter().map(|square| square.index() as u8))
}

fn read_thought(fields: &mut Fields<'_>) -> io::Result<Thought> {
    let (flags, score, nodes, depth) =
        (fields.u32()?, f64::from_bits(fields.u64()?), fields.u64()?, fields.u32()?);
    Ok(abi::Thought { flags, score, nodes, depth, ..abi::Thought::new(&Thought::default()) }
        .read(fields.bytes()?))
}
