//! The board in the browser: a small server for one machine, and the page that it serves.
//!
//! The page keeps each game's moves and sends them with every question, so the server holds no game that could be
//! lost. It holds only the agents' players, between their moves.

mod api;
mod guard;
mod judge;
mod page;
mod refusal;
mod seats;
mod server;

pub use server::{Roster, Server};
