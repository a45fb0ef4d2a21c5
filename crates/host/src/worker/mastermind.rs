//! Mastermind's messages, at both ends.
//!
//! A request holds the clues and no candidates, of which there may be millions. A library's worker finds them
//! itself, and those of Python and Java ask for the pages that their solvers read.

use std::io;

use reversi_engine::PlayerError;
use reversi_mastermind::{Clue, Code, Conditions, Guesser, Hint, Knowledge, Rules};

use super::frame::{Fields, Frame, garbled};

pub(super) const GUESS: u8 = b'g';
const PAGE: u8 = b'p';
/// The codes on a page. The workers of Python and Java have the same number.
const PAGE_LENGTH: usize = 1024;

/// A request for a guess, as a library's worker reads it.
#[derive(Debug, PartialEq)]
pub(super) struct Question {
    pub(super) rules: Rules,
    pub(super) clues: Vec<Clue>,
    pub(super) seed: u64,
}

pub(super) fn write_code(frame: &mut Frame, code: Code) -> &mut Frame {
    frame.bytes(Vec::from_iter(code.symbols()).into_iter())
}

pub(super) fn read_code(fields: &mut Fields<'_>) -> io::Result<Code> {
    Code::new(fields.bytes()?).ok_or_else(garbled)
}

pub(super) fn question<'f>(frame: &'f mut Frame, knowledge: &Knowledge, seed: u64) -> &'f mut Frame {
    let rules = knowledge.rules();
    frame.begin(GUESS).u8(rules.length() as u8).u8(rules.symbols().len() as u8);
    frame.u8(rules.allows_repeats().into()).u8(rules.forbids_leading_zero().into());
    frame.u64(seed).u32(knowledge.clues().len() as u32);
    for clue in knowledge.clues() {
        write_code(frame, clue.guess).u8(clue.hint.exact).u8(clue.hint.misplaced);
    }
    frame
        .u64(knowledge.rng_seed(seed))
        .u32(knowledge.candidates().len() as u32)
        .u32(knowledge.codes().len() as u32)
}

/// The symbols of the codes on one page of a list.
pub(super) fn page<'f>(frame: &'f mut Frame, codes: &[Code], number: u32) -> io::Result<&'f mut Frame> {
    let codes = codes.chunks(PAGE_LENGTH).nth(number as usize).ok_or_else(garbled)?;
    Ok(codes.iter().flat_map(|code| code.symbols()).fold(frame.begin(PAGE), Frame::u8))
}

impl Question {
    pub(super) fn read(fields: &mut Fields<'_>) -> io::Result<Question> {
        let (length, symbols) = (fields.u8()?.into(), fields.u8()?.into());
        let rules = match (fields.u8()?, fields.u8()?) {
            (0, 0) => Rules::bulls_and_cows(length),
            (0, _) => Rules::numbers(length),
            _ => Rules::classic(length, symbols),
        };
        let (rules, seed, count) = (rules.map_err(|_| garbled())?, fields.u64()?, fields.u32()?);
        let clue = |_| Ok(Clue { guess: read_code(fields)?, hint: Hint::new(fields.u8()?, fields.u8()?) });
        let clues = (0..count).map(clue).collect::<io::Result<_>>()?;
        // These are for Python and Java: `Knowledge` works out its own.
        let _ = (fields.u64()?, fields.u32()?, fields.u32()?);
        Ok(Question { rules, clues, seed })
    }
}

/// A worker's solver, with what was known at each turn of the game that it was last asked about.
pub(super) struct Seat {
    guesser: Box<dyn Guesser>,
    path: Vec<Knowledge>,
}

impl Seat {
    pub(super) fn new(guesser: Box<dyn Guesser>) -> Seat {
        Seat { guesser, path: Vec::new() }
    }

    /// Only the clues that differ from the last question's are applied.
    pub(super) fn answer(&mut self, Question { rules, clues, seed }: Question) -> Result<Code, PlayerError> {
        self.path.retain(|known| known.rules() == rules && clues.starts_with(known.clues()));
        let mut known = self.path.pop().unwrap_or_else(|| Knowledge::new(rules));
        for &clue in &clues[known.clues().len()..] {
            let next = known.after(clue).ok_or("no code fits the hints")?;
            self.path.push(std::mem::replace(&mut known, next));
        }
        let choice = self.guesser.guess(&known, &Conditions::new(seed));
        self.path.push(known);
        Ok(choice?.code)
    }
}
