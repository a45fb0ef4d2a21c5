use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::cli::{Error, Result, remark};

/// Write a commented config.toml and an input.txt here, keeping any that exist
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reversi init\n  reversi")]
pub(super) struct Init {}

impl Init {
    pub(super) fn run(self) -> Result {
        // A new ./config.toml would hide this one.
        let nested = Path::new("config/config.toml");
        let config = if nested.exists() && !Path::new("config.toml").exists() {
            nested
        } else {
            "config.toml".as_ref()
        };
        write_new(config, include_str!("config.toml"))?;
        write_new("input.txt".as_ref(), "4,6,8,10,12,14,16\n")?;
        remark!("Next, run `reversi` to play the games and write results.txt.")
    }
}

fn write_new(path: &Path, text: &str) -> Result {
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            remark!("Kept {}, which exists.", path.display())
        }
        Err(error) => Err(Error::writing(path, error)),
        Ok(mut file) => {
            file.write_all(text.as_bytes()).map_err(|error| {
                // Half a file would be kept by the next try.
                let _ = fs::remove_file(path);
                Error::writing(path, error)
            })?;
            remark!("Wrote {}.", path.display())
        }
    }
}
