//! Flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use reversi_config::Config;
use reversi_engine::Size;

use super::{Error, Result};
use crate::machine;
use crate::registry::{read_config, usual_config};

#[derive(Args, Clone, Debug, Default)]
pub(crate) struct ConfigFlag {
    /// The configuration [default: config.toml, else config/config.toml, else built-in defaults]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigFlag {
    /// The file that the flag names, if any.
    pub(super) fn given(&self) -> Option<&Path> {
        self.config.as_deref()
    }

    /// The configuration alone, with no check of its Reversi agents.
    pub(crate) fn load(&self) -> Result<Config> {
        Ok(self.given().or(usual_config()).map_or_else(|| Ok(Config::default()), read_config)?)
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct SeedFlag {
    /// Makes every random choice repeatable
    #[arg(long, value_name = "N", value_parser = Config::parse_seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
}

impl SeedFlag {
    /// The flag's seed, else `fallback`, else a fresh one that is short enough to type.
    pub(crate) fn or(self, fallback: Option<u64>) -> u64 {
        self.seed.or(fallback).unwrap_or_else(machine::fresh_seed)
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct ThreadsFlag {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = machine::parse_threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl ThreadsFlag {
    pub(crate) fn get(self) -> NonZeroUsize {
        self.threads.unwrap_or_else(machine::cores)
    }
}

/// Reads the value of `--sizes`.
pub(crate) fn parse_sizes_flag(text: &str) -> Result<Vec<Size>> {
    reversi_formats::parse_sizes(text)
        .map_err(|error| Error::bad_call(format_args!("--sizes: {}", error.message())))
}
