//! Reversi on boards from 4x4 to 16x16: the rules, the [`Player`] trait and the [`Referee`].
//!
//! An agent is one method:
//!
//! ```
//! use std::cmp::Reverse;
//! use reversi_engine::{Player, PlayerError, Side, Size, Square, Turn, play_game};
//!
//! struct FewestReplies;
//!
//! impl Player for FewestReplies {
//!     fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
//!         let position = turn.position();
//!         Ok(turn.best_by_key(|square| Reverse(position.after(square).legal_moves().len())))
//!     }
//! }
//!
//! let game = play_game(Size::STANDARD, 42, &mut FewestReplies, &mut FewestReplies)?;
//! assert!(game.is_over());
//! println!("{} ended {} to {}", game.transcript(), game.count(Side::Black), game.count(Side::White));
//! # Ok::<(), reversi_engine::Fault>(())
//! ```
//!
//! [`Position`] is all that most agents need. A deep search can go faster through [`bitboard`].
//! This crate has no dependencies and opens no files.

mod agent;
pub mod bitboard;
mod board_string;
mod fault;
mod handle;
mod options;
mod perft;
mod player;
mod position;
mod record;
mod referee;
mod rng;
mod seat;
mod select;
mod side;
mod size;
mod sources;
mod square;
mod square_set;
mod stop;
mod symmetry;
mod thought;
mod time;
mod transcript;
mod turn;
#[doc(hidden)]
pub mod words;

pub use agent::{Agent, AgentInfo, Factory, PlayerFactory};
pub use board_string::BoardError;
pub use fault::{Fault, FaultKind};
pub use handle::{AgentHandle, AgentSource, GameFactory, ImplementedBy, OpenedFile};
pub use options::{OptionError, OptionKind, OptionSpec, Options};
pub use perft::perft;
pub use player::{GameInfo, Player, PlayerError};
pub use position::{MoveError, Position};
pub use record::{GameRecord, Move, Ply};
pub use referee::{Referee, guarded, play_game};
pub use rng::Rng;
pub use seat::Seat;
pub use side::Side;
pub use size::{Size, SizeError};
pub use sources::SOURCES;
pub use square::{Square, SquareError};
pub use square_set::{SquareSet, Squares};
pub use stop::Stop;
pub use thought::{MoveReport, Thought};
pub use time::{ProcessorTime, TimeControl, TimeError, parse_duration};
pub use transcript::TranscriptError;
pub use turn::Turn;
