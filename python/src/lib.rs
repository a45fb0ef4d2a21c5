//! `reversi_lab._native`: Python's values to the library's and back. `reversi_lab/_native.pyi` has its types.

mod agent;
mod arrays;
mod batch;
mod dataset;
mod errors;
mod function;
mod game;
mod lab;
mod position;
mod search;
mod vocabulary;
mod wait;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        agent::Agent,
        batch::{Batch, legal, observe, opening},
        dataset::dataset,
        game::{GameRecord, read_games},
        lab::{analyze, report, solve, tournament},
        position::Position,
        run_command,
        search::Search,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        crate::vocabulary::Vocabulary::install(module)
    }
}

/// Runs `reversi` or `mastermind`, whichever is the first word, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let code = py.detach(|| reversi_lab::run_command(words));
    // A Rust program does this as it ends, and Python will not.
    let _ = std::io::stdout().flush();
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}

/// Passes an argument to a job, if it was given.
fn given<J, T>(job: J, value: Option<T>, with: impl FnOnce(J, T) -> J) -> J {
    if let Some(value) = value { with(job, value) } else { job }
}
