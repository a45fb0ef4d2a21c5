//! What neon.py traces: `neon KERNEL SIZE moves|flips` does that work once for each move of a random game.

use std::hint::black_box;

use reversi_engine::bitboard::{Bits, Board, Kernel, Rules, Search};
use reversi_engine::{GameRecord, Position, Rng};

/// The instructions between two calls of this are the ones that count.
#[unsafe(no_mangle)]
#[inline(never)]
fn trace_mark() {
    black_box(());
}

struct Work<'a> {
    game: &'a GameRecord,
    flips: bool,
}

impl Search for Work<'_> {
    type Output = ();

    fn run<R: Rules>(self, rules: R, _: Board<R::Bits>) {
        let plies = Vec::from_iter(self.game.replay().map(|ply| {
            let [own, other] =
                [ply.side, ply.side.opponent()].map(|side| Bits::from_set(ply.before.discs(side)));
            (Board { own, other }, R::Bits::cell(ply.square))
        }));
        trace_mark();
        for &(board, cell) in &plies {
            black_box(if self.flips { rules.flips(board, cell) } else { rules.moves(board) });
        }
        trace_mark();
        println!("{}", plies.len());
    }
}

fn main() {
    let [_, kernel, size, work] = &Vec::from_iter(std::env::args())[..] else {
        panic!("give three arguments")
    };
    let kernel = Kernel::available().find(|known| known.to_string() == *kernel).expect("no such kernel");
    let start = Position::start(size.parse().expect("no such size"));
    let (mut game, mut rng) = (GameRecord::from_position(start), Rng::new(1));
    while !game.is_over() {
        let moves = Vec::from_iter(game.legal_moves());
        game.play(moves[rng.below(moves.len())]).expect("the move is legal");
    }
    start
        .with_kernel(kernel)
        .expect("the kernel is available")
        .specialize(Work { game: &game, flips: work == "flips" });
}
