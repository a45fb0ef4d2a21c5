//! What a solver sees.

use std::ops::Range;

use reversi_engine::Rng;

use crate::abi::{self, mastermind::NO_LEADING_ZERO, mastermind::REPEATS};

/// A secret or a guess. Codes sort lowest first, and [`Turn::symbols_of`] reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Code(pub(super) u64);

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hint {
    /// Symbols in the right place.
    pub exact: u8,
    /// Symbols of the secret in a wrong place.
    pub misplaced: u8,
}

impl Hint {
    fn read(hint: u32) -> Hint {
        Hint { exact: (hint / 16) as u8, misplaced: (hint % 16) as u8 }
    }
}

/// A guess with the hint that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    /// The code that was tried.
    pub guess: Code,
    /// The answer to it.
    pub hint: Hint,
}

/// What a solver knows when it must guess. Its lists of codes are the host's own, and not copies.
#[derive(Debug)]
pub struct Turn<'a> {
    length: usize,
    symbols: Range<u8>,
    flags: u32,
    clues: Vec<Clue>,
    candidates: &'a [Code],
    codes: &'a [Code],
    rng: Rng,
    score: extern "C" fn(u64, u64) -> u32,
    make_code: unsafe extern "C" fn(*const u8, u32) -> u64,
}

impl<'a> Turn<'a> {
    /// # Safety
    /// `given` keeps the promises of the header during `'a`.
    pub(super) unsafe fn new(given: &abi::mastermind::Turn) -> Option<Turn<'a>> {
        // SAFETY: the caller's promise, and a `Code` is laid out as a `u64`.
        let (clues, candidates, codes) = unsafe {
            (
                abi::slice(given.clues, given.clue_count),
                abi::slice(given.candidates.cast(), given.candidate_count),
                abi::slice(given.codes.cast(), given.code_count),
            )
        };
        Some(Turn {
            length: given.length as usize,
            symbols: given.first_symbol as u8..(given.first_symbol + given.symbol_count) as u8,
            flags: given.flags,
            clues: clues
                .iter()
                .map(|clue| Clue { guess: Code(clue.guess), hint: Hint::read(clue.hint) })
                .collect(),
            candidates,
            codes,
            rng: Rng::new(given.random_state),
            score: given.score?,
            make_code: given.make_code?,
        })
    }

    /// The number of digits or pegs in a code.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The digits (0 to 9) or colours (from 1) that a code is made of.
    pub fn symbols(&self) -> Range<u8> {
        self.symbols.clone()
    }

    /// Whether a symbol may occur twice in a code.
    pub fn allows_repeats(&self) -> bool {
        self.flags & REPEATS != 0
    }

    /// Whether a code must not begin with 0.
    pub fn forbids_leading_zero(&self) -> bool {
        self.flags & NO_LEADING_ZERO != 0
    }

    /// The guesses so far with their hints, oldest first.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The codes that fit every clue, lowest first. There is at least one.
    pub fn candidates(&self) -> &'a [Code] {
        self.candidates
    }

    /// Every valid code, lowest first. A guess need not be a candidate.
    pub fn codes(&self) -> &'a [Code] {
        self.codes
    }

    /// The hint that `secret` gives for `guess`. Swapping the two never changes it.
    pub fn score(&self, secret: Code, guess: Code) -> Hint {
        Hint::read((self.score)(secret.0, guess.0))
    }

    /// The code with these digits or colours. The host refuses it as a guess if it breaks the rules.
    pub fn code(&self, symbols: &[u8]) -> Code {
        // SAFETY: the host reads no more symbols than it is told of.
        Code(unsafe { (self.make_code)(symbols.as_ptr(), symbols.len().try_into().unwrap_or(u32::MAX)) })
    }

    /// The digits or colours of a code, from left to right.
    pub fn symbols_of(&self, code: Code) -> impl Iterator<Item = u8> + use<> {
        (0..self.length).map(move |place| (code.0 >> (60 - 4 * place)) as u8 & 15)
    }

    /// This turn's random numbers. They follow from the run's seed and the clues.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
}
