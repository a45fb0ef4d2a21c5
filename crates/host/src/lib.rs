//! Runs Reversi agents from dynamic libraries and external programs, and serves agents to other programs.
//!
//! A [`Plugin`] or an [`Engine`] loads into the same `PlayerFactory` that a built-in agent has:
//!
//! ```no_run
//! use reversi_engine::{Agent, Size, play_game};
//! use reversi_host::{Engine, Host, Plugin};
//!
//! let host = Host::new().with_worker(["reversi", "plugin", "worker"]);
//! let mine = Agent::new(Plugin::new("mine").load(&host)?.remove(0));
//! let rhino = Agent::new(Engine::gtp(["gtp-rhino", "-l", "1"]).load("rhino", &host)?);
//! let game = play_game(Size::STANDARD, 1, &mut mine.create()?, &mut rhino.create()?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Plugin::load_solvers`] does the same for Mastermind.
//!
//! A process keeps an agent's crash, endless loop or greed for memory from the program. It is not a sandbox: an
//! agent can do whatever its user can.

mod check;
mod declaration;
mod engine;
mod error;
mod game;
mod ggf;
mod gtp;
mod host;
mod library;
mod limits;
mod lines;
mod nboard;
mod plugin;
mod process;
mod program;
mod remote;
mod scaffold;
mod served;
mod stdio;
#[cfg(test)]
mod testing;
mod worker;

pub use check::{Check, Failure, Findings};
pub use engine::Engine;
pub use error::{LoadError, LoadErrorKind};
pub use gtp::serve_gtp;
pub use host::Host;
pub use limits::Limits;
pub use nboard::serve_nboard;
pub use plugin::{Isolation, Plugin, unbuilt_change};
pub use scaffold::Language;
pub use stdio::Diversion;
pub use worker::serve_worker;
