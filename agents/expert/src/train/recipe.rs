//! How training games are played and labelled. A change here means that the built-in weights no longer repeat.

use reversi_engine::{Rng, Size};

use crate::eval::network::unit;

/// From this many empty squares, labels are exact. From 16 a game would cost ten times as much, and a deeper search
/// makes the earlier labels as true for less.
pub(super) const SOLVED_EMPTIES: u32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// Whether the games are for the network, or for the tables.
    pub(super) is_for_network: bool,
    pub(super) depth: u32,
    /// The λ of TD(λ): a label looks about 1 / (1 - λ) moves ahead. Further is less biased, and noisier.
    pub(super) lambda: f32,
}

impl Recipe {
    pub(super) fn for_tables(size: Size) -> Recipe {
        Recipe {
            is_for_network: false,
            depth: if size <= Size::STANDARD { 4 } else { 2 },
            lambda: 1.0 - 12.0 / size.cells() as f32,
        }
    }

    /// A network has more to learn than tables do, and needs more games, so each is cheaper.
    pub(super) fn for_network(size: Size) -> Recipe {
        Recipe { is_for_network: true, depth: 2, lambda: 1.0 - 2.5 / size.get() as f32 }
    }

    /// The depth of a network's search with more `empties` than are solved. Just before the solver takes over, an
    /// evaluation errs the most and there are few moves, so it looks deeper there.
    pub(super) fn depth_at(self, empties: u32) -> u32 {
        self.depth + if empties <= SOLVED_EMPTIES + 6 { 2 } else { 0 }
    }

    /// Draws the style of a game.
    pub(super) fn style(self, rng: &mut Rng) -> Style {
        match self.is_for_network.then(|| rng.below(32)) {
            Some(0) => Style::Cramping(1),
            Some(1) => Style::Cramping(-1),
            Some(2..6) | None => Style::Loose,
            Some(6) => Style::Greedy(1),
            Some(7) => Style::Greedy(-1),
            Some(_) => Style::Close,
        }
    }
}

/// How a game strays from the best moves. It must, since a search meets many bad ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Either side makes a random move now and then, so that one may get far ahead.
    Loose,
    /// The side that is ahead makes most of them. The game stays close, where an evaluation's errors cost the most.
    Close,
    /// The side with this sign leaves the fewest replies, as many simple agents do. Good play never leads to such
    /// positions, so without them a network would not know how to win there.
    Cramping(i32),
    /// The side with this sign flips the most discs, so that the other learns how few it can afford to keep.
    Greedy(i32),
}

impl Style {
    /// The chance of a random move, times the number of squares, if the mover expects to end with this `value`.
    pub(super) fn blunder_odds(self, value: i32, size: Size) -> usize {
        match self {
            Style::Close => 1 + (value.max(0) / unit(size)) as usize / 2,
            Style::Loose | Style::Cramping(_) | Style::Greedy(_) => 3,
        }
    }
}
