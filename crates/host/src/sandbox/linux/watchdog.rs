//! Ends a confined family of processes that grows too large or writes too much.
//!
//! The kernel's own limits cannot do this. That on processes counts all of a user's, so one agent could use up
//! another's, and it does not bind root. That on size is for one file.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use libc::pid_t;

const MOST_THREADS: u64 = 500;
const TOO_MANY_THREADS: &str = "the sandbox ended it for having more than 500 processes and threads";
pub(super) const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: u64 = 20_000;
const TOO_MUCH_WRITTEN: &str = "the sandbox ended it for writing more than 1 GiB or 20,000 files";

const TICK: Duration = Duration::from_millis(50);
/// Files take longer to count than processes, and cannot double by themselves.
const TICKS_FOR_FILES: u64 = 4;

/// One thread that looks after all the families of a sandbox, and runs only while there are any.
#[derive(Debug, Default)]
pub(in crate::sandbox) struct Watchdog(Mutex<Vec<Weak<Watched>>>);

/// A family, which is watched until this is dropped.
#[derive(Debug)]
pub(in crate::sandbox) struct Watched {
    /// Its first process writes the id of its group here.
    group: File,
    folders: Vec<PathBuf>,
    /// What they held before it started.
    before: Usage,
    breach: OnceLock<&'static str>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    bytes: u64,
    files: u64,
}

impl Usage {
    fn add(&mut self, file: &Metadata) {
        self.bytes = self.bytes.saturating_add(file.len());
        self.files += 1;
    }

    /// What is in `folders`, counted until that is past `most_files`. No link is followed.
    fn of(folders: &[PathBuf], most_files: u64) -> Usage {
        let (mut usage, mut pending) = (Usage::default(), folders.to_vec());
        while let Some(folder) = pending.pop().filter(|_| usage.files <= most_files) {
            let entries = match fs::read_dir(folder) {
                Ok(entries) => entries,
                // Folders nested past the longest path could hide anything.
                Err(error) if error.raw_os_error() == Some(libc::ENAMETOOLONG) => {
                    return Usage { bytes: u64::MAX, ..usage };
                }
                Err(_) => continue,
            };
            for entry in entries.flatten() {
                let Ok(file) = entry.metadata() else { continue };
                usage.add(&file);
                pending.extend(file.is_dir().then(|| entry.path()));
            }
        }
        usage
    }
}

impl Watched {
    /// Why the family was ended, if it was.
    pub(in crate::sandbox) fn breach(&self) -> Option<&'static str> {
        self.breach.get().copied()
    }

    fn group(&self) -> Option<pid_t> {
        let mut bytes = [0; size_of::<pid_t>()];
        self.group.read_exact_at(&mut bytes, 0).ok()?;
        // SAFETY: the call takes no pointer.
        Some(pid_t::from_ne_bytes(bytes)).filter(|&group| group > 1 && group != unsafe { libc::getpgrp() })
    }

    fn has_written_too_much(&self, members: &[pid_t]) -> bool {
        let mut usage = Usage::of(&self.folders, self.before.files + MOST_FILES);
        // A file that has been removed takes room for as long as it is open.
        let open = members.iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd"))).flatten().flatten();
        let files = open.flat_map(|link| fs::metadata(link.path()));
        let removed = files.filter(|file| file.is_file() && file.nlink() == 0);
        let once_each: HashMap<_, _> = removed.map(|file| ((file.dev(), file.ino()), file)).collect();
        once_each.values().for_each(|file| usage.add(file));
        usage.bytes.saturating_sub(self.before.bytes) > MOST_BYTES
            || usage.files > self.before.files + MOST_FILES
    }

    fn inspect(&self, groups: &HashMap<pid_t, Vec<pid_t>>, counts_files: bool) {
        let Some((&group, members)) = self.group().and_then(|group| groups.get_key_value(&group)) else {
            return;
        };
        // A folder has two links, and one more for each folder in it.
        let threads =
            |id| fs::metadata(format!("/proc/{id}/task")).map_or(0, |all| all.nlink().saturating_sub(2));
        let breach = if members.iter().map(threads).sum::<u64>() > MOST_THREADS {
            TOO_MANY_THREADS
        } else if counts_files && self.has_written_too_much(members) {
            TOO_MUCH_WRITTEN
        } else {
            return;
        };
        self.breach.get_or_init(|| breach);
        // SAFETY: the call takes no pointer. The group is the family's own, and had members a moment ago.
        unsafe { libc::killpg(group, libc::SIGKILL) };
    }
}

impl Watchdog {
    /// Watches the process group whose id will be written to `group`, and which may write in `folders`.
    pub(super) fn watch(self: &Arc<Self>, group: File, folders: Vec<PathBuf>) -> io::Result<Arc<Watched>> {
        let before = Usage::of(&folders, u64::MAX);
        let watched = Arc::new(Watched { group, folders, before, breach: OnceLock::new() });
        let mut families = self.families();
        if families.is_empty() {
            let watchdog = Arc::clone(self);
            thread::Builder::new().spawn(move || watchdog.run())?;
        }
        families.push(Arc::downgrade(&watched));
        Ok(watched)
    }

    fn families(&self) -> MutexGuard<'_, Vec<Weak<Watched>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self) {
        for tick in 1.. {
            thread::sleep(TICK);
            let families = {
                let mut families = self.families();
                families.retain(|family| family.strong_count() > 0);
                families.clone()
            };
            if families.is_empty() {
                return;
            }
            let groups = process_groups();
            for family in families.iter().filter_map(Weak::upgrade) {
                family.inspect(&groups, tick % TICKS_FOR_FILES == 0);
            }
        }
    }
}

/// The machine's processes, by their groups.
fn process_groups() -> HashMap<pid_t, Vec<pid_t>> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut groups = HashMap::<pid_t, Vec<pid_t>>::new();
    for id in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
        // SAFETY: the call takes no pointer.
        groups.entry(unsafe { libc::getpgid(id) }).or_default().push(id);
    }
    groups
}
