//! The board in the browser: a small server for one machine, and the page that it serves.
//!
//! The page keeps each game's moves and sends them with every question, so the server holds no game that could be
//! lost. It holds the agents' players between their moves, the expert's ratings of positions, and the games of
//! the files that it was given to show.

mod api;
mod app;
mod guard;
mod lists;
mod offer;
mod page;
mod ratings;
mod refusal;
mod seats;
mod server;
mod stop_on_drop;

pub use lists::List;
pub use offer::Offer;
pub use server::Server;
