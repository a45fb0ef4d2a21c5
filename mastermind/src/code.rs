//! Codes, and the hint that one code gives for another.

use std::fmt;

/// The most places that a code has.
pub(crate) const MAX_LENGTH: usize = 9;

/// Digits are the symbols 0 to 9 and colours 1 to 10, so that both sort as players expect.
pub(crate) const SYMBOLS: usize = 11;

/// A secret or a guess. [`Rules`](crate::Rules) make codes; they print as typed and sort lowest first.
// From the top: four bits for each place, then a flag for a repeated symbol, one bit for each symbol that
// occurs, and the length. The places come first so that the derived order is the lexicographic one.
// The plugin ABI shows lists of codes as they are, and promises where the places lie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Code(u64);

const LENGTH: u64 = 0xf;
const OCCURS: u64 = 0x7ff0;
const REPEATS: u64 = 0x8000;
const LOW_BIT_OF_EACH_PLACE: u64 = 0x1111_1111_1000_0000;

impl Code {
    pub(crate) const EMPTY: Self = Self(0);

    /// The code with these digits or colours, if any game could have it. [`Rules::allows`](crate::Rules::allows)
    /// says whether a given game does.
    pub fn new(symbols: &[u8]) -> Option<Self> {
        let fits = (1..=MAX_LENGTH).contains(&symbols.len())
            && symbols.iter().all(|&symbol| usize::from(symbol) < SYMBOLS);
        fits.then(|| Self::from_symbols(symbols.iter().copied()))
    }

    /// The code as it crosses the plugin ABI.
    #[doc(hidden)]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse of `to_bits`. Other bits make a code that scores wrongly, and is not `is_well_formed`.
    #[doc(hidden)]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[doc(hidden)]
    pub fn is_well_formed(self) -> bool {
        Self::new(&self.symbols().collect::<Vec<_>>()) == Some(self)
    }

    pub(crate) fn from_symbols(symbols: impl IntoIterator<Item = u8>) -> Self {
        symbols.into_iter().fold(Self::EMPTY, Self::followed_by)
    }

    pub(crate) fn followed_by(self, symbol: u8) -> Self {
        let place = u64::from(symbol) << (60 - 4 * self.length());
        let repeats = if self.contains(symbol) { REPEATS } else { 0 };
        Self((self.0 | place | repeats | (0x10 << symbol)) + 1)
    }

    pub(crate) fn length(self) -> usize {
        (self.0 & LENGTH) as usize
    }

    pub(crate) fn symbol(self, place: usize) -> u8 {
        (self.0 >> (60 - 4 * place)) as u8 & 0xf
    }

    /// The digits (0 to 9) or colours (1 to 10), from left to right.
    pub fn symbols(self) -> impl Iterator<Item = u8> {
        (0..self.length()).map(move |place| self.symbol(place))
    }

    /// The number of leading places in which all of `codes` agree; it may exceed their length.
    pub(crate) fn common_prefix(codes: &[Self]) -> usize {
        codes.iter().fold(0, |differing, code| differing | (code.0 ^ codes[0].0)).leading_zeros() as usize / 4
    }

    pub(crate) fn contains(self, symbol: u8) -> bool {
        self.symbol_set() >> symbol & 1 != 0
    }

    /// Bit `s` is set if the symbol `s` occurs.
    pub(crate) fn symbol_set(self) -> u16 {
        ((self.0 & OCCURS) >> 4) as u16
    }

    /// The hint that this secret gives for `guess`. Swapping the two never changes it.
    #[inline(always)]
    pub fn score(self, guess: Self) -> Hint {
        let difference = self.0 ^ guess.0;
        let difference = difference | difference >> 2;
        let differing = ((difference | difference >> 1) & LOW_BIT_OF_EACH_PLACE).count_ones();
        // Saturating, because nothing stops a caller from mixing the codes of two games.
        let exact = (self.length() as u8).saturating_sub(differing as u8);
        Hint::new(exact, self.symbols_in_common(guess).saturating_sub(exact))
    }

    #[inline(always)]
    fn symbols_in_common(self, other: Self) -> u8 {
        if self.0 & other.0 & REPEATS == 0 {
            (self.symbol_set() & other.symbol_set()).count_ones() as u8
        } else {
            self.pegs_in_common(other)
        }
    }

    fn pegs_in_common(self, other: Self) -> u8 {
        // Four bits for each symbol count the pegs that are not matched yet.
        let mut unmatched: u64 = self.symbols().map(|symbol| 1 << (4 * symbol)).sum();
        let mut common = 0;
        for symbol in other.symbols() {
            let matched = unmatched >> (4 * symbol) & 0xf != 0;
            unmatched -= u64::from(matched) << (4 * symbol);
            common += u8::from(matched);
        }
        common
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.symbols().map(|symbol| char::from(b'0' + symbol % 10)).collect::<String>())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The answer to a guess. It prints as `<exact> <misplaced>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hint {
    /// Symbols in the right place.
    pub exact: u8,
    /// Symbols of the secret in a wrong place.
    pub misplaced: u8,
}

impl Hint {
    /// The hint with these two counts.
    pub const fn new(exact: u8, misplaced: u8) -> Self {
        Self { exact, misplaced }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.exact, self.misplaced))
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

impl Clue {
    /// Whether `secret` gives this hint for this guess.
    #[inline(always)]
    pub fn fits(self, secret: Code) -> bool {
        secret.score(self.guess) == self.hint
    }

    /// Whether the guess is the secret.
    pub fn wins(self) -> bool {
        self.fits(self.guess)
    }
}
