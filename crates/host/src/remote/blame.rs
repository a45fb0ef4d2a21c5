//! Whether a process failed because the machine ran short. Its last words give the hint, and we check that for
//! ourselves, so that no agent escapes a forfeit by printing them.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::thread;

use super::Launch;
use crate::process::{Ending, inherited_memory_limit};

/// How Rust, C++ and Python say that an allocation was refused.
const NO_MEMORY: [&str; 3] = ["memory allocation of", "bad_alloc", "MemoryError"];
const NO_SPACE: [&str; 3] = ["No space left on device", "quota exceeded", "not enough space on the disk"];
const NO_PROCESS: [&str; 4] =
    ["Resource temporarily unavailable", "can't start new thread", "Cannot fork", "pthread_create"];
/// What else a compiler, or Cargo, may say that it lacks.
const OTHER_LACKS: [&str; 6] = [
    "offline",
    "File size limit",
    "File too large",
    "Too many open files",
    "Cannot allocate",
    "out of memory",
];

/// Whether `words` name something that a machine can run short of. That alone proves nothing.
pub(crate) fn tells_of_shortage(words: &str) -> bool {
    let (words, lacks) =
        (words.to_lowercase(), [&NO_MEMORY[..], &NO_SPACE, &NO_PROCESS, &OTHER_LACKS].concat());
    lacks.iter().any(|lack| words.contains(&lack.to_lowercase()))
}

/// What is known of a failure.
pub(super) struct Evidence<'a> {
    pub(super) ending: Option<Ending>,
    /// The message, and the lines that the process printed last.
    pub(super) words: Vec<&'a str>,
}

impl Evidence<'_> {
    fn mentions(&self, phrases: &[&str]) -> bool {
        self.words.iter().any(|line| phrases.iter().any(|phrase| line.contains(phrase)))
    }

    /// Whether it seems to have run into a limit of so many bytes.
    pub(super) fn met_memory_limit(&self, limit: u64) -> bool {
        // A table that doubles is refused while it holds less than half of the limit.
        let was_large =
            self.ending.and_then(|ending| ending.peak_memory).is_some_and(|peak| peak > limit / 3);
        was_large || self.mentions(&NO_MEMORY)
    }

    /// What the machine lacked, if that is the cause.
    pub(super) fn shortage(&self, launch: &Launch) -> Option<String> {
        let is_below_its_due = |&limit: &u64| launch.limits.memory.is_none_or(|due| limit < due);
        if self.ending.is_some_and(|ending| ending.was_out_of_memory) {
            Some("the system ran out of memory".into())
        } else if let Some(limit) = inherited_memory_limit().filter(is_below_its_due)
            && self.met_memory_limit(limit)
        {
            Some(format!("ulimit leaves it only {} MiB of memory", limit >> 20))
        } else if self.mentions(&NO_SPACE) && folders(launch).iter().any(|folder| is_full(folder)) {
            Some("the disk is full".into())
        } else if self.mentions(&NO_PROCESS) && !has_threads_to_spare() {
            Some("the system allows no more processes".into())
        } else {
            None
        }
    }
}

/// Where an agent is likely to write: where it runs, among the temporary files, and beside its code.
fn folders(launch: &Launch) -> Vec<PathBuf> {
    let files = launch.arguments.iter().map(Path::new).filter(|path| path.is_file());
    let usual = [launch.dir.clone().unwrap_or(".".into()), std::env::temp_dir()];
    files.filter_map(Path::parent).map(Path::to_owned).chain(usual).collect()
}

fn is_full(folder: &Path) -> bool {
    let written = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&vec![1; 1 << 20]));
    written.is_err_and(|error| matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded))
}

/// Threads count against the same limits as processes. A numerical library starts one for each core.
fn has_threads_to_spare() -> bool {
    let wanted = 16 + thread::available_parallelism().map_or(1, usize::from);
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        (0..wanted).all(|_| thread::Builder::new().spawn_scoped(scope, || drop(gate.read())).is_ok())
    })
}
