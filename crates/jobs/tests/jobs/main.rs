//! The job layer on its own. `tests/cli/folders` tries the jobs that stand on it.

mod folder;
mod journal;
mod lock;
mod map;
mod runner;

use std::fs;
use std::path::Path;

/// The names in a folder, sorted.
fn entries(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}
