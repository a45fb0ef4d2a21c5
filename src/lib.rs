//! The `reversi` and `mastermind` programs.
//!
//! This library only lets the two share code. To play games from Rust, use `reversi-engine`.

mod cli;
mod games;
mod grading;
mod registry;

use std::process::ExitCode;

/// The `main` of `reversi`.
#[doc(hidden)]
pub fn reversi() -> ExitCode {
    cli::exit(cli::reversi::main())
}

/// The `main` of `mastermind`.
#[doc(hidden)]
pub fn mastermind() -> ExitCode {
    cli::mastermind::main()
}
