//! Agents whose code is outside this program.

use reversi_config::{CommandConfig, PluginConfig};
use reversi_engine::Agent;

use crate::cli::Result;

pub(super) fn plugin(config: &PluginConfig, _verbose: bool) -> Result<Agent> {
    Err(config.path.error("this build cannot load plugins", "").into())
}

pub(super) fn command(config: &CommandConfig, _verbose: bool) -> Result<Agent> {
    Err(config.program.error("this build cannot run other programs", "").into())
}
