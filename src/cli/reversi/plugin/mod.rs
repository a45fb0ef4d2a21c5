mod check;
mod new;

use std::path::PathBuf;

use crate::cli::{Error, Result};

/// Start an agent of your own, build it, or check it
#[derive(clap::Subcommand)]
#[command(
    after_help = "Example:\n  reversi plugin new mine\n  reversi plugin build ./mine\n  reversi plugin check ./mine"
)]
pub(super) enum Plugin {
    New(new::New),
    Build(crate::cli::Build),
    Check(check::Check),
    /// Play a library's agent for the program that started this one
    #[command(hide = true)]
    Worker {
        library: PathBuf,
    },
}

impl Plugin {
    pub(super) fn run(self) -> Result {
        match self {
            Plugin::New(command) => command.run(),
            Plugin::Build(command) => command.run(),
            Plugin::Check(command) => command.run(),
            Plugin::Worker { library } => reversi_host::serve_worker(&library).map_err(Error::failed),
        }
    }
}
