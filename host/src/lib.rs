//! Runs Reversi agents from dynamic libraries and external programs.

mod engine;
mod error;
mod ggf;
mod gtp;
mod host;
mod limits;
mod lines;
mod process;
mod remote;

pub use engine::Engine;
pub use error::LoadError;
pub use host::Host;
pub use limits::Limits;
