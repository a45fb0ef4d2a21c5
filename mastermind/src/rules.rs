//! The three rule sets, and the codes and hints that each allows.

use std::fmt;
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::code::{Code, Hint, MAX_LENGTH};

/// Which codes are valid. It prints as a description, such as `4 pegs of 6 colours`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    length: usize,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Numbers,
    BullsAndCows,
    Classic { colors: u8 },
}

/// Why there is no such game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The number of digits or pegs is out of range.
    #[error("a code has 1 to {MAX_LENGTH} places, not {0}")]
    Length(usize),
    /// The number of colours is out of range.
    #[error("a game has 1 to 10 colours, not {0}")]
    Colors(usize),
    /// The game has this many codes, which is more than [`Rules::MAX_CODES`].
    #[error("this game has {0} codes and the limit is {max}; use fewer pegs or colours", max = Rules::MAX_CODES)]
    TooManyCodes(usize),
}

/// Why a text is not a code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// A character is not a digit.
    #[error("{0:?} is not a digit")]
    NotADigit(char),
    /// A digit names a colour that the game lacks.
    #[error("there is no colour {found}; use 1 to {colors}")]
    #[non_exhaustive]
    NoSuchColor {
        /// The digit that was typed.
        found: char,
        /// How many colours the game has.
        colors: u8,
    },
    /// The text is too short or too long.
    #[error("its length is {found} and must be {expected}")]
    #[non_exhaustive]
    Length {
        /// The length of the text.
        found: usize,
        /// The length of a code.
        expected: usize,
    },
    /// The first digit is 0 in the number game.
    #[error("the first digit must not be 0")]
    LeadingZero,
    /// This digit occurs twice in a game without repeats.
    #[error("{0} occurs twice, and the digits must all differ")]
    Repeated(u8),
    /// A letter names no colour of the game.
    #[error("there is no colour {found}; the letters are {letters}")]
    #[non_exhaustive]
    NoSuchLetter {
        /// The letter that was typed.
        found: char,
        /// The letters of the game's colours.
        letters: String,
    },
}

impl Rules {
    /// The most codes that a game may have, since solvers hold them all in memory.
    pub const MAX_CODES: usize = 4_000_000;

    /// The number game: different digits, of which the first is not 0.
    ///
    /// # Errors
    /// If `digits` is not 1 to 9.
    pub fn numbers(digits: usize) -> Result<Self, RulesError> {
        Self::new(digits, Kind::Numbers)
    }

    /// Bulls and Cows: different digits, and 0 may lead.
    ///
    /// # Errors
    /// If `digits` is not 1 to 9.
    pub fn bulls_and_cows(digits: usize) -> Result<Self, RulesError> {
        Self::new(digits, Kind::BullsAndCows)
    }

    /// The board game: colours from 1 up, which may repeat. A tenth colour is written 0 and sorts last.
    ///
    /// # Errors
    /// If `pegs` is not 1 to 9, `colors` is not 1 to 10, or the codes exceed [`Rules::MAX_CODES`].
    pub fn classic(pegs: usize, colors: usize) -> Result<Self, RulesError> {
        match colors {
            1..=10 => Self::new(pegs, Kind::Classic { colors: colors as u8 }),
            _ => Err(RulesError::Colors(colors)),
        }
    }

    fn new(length: usize, kind: Kind) -> Result<Self, RulesError> {
        if !(1..=MAX_LENGTH).contains(&length) {
            return Err(RulesError::Length(length));
        }
        let rules = Self { length, kind };
        match rules.code_count() {
            ..=Self::MAX_CODES => Ok(rules),
            count => Err(RulesError::TooManyCodes(count)),
        }
    }

    /// The number of digits or pegs in a code.
    pub fn length(self) -> usize {
        self.length
    }

    /// The number of valid codes.
    pub fn code_count(self) -> usize {
        let arrangements = || (11 - self.length..=10).product::<usize>();
        match self.kind {
            Kind::Numbers => arrangements() / 10 * 9,
            Kind::BullsAndCows => arrangements(),
            Kind::Classic { colors } => usize::from(colors).pow(self.length as u32),
        }
    }

    /// Every valid code, lowest first.
    pub fn codes(self) -> Vec<Code> {
        let mut codes = Vec::with_capacity(self.code_count());
        self.collect_completions(Code::EMPTY, &mut codes);
        codes
    }

    fn collect_completions(self, prefix: Code, codes: &mut Vec<Code>) {
        let mut symbols = self.symbols_after(prefix);
        while symbols != 0 {
            let longer = prefix.followed_by(symbols.trailing_zeros() as u8);
            symbols &= symbols - 1;
            if prefix.length() + 1 == self.length {
                codes.push(longer);
            } else {
                self.collect_completions(longer, codes);
            }
        }
    }

    /// An endless run of uniformly drawn codes, the same for the same seed.
    pub fn random_codes(self, seed: u64) -> impl Iterator<Item = Code> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        // All prefixes of one length have equally many completions, so drawing by place is uniform.
        std::iter::repeat_with(move || {
            let mut code = Code::EMPTY;
            while code.length() < self.length {
                code = self.extend(code, rng.random_range(self.symbols())).unwrap_or(code);
            }
            code
        })
    }

    /// Reads a code, such as `1122`.
    ///
    /// # Errors
    /// If the text is not a valid code of this game.
    pub fn parse(self, text: &str) -> Result<Code, CodeError> {
        if let Some(other) = text.chars().find(|c| !c.is_ascii_digit()) {
            return Err(CodeError::NotADigit(other));
        }
        if text.len() != self.length {
            return Err(CodeError::Length { found: text.len(), expected: self.length });
        }
        text.bytes().try_fold(Code::EMPTY, |code, byte| {
            let symbol = if byte == b'0' && self.allows_repeats() { 10 } else { byte - b'0' };
            self.extend(code, symbol).ok_or(match self.kind {
                Kind::Classic { colors } => CodeError::NoSuchColor { found: char::from(byte), colors },
                _ if code.contains(symbol) => CodeError::Repeated(symbol),
                _ => CodeError::LeadingZero,
            })
        })
    }

    /// Whether `code` is valid in this game.
    pub fn allows(self, code: Code) -> bool {
        code.length() == self.length
            && code.symbols().try_fold(Code::EMPTY, |prefix, symbol| self.extend(prefix, symbol)).is_some()
    }

    /// The hints that counting does not rule out, in ascending order, so that the winning one is last.
    pub fn hints(self) -> impl Iterator<Item = Hint> {
        let length = self.length as u8;
        // Two sets of different digits out of ten overlap once they have more than five each.
        let least_in_common = if self.allows_repeats() { 0 } else { (2 * length).saturating_sub(10) };
        (0..=length)
            .flat_map(move |exact| (0..=length - exact).map(move |misplaced| Hint::new(exact, misplaced)))
            .filter(move |hint| hint.exact + hint.misplaced >= least_in_common)
            .filter(move |&hint| hint != Hint::new(length - 1, 1))
    }

    /// The digits or colours that a code is made of.
    pub fn symbols(self) -> Range<u8> {
        match self.kind {
            Kind::Classic { colors } => 1..colors + 1,
            _ => 0..10,
        }
    }

    /// Whether a symbol may occur twice in a code, as in the classic game.
    pub fn allows_repeats(self) -> bool {
        matches!(self.kind, Kind::Classic { .. })
    }

    /// Whether a code must not begin with 0, as in the number game.
    pub fn forbids_leading_zero(self) -> bool {
        self.kind == Kind::Numbers
    }

    fn extend(self, prefix: Code, symbol: u8) -> Option<Code> {
        (self.symbols_after(prefix) >> symbol & 1 != 0).then(|| prefix.followed_by(symbol))
    }

    /// Bit `s` is set if the symbol `s` may follow `prefix`.
    fn symbols_after(self, prefix: Code) -> u16 {
        match self.kind {
            Kind::Classic { colors } => (2 << colors) - 2,
            Kind::Numbers if prefix == Code::EMPTY => 0b11_1111_1110,
            _ => 0b11_1111_1111 & !prefix.symbol_set(),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.length) {
            (Kind::Numbers, 1) => write!(f, "1 digit, not 0"),
            (Kind::Numbers, digits) => write!(f, "{digits} different digits, the first not 0"),
            (Kind::BullsAndCows, 1) => write!(f, "1 digit"),
            (Kind::BullsAndCows, digits) => write!(f, "{digits} different digits, 0 may lead"),
            (Kind::Classic { colors }, pegs) => {
                let plural = |count| if count == 1 { "" } else { "s" };
                write!(f, "{pegs} peg{} of {colors} colour{}", plural(pegs), plural(colors.into()))
            }
        }
    }
}
