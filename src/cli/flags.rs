//! Flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use rand::TryRng;
use reversi_config::Config;
use reversi_engine::{Size, TimeControl};

use super::{Error, Result, shell_word};

#[derive(Args, Clone, Debug, Default)]
pub(crate) struct ConfigFlag {
    /// The configuration [default: config.toml, else config/config.toml, else built-in defaults]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigFlag {
    const LIMIT: u64 = 1 << 20;

    /// The file that applies, if any.
    pub(crate) fn path(&self) -> Option<&Path> {
        let mut usual = ["config.toml", "config/config.toml"].into_iter().map(Path::new);
        self.config.as_deref().or_else(|| usual.find(|path| path.symlink_metadata().is_ok()))
    }

    pub(crate) fn load(&self) -> Result<Config> {
        let Some(path) = self.path() else { return Ok(Config::default()) };
        let text =
            reversi_formats::text::read(path, Self::LIMIT).map_err(|error| Error::reading(path, error))?;
        Ok(Config::parse(path, &text)?)
    }

    /// The flag as it goes into a suggested command, after a space; or nothing.
    pub(crate) fn repeated(&self) -> String {
        let flag = |path: &PathBuf| format!(" --config {}", shell_word(&path.to_string_lossy()));
        self.config.as_ref().map(flag).unwrap_or_default()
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
    pub(crate) fn or(self, fallback: Option<u64>) -> Result<u64> {
        let fresh = || rand::rngs::SysRng.try_next_u32().map(u64::from);
        let no_entropy =
            |error| Error::failed(format_args!("cannot draw a seed: {error}; give one with --seed"));
        self.seed.or(fallback).map_or_else(|| fresh().map_err(no_entropy), Ok)
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct ThreadsFlag {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = ThreadsFlag::parse, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl ThreadsFlag {
    const MOST: usize = 1024;

    pub(crate) fn parse(text: &str) -> std::result::Result<NonZeroUsize, String> {
        let count = text.trim().parse().ok().filter(|count: &NonZeroUsize| count.get() <= Self::MOST);
        count.ok_or_else(|| {
            format!("{text:?} is not a thread count; write a whole number from 1 to {}", Self::MOST)
        })
    }

    pub(crate) fn get(self) -> NonZeroUsize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

/// Reads the value of `--sizes`.
pub(crate) fn parse_sizes_flag(text: &str) -> Result<Vec<Size>> {
    reversi_formats::parse_sizes(text)
        .map_err(|error| Error::bad_call(format_args!("--sizes: {}", error.message())))
}

/// `--move-time` as it goes into a suggested command, after a space; or nothing.
pub(crate) fn move_time_flag(time: TimeControl) -> String {
    match time {
        TimeControl::PerMove(limit) => format!(" --move-time {}ms", limit.as_secs_f64() * 1e3),
        _ => String::new(),
    }
}
