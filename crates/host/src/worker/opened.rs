//! The files that a plugin's workers say they have opened.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use reversi_engine::OpenedFile;

/// Only an agent that makes up a name for each move has more. This keeps it from filling our memory.
const MOST_FILES: usize = 100_000;

/// Each once, oldest first.
#[derive(Debug, Default)]
pub(crate) struct OpenedFiles(Mutex<(Vec<OpenedFile>, HashSet<OpenedFile>)>);

impl OpenedFiles {
    pub(super) fn add(&self, file: OpenedFile) {
        let (list, seen) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if list.len() < MOST_FILES && seen.insert(file.clone()) {
            list.push(file);
        }
    }

    pub(crate) fn after(&self, skipped: usize) -> Vec<OpenedFile> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).0.get(skipped..).unwrap_or_default().to_vec()
    }
}
