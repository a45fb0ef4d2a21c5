//! What goes into a report: which sentences, tables and figures, from which numbers.

pub(crate) mod figures;
pub(crate) mod labels;
pub(crate) mod losses;
pub(crate) mod prose;
mod sweeps;
pub(crate) mod tables;

use reversi_arena::Table;

/// `8x8`, for the table of one size.
fn board(table: &Table) -> String {
    table.size.map_or("all".to_owned(), |size| format!("{size}x{size}"))
}
