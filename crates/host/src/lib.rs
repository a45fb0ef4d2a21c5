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
//! A process keeps an agent's crash, endless loop or greed for memory from the program. Unless it has a
//! [`Sandbox`], an agent can still do whatever its user can.

mod build;
mod check;
mod codingame;
mod declaration;
mod engine;
mod error;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod ggf;
mod gtp;
mod host;
mod language;
mod library;
mod limits;
mod lines;
mod nboard;
mod plugin;
mod process;
mod program;
mod remote;
mod reserved;
mod sandbox;
mod served;
mod stdio;
#[cfg(test)]
mod testing;
mod whole;
mod worker;

pub use build::{BuildError, BuildErrorKind, BuildOptions, SharedSdks};
pub use check::{Check, Failure, Findings};
pub use engine::Engine;
pub use error::{LoadError, LoadErrorKind};
pub use gtp::serve_gtp;
pub use host::Host;
pub use language::Language;
pub use limits::Limits;
pub use nboard::serve_nboard;
pub use plugin::{Isolation, Plugin};
pub use reserved::is_reserved_name;
pub use sandbox::{NoSandbox, Sandbox};
pub use stdio::Diversion;
pub use whole::{End, Executable, Finished, RunLimits, Running, WholeProgram};
pub use worker::serve_worker;
