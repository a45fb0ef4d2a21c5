//! `results.txt`: every move of every game, with the discs it flipped.
//!
//! ```
//! use reversi_engine::{GameRecord, Size};
//! use reversi_formats::results::{Reader, write_game};
//!
//! let game = GameRecord::from_transcript(Size::STANDARD, "d3c3b3d2e1d6d7e3f4")?;
//! let mut text = Vec::new();
//! write_game(&game, &mut text);
//! assert!(text.starts_with(b"size = 8\nr2c3 alg1, r3c3\n"));
//! assert!(text.ends_with(b"alg1 = 13\nalg2 = 0\nwin = alg1\n"));
//!
//! let games: Vec<GameRecord> = Reader::strict(&text[..])?.collect::<Result<_, _>>()?;
//! assert_eq!(games, [game]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod line;
mod read;
mod write;

pub use read::Reader;
use reversi_engine::{GameRecord, Side};
pub use write::write_game;

/// What `results.txt` calls a side: Black is `alg1` and White is `alg2`.
pub const fn name(side: Side) -> &'static str {
    match side {
        Side::Black => "alg1",
        Side::White => "alg2",
    }
}

fn outcome(game: &GameRecord) -> &'static str {
    game.winner().map_or("draw", name)
}
