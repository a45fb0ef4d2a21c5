//! How training games are played and labelled. A change here means that the built-in weights no longer repeat.

use reversi_engine::Size;

use crate::eval::DISC;

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// Whether the games are for the network, or for the tables.
    pub(super) is_for_network: bool,
    pub(super) depth: u32,
    /// How many of a position's moves are searched, from the one that the tables like best.
    pub(super) breadth: usize,
    /// From this many empty squares, labels are exact.
    pub(super) solved_empties: u32,
    /// The λ of TD(λ): a label looks about 1 / (1 - λ) moves ahead. Further is less biased, and noisier.
    pub(super) lambda: f32,
}

impl Recipe {
    pub(super) fn for_tables(size: Size) -> Recipe {
        Recipe {
            is_for_network: false,
            depth: if size <= Size::STANDARD { 4 } else { 2 },
            breadth: usize::MAX,
            solved_empties: 12,
            lambda: 1.0 - 12.0 / size.cells() as f32,
        }
    }

    /// A network has more to learn than tables do, and needs more games, so each is cheaper.
    pub(super) fn for_network(size: Size) -> Recipe {
        Recipe {
            is_for_network: true,
            depth: 2,
            breadth: 5,
            solved_empties: 11,
            lambda: 1.0 - 1.5 / size.get() as f32,
        }
    }

    /// How many of the games `played` a fit sees. A network would learn by heart what it saw more than a few times.
    pub(super) fn window(self, played: u64) -> u64 {
        played - if self.is_for_network { played / 2 } else { played / 4 }
    }

    /// On how many held-out games to measure ProbCut's errors, after a fit to a `window` of so many.
    ///
    /// These searches are slow, so early rounds use few games. Until its last round, a network makes do with the
    /// spreads that it came with.
    pub(super) fn spread_games(self, window: usize, is_last_round: bool) -> Option<usize> {
        if self.is_for_network {
            is_last_round.then_some(100.min(8 + window / 100))
        } else {
            Some(300.min(8 + window / 500))
        }
    }

    /// The chance of a random move, times the number of squares, if the mover expects to end with this `value`.
    ///
    /// There must be some, since a search meets many bad moves. In a network's games the side that is ahead makes
    /// most of them. So the games stay close, where an evaluation's errors cost the most.
    pub(super) fn blunder_odds(self, value: i32) -> usize {
        if self.is_for_network { 1 + (value.max(0) / DISC) as usize / 2 } else { 3 }
    }
}
