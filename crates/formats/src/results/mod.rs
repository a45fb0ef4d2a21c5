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

use std::{fs::File, io, path::Path};

pub(crate) use read::LONGEST_LINE;
pub use read::Reader;
use reversi_engine::{GameRecord, Side};
pub use write::{write_game, write_with_flips};

use crate::ReadError;

/// The games of a file, as [`Reader::new`] or [`Reader::strict`] reads them.
///
/// # Errors
/// If the file cannot be opened.
pub fn open(
    path: &Path,
    is_strict: bool,
) -> io::Result<Box<dyn Iterator<Item = Result<GameRecord, ReadError>>>> {
    let file = io::BufReader::with_capacity(1 << 16, File::open(path)?);
    Ok(Box::new(if is_strict { Reader::strict(file) } else { Reader::new(file) }?))
}

/// What `results.txt` calls a side: Black is `alg1` and White is `alg2`.
pub const fn name(side: Side) -> &'static str {
    side.label()
}

/// Whether a game's last line says in plain words that nobody won, such as `win = draw`, `Tie!` or `no winner`.
///
/// The assignment that defines the format has no line for a tie, so every program spells its own.
pub fn is_tie(line: &str) -> bool {
    const WORDS: &str = "draw drawn draws tie tied ties none no noone nobody neither both equal equality even \
                         level same deuce scoreless stalemate";
    let line = line.to_lowercase();
    let has = |wanted| line.split(|c: char| !c.is_alphanumeric()).any(|word| word == wanted);
    match Side::BOTH.map(|side| has(name(side))) {
        [false, false] => WORDS.split(' ').any(has) || line.trim_end() == "win = -",
        [true, true] => WORDS.split(' ').any(has) || line.starts_with("win = "),
        _ => false,
    }
}

fn outcome(game: &GameRecord) -> &'static str {
    game.winner().map_or("draw", name)
}
