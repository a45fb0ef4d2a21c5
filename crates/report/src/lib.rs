//! Games made visible: boards for the terminal, the browser and print, and reports with tables and charts.

mod board_pages;
mod charts;
mod contents;
mod document;
mod figure;
mod marks;
mod mastermind;
mod notation;
mod numbered;
mod page;
mod profile;
mod report;
pub mod spreadsheet;
mod storyboard;
mod survey;
mod table;
mod terminal;
pub mod words;

pub use charts::Trace;
pub use contents::losses::PhaseLoss;
pub use figure::{Figure, FigureError, FigureErrorKind};
pub use marks::Misplay;
pub use mastermind::SolverReport;
pub use notation::Notation;
pub use report::{Report, ReportError};
pub use storyboard::Storyboard;
pub use survey::Survey;
pub use terminal::TerminalBoard;

/// The stylesheet of every page.
pub const STYLE: &str = include_str!("../assets/report.css");

/// The browser's board: a JavaScript module that exports `Board` and `squareName`. It knows no rules.
pub const BOARD_SCRIPT: &str = include_str!("../assets/board.js");

/// The stylesheet of [`BOARD_SCRIPT`]. Its rules apply only inside `.board`.
pub const BOARD_STYLE: &str = include_str!("../assets/board.css");
