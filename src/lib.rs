//! A workbench for Reversi agents: name them or write them, play runs and tournaments, and grade games.
//!
//! ```
//! use reversi_lab::{Agent, Grader, Registry, Tournament, deciding_move};
//!
//! let lowest = Agent::from_fn("lowest", |turn| turn.best_by_key(|square| square.row()));
//! let minimax = Registry::new().agent("minimax:depth=2")?;
//! let outcome = Tournament::new([lowest, minimax]).with_games(10).with_seed(1).play()?;
//! println!("{}", outcome.standings);
//!
//! let grades = Grader::new().with_depth(2).grade(&outcome.games[0].record)?;
//! assert!(deciding_move(&grades).is_some());
//! # Ok::<(), reversi_lab::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Write an agent | [`Player`], with [`Agent::from_player`] or [`Agent::from_fn`] |
//! | Name a built-in agent, a configured one or a plugin | [`Registry`], and [`Worker`] for a compiled plugin |
//! | Turn input.txt into results.txt | [`Run`] |
//! | Find out which agent is stronger | [`Tournament`] |
//! | Say how strong one is, on a fixed scale | [`Rater`] |
//! | Ask for one move at a time | [`Seat`] and [`Referee`] |
//! | Step many games at once, to train an agent | [`Batch`], [`TreeSearch`] |
//! | Read a game file or a tournament's folder | [`GameSource`] |
//! | Find where a game was lost | [`Grader`] |
//! | Score an agent on positions, or label positions to train one | [`Suite`], [`Dataset`] |
//! | Search an agent's options for better values | [`Tuner`] |
//! | Compare Mastermind solvers | [`Registry::solver`] and [`mastermind::Comparison`] |
//!
//! The library never prints, exits or handles a signal. Long jobs take a [`Stop`] and tell a callback how far
//! they are, and what is amiss but no [`Error`] comes back as a [`Warning`].
//!
//! The default features are `report` (pages, figures and tables), `class` (`Class` and `Verifier`, for teachers)
//! and `cli` (the `reversi` and `mastermind` programs, with the browser's server). All of the above works
//! without them.

#[cfg(feature = "cli")]
mod cli;

pub use reversi_arena::{Entrant, Openings, PlayedGame, Settings, Standings};
pub use reversi_core::rating::{Opponent, Rated, Rater, Rung, ladder};
#[cfg(feature = "report")]
pub use reversi_core::{Analysis, Report, WrittenReport};
pub use reversi_core::{
    Attempt, Batch, Child, Dataset, DatasetSummary, Error, ErrorKind, Example, FirstFault, GameSource, Grade,
    Grader, IllegalAction, Losses, Moment, Outcome, Phase, Registry, Result, Run, SearchResult, Step, Suite,
    SuiteScore, Tournament, TreeSearch, Tuned, TunedOption, Tuner, Warning, Worker, blunders, deciding_move,
    misjudged_moves, read_sizes, write_legal, write_observation,
};
pub use reversi_engine::{
    Agent, Fault, GameInfo, GameRecord, Player, PlayerError, Position, Referee, Seat, Side, Size, Square,
    SquareSet, Stop, Thought, TimeControl, Turn, play_game,
};
pub use reversi_formats::games::Game;
#[cfg(feature = "class")]
pub use reversi_marking::*;
pub use {
    reversi_agents as agents, reversi_arena as arena, reversi_config as config, reversi_engine as engine,
    reversi_expert as expert, reversi_formats as formats, reversi_host as host,
    reversi_mastermind as mastermind,
};

/// The `main` of `reversi`.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn reversi() -> std::process::ExitCode {
    cli::exit(cli::reversi::main(std::env::args_os().collect()))
}

/// The `main` of `mastermind`.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn mastermind() -> std::process::ExitCode {
    cli::mastermind::main(std::env::args_os().collect())
}

/// Either `main`, by the first of `words`, for a process whose own arguments are an interpreter's.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_command(words: Vec<std::ffi::OsString>) -> std::process::ExitCode {
    match words.first() {
        Some(name) if name == "mastermind" => cli::mastermind::main(words),
        _ => cli::exit(cli::reversi::main(words)),
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;
