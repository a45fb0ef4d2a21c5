//! Every kernel that this CPU has, against the naive rules.

use reversi_engine::bitboard::{Bits, Board, Kernel, Rules, Search};
use reversi_engine::{GameRecord, Position, Rng, Side, Size, Square, SquareSet};

use crate::naive::Naive;

fn assert_agrees(position: &Position, naive: &Naive) {
    let moves = naive.moves();
    let flips: Vec<_> =
        position.size().squares().iter().map(|square| (square, naive.flips(square))).collect();
    for kernel in Kernel::available() {
        let position = position.with_kernel(kernel).unwrap();
        assert_eq!(position.legal_moves(), moves, "{kernel} in {position}");
        assert_eq!(
            position.specialize(InBulk),
            [moves, position.pass().legal_moves()],
            "{kernel} in {position}"
        );
        for &(square, flips) in &flips {
            assert_eq!(position.flips(square), flips, "{kernel}, {square} in {position}");
        }
    }
}

struct InBulk;

impl Search for InBulk {
    type Output = [SquareSet; 2];

    fn run<R: Rules>(self, rules: R, board: Board<R::Bits>) -> [SquareSet; 2] {
        rules.moves_of_each(&[board.own, board.other], &[board.other, board.own]).map(Bits::to_set)
    }
}

#[test]
fn whole_random_games_agree_with_the_naive_rules() {
    let mut rng = Rng::new(1);
    for (size, kernel) in Size::ALL.into_iter().flat_map(|size| Kernel::available().map(move |k| (size, k))) {
        for _ in 0..(600 / size.cells()).div_ceil(2) {
            let mut game = GameRecord::from_position(Position::start(size).with_kernel(kernel).unwrap());
            let mut naive = Naive::of(game.position());
            while !game.is_over() {
                assert_eq!(game.position().to_move(), naive.to_move);
                assert_agrees(game.position(), &naive);
                let moves = game.legal_moves();
                let square = moves.iter().nth(rng.below(moves.len())).unwrap();
                game.play(square).unwrap();
                naive.play(square);
                if naive.moves().is_empty() {
                    naive.to_move = naive.to_move.opponent();
                }
                for side in Side::BOTH {
                    assert_eq!(game.position().discs(side), naive.discs(side));
                }
            }
            assert!(naive.moves().is_empty());
        }
    }
}

/// Boards that are nearly all the opponent's have the long runs that games seldom reach.
#[test]
fn long_runs_agree_with_the_naive_rules() {
    let mut rng = Rng::new(2);
    for size in Size::ALL {
        for _ in 0..60 {
            let (mut black, mut white) = (SquareSet::EMPTY, SquareSet::EMPTY);
            for square in size.squares() {
                let inner =
                    [square.row(), square.column()].iter().all(|line| (1..size.get() - 1).contains(line));
                match rng.below(if inner { 40 } else { 4 }) {
                    0 => black.insert(square),
                    1 => {}
                    _ => white.insert(square),
                }
            }
            let position = Position::new(size, black, white, Side::Black).unwrap();
            assert_agrees(&position, &Naive::of(&position));
        }
    }
}

#[test]
fn neighbours_are_the_touching_cells() {
    fn check<B: Bits>(size: Size) {
        for square in size.squares() {
            let apart = |other: &Square| {
                square.row().abs_diff(other.row()).max(square.column().abs_diff(other.column()))
            };
            let touching: SquareSet = size.squares().iter().filter(|other| apart(other) == 1).collect();
            assert_eq!(B::bit(B::cell(square)).neighbours().to_set(), touching);
            assert_eq!(B::square(B::cell(square)), square);
        }
    }
    check::<u64>(Size::STANDARD);
    check::<SquareSet>(Size::new(16).unwrap());
}
