//! The groups of squares that the evaluation looks at, each drawn once near the top left corner.

use reversi_engine::Size;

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
