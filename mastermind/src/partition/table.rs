//! Bit-sliced storage of codes.

use super::cpu::Cpu;
use super::lanes::Lanes;
use crate::code::{MAX_LENGTH, SYMBOLS};
use crate::{Code, Rules};

/// The planes of a block under one rule set: which lanes hold a code, a plane of zeros, one plane for each
/// place and symbol, and one for each symbol and number of copies.
#[derive(Debug)]
pub(crate) struct Layout {
    rules: Rules,
    lowest_symbol: usize,
    symbols: usize,
    most_copies: usize,
    /// For each of [`Rules::hints`], the exact matches and the symbols in common.
    pub(super) classes: Vec<(u8, u8)>,
    pub(super) cpu: Cpu,
}

/// The planes that a code is scored by, padded with the plane of zeros. A lane's sum over `exact` is its
/// exact matches with the code, and its sum over `common` the symbols that they have in common.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) exact: [u8; MAX_LENGTH],
    pub(super) common: [u8; MAX_LENGTH],
}

impl Layout {
    pub(crate) const OCCUPIED: usize = 0;
    const ZEROS: usize = 1;

    pub(crate) fn new(rules: Rules) -> Self {
        Self {
            rules,
            lowest_symbol: rules.symbols().start.into(),
            symbols: rules.symbols().len(),
            most_copies: if rules.allows_repeats() { rules.length() } else { 1 },
            classes: rules.hints().map(|hint| (hint.exact, hint.exact + hint.misplaced)).collect(),
            cpu: Cpu::fastest(),
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// How many classes a guess can split the candidates into at most.
    pub(crate) fn class_count(&self) -> usize {
        self.classes.len()
    }

    /// The plane of the codes that have `symbol` at `place`.
    #[inline(always)]
    pub(crate) fn at(&self, place: usize, symbol: u8) -> usize {
        2 + place * self.symbols + usize::from(symbol) - self.lowest_symbol
    }

    /// The plane of the codes that have more than `copies` of `symbol`.
    #[inline(always)]
    fn more_than(&self, copies: usize, symbol: u8) -> usize {
        self.at(self.rules.length() + copies, symbol)
    }

    /// At most 182, so a plane's index fits a byte.
    fn planes(&self) -> usize {
        2 + (self.rules.length() + self.most_copies) * self.symbols
    }

    #[inline(always)]
    pub(super) fn probe(&self, code: Code) -> Probe {
        let zeros = [Self::ZEROS as u8; MAX_LENGTH];
        let mut probe = Probe { exact: zeros, common: zeros };
        let mut copies = [0u8; SYMBOLS];
        for (place, symbol) in code.symbols().enumerate() {
            let earlier = &mut copies[usize::from(symbol)];
            probe.exact[place] = self.at(place, symbol) as u8;
            probe.common[place] = self.more_than((*earlier).into(), symbol) as u8;
            *earlier += 1;
        }
        probe
    }

    fn fill_places(&self, block: &mut [Lanes], codes: &[Code]) {
        for (word, codes) in codes.chunks(64).enumerate() {
            let occupied = u64::MAX >> (64 - codes.len());
            block[Self::OCCUPIED].set_word(word, occupied);
            let agreed = Code::common_prefix(codes);
            for place in 0..self.rules.length() {
                let mut by_symbol = [0; 16];
                // Neighbours in a sorted list agree in about half their places.
                if place < agreed {
                    by_symbol[usize::from(codes[0].symbol(place))] = occupied;
                } else {
                    for (bit, code) in codes.iter().enumerate() {
                        by_symbol[usize::from(code.symbol(place))] |= 1 << bit;
                    }
                }
                for symbol in self.rules.symbols() {
                    block[self.at(place, symbol)].set_word(word, by_symbol[usize::from(symbol)]);
                }
            }
        }
    }

    fn fill_copies(&self, block: &mut [Lanes]) {
        for symbol in self.rules.symbols() {
            for place in 0..self.rules.length() {
                let here = block[self.at(place, symbol)];
                // Downwards, so that a place raises a lane's count by one at most.
                for copies in (0..self.most_copies.min(place + 1)).rev() {
                    let before =
                        if copies == 0 { Lanes::ALL } else { block[self.more_than(copies - 1, symbol)] };
                    let plane = &mut block[self.more_than(copies, symbol)];
                    *plane = *plane | (before & here);
                }
            }
        }
    }
}

/// A list of codes as blocks of planes. Code `i` is lane `i % 512` of block `i / 512`.
pub(crate) struct CodePlanes {
    planes: Vec<Lanes>,
    planes_per_block: usize,
}

impl CodePlanes {
    pub(crate) fn new(layout: &Layout, codes: &[Code]) -> Self {
        let planes_per_block = layout.planes();
        let mut planes = Vec::with_capacity(codes.len().div_ceil(Lanes::COUNT) * planes_per_block);
        for chunk in codes.chunks(Lanes::COUNT) {
            let start = planes.len();
            planes.resize(start + planes_per_block, Lanes::NONE);
            layout.fill_places(&mut planes[start..], chunk);
            layout.fill_copies(&mut planes[start..]);
        }
        Self { planes, planes_per_block }
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &[Lanes]> {
        self.planes.chunks(self.planes_per_block)
    }
}
