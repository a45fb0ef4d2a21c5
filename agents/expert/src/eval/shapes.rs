//! The groups of squares that the evaluation looks at, each drawn once near the top left corner.

use reversi_engine::Size;

use super::network::SHAPES;
use crate::symmetry::Spot;

/// The shapes for one size. Changing them changes the meaning of a weights file, and so needs a new version.
pub(super) fn shapes(size: Size) -> Vec<Vec<Spot>> {
    let length = size.get();
    let row = |row: usize| (0..length).map(move |column| (row, column));
    let diagonal = |offset: usize| (0..length - offset).map(move |step| (step, step + offset));
    let block = |rows: usize, columns: usize, left: usize| -> Vec<Spot> {
        (0..rows).flat_map(|top| row(top).skip(left).take(columns)).collect()
    };
    let triangle = || (0..4).flat_map(|top| row(top).take(4 - top)).collect();
    let edge_and_x_squares = || row(0).chain([(1, 1), (1, length - 2)]).collect();
    match length {
        4 => vec![edge_and_x_squares(), diagonal(0).collect()],
        6 => vec![
            block(3, 3, 0),
            block(2, 4, 0),
            edge_and_x_squares(),
            row(1).collect(),
            row(2).collect(),
            diagonal(0).collect(),
            diagonal(1).collect(),
            diagonal(2).collect(),
        ],
        8 => vec![
            block(3, 3, 0),
            block(2, 5, 0),
            triangle(),
            edge_and_x_squares(),
            row(1).collect(),
            row(2).collect(),
            row(3).collect(),
            diagonal(0).collect(),
            diagonal(1).collect(),
            diagonal(2).collect(),
            diagonal(3).collect(),
        ],
        // A whole line is too long for a table, so these take its ends and its middle.
        _ => vec![
            block(3, 3, 0),
            block(2, 4, 0),
            row(0).take(8).chain([(1, 1)]).collect(),
            block(1, 8, length / 2 - 4),
            block(2, 4, length / 2 - 2),
            row(1).take(6).collect(),
            diagonal(0).take(7).collect(),
            diagonal(1).take(5).collect(),
        ],
    }
}

/// Which of the [`shapes`] feed the network. Boards below 8x8 have none.
pub(super) fn network_shapes(size: Size) -> Option<[usize; SHAPES]> {
    match size.get() {
        ..8 => None,
        // The triangle and the two shortest diagonals add nothing there.
        8 => Some([0, 1, 3, 4, 5, 6, 7, 8]),
        _ => Some([0, 1, 2, 3, 4, 5, 6, 7]),
    }
}
