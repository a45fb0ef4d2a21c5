use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{GAMES, MANIFEST, manifest_file, sequel};
use crate::TournamentErrorKind::{Damaged, Locked};
use crate::{Manifest, TournamentError};

/// Marks a folder whose shards could not be started. Until one has a subfolder, any tournament may take it.
const UNCLAIMED: &str = ".unclaimed";

/// A tournament's folder, held against other writers.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    /// What it holds.
    pub(super) stored: Option<Manifest>,
    /// What it is to hold.
    pub(super) manifest: Manifest,
    _lock: File,
}

impl Folder {
    /// Takes a folder that is free, or holds a tournament that `wanted` can go on from.
    pub(crate) fn claim(path: &Path, wanted: &Manifest, may_extend: bool) -> Result<Folder, TournamentError> {
        let sequel_to = |stored: Option<&Manifest>| {
            stored.map_or_else(
                || Ok(wanted.clone()),
                |stored| sequel::manifest(path, stored, wanted, may_extend),
            )
        };
        // Looking first leaves no lock file in a folder that is refused.
        sequel_to(owner(path)?.as_ref())?;
        let mut folder = Folder::take(path, wanted.clone())?;
        folder.manifest = sequel_to(folder.stored.as_ref())?;
        Ok(folder)
    }

    /// Takes a folder for `manifest`, which the caller knows to go on from whatever it holds.
    pub(super) fn take(path: &Path, manifest: Manifest) -> Result<Folder, TournamentError> {
        fs::create_dir_all(path).map_err(TournamentError::io("make the folder", path))?;
        let lock = lock(path)?;
        Ok(Folder { path: path.into(), stored: owner(path)?, manifest, _lock: lock })
    }

    pub(crate) fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The numbers of the agents that are not the ones that played the stored games.
    pub(crate) fn changed_agents(&self) -> Vec<usize> {
        self.stored.as_ref().map_or(Vec::new(), |stored| sequel::changed_agents(stored, &self.manifest))
    }

    pub(super) fn save_manifest(&self) -> Result<(), TournamentError> {
        let text = manifest_file::text(&self.manifest);
        if self.stored.as_ref().is_none_or(|stored| manifest_file::text(stored) != text) {
            self.replace(MANIFEST, |write| write(text.as_bytes()))?;
        }
        let marker = self.path.join(UNCLAIMED);
        if marker.exists() {
            fs::remove_file(&marker).map_err(TournamentError::io("remove", &marker))
        } else {
            Ok(())
        }
    }

    pub(super) fn release(&self) -> Result<(), TournamentError> {
        let marker = self.path.join(UNCLAIMED);
        fs::write(&marker, "").map_err(TournamentError::io("write", &marker))
    }

    /// Replaces a file with what `fill` writes. After a kill or a power cut it is either the old file or the new.
    pub(super) fn replace(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<(), TournamentError>) -> Result<(), TournamentError>,
    ) -> Result<(), TournamentError> {
        let (draft, path) = (self.path.join(DRAFT), self.path.join(name));
        let failed = TournamentError::io("write", &path);
        let write = || {
            let mut file = BufWriter::new(File::create(&draft).map_err(&failed)?);
            fill(&mut |bytes| file.write_all(bytes).map_err(&failed))?;
            file.flush().and_then(|()| file.get_ref().sync_all()).map_err(&failed)
        };
        let outcome = write().and_then(|()| fs::rename(&draft, &path).map_err(&failed));
        let _ = fs::remove_file(&draft);
        // This puts the renaming on the disk before the next one. Windows cannot open a folder, and has no need.
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
        outcome
    }
}

/// Only the holder of the lock writes, so one name does for every draft, and the next replaces one that a kill left.
const DRAFT: &str = ".draft.tmp";

fn lock(folder: &Path) -> Result<File, TournamentError> {
    let path = folder.join(".lock");
    // Windows locks no file that is open only for appending.
    let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let file = file.map_err(TournamentError::io("write", &path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(TournamentError::new(
            Locked,
            format!("another process is writing to {}; wait for it, or use another folder", folder.display()),
        )),
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::PermissionDenied => {
            Err(TournamentError::io("lock", &path)(error))
        }
        // Some cluster file systems have no locks, and are used without.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// The tournament that a folder belongs to, if any.
fn owner(folder: &Path) -> Result<Option<Manifest>, TournamentError> {
    let has_games = folder.join(GAMES).exists();
    let has_shards =
        || fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| entry.path().is_dir());
    match Manifest::read(folder)? {
        None if has_games => Err(TournamentError::new(
            Damaged,
            format!("{} has a {GAMES} but no {MANIFEST}; use another folder", folder.display()),
        )),
        Some(_) if folder.join(UNCLAIMED).exists() && !has_games && !has_shards() => Ok(None),
        stored => Ok(stored),
    }
}
