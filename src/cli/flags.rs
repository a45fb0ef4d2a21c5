//! Flags that mean the same in every command.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use reversi_config::{Config, Setting};
use reversi_engine::{Size, TimeControl, parse_duration};
use reversi_jobs::{cores, fresh_seed, parse_threads};

use super::{Error, Result};
use reversi_core::tournament::read_clock;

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
        self.seed.or(fallback).unwrap_or_else(fresh_seed)
    }
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct ThreadsFlag {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl ThreadsFlag {
    pub(crate) fn get(self) -> NonZeroUsize {
        self.threads.unwrap_or_else(cores)
    }
}

/// How long an agent may think.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct TimeFlags {
    /// The time for each move, such as 100ms
    #[arg(long, value_name = "TIME", value_parser = parse_duration, conflicts_with = "clock")]
    move_time: Option<Duration>,
    /// An agent's time for a game, and what it gains with each move, such as 10s+0.1s
    #[arg(long, value_name = "TIME[+TIME]")]
    clock: Option<String>,
}

impl TimeFlags {
    pub(crate) fn get(&self) -> Result<TimeControl> {
        match &self.clock {
            Some(clock) => Ok(read_clock(&Setting::typed(clock))?),
            None => Ok(self.move_time.map_or(TimeControl::Unlimited, TimeControl::PerMove)),
        }
    }
}

/// How far the expert looks when it judges.
#[derive(Args, Clone, Copy, Debug, Default)]
pub(crate) struct ExpertFlags {
    /// How many moves ahead the expert looks
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=60), allow_negative_numbers = true)]
    depth: Option<u32>,
    /// The expert solves positions with at most this many empty squares
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=60), allow_negative_numbers = true)]
    exact: Option<u32>,
}

impl ExpertFlags {
    /// Passes the flags that were given to a job, through its two methods.
    pub(crate) fn onto<T>(self, job: T, with_depth: fn(T, u32) -> T, with_exact: fn(T, u32) -> T) -> T {
        given(given(job, self.depth, with_depth), self.exact, with_exact)
    }
}

/// Reads the value of `--sizes`.
pub(crate) fn parse_sizes_flag(text: &str) -> Result<Vec<Size>> {
    reversi_formats::parse_sizes(text)
        .map_err(|error| Error::bad_call(format_args!("--sizes: {}", error.message())))
}

/// Passes a flag's value to a job, if the flag was given.
pub(crate) fn given<J, T>(job: J, value: Option<T>, with: impl FnOnce(J, T) -> J) -> J {
    if let Some(value) = value { with(job, value) } else { job }
}

/// The same for a flag that has no value.
pub(crate) fn switched<J>(job: J, is_given: bool, with: fn(J) -> J) -> J {
    if is_given { with(job) } else { job }
}
