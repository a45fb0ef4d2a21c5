//! The games of `--open`, and those of the files that pages have sent. A page gets their rows, and asks for a
//! game when it is chosen.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use reversi_core::{GameSource, Result};
use reversi_engine::{Side, Size};
use reversi_formats::games::{Format, Game};

/// A list's rows go to the page at once.
const MOST_IN_A_LIST: usize = 100_000;
/// Beyond this many games, the files that were sent first are forgotten.
const MOST_SENT: usize = 2 * MOST_IN_A_LIST;

/// The games of a file or of a tournament.
pub struct List {
    /// Random, so that what a page remembers of another run's list cannot name this one.
    pub(crate) id: String,
    pub(crate) title: String,
    /// There is at least one.
    pub(crate) games: Vec<Game>,
    pub(crate) warnings: Vec<String>,
}

impl List {
    /// Reads a game file or a tournament's folder. `size` is as for [`GameSource::open`].
    ///
    /// # Errors
    /// If it has no game that can be read.
    pub fn open(path: &Path, size: Option<Size>) -> Result<List> {
        List::read(path.display().to_string(), GameSource::open(path, size)?)
    }

    pub(crate) fn read(title: String, source: GameSource) -> Result<List> {
        let is_results = source.format() == Some(Format::Results);
        let read = source.list(MOST_IN_A_LIST)?;
        // Only results.txt calls its players alg1 and alg2. Elsewhere, one without a name goes by their colour.
        let labelled = |game: Game| {
            game.with_name(Side::Black, Side::Black.label()).with_name(Side::White, Side::White.label())
        };
        let games = if is_results { read.games.into_iter().map(labelled).collect() } else { read.games };
        let warnings = read.warnings.iter().map(ToString::to_string).collect();
        Ok(List { id: reversi_jobs::fresh_seed().to_string(), title, games, warnings })
    }
}

#[derive(Default)]
pub(crate) struct Lists {
    /// The one that the page starts in.
    pub(crate) opened: Option<Arc<List>>,
    sent: Mutex<VecDeque<Arc<List>>>,
}

impl Lists {
    pub(crate) fn add(&self, list: Arc<List>) {
        let mut sent = self.sent.lock().unwrap_or_else(PoisonError::into_inner);
        sent.push_back(list);
        while sent.iter().map(|list| list.games.len()).sum::<usize>() > MOST_SENT {
            sent.pop_front();
        }
    }

    pub(crate) fn get(&self, id: &str) -> Option<Arc<List>> {
        let sent = self.sent.lock().unwrap_or_else(PoisonError::into_inner);
        self.opened.iter().chain(sent.iter()).find(|list| list.id == id).cloned()
    }
}
