//! The files that an agent is made of, and whether they are still the same.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use reversi_engine::words::printable;
use reversi_engine::{Agent, OpenedFile};

use super::agent::{AgentRecord, Hashes, is_ignored, is_library};
use super::snapshot::{ABSENT, Snapshot};
use crate::{Entrant, TournamentError};

/// One agent's files, as they were when the job was set up, or when the agent first opened them.
pub(super) struct AgentFiles {
    agent: Agent,
    ignore: Vec<String>,
    began: SystemTime,
    /// The paths that its options give.
    named: Vec<PathBuf>,
    code: Vec<Snapshot>,
    /// What is in its folder, and what its options name.
    data: Vec<Snapshot>,
    /// The other files that it has read.
    opened: Vec<Snapshot>,
    /// The keys of the files that it writes.
    outputs: BTreeSet<String>,
    /// How many of the agent's reports of opened files are taken in.
    heard: usize,
    /// How many of those [`take_news`](AgentFiles::take_news) has told of.
    told: usize,
    /// See [`AgentRecord::former`].
    former: Option<Hashes>,
}

impl AgentFiles {
    pub(super) fn of(entrant: &Entrant, ignore: &[String]) -> Result<AgentFiles, TournamentError> {
        let (agent, source) = (entrant.agent.clone(), entrant.agent.source());
        let mut files = AgentFiles {
            agent,
            ignore: ignore.into(),
            began: SystemTime::now(),
            named: entrant.named_paths().filter_map(|path| path::absolute(path).ok()).collect(),
            code: Vec::new(),
            data: Vec::new(),
            opened: Vec::new(),
            outputs: BTreeSet::new(),
            heard: 0,
            told: 0,
            former: None,
        };
        for path in entrant.agent.files() {
            files.code.push(Snapshot::of(&path, files.key(&path)).map_err(TournamentError::reading(&path))?);
        }
        let own = source.map(|source| source.data()).unwrap_or_default();
        let mut data = BTreeMap::from_iter(own.into_iter().map(|path| (path.clone(), files.key(&path))));
        for top in &files.named {
            let key = |path: &Path| joined(path.strip_prefix(top.parent().unwrap_or(top)).unwrap_or(path));
            for path in files_at(top) {
                data.entry(path.clone()).or_insert(key(&path));
            }
        }
        // A file that we cannot read is one that the agent cannot read either.
        let data = data.into_iter().filter(|(_, key)| !is_ignored(key, ignore));
        files.data = data.filter_map(|(path, key)| Snapshot::of(&path, key).ok()).collect();
        files.hear();
        Ok(files)
    }

    fn folder(&self) -> Option<&Path> {
        self.agent.source()?.folder()
    }

    /// A file's path from the agent's folder, which is the same wherever the two are moved together.
    fn key(&self, path: &Path) -> String {
        let inner = match self.folder() {
            Some(folder) if folder.components().take(2).eq(path.components().take(2)) => {
                pathdiff::diff_paths(path, folder)
            }
            Some(_) => None,
            None => path.file_name().map(PathBuf::from),
        };
        inner.map_or_else(|| printable(&path.to_string_lossy()).into(), |inner| joined(&inner))
    }

    /// Writes into `record` all that is known of the files by now.
    pub(super) fn describe(&self, record: &mut AgentRecord) {
        if self.code.is_empty() && self.data.is_empty() && self.named.is_empty() {
            return;
        }
        (record.files, record.data_files) = (hashes(&self.code), Some(hashes(&self.data)));
        (record.opened, record.outputs) = (hashes(&self.opened), self.outputs.clone());
        (record.fingerprint, record.former) = (AgentRecord::FINGERPRINT, self.former.clone());
    }

    /// Takes over what an earlier run has learnt of the agent, unless that was other code.
    pub(super) fn recall(&mut self, stored: &AgentRecord) {
        if stored.fingerprint < AgentRecord::FINGERPRINT {
            self.former = Some(Hashes::from_iter(
                stored.all_files().map(|(key, hash)| (key.clone(), self.former_hash(key, hash))),
            ));
        } else if stored.files == hashes(&self.code) {
            self.outputs.extend(stored.outputs.iter().cloned());
            let outputs = &self.outputs;
            [&mut self.data, &mut self.opened]
                .into_iter()
                .for_each(|files| files.retain(|file| !outputs.contains(&file.key)));
            for key in stored.opened.keys() {
                self.watch_key(key);
            }
            let mut now = stored.clone();
            self.describe(&mut now);
            self.former = stored.former.clone().filter(|_| stored.changed_file(&now, &self.ignore).is_none());
        }
    }

    /// What a file of a record with the first kind of fingerprint has for its hash now. That kind has a plugin's
    /// library where ours has the source, and files whose names were found in the code.
    fn former_hash(&mut self, key: &str, stored: &str) -> String {
        let libraries = self.agent.source().map(|source| source.libraries()).unwrap_or_default();
        let mut built = libraries
            .iter()
            .filter(|_| is_library(key))
            .filter_map(|path| Snapshot::of(path, String::new()).ok());
        let known = |files: &[Snapshot]| {
            Vec::from_iter(files.iter().filter(|file| file.key == key).map(|file| file.hash.clone()))
        };
        let known = [known(&self.code), known(&self.data), known(&self.opened)].concat();
        // Files of one name have their hashes in a row.
        let is_same = BTreeSet::from_iter(known.iter().map(String::as_str)) == stored.split(' ').collect();
        if is_same || built.any(|library| library.hash == stored) {
            stored.to_owned()
        } else if !known.is_empty() || is_library(key) && !libraries.is_empty() {
            "other".to_owned()
        } else {
            self.watch_key(key).map_or(ABSENT.to_owned(), |file| file.hash.clone())
        }
    }

    fn watch_key(&mut self, key: &str) -> Option<&Snapshot> {
        self.watch(&self.folder()?.join(key), key.to_owned())
    }

    /// Adds a file that the agent reads, unless it is known already or does not count.
    fn watch(&mut self, path: &Path, key: String) -> Option<&Snapshot> {
        let is_known = [&self.code, &self.data, &self.opened]
            .into_iter()
            .flatten()
            .any(|file| file.key == key || file.path == path);
        // Libraries keep their caches and settings in hidden folders of the user's home.
        let is_outside = key.starts_with("../") || Path::new(&key).is_absolute();
        let is_hidden =
            is_outside && key.split(['/', '\\']).any(|name| name.starts_with('.') && name != "..");
        if is_known
            || is_hidden
            || self.outputs.contains(&key)
            || is_ignored(&key, &self.ignore)
            || path.is_dir()
        {
            return None;
        }
        self.opened.push(Snapshot::of(path, key).ok()?);
        self.opened.last()
    }

    /// Takes in what the agent has opened since the last call. Returns a file that it may have read before a change.
    fn hear(&mut self) -> Option<String> {
        let (reports, began) = (self.agent.source()?.opened(self.heard), self.began);
        self.heard += reports.len();
        let (written, read): (Vec<_>, Vec<_>) = reports.into_iter().partition(|file| file.is_output);
        for OpenedFile { path, .. } in written {
            let is_it = |file: &mut Snapshot| file.path == path;
            let known = self.data.extract_if(.., is_it).chain(self.opened.extract_if(.., is_it));
            self.outputs.extend(Vec::from_iter(known.map(|file| file.key)));
            if let Some(top) =
                self.named.iter().find(|top| path.starts_with(top)).and_then(|top| top.parent())
            {
                self.outputs.extend(path.strip_prefix(top).map(joined));
            }
            // A temporary file is gone by now, and would only fill the record.
            if path.exists() || self.folder().is_some_and(|folder| path.starts_with(folder)) {
                self.outputs.insert(self.key(&path));
            }
        }
        let mut changed = None;
        for OpenedFile { path, .. } in read {
            let new = self.watch(&path, self.key(&path)).filter(|file| file.is_newer_than(began));
            changed = changed.or(new.map(|file| file.key.clone()));
        }
        changed
    }

    /// Whether the agent has opened more files since the last call.
    pub(super) fn take_news(&mut self) -> bool {
        std::mem::replace(&mut self.told, self.heard) < self.heard
    }

    /// The first file that no longer has the same bytes, and what became of it.
    pub(super) fn first_changed(&mut self) -> Result<Option<(String, &'static str)>, TournamentError> {
        if let Some(file) = self.hear() {
            return Ok(Some((file, "has changed")));
        }
        for file in self.code.iter_mut().chain(&mut self.data).chain(&mut self.opened) {
            if let Some(fate) = file.fate().map_err(TournamentError::reading(&file.path))? {
                return Ok(Some((file.key.clone(), fate)));
            }
        }
        Ok(None)
    }
}

/// The file at `path`, or all that are in the folder there but hidden ones. Links to folders may go in circles, and
/// are not followed.
fn files_at(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let paths = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    paths
        .filter(|path| !(is_hidden(path) || path.is_symlink() && path.is_dir()))
        .flat_map(|path| files_at(&path))
        .collect()
}

/// A relative path, written alike on every system.
fn joined(path: &Path) -> String {
    printable(&Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")).into()
}

fn hashes(files: &[Snapshot]) -> Hashes {
    let mut hashes = Hashes::new();
    for Snapshot { key, hash, .. } in files {
        hashes.entry(key.clone()).and_modify(|others| others.extend([" ", hash])).or_insert(hash.clone());
    }
    hashes
}
