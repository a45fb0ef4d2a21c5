//! Plays many games and says what they show.
//!
//! A [`Tournament`] plays games, and keeps them in a folder that [`Stored`] reads back. A [`Tally`] counts games
//! from anywhere and gives their [`Standings`]. Under them lie [`Sample`] and [`Sprt`] for statistics.
//!
//! ```
//! use reversi_arena::{Entrant, Openings, Settings, Tournament};
//! use reversi_engine::{Agent, Stop};
//!
//! let entrants = reversi_agents::factories().into_iter().map(|factory| Entrant::new(Agent::new(factory)));
//! let mut settings = Settings::new(42);
//! settings.games = 4;
//! let tournament = Tournament::new(entrants.collect(), settings, Openings::Seeded)?;
//! let standings = tournament.start(None)?.play(std::num::NonZeroUsize::MIN, &Stop::new(), |_| ())?;
//! assert_eq!(standings.overall.games, 10 * 4);
//! println!("{}", standings.overall.verdict);
//! # Ok::<(), reversi_arena::TournamentError>(())
//! ```

mod columns;
mod entrant;
mod error;
mod fair_play;
mod game;
mod players;
mod standings;
mod stats;
mod store;
mod text;
mod tournament;

pub use columns::columns;
pub use entrant::Entrant;
pub use error::{TournamentError, TournamentErrorKind};
pub use fair_play::{FairPlay, Unplayed};
pub use game::{Forfeit, PlayedGame};
pub use players::Players;
pub use standings::{Pairing, Row, SprtState, Standings, Table, Tally, percent};
pub use stats::{EloModel, Estimate, Hypothesis, Rating, Sample, Sprt};
pub use store::{AgentRecord, Manifest, Stored};
pub use tournament::{Openings, Session, Settings, Shard, Tournament};
