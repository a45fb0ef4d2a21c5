use reversi_engine::{OptionSpec, Options, Square, SquareSet, Turn};

/// How an agent chooses among moves that it likes equally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ties {
    /// By the game's seeded generator.
    #[default]
    Random,
    /// The first in row-major order.
    First,
}

impl Ties {
    pub(crate) fn option() -> OptionSpec {
        OptionSpec::choice(
            "ties",
            &["random", "first"],
            "Among equal moves: a seeded draw, or the top left one",
        )
        .with_default("random")
    }

    pub(crate) fn from_options(options: &Options) -> Ties {
        if options.text("ties") == Some("first") { Ties::First } else { Ties::Random }
    }

    /// One of `best`, which holds at least one legal move.
    pub(crate) fn pick(self, turn: &mut Turn<'_>, best: SquareSet) -> Square {
        let index = match self {
            Ties::Random => turn.rng().below(best.len()),
            Ties::First => 0,
        };
        best.iter().nth(index).expect("some move is best")
    }
}
