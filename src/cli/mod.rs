//! The two programs, and what their commands need from the outside world.

pub(crate) mod mastermind;
pub(crate) mod reversi;

mod atomic;
mod error;
mod flags;
mod interrupt;
mod output;
mod progress;
mod prompt;
mod words;

pub(crate) use atomic::{AtomicFile, would_replace};
pub(crate) use error::{Error, Result, exit};
pub(crate) use flags::{ConfigFlag, SeedFlag, ThreadsFlag, move_time_flag, parse_sizes_flag};
pub(crate) use interrupt::{request_on_interrupt, stop_on_interrupt};
pub(crate) use output::{note, say, say_json, write_stdout};
pub(crate) use progress::Progress;
pub(crate) use prompt::ask;
pub(crate) use words::{columns, counted, shell_word};
