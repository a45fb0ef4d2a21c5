mod check;

use std::path::PathBuf;

use reversi_host::Language;

use crate::cli::{Error, Made, New, Result, say};

/// Start an agent of your own, build it, or check it
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  reversi plugin new mine\n  reversi plugin check ./mine")]
pub(super) enum Plugin {
    /// Make a folder with a working agent, to build on
    #[command(
        after_help = "Examples:\n  reversi plugin new mine\n  reversi plugin new plugins/mine --lang python"
    )]
    New(New),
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
            Plugin::New(command) => {
                let Made { name, word, table } = command.make("reversi", "agent", Language::scaffold)?;
                say!("  reversi --alg1 {word} --alg2 greedy-flip --sizes 8")?;
                say!(
                    "\nOr name it in config.toml, by changing the alg1 line and adding the table at the end:\n"
                )?;
                say!("  alg1 = \"{name}\"\n\n{table}")
            }
            Plugin::Build(command) => command.run(),
            Plugin::Check(command) => command.run(),
            Plugin::Worker { library } => reversi_host::serve_worker(&library).map_err(Error::failed),
        }
    }
}
