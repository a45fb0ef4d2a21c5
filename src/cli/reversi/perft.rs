use std::ops::ControlFlow;

use reversi_engine::{Position, Size, Stop, perft};
use reversi_jobs::{Job, Runner};

use crate::cli::{Error, Result, ThreadsFlag, say};

/// Count the ways that a game can go for some plies, to check or time the rules
///
/// A pass uses a ply, and a game that ends early counts once.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reversi perft --size 8 --depth 9      Prints 3005288")]
pub(super) struct Perft {
    /// The board size
    #[arg(long, value_name = "N", default_value = "8", allow_negative_numbers = true)]
    size: Size,
    /// How many plies
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(..=512), allow_negative_numbers = true)]
    depth: u32,
    #[command(flatten)]
    threads: ThreadsFlag,
}

/// The plies that are unrolled to give the threads their shares.
const SHARED_PLIES: u32 = 5;

impl Perft {
    pub(super) fn run(self) -> Result {
        let plies = self.depth.min(SHARED_PLIES);
        let positions = (0..plies).fold(vec![Position::start(self.size)], |level, _| {
            level.into_iter().flat_map(successors).collect()
        });
        let items = positions.len() as u64;
        let mut leaves = 0;
        let add = |count| {
            leaves += count;
            ControlFlow::<()>::Continue(())
        };
        let runner = Runner::new(self.threads.get(), &Stop::new()).in_any_order();
        runner.run(Subtrees { positions, depth: self.depth - plies }, items, add).map_err(Error::failed)?;
        say!("{leaves}")
    }
}

/// A finished game passes for ever, so it stays one leaf.
fn successors(position: Position) -> Vec<Position> {
    let moves = position.legal_moves();
    if moves.is_empty() {
        vec![position.pass()]
    } else {
        moves.iter().map(|square| position.after(square)).collect()
    }
}

struct Subtrees {
    positions: Vec<Position>,
    depth: u32,
}

impl Job for Subtrees {
    type Worker = ();
    type Batch = u64;

    fn work(&self, item: u64, (): &mut (), leaves: &mut u64, stop: &Stop) -> ControlFlow<()> {
        *leaves += perft(&self.positions[item as usize], self.depth, stop).unwrap_or_default();
        ControlFlow::Continue(())
    }
}
