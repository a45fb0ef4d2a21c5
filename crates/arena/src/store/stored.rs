use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_jobs::JournalReader;

use super::game_set::GameSet;
use super::line::{game_number, read_game};
use super::manifest::Manifest;
use super::{GAMES, MANIFEST, difference};
use crate::TournamentErrorKind::{Mismatch, NotFound};
use crate::{PlayedGame, Shard, Standings, Tally, TournamentError};

/// There can be more shards than a process may have open files.
const MOST_OPEN: usize = 100;

/// A tournament on disk, in one folder or in its shards' folders. It may be unfinished or still running.
#[derive(Clone, Debug)]
pub struct Stored {
    manifest: Manifest,
    /// Each file of games, with the shard that plays them.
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
        let parts = found.iter().map(|(folder, manifest)| (folder.join(GAMES), manifest.settings().shard));
        let parts = parts.filter(|(games, _)| games.exists()).collect();
        Ok(Stored { manifest: first.clone(), parts })
    }

    /// What the tournament is.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Replays each game and shows it to `visit`, in the order of their numbers, and no game twice.
    ///
    /// # Errors
    /// If a line is not a correct game of this tournament. The games above it are shown first.
    pub fn for_each_game<T>(
        &self,
        mut visit: impl FnMut(PlayedGame) -> ControlFlow<T>,
    ) -> Result<Option<T>, TournamentError> {
        let open = |part: usize| JournalReader::open(&self.parts[part].0);
        let mut lines = Vec::new();
        for part in 0..self.parts.len() {
            let mut reader = open(part)?;
            while let Some(line) = reader.next_line()? {
                let number = game_number(line.text);
                lines.push((number.unwrap_or(u64::MAX), part, line.place));
                if number.is_none() {
                    break;
                }
            }
        }
        lines.sort_by_key(|&(number, ..)| number);
        let (mut seen, mut readers, mut damage) = (GameSet::default(), BTreeMap::new(), None);
        for (_, part, place) in lines {
            let mut reader = readers.remove(&part).map_or_else(|| open(part), Ok)?;
            reader.go_to(place)?;
            let Some(line) = reader.next_line()? else { continue };
            let game = read_game(line, &self.manifest, &self.parts[part].0).unwrap_or_else(|error| {
                damage.get_or_insert(error);
                None
            });
            if let Some(ControlFlow::Break(value)) =
                game.filter(|game| seen.insert(game.number)).map(&mut visit)
            {
                return Ok(Some(value));
            }
            readers.extend((readers.len() < MOST_OPEN).then_some((part, reader)));
        }
        damage.map_or(Ok(None), Err)
    }

    /// Counts every game, and shows each to `visit` on the way, in the order of the files.
    ///
    /// # Errors
    /// At the first line that is not a correct game of this tournament.
    pub fn standings(&self, mut visit: impl FnMut(PlayedGame)) -> Result<Standings, TournamentError> {
        let (mut tally, mut seen) = (Tally::paired(self.manifest.names()), GameSet::default());
        for (path, _) in &self.parts {
            let mut reader = JournalReader::open(path)?;
            while let Some(line) = reader.next_line()? {
                if let Some(game) =
                    read_game(line, &self.manifest, path)?.filter(|game| seen.insert(game.number))
                {
                    tally.add(&game);
                    visit(game);
                }
            }
        }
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
