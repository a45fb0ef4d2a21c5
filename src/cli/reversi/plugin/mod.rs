mod check;
mod new;

use std::path::PathBuf;

use crate::cli::{Error, Result};

/// Start an agent of your own, or check one
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  reversi plugin new mine --lang python && reversi plugin check ./mine")]
pub(super) enum Plugin {
    New(new::New),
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
            Plugin::Check(command) => command.run(),
            Plugin::Worker { library } => reversi_host::serve_worker(&library).map_err(Error::failed),
        }
    }
}
