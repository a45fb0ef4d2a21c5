//! What a teacher asks for.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use reversi_core::registry::CheckTerms;
use reversi_jobs::Context;
use serde::{Deserialize, Serialize};

/// One run of marking.
#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    pub(super) submissions: PathBuf,
    pub(super) assignment: Assignment,
    pub(super) options: Options,
    /// A student's name or id, and the path that counts for them.
    pub(super) choices: Vec<(String, PathBuf)>,
    pub(super) context: Context,
    pub(super) forgets_options: bool,
    pub(super) drops_missing: bool,
    /// It is never stored, so that nobody's code runs unconfined because of an earlier day's flag.
    pub(super) is_unconfined: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Assignment {
    #[default]
    Reversi,
    Mastermind,
}

/// The settings that the folder keeps. Each holds until a later run gives another; `None` is the default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Options {
    /// The sizes in the teacher's input.txt.
    pub(super) input: Option<Vec<usize>>,
    pub(super) strict: Option<bool>,
    pub(super) rules: Option<Vec<String>>,
    pub(super) harness: Option<PathBuf>,
    pub(super) sizes: Option<Vec<usize>>,
    pub(super) games: Option<u64>,
    pub(super) openings: Option<bool>,
    pub(super) move_time: Option<Duration>,
    pub(super) build_time: Option<Duration>,
    pub(super) time_limit: Option<Duration>,
    pub(super) hide_names: Option<bool>,
    /// By the student's key, the paths that count. The latest comes first.
    pub(super) choices: BTreeMap<String, Vec<PathBuf>>,
}

impl Options {
    /// These, with the `stored` ones in their gaps.
    pub(super) fn or(self, stored: Options) -> Options {
        Options {
            input: self.input.or(stored.input),
            strict: self.strict.or(stored.strict),
            rules: self.rules.or(stored.rules),
            harness: self.harness.or(stored.harness),
            sizes: self.sizes.or(stored.sizes),
            games: self.games.or(stored.games),
            openings: self.openings.or(stored.openings),
            move_time: self.move_time.or(stored.move_time),
            build_time: self.build_time.or(stored.build_time),
            time_limit: self.time_limit.or(stored.time_limit),
            hide_names: self.hide_names.or(stored.hide_names),
            choices: stored.choices,
        }
    }

    pub(super) fn build_time(&self) -> Duration {
        self.build_time.unwrap_or(CheckTerms::CLASS_BUILD_TIME)
    }
}
