//! Games made visible: boards for the terminal, the browser and print, and reports with tables and charts.

mod board_pages;
mod charts;
mod figure;
mod profile;
mod table;
mod storyboard;
mod terminal;
mod words;

pub use figure::{Figure, FigureError};
pub use storyboard::{Notation, Storyboard};
pub use terminal::TerminalBoard;

/// The browser's board: a JavaScript module that exports `Board` and `squareName`. It knows no rules.
pub const BOARD_SCRIPT: &str = include_str!("../assets/board.js");

/// The stylesheet of [`BOARD_SCRIPT`]. Its rules apply only inside `.board`.
pub const BOARD_STYLE: &str = include_str!("../assets/board.css");
