//! Game files in every format, through one [`Reader`] that knows a format by its content.
//!
//! ```
//! use reversi_formats::games::{Format, Reader, Writer};
//!
//! let text = "[Black \"Ann\"]\n[White \"Bob\"]\n1. F5 D6 2. C3\n";
//! let mut reader = Reader::new(text.as_bytes(), None)?;
//! assert_eq!(reader.format(), Format::Pgn);
//! let game = reader.next().unwrap()?;
//! assert_eq!(game.record().transcript(), "f5d6c3");
//!
//! let mut ggf = Vec::new();
//! Writer::ggf().write(&game, &mut ggf)?;
//! assert!(ggf.starts_with(b"(;GM[Othello]PC[]PB[Ann]PW[Bob]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod detect;
mod error;
mod fingerprint;
mod format;
mod game;
mod ggf;
mod json;
mod limits;
mod opening_names;
mod outcome;
mod pgn;
mod reader;
mod replay;
mod sgf;
mod transcript;
mod tree;
mod writer;
mod wthor;

pub use book::Book;
pub use error::GameError;
pub use format::Format;
pub use game::Game;
pub use opening_names::opening_name;
pub use outcome::{Ending, Outcome};
pub use reader::Reader;
pub(crate) use transcript::is_pass;
pub use writer::Writer;
