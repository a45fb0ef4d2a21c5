use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use reversi_engine::words::counted;
use reversi_jobs::{Folder, Journal, JournalReader};

use super::line::read_game;
use super::manifest::Manifest;
use super::{GAMES, MANIFEST, manifest_file, resume};
use crate::error::TournamentError;
use crate::error::TournamentErrorKind::Damaged;
use crate::game::PlayedGame;

/// Marks a folder whose shards could not be started. Until one has a subfolder, any tournament may take it.
pub(super) const UNCLAIMED: &str = ".unclaimed";

/// A tournament's folder, held against other writers.
pub(crate) struct TournamentFolder {
    pub(super) folder: Arc<Folder>,
    /// The tournament that it belongs to, if any.
    pub(crate) stored: Option<Manifest>,
}

impl TournamentFolder {
    pub(crate) fn claim(path: &Path) -> Result<TournamentFolder, TournamentError> {
        let folder = Arc::new(Folder::claim(path, "tournament")?);
        let has_games = path.join(GAMES).exists();
        let is_shard = |entry: fs::DirEntry| entry.path().join(MANIFEST).exists();
        let has_shards = || fs::read_dir(path).into_iter().flatten().flatten().any(is_shard);
        let stored = match Manifest::read(path)? {
            None if has_games => {
                let message =
                    format!("{} has a {GAMES} but no {MANIFEST}; use another folder", path.display());
                return Err(TournamentError::new(Damaged, message));
            }
            Some(_) if path.join(UNCLAIMED).exists() && !has_games && !has_shards() => None,
            stored => stored,
        };
        Ok(TournamentFolder { folder, stored })
    }

    /// The manifest for playing `wanted` here, if it can go on from what the folder holds.
    pub(crate) fn admit(&self, wanted: Manifest, may_extend: bool) -> Result<Manifest, TournamentError> {
        match &self.stored {
            Some(stored) => resume::manifest(self.folder.name(), stored, wanted, may_extend),
            None => Ok(wanted),
        }
    }

    /// Brings the folder up to `manifest`, shows `kept` every game that stays, and opens the file for more.
    ///
    /// The games of a changed agent are set aside before the manifest is replaced. A kill in between thus leaves the
    /// old tournament with some games to play again, and never the old agent's games under the new one's record.
    pub(crate) fn open_games(
        &mut self,
        manifest: &Manifest,
        mut kept: impl FnMut(PlayedGame),
        warn: impl FnMut(String),
    ) -> Result<Journal, TournamentError> {
        match &self.stored {
            Some(stored) => self.set_aside(stored, &resume::changed_agents(stored, manifest), warn)?,
            None => self.save_manifest(manifest)?,
        }
        let (stored, name) = (self.stored.as_ref().unwrap_or(manifest), self.folder.name().join(GAMES));
        let journal = Journal::open(&self.folder, GAMES, |line| {
            read_game(line, stored, &name).map(|game| game.map(&mut kept).is_some())
        })?;
        self.save_manifest(manifest).map(|()| journal)
    }

    /// Moves the games of the `changed` agents to a subfolder, which is a stored tournament of its own.
    fn set_aside(
        &self,
        stored: &Manifest,
        changed: &[usize],
        mut warn: impl FnMut(String),
    ) -> Result<(), TournamentError> {
        let (folder, name) = (&self.folder, self.folder.name().join(GAMES));
        if changed.is_empty() || !folder.path().join(GAMES).exists() {
            return Ok(());
        }
        let (mut reader, mut count) = (JournalReader::open(&folder.path().join(GAMES))?, 0_u64);
        let (mut staying, mut leaving) = (folder.draft()?, folder.draft()?);
        while let Some(line) = reader.next_line()? {
            let Some(game) = read_game(line, stored, &name)? else { break };
            let leaves = game.seats.iter().any(|seat| changed.contains(seat));
            count += u64::from(leaves);
            let draft = if leaves { &mut leaving } else { &mut staying };
            draft.write_all(&[line.text, b"\n"].concat()).map_err(folder.writing(GAMES))?;
        }
        // Windows replaces no file that is being read.
        drop(reader);
        if count > 0 {
            let aside = folder.next_set_aside();
            folder.save(&format!("{aside}/{MANIFEST}"), manifest_file::text(stored))?;
            folder.commit(leaving, &format!("{aside}/{GAMES}"))?;
            folder.commit(staying, GAMES)?;
            let agents =
                Vec::from_iter(changed.iter().map(|&agent| &*stored.agents()[agent].name)).join(" and ");
            let (has, its) = if changed.len() == 1 { ("has", "its") } else { ("have", "their") };
            warn(format!(
                "{agents} {has} changed, so {its} games are played again; {} keeps the {}",
                folder.name().join(aside).display(),
                counted(count, "old game")
            ));
        }
        Ok(())
    }

    pub(crate) fn save_manifest(&mut self, manifest: &Manifest) -> Result<(), TournamentError> {
        let text = manifest_file::text(manifest);
        if self.stored.as_ref().is_none_or(|stored| manifest_file::text(stored) != text) {
            self.folder.save(MANIFEST, text)?;
            self.stored = Some(manifest.clone());
        }
        let marker = self.folder.path().join(UNCLAIMED);
        if marker.exists() {
            fs::remove_file(&marker).map_err(self.folder.writing(UNCLAIMED))?;
        }
        Ok(())
    }
}
