//! What goes into a report: which sentences, tables and figures, from which numbers.

mod duel;
pub(crate) mod figures;
pub(crate) mod labels;
pub(crate) mod losses;
pub(crate) mod prose;
pub(crate) mod results;
mod sweeps;
pub(crate) mod tables;

use reversi_arena::Table;

/// `8x8`, for the table of one size.
fn board(table: &Table) -> String {
    table.size.map_or("All".to_owned(), |size| format!("{size}x{size}"))
}

/// Whether no board has games enough for a histogram or a share of its own.
fn is_thin(report: &crate::Report) -> bool {
    report.standings.sizes.iter().all(|table| table.games < 5)
}
