//! Game files in every format, through one [`Reader`] that knows a format by its content.
//!
//! Reading has two steps. A format's parser knows only syntax: it makes a draft of a game, which lists the moves
//! as they are written and the fields beside them. The rules then replay the draft, the same for every format.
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
mod claims;
mod detect;
mod draft;
mod error;
mod field;
mod format;
mod game;
mod ggf;
mod json;
mod limits;
mod moves;
mod opening_names;
mod outcome;
mod pgn;
mod reader;
mod rules;
mod sgf;
mod transcript;
mod tree;
mod writer;
mod wthor;

pub use book::Book;
pub use error::GameError;
pub use format::Format;
pub use game::Game;
pub(crate) use moves::is_pass;
pub use opening_names::opening_name;
pub use outcome::{Ending, Outcome};
pub use reader::Reader;
pub use writer::Writer;
