use std::collections::BTreeMap;

use reversi_arena::PlayedGame;
use reversi_engine::Rng;

/// A game of the sample.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub(crate) source: usize,
    pub(crate) played: PlayedGame,
}

/// The games that draw the lowest lots. A lot depends only on a game's place, so the order of reading does not matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sample(BTreeMap<(u64, usize, u64), Listed>);

impl Sample {
    /// So many games of 16x16 take about 600 kB of the page.
    const MOST: usize = 200;

    pub(super) fn offer(&mut self, source: usize, played: &PlayedGame) {
        let lot = Rng::derive(source as u64, played.number);
        let key = (lot, source, played.number);
        if self.0.len() < Sample::MOST || self.0.last_key_value().is_some_and(|(last, _)| key < *last) {
            self.0.insert(key, Listed { source, played: played.clone() });
        }
        if self.0.len() > Sample::MOST {
            self.0.pop_last();
        }
    }

    pub(crate) fn games(&self) -> impl ExactSizeIterator<Item = &Listed> {
        self.0.values()
    }
}
