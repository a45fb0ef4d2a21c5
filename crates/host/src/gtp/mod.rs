//! The Go Text Protocol, as Othello engines speak it: rows count downward, and `i` is an ordinary column.

mod client;
pub(crate) mod reply;
mod server;
#[cfg(test)]
mod tests;

use reversi_engine::Side;

pub(crate) use self::client::GtpClient;
pub use self::server::serve_gtp;

/// Our extension that sets a position from a board string.
const SETUP_BOARD: &str = "reversi-setup_board";
/// Our extension that sets the game's seed.
const SEED: &str = "reversi-seed";

const fn colour(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}
