//! The files that an agent is made of, and whether they are still the same.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use reversi_engine::words::printable;
use reversi_jobs::sha256_of;

use crate::{Entrant, TournamentError};

/// SHA-256 by file.
pub(super) type Hashes = BTreeMap<String, String>;

/// One agent's files, as they were when the tournament was set up.
pub(crate) struct AgentFiles {
    code: Vec<Snapshot>,
    data: Vec<Snapshot>,
}

struct Snapshot {
    path: PathBuf,
    /// Its name in the manifest. Shards run on machines that keep an agent in different places, so it is no path.
    key: String,
    stamp: Stamp,
    hash: String,
}

/// What a write changes. It is much cheaper to read than the file.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Copying can keep the time of modification, but not this.
    #[cfg(unix)]
    changed: [i64; 2],
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Stamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|metadata| Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: [metadata.ctime(), metadata.ctime_nsec()],
        })
    }
}

impl Snapshot {
    fn of(path: &Path, key: String) -> io::Result<Snapshot> {
        // The stamp comes first, so that a write during the hashing shows later.
        let (stamp, hash) = (Stamp::of(path)?, sha256_of(File::open(path)?)?);
        Ok(Snapshot { path: std::path::absolute(path)?, key, stamp, hash })
    }

    /// What has become of the file, if it is no longer the same.
    fn fate(&mut self) -> io::Result<Option<&'static str>> {
        if Stamp::of(&self.path).is_ok_and(|stamp| stamp == self.stamp) {
            return Ok(None);
        }
        match Snapshot::of(&self.path, self.key.clone()) {
            Ok(now) if now.hash == self.hash => *self = now,
            Ok(_) => return Ok(Some("has changed")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some("is gone")),
            Err(error) => return Err(error),
        }
        Ok(None)
    }
}

impl AgentFiles {
    pub(crate) fn of(entrant: &Entrant, ignore: &[String]) -> Result<AgentFiles, TournamentError> {
        let paths = entrant.files();
        let code = paths.iter().map(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Snapshot::of(path, printable(&name).into()).map_err(TournamentError::reading(path))
        });
        // A file that we cannot read is one that the agent cannot read either.
        let data = entrant.agent.source().into_iter().flat_map(|source| source.data()).filter_map(|path| {
            let key = key_beside(paths.first()?, &path).filter(|key| !is_ignored(key, ignore))?;
            Snapshot::of(&path, key).ok()
        });
        Ok(AgentFiles { code: code.collect::<Result<_, _>>()?, data: data.collect() })
    }

    pub(super) fn code_hashes(&self) -> Hashes {
        hashes(&self.code)
    }

    pub(super) fn data_hashes(&self) -> Option<Hashes> {
        (!self.code.is_empty()).then(|| hashes(&self.data))
    }

    /// The first file that no longer has the same bytes, and what became of it.
    pub(crate) fn first_changed(
        &mut self,
        ignore: &[String],
    ) -> Result<Option<(String, &'static str)>, TournamentError> {
        for file in self.code.iter_mut().chain(&mut self.data).filter(|file| !is_ignored(&file.key, ignore)) {
            if let Some(fate) = file.fate().map_err(TournamentError::reading(&file.path))? {
                return Ok(Some((file.key.clone(), fate)));
            }
        }
        Ok(None)
    }
}

/// The path of `file` from the nearest folder that also holds `code`, written alike on every system.
fn key_beside(code: &Path, file: &Path) -> Option<String> {
    let inner = code.ancestors().find_map(|folder| file.strip_prefix(folder).ok())?;
    Some(printable(&Vec::from_iter(inner.iter().map(|part| part.to_string_lossy())).join("/")).into())
}

fn hashes(files: &[Snapshot]) -> Hashes {
    let mut hashes = Hashes::new();
    for Snapshot { key, hash, .. } in files {
        hashes.entry(key.clone()).and_modify(|others| others.extend([" ", hash])).or_insert(hash.clone());
    }
    hashes
}

/// Whether a pattern fits some whole names in a row of the path: `trace.txt`, `*.csv`, `runs` or `runs/*.csv`.
pub(super) fn is_ignored(file: &str, patterns: &[String]) -> bool {
    patterns.iter().any(|pattern| {
        let parts: Vec<&str> = pattern.split('/').filter(|part| !["", "."].contains(part)).collect();
        let names: Vec<&str> = file.split('/').collect();
        let fit = |names: &[&str]| names.iter().zip(&parts).all(|(name, part)| fits(name, part));
        !parts.is_empty() && names.windows(parts.len()).any(fit)
    })
}

/// `*` in the pattern stands for any text.
fn fits(name: &str, pattern: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return name == pattern };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    inner
        .and_then(|inner| middle.split('*').try_fold(inner, |left, piece| Some(left.split_once(piece)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pattern_fits_whole_names() {
        let ignores = |pattern: &str| super::is_ignored("runs/day-1/trace.csv", &[pattern.into()]);
        for pattern in ["trace.csv", "*.csv", "runs", "./runs/", "runs/*/t*c*.csv", "day-*", "*"] {
            assert!(ignores(pattern), "{pattern}");
        }
        for pattern in ["", "/", "trace", "race.csv", "runs/trace.csv", "*.cs", "trace.csv*v", "t*x*v"] {
            assert!(!ignores(pattern), "{pattern}");
        }
    }
}
