//! One file of an agent, and whether it is still the same.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use reversi_jobs::sha256_of;

/// The hash of a file that an agent has looked for in vain. If it turns up, the agent has changed.
pub(super) const ABSENT: &str = "absent";

pub(super) struct Snapshot {
    pub(super) path: PathBuf,
    /// Its name in the manifest. Shards run on machines that keep an agent in different places, so it is no path.
    pub(super) key: String,
    pub(super) hash: String,
    stamp: Option<Stamp>,
}

/// What a write changes. It is much cheaper to read than the file.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Copying can keep the time of modification, but not this.
    changed: Option<SystemTime>,
}

impl Stamp {
    /// `None` if there is no such file.
    fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        let modified = metadata.modified().ok();
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            let since = std::time::Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
            SystemTime::UNIX_EPOCH.checked_add(since)
        };
        #[cfg(not(unix))]
        let changed = modified;
        Some(Stamp { length: metadata.len(), modified, changed })
    }
}

impl Snapshot {
    pub(super) fn of(path: &Path, key: String) -> io::Result<Snapshot> {
        // The stamp comes first, so that a write during the hashing shows later.
        let stamp = Stamp::of(path);
        let hash = if stamp.is_some() { sha256_of(File::open(path)?)? } else { ABSENT.to_owned() };
        Ok(Snapshot { path: std::path::absolute(path)?, key, hash, stamp })
    }

    /// Whether it was written between `time` and now.
    pub(super) fn is_newer_than(&self, time: SystemTime) -> bool {
        let changed = self.stamp.as_ref().and_then(|stamp| stamp.changed);
        changed.is_some_and(|changed| (time..SystemTime::now()).contains(&changed))
    }

    /// What has become of the file, if it is no longer the same.
    pub(super) fn fate(&mut self) -> io::Result<Option<&'static str>> {
        if Stamp::of(&self.path) == self.stamp {
            return Ok(None);
        }
        let now = Snapshot::of(&self.path, self.key.clone())?;
        let fate = fate(&self.hash, &now.hash);
        if fate.is_none() {
            *self = now;
        }
        Ok(fate)
    }
}

/// What has become of a file with these two hashes, if they differ.
pub(super) fn fate(before: &str, after: &str) -> Option<&'static str> {
    match (before, after) {
        _ if before == after => None,
        (ABSENT, _) => Some("is new"),
        (_, ABSENT) => Some("is gone"),
        _ => Some("has changed"),
    }
}
