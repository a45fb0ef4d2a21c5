use reversi_engine::bitboard::Kernel;
use reversi_engine::{Position, Size, Stop, perft};

const LARGE: &[u64] = &[4, 12, 56, 244, 1396, 8200, 55180, 392268, 3046196];

const KNOWN: [(usize, &[u64]); 7] = [
    (4, &[4, 12, 44, 128, 424, 1256, 3624, 9116, 20044, 36540, 50704, 57436, 59564, 59980]),
    (6, &[4, 12, 56, 244, 1364, 7604, 47740, 308716, 2114912, 14976792]),
    (8, &[4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288, 24571284]),
    (10, &[4, 12, 56, 244, 1396, 8200, 55180, 392268, 3045812]),
    (12, LARGE),
    (14, LARGE),
    (16, LARGE),
];

#[test]
fn every_kernel_gives_the_known_counts() {
    for (size, counts) in KNOWN {
        for kernel in Kernel::available() {
            let start = Position::start(Size::new(size).unwrap()).with_kernel(kernel).unwrap();
            for (depth, &count) in (0..).zip([1].iter().chain(counts)) {
                assert_eq!(
                    perft(&start, depth, &Stop::new()),
                    Some(count),
                    "{size}, depth {depth}, {kernel}"
                );
            }
        }
    }
}

#[test]
fn the_smallest_board_has_60060_games() {
    assert_eq!(perft(&Position::start(Size::ALL[0]), u32::MAX, &Stop::new()), Some(60060));
}

#[test]
fn a_stopped_count_gives_no_answer() {
    let stop = Stop::new();
    stop.request();
    assert_eq!(perft(&Position::start(Size::STANDARD), 30, &stop.child()), None);
}
