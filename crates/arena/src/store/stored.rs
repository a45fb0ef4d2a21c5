use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::reader::Reader;
use super::{GAMES, GameSet, MANIFEST, difference};
use crate::TournamentErrorKind::{Mismatch, NotFound};
use crate::{Manifest, PlayedGame, Shard, Standings, Tally, TournamentError};

/// A tournament on disk, in one folder or in its shards' folders. It may be unfinished or still running.
#[derive(Clone, Debug)]
pub struct Stored {
    manifest: Manifest,
    /// The folders that play games.
    parts: Vec<(PathBuf, Shard)>,
}

impl Stored {
    /// Opens one tournament. A folder whose subfolders are shards stands for them all.
    ///
    /// # Errors
    /// If a folder holds no tournament, or they do not all hold the same one.
    pub fn open(folders: &[impl AsRef<Path>]) -> Result<Stored, TournamentError> {
        let mut found = Vec::new();
        for folder in folders {
            found.extend(manifests_in(folder.as_ref())?);
        }
        let (first_folder, first) =
            found.first().ok_or_else(|| TournamentError::new(NotFound, "name a tournament's folder"))?;
        for (folder, manifest) in &found {
            if let Some(difference) = difference::between_shards(manifest, first) {
                let (folder, first) = (folder.display(), first_folder.display());
                return Err(TournamentError::new(
                    Mismatch,
                    format_args!(
                        "{folder} is not of the same tournament as {first}: {difference}; read them one at a time"
                    ),
                ));
            }
        }
        let parts = found.iter().filter(|(folder, _)| folder.join(GAMES).exists());
        let parts = parts.map(|(folder, manifest)| (folder.clone(), manifest.settings().shard)).collect();
        Ok(Stored { manifest: first.clone(), parts })
    }

    /// What the tournament is.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Replays each game and shows it to `visit`, in the order of the files, and no game twice.
    ///
    /// # Errors
    /// At the first line that is not a correct game of this tournament.
    pub fn for_each_game<T>(
        &self,
        mut visit: impl FnMut(PlayedGame) -> ControlFlow<T>,
    ) -> Result<Option<T>, TournamentError> {
        let mut seen = GameSet::default();
        for (folder, _) in &self.parts {
            let mut reader = Reader::open(&folder.join(GAMES))?;
            while let Some(game) = reader.next_game(&self.manifest)? {
                if seen.insert(game.number)
                    && let ControlFlow::Break(value) = visit(game)
                {
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    }

    /// Counts every game, and shows each to `visit` on the way.
    ///
    /// # Errors
    /// As for [`for_each_game`](Stored::for_each_game).
    pub fn standings(&self, mut visit: impl FnMut(PlayedGame)) -> Result<Standings, TournamentError> {
        let mut tally = Tally::paired(self.manifest.names());
        self.for_each_game(|game| {
            tally.add(&game);
            visit(game);
            ControlFlow::<()>::Continue(())
        })?;
        Ok(self.manifest.standings(&tally, &Vec::from_iter(self.parts.iter().map(|&(_, shard)| shard))))
    }
}

fn manifests_in(path: &Path) -> Result<Vec<(PathBuf, Manifest)>, TournamentError> {
    let is_inside = path.is_file() && (path.ends_with(GAMES) || path.ends_with(MANIFEST));
    let folder = if is_inside { path.parent().unwrap_or(path) } else { path };
    let mut found = Vec::from_iter(Manifest::read(folder)?.map(|manifest| (folder.to_owned(), manifest)));
    if found.first().is_none_or(|(_, manifest)| manifest.is_split) {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut inner: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        inner.sort();
        for folder in inner {
            found.extend(Manifest::read(&folder)?.map(|manifest| (folder, manifest)));
        }
    }
    if found.is_empty() {
        let what = if path.exists() { "holds no tournament" } else { "does not exist" };
        let path = path.display();
        return Err(TournamentError::new(
            NotFound,
            format_args!("{path} {what}; name a folder that `reversi tournament --out` wrote"),
        ));
    }
    Ok(found)
}
