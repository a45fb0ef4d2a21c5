//! The two programs, and what their commands need from the outside world.

pub(crate) mod mastermind;
pub(crate) mod reversi;

mod agents;
mod build;
mod check;
mod class;
mod error;
mod flags;
mod games;
mod interrupt;
mod new;
mod output;
mod progress;
mod prompt;
mod registry;
mod start;

pub(crate) use build::Build;
pub(crate) use check::{CheckFlags, refuse_whole_program};
pub(crate) use error::{Error, Result, exit, warn};
pub(crate) use flags::{
    ConfigFlag, ExpertFlags, SeedFlag, ThreadsFlag, TimeFlags, given, parse_sizes_flag, switched,
};
pub(crate) use games::{Names, keep_input, named_game, notation_of, parse_game_number, parse_position};
pub(crate) use interrupt::{request_on_interrupt, stop_on_interrupt};
pub(crate) use new::{Made, New};
pub(crate) use output::{note, remark, say, say_json, shown, unheard, write_stderr, write_stdout};
pub(crate) use progress::Progress;
pub(crate) use prompt::ask;
pub(crate) use registry::InTerminal;
pub(crate) use reversi_arena::columns;
pub(crate) use reversi_engine::words::counted;
pub(crate) use start::StartFlags;

pub(crate) use reversi_core::shell::shell_word;
pub(crate) use reversi_jobs::AtomicFile;
