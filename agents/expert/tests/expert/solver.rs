use reversi_engine::bitboard::Kernel;
use reversi_engine::{Position, Size, Square};
use reversi_expert::{Expert, Limits};

use crate::{never, random_position, size};

/// Textbook alpha-beta to the end of the game.
fn naive(position: &Position, mut alpha: i32, beta: i32) -> i32 {
    if position.is_over() {
        return position.official_margin(position.to_move());
    }
    if position.legal_moves().is_empty() {
        return -naive(&position.pass(), -beta, -alpha);
    }
    let mut children: Vec<_> = position.legal_moves().iter().map(|square| position.after(square)).collect();
    children.sort_by_key(|child| child.legal_moves().len());
    for child in children {
        alpha = alpha.max(-naive(&child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn truth(position: &Position) -> f64 {
    naive(position, -999, 999).into()
}

fn score(expert: &mut Expert, position: &Position) -> f64 {
    let thought = expert.solve(position, &never, &mut |_| {});
    assert!(thought.exact, "{position}");
    thought.score.unwrap()
}

/// Plays moves with the passes that they need.
fn follow(mut position: Position, line: &[Square]) -> Position {
    for &square in line {
        position = if position.legal_moves().is_empty() { position.pass() } else { position }.after(square);
    }
    position
}

#[test]
fn agrees_with_a_naive_solver_on_every_size_and_kernel() {
    let mut expert = Expert::new().with_hash(1);
    for size in Size::ALL {
        for seed in 0..if size <= Size::STANDARD { 84 } else { 28 } {
            let position = random_position(size, seed as usize % 14, seed);
            let expected = truth(&position);
            for kernel in Kernel::available() {
                let position = position.with_kernel(kernel).unwrap();
                assert_eq!(score(&mut expert, &position), expected, "{position} on {kernel}");
            }
        }
    }
}

#[test]
fn rates_every_move_exactly() {
    let mut expert = Expert::new();
    for (length, seed) in [(4, 1), (6, 2), (8, 3), (8, 4), (12, 5)] {
        let position = random_position(size(length), 11, seed);
        let values = expert.rate_moves(&position, Limits::default(), &never);
        assert_eq!(values.len(), position.legal_moves().len());
        assert!(values.is_sorted_by(|a, b| a.score >= b.score));
        for value in values {
            assert_eq!(
                (value.exact, value.score),
                (true, -truth(&position.after(value.square))),
                "{position}"
            );
        }
    }
}

#[test]
fn threads_and_table_size_change_no_score_and_the_line_keeps_it() {
    let mut alone = Expert::new();
    let mut team = Expert::new().with_threads(4).with_hash(1);
    for seed in 0..16 {
        let position = random_position(size(6 + seed as usize % 3 * 2), 17, seed);
        let expected = score(&mut alone, &position);
        let thought = team.solve(&position, &never, &mut |_| {});
        assert_eq!((thought.exact, thought.score), (true, Some(expected)), "{position}");
        let end = follow(position, &thought.line);
        let sign = if end.to_move() == position.to_move() { 1.0 } else { -1.0 };
        assert_eq!(sign * score(&mut alone, &end), expected, "{position}");
    }
}

#[test]
fn white_wins_4x4_by_ten() {
    assert_eq!(score(&mut Expert::new(), &Position::start(size(4))), -10.0);
}

#[test]
fn white_wins_6x6_by_four_along_feinsteins_line() {
    let line: Vec<Square> = "c2 b4 c5 d2 e4 e3 d1 c1".split(' ').map(|name| name.parse().unwrap()).collect();
    let position = follow(Position::start(size(6)), &line);
    assert_eq!(position.empties(), 24);
    assert_eq!(score(&mut Expert::new(), &position), -4.0);
}

#[test]
fn wipeouts_passes_and_finished_games_have_their_scores() {
    let mut expert = Expert::new();
    for (cells, expected) in [("XO", 64.0), ("OX", -64.0), ("XX", 64.0), ("X-O", 0.0), ("", 0.0)] {
        let position: Position = format!("{cells:-<64} X").parse().unwrap();
        assert_eq!(score(&mut expert, &position), expected, "{position}");
    }
}

#[test]
fn a_stopped_solve_has_a_move_and_claims_no_proof() {
    let position = Position::start(size(16));
    let thought = Expert::new().with_threads(2).solve(&position, &|| true, &mut |_| {});
    assert!(!thought.exact);
    assert!(position.legal_moves().contains(thought.line[0]));
}
