//! Reads `config.toml`.
//!
//! This crate knows the file's keys but no agent. It hands out each value as a [`Setting`] that remembers its
//! place, so whoever finds fault with a value can show the line that it came from.
//!
//! ```
//! use reversi_config::Config;
//!
//! let config = Config::parse("config.toml".as_ref(), "alg1 = \"minmax\"\n")?;
//! let error = config.alg1().unknown("agent", ["random", "minimax"]);
//! assert!(error.to_string().contains("^^^^^^^^ did you mean \"minimax\"?"));
//! # Ok::<(), reversi_config::ConfigError>(())
//! ```

mod agent;
mod config;
mod error;
mod names;
mod setting;
mod table;

pub use agent::{AgentConfig, CommandConfig, PluginConfig, Source};
pub use config::Config;
pub use error::ConfigError;
pub use names::same_name;
pub use setting::Setting;
