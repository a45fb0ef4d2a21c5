//! Guesses that need no look, because a lower guess does the same.
//!
//! Swapping two symbols that no guess has used, or two places that every guess has filled alike, maps the
//! candidates onto themselves. A guess and its image then cost the same and are both candidates or both
//! not, so the tie-break wants the lower one.

use crate::partition::{Lanes, Layout};
use crate::{Clue, Rules};

pub(super) struct Symmetry {
    /// In ascending order.
    unused_symbols: Vec<u8>,
    /// Each place with the next one to its right that is interchangeable with it.
    twin_places: Vec<(usize, usize)>,
}

impl Symmetry {
    pub(super) fn new(rules: Rules, clues: &[Clue]) -> Self {
        // Where 0 may not lead, neither the digit 0 nor the first place is like the others.
        let special = usize::from(rules.forbids_leading_zero());
        let unused = |&symbol: &u8| clues.iter().all(|clue| !clue.guess.contains(symbol));
        let alike = |a, b| clues.iter().all(|clue| clue.guess.symbol(a) == clue.guess.symbol(b));
        let twin =
            |left| (left + 1..rules.length()).find(|&right| alike(left, right)).map(|right| (left, right));
        Self {
            unused_symbols: rules.symbols().skip(special).filter(unused).collect(),
            twin_places: (special..rules.length()).filter_map(twin).collect(),
        }
    }

    /// The codes of `block` that no such swap makes lower.
    pub(super) fn representatives(&self, layout: &Layout, block: &[Lanes]) -> Lanes {
        let rules = layout.rules();
        let at = |place, symbol| block[layout.at(place, symbol)];
        let mut redundant = Lanes::NONE;
        for pair in self.unused_symbols.windows(2) {
            let mut lower_seen = Lanes::NONE;
            for place in 0..rules.length() {
                redundant = redundant | (at(place, pair[1]) & !lower_seen);
                lower_seen = lower_seen | at(place, pair[0]);
            }
        }
        for &(left, right) in &self.twin_places {
            let mut right_is_lower = Lanes::NONE;
            for symbol in rules.symbols() {
                redundant = redundant | (at(left, symbol) & right_is_lower);
                right_is_lower = right_is_lower | at(right, symbol);
            }
        }
        block[Layout::OCCUPIED] & !redundant
    }
}
