use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use reversi_engine::bitboard::Kernel;
use reversi_engine::{GameRecord, Position, Side, Size, Square};
use reversi_expert::{Expert, Limits};

use crate::{never, random_position, size};

/// A change that should not alter the search must not alter this. Any other needs a tournament, and a new number.
const SIGNATURE: u64 = 213_944;

#[test]
fn node_counts_match_the_signature_on_every_kernel() {
    let mut expert = Expert::new();
    for kernel in Kernel::available() {
        let mut nodes = 0;
        for (length, empties, depth) in
            [(6, 26, 9), (8, 45, 9), (8, 30, 9), (8, 17, 17), (10, 60, 6), (16, 150, 5)]
        {
            let position = random_position(size(length), empties, 7).with_kernel(kernel).unwrap();
            nodes += expert.think(&position, Limits::default().with_depth(depth), &never).nodes.unwrap();
        }
        assert_eq!(nodes, SIGNATURE, "{kernel}");
    }
}

#[test]
fn early_estimates_are_neither_nearer_to_a_draw_nor_further_than_the_results() {
    let (mut expert, limits) = (Expert::new(), Limits::default().with_depth(8).with_exact(14));
    let mut shortfalls = Vec::new();
    for seed in 0..200 {
        let start = random_position(Size::STANDARD, 44, seed);
        let estimate = expert.think(&start, limits, &never).score.unwrap();
        let mut game = GameRecord::from_position(start);
        while !game.is_over() {
            game.play(expert.think(game.position(), limits, &never).line[0]).unwrap();
        }
        let result = f64::from(game.position().official_margin(start.to_move()));
        shortfalls.push((result - estimate) * estimate.signum());
    }
    let mean = shortfalls.iter().sum::<f64>() / shortfalls.len() as f64;
    assert!(mean.abs() < 1.0, "{mean}");
}

#[test]
fn an_untimed_answer_does_not_depend_on_earlier_searches() {
    let (position, limits) = (random_position(Size::STANDARD, 40, 1), Limits::default().with_depth(8));
    let mut used = Expert::new().with_hash(1);
    used.think(&position, limits.with_depth(11).with_time(Duration::from_secs(600)), &never);
    assert_eq!(
        used.think(&position, limits, &never),
        Expert::new().with_hash(1).think(&position, limits, &never)
    );
}

#[test]
fn mirror_images_and_swapped_colours_have_one_value() {
    let mut expert = Expert::new();
    let mut value = |position: &Position| -> Vec<f64> {
        let values = expert.rate_moves(position, Limits::default().with_depth(1).with_exact(0), &never);
        values.iter().map(|value| value.score).collect()
    };
    for size in Size::ALL {
        let position = random_position(size, size.cells() / 2, 3);
        let last = size.get() - 1;
        for symmetry in 1..8 {
            let moved = |square: Square| {
                let flip = |line: usize, bit: usize| if symmetry & bit == 0 { line } else { last - line };
                let (row, column) = (flip(square.row(), 1), flip(square.column(), 2));
                if symmetry < 4 { Square::new(row, column) } else { Square::new(column, row) }.unwrap()
            };
            let [white, black] = Side::BOTH.map(|side| position.discs(side).iter().map(moved).collect());
            let image = Position::new(size, black, white, position.to_move().opponent()).unwrap();
            assert_eq!(value(&image), value(&position), "{position} under symmetry {symmetry}");
        }
    }
}

#[test]
fn every_move_has_a_value_wherever_the_search_is_stopped() {
    let mut expert = Expert::new();
    for (patience, length) in [(0, 16), (1, 8), (3, 10), (10, 6), (30, 8)] {
        let (position, asked) = (random_position(size(length), 26, 2), AtomicU32::new(0));
        let stop = || asked.fetch_add(1, Ordering::Relaxed) >= patience;
        let values = expert.rate_moves(&position, Limits::default().with_depth(256), &stop);
        assert_eq!(
            values.iter().map(|value| value.square).collect::<reversi_engine::SquareSet>(),
            position.legal_moves()
        );
        assert!(
            values.iter().all(|value| !value.exact && value.score.abs() <= position.size().cells() as f64)
        );
    }
}

#[test]
fn limits_set_the_depth_and_the_solve() {
    let (mut expert, position) = (Expert::new(), random_position(Size::STANDARD, 14, 1));
    let mut reach = |limits| {
        let thought = expert.think(&position, limits, &never);
        (thought.depth.unwrap(), thought.exact)
    };
    assert_eq!(reach(Limits::default()), (14, true));
    assert_eq!(reach(Limits::default().with_depth(3)), (3, false));
    assert_eq!(reach(Limits::default().with_depth(3).with_exact(14)), (14, true));
    assert_eq!(reach(Limits::default().with_exact(0).with_depth(13)), (13, false));
    assert_eq!(reach(Limits::default().with_exact(0).with_time(Duration::MAX)), (14, true));
}
