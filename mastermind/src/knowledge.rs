//! What the hints so far say about the secret.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::partition::{CodePlanes, Layout, fitting};
use crate::{Clue, Code, Hint, Rules};

/// The clues of a game so far and the candidates, the codes that fit them all. There is always a candidate.
///
/// Clones are cheap, and share the list of all codes with the original.
#[derive(Clone)]
pub struct Knowledge {
    space: Arc<Space>,
    clues: Vec<Clue>,
    candidates: Arc<Vec<Code>>,
}

/// What stays the same through all the games of one rule set.
struct Space {
    layout: Layout,
    codes: Arc<Vec<Code>>,
    /// Built on first use, since many games end without a look at every code.
    table: OnceLock<CodePlanes>,
}

impl Knowledge {
    /// The start of a game, when every code is a candidate.
    pub fn new(rules: Rules) -> Self {
        let candidates = Arc::new(rules.codes());
        let space = Space { layout: Layout::new(rules), codes: candidates.clone(), table: OnceLock::new() };
        Self { space: Arc::new(space), clues: Vec::new(), candidates }
    }

    /// The rules of the game.
    pub fn rules(&self) -> Rules {
        self.space.layout.rules()
    }

    /// The guesses so far with their hints, oldest first.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The codes that may be the secret, lowest first.
    pub fn candidates(&self) -> &[Code] {
        &self.candidates
    }

    /// Every valid code, lowest first. A guess need not be a candidate.
    pub fn codes(&self) -> &[Code] {
        &self.space.codes
    }

    /// The knowledge with one more clue, or `None` if no code fits them all.
    /// [`likely_slips`](crate::likely_slips) then says which hint to doubt.
    pub fn after(&self, clue: Clue) -> Option<Self> {
        let candidates = fitting(self.layout(), &self.candidates, clue);
        (!candidates.is_empty()).then(|| Self {
            space: self.space.clone(),
            clues: [&self.clues[..], &[clue]].concat(),
            candidates: Arc::new(candidates),
        })
    }

    /// How many candidates give each hint for `guess`. Hints that none gives are left out.
    pub fn partition(&self, guess: Code) -> Vec<(Hint, usize)> {
        let mut sizes = BTreeMap::new();
        for candidate in self.candidates() {
            *sizes.entry(candidate.score(guess)).or_insert(0) += 1;
        }
        sizes.into_iter().collect()
    }

    /// The seed for this turn's random choices. It follows from the run's `seed` and the clues alone, so a game
    /// goes the same way by itself as in any batch.
    pub fn rng_seed(&self, seed: u64) -> u64 {
        let bytes = self
            .clues
            .iter()
            .flat_map(|clue| clue.guess.symbols().chain([clue.hint.exact, clue.hint.misplaced]));
        // The complement keeps this stream apart from that of the secrets drawn with the same seed.
        bytes.fold(!seed, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.space.layout
    }

    /// The table of [`Knowledge::codes`].
    pub(crate) fn table_of_codes(&self) -> &CodePlanes {
        self.space.table.get_or_init(|| CodePlanes::new(self.layout(), self.codes()))
    }
}

impl fmt::Debug for Knowledge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Knowledge")
            .field("rules", &self.rules())
            .field("clues", &self.clues)
            .finish_non_exhaustive()
    }
}
