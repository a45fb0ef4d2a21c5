//! Plays many games and says what they show.
//!
//! A [`Plan`] plays a tournament, and keeps its games in a folder that [`Stored`] reads back. A [`Tally`] counts games
//! from anywhere and gives their [`Standings`]. Under them lie a [`GameRunner`] for fair games on many threads, and
//! [`Sample`] and [`Sprt`] for statistics. Programs usually begin with `reversi_lab::Tournament`, which builds a plan.
//!
//! ```
//! use reversi_arena::{Entrant, Plan};
//! use reversi_engine::Agent;
//!
//! let entrants = reversi_agents::factories().into_iter().take(3).map(|factory| Entrant::new(Agent::new(factory)));
//! let mut plan = Plan::new(entrants.collect());
//! plan.settings.games = 4;
//! let standings = plan.play(|_done, _total| (), |warning| eprintln!("{warning}"))?.standings;
//! assert_eq!(standings.overall.games, 3 * 4);
//! println!("{}", standings.overall.verdict);
//! # Ok::<(), reversi_arena::TournamentError>(())
//! ```

mod columns;
mod entrant;
mod error;
mod fair_play;
mod game;
mod players;
mod resources;
mod schedule;
mod standings;
mod stats;
mod store;
mod text;
mod tournament;

pub use columns::columns;
pub use entrant::Entrant;
pub use error::{TournamentError, TournamentErrorKind};
pub use fair_play::FairPlay;
pub use game::{Forfeit, PlayedGame};
pub use players::Players;
pub use resources::GameRunner;
pub use schedule::{Openings, Settings, Shard, random_opening};
pub use standings::{Comparison, Pairing, Row, SprtState, Standings, Table, Tally, percent};
pub use stats::{EloModel, Estimate, Hypothesis, Rating, Sample, Sprt, bisect};
pub use store::{AgentRecord, ChangedFile, Lineup, Manifest, Shards, Stored};
pub use tournament::{FirstFault, Outcome, Plan};
