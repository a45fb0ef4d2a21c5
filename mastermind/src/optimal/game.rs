//! What all the threads of a search share.

use super::bounds::Branching;
use super::fingerprint::Fingerprints;
use super::memo::Memo;
use crate::Knowledge;
use crate::partition::Matrix;

/// Smaller sets are solved sooner than they are renamed.
const LEAST_RENAMED: usize = 12;

pub(super) struct Game {
    pub(super) codes: u16,
    pub(super) matrix: Matrix,
    pub(super) fingerprints: Fingerprints,
    pub(super) memo: Memo,
    /// A likely total for a set of each size, in sixteenths. It orders the search and proves nothing.
    pub(super) likely: Vec<u32>,
}

impl Game {
    pub(super) fn new(knowledge: &Knowledge) -> Self {
        let codes = knowledge.codes();
        let likely =
            |size: f64| (16.0 * (size * (1.0 + 0.46 * size.max(1.0).ln())).max(2.0 * size - 1.0)) as u32;
        Self {
            codes: codes.len() as u16,
            matrix: Matrix::new(knowledge.layout(), codes, knowledge.table_of_codes()),
            fingerprints: Fingerprints::new(knowledge.rules(), codes),
            memo: Memo::new(codes.len().pow(2) / 8),
            likely: (0..=codes.len()).map(|size| likely(size as f64)).collect(),
        }
    }

    /// What holds for any set.
    pub(super) fn branching(&self) -> Branching {
        let classes = self.matrix.classes() as u32;
        Branching { by_candidate: classes, by_any: classes }
    }

    pub(super) fn key(&self, set: &[u16]) -> u128 {
        if set.len() < LEAST_RENAMED {
            self.fingerprints.plain(set)
        } else {
            self.fingerprints.canonical(set)
        }
    }
}
