//! The folder of the marks, and what it remembers so that the next run does only the new work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::entry::Record;
use super::groups::Groups;
use super::mistakes::Costliest;
use reversi_core::{Error, Result};
use reversi_jobs::{AtomicFile, fresh_seed};

const VERSION: u32 = 1;
const MEMORY: &str = "work/class.json";
/// All that we write there. Whatever else is in the folder is the teacher's.
const OURS: [&str; 5] = ["index.html", "marks.csv", "students", "league", "work"];

/// What `work/class.json` holds.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Memory {
    version: u32,
    pub(super) seed: u64,
    /// Keeps students from working out each other's aliases.
    pub(super) salt: u64,
    /// The league's sizes, time and seed, and its games for each pairing.
    pub(super) terms: String,
    pub(super) games: u64,
    pub(super) groups: Groups,
    /// By the digest of the agent's files.
    pub(super) agents: BTreeMap<String, Record>,
    /// By the digest of the game and the side.
    pub(super) mistakes: BTreeMap<String, Option<Costliest>>,
    /// The files in `students`.
    pages: BTreeSet<String>,
}

pub(super) struct Folder {
    pub(super) path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Takes a folder that has no marks yet, or those of an earlier run.
    pub(super) fn claim(path: &Path, submissions: &Path) -> Result<(Folder, Memory)> {
        let refuse =
            |why: String| Err(Error::unsuitable(format_args!("{why}; choose another folder with --out")));
        let (real, submissions) = (resolved(path), resolved(submissions));
        if real.starts_with(&submissions) || OURS.iter().any(|name| submissions.starts_with(real.join(name)))
        {
            return refuse(format!("marks in {} would change the folder of the submissions", path.display()));
        }
        let (file, lock) = (path.join(MEMORY), path.join("work/.lock"));
        let mut in_the_way =
            OURS.iter().map(|name| path.join(name)).filter(|path| path.symlink_metadata().is_ok());
        if let Some(other) = in_the_way.next().filter(|_| !lock.exists()) {
            return refuse(format!("{} exists and is not from an earlier marking", other.display()));
        }
        let open = |()| File::options().write(true).create(true).truncate(false).open(&lock);
        let lock = fs::create_dir_all(path.join("work/agents")).and_then(open);
        let lock = lock.map_err(|error| Error::writing(path, error))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return refuse(format!("another process is writing to {}", path.display()));
        }
        let memory = match fs::read(&file).map(|bytes| serde_json::from_slice::<Memory>(&bytes)) {
            Ok(Ok(memory)) if memory.version == VERSION => memory,
            Ok(_) => return refuse(format!("{} is damaged or of a later version", file.display())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let salt = fresh_seed() << 32 | fresh_seed();
                Memory { version: VERSION, seed: fresh_seed(), salt, ..Memory::default() }
            }
            Err(error) => return Err(Error::reading(&file, error)),
        };
        Ok((Folder { path: path.into(), _lock: lock }, memory))
    }

    pub(super) fn remember(&self, memory: &Memory) -> Result {
        let text =
            serde_json::to_vec_pretty(memory).map_err(|error| Error::writing(&self.path, error.into()))?;
        Ok(AtomicFile::save(&self.path.join(MEMORY), &text)?)
    }

    /// Where the agent with this digest is kept once it is built.
    pub(super) fn agent(&self, digest: &str) -> PathBuf {
        resolved(&self.path).join("work/agents").join(digest)
    }

    pub(super) fn league(&self) -> PathBuf {
        self.path.join("league")
    }

    /// Removes the built agents that are no longer remembered.
    pub(super) fn sweep(&self, memory: &Memory) -> Result {
        let entries = fs::read_dir(self.agent("")).into_iter().flatten().flatten();
        let mut stale =
            entries.filter(|entry| !memory.agents.contains_key(&*entry.file_name().to_string_lossy()));
        stale.try_for_each(|entry| remove_folder(&entry.path()))
    }

    /// Writes the students' pages by their files' names, and removes those of students who have gone.
    pub(super) fn hand_back(&self, memory: &mut Memory, pages: &BTreeMap<String, String>) -> Result {
        let folder = self.path.join("students");
        fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, error))?;
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if memory.pages.contains(&name) && !pages.contains_key(&name) {
                fs::remove_file(entry.path()).map_err(|error| Error::writing(&entry.path(), error))?;
            }
        }
        memory.pages = pages.keys().cloned().collect();
        self.remember(memory)?;
        Ok(pages.iter().try_for_each(|(name, page)| AtomicFile::save(&folder.join(name), page.as_bytes()))?)
    }
}

pub(super) fn remove_folder(path: &Path) -> Result {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::writing(path, error)),
        _ => Ok(()),
    }
}

/// A path without links or `..`, even if its end does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or(path.into()).components() {
        match part {
            std::path::Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}
