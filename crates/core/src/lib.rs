//! The registry of agents, and the jobs that play them. Programs reach these through the crate `reversi-lab`.
//!
//! The modules that are public here serve the front ends: the commands, the browser's server and marking.

mod batch;
mod dataset;
mod error;
pub mod games;
pub mod grading;
mod moment;
pub mod rating;
pub mod reading;
pub mod registry;
#[cfg(feature = "report")]
pub mod report;
mod reported;
mod run;
pub mod shell;
pub mod solving;
mod suite;
pub mod tournament;
mod tune;
mod warning;

pub use batch::{
    Batch, Child, IllegalAction, SearchResult, Step, TreeSearch, write_legal, write_observation,
};
pub use dataset::{Dataset, DatasetSummary, Example};
pub use error::{Error, ErrorKind, Result};
pub use games::GameSource;
pub use grading::{Grade, Grader, Losses, Phase, deciding_move, misjudged_moves};
pub use moment::Moment;
pub use registry::{Registry, Worker};
#[cfg(feature = "report")]
pub use report::{Analysis, Report, WrittenReport};
pub use reported::Reported;
pub use reversi_arena::{FirstFault, Outcome};
pub use run::{Run, read_sizes};
pub use suite::{Attempt, Suite, SuiteScore, blunders};
pub use tournament::Tournament;
pub use tune::{Tuned, TunedOption, Tuner};
pub use warning::Warning;
