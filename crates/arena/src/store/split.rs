//! A folder that plays no games itself, but has a subfolder for each shard.

use super::{Folder, Journal, difference, manifest_file};
use crate::TournamentErrorKind::Mismatch;
use crate::{Manifest, Shard, TournamentError};

/// Brings the folder and its shards up to its manifest, and then has `launch` start them. If that fails, a folder that
/// was free stays free.
pub(crate) fn split<T, E>(
    folder: &Folder,
    launch: impl FnOnce() -> Result<T, E>,
) -> Result<Result<T, E>, TournamentError> {
    // The shards follow the folder, so whichever of them a kill leaves behind can catch up the next time.
    folder.save_manifest()?;
    let count = folder.manifest.settings().shard.count();
    for shard in (1..=count).filter_map(|index| Shard::new(index, count)) {
        let path = folder.path.join(format!("shard-{}", shard.index()));
        let (stored, manifest) = (Manifest::read(&path)?, || folder.manifest.of_shard(shard));
        let is_behind = match stored {
            // Left to itself, a new shard would not know who came late.
            None => !folder.manifest.stages.is_empty(),
            Some(stored) => is_behind(&stored, &manifest()).map_err(|difference| {
                let path = path.display();
                TournamentError::new(
                    Mismatch,
                    format!("{path} holds another tournament: {difference}; move it away"),
                )
            })?,
        };
        if is_behind {
            Journal::open(Folder::take(&path, manifest())?, drop)?;
        }
    }
    let launched = launch();
    if launched.is_err() && folder.stored.is_none() {
        folder.release()?;
    }
    Ok(launched)
}

/// An error is the difference that shows `stored` to be no earlier state of `manifest`.
fn is_behind(stored: &Manifest, manifest: &Manifest) -> Result<bool, String> {
    if !manifest.names().starts_with(&stored.names()) || !manifest.stages.starts_with(&stored.stages) {
        return Err(difference::of_names(stored, manifest));
    }
    let has_fewer = stored.settings().games < manifest.settings().games;
    let difference =
        difference::of_settings(stored, manifest, if has_fewer { &["stages", "games"] } else { &["stages"] });
    difference.map_or_else(|| Ok(manifest_file::text(stored) != manifest_file::text(manifest)), Err)
}
