use std::path::Path;

use super::folder::{TournamentFolder, UNCLAIMED};
use super::manifest::Manifest;
use super::{difference, manifest_file};
use crate::error::TournamentError;
use crate::error::TournamentErrorKind::Mismatch;
use crate::schedule::{Settings, Shard};

const SCRIPT: &str = "job.sh";

/// A tournament's folder that plays no games itself. Its shards do, in `shard-1`, `shard-2` and so on.
pub struct Shards {
    pub(crate) home: TournamentFolder,
    pub(crate) manifest: Manifest,
}

impl Shards {
    /// The folder's absolute path.
    pub fn path(&self) -> &Path {
        self.home.folder.path()
    }

    /// The settings that the shards must share.
    pub fn settings(&self) -> &Settings {
        self.manifest.settings()
    }

    /// Writes `script` as `job.sh`, brings the folder and its shards up to date, and has `launch` start that script.
    /// If `launch` fails, a folder that was free stays free.
    ///
    /// # Errors
    /// If the folder has someone else's `job.sh`, a subfolder holds another tournament, or one cannot be written.
    pub fn submit<T>(
        mut self,
        script: &str,
        mut warn: impl FnMut(String),
        launch: impl FnOnce(&Path) -> Result<(), T>,
    ) -> Result<Result<(), T>, TournamentError> {
        let (folder, was_free) = (&self.home.folder, self.home.stored.is_none());
        if Manifest::read(folder.path())?.is_some_and(|stored| stored.is_split) {
            folder.adopt([SCRIPT])?;
        }
        if let Some(edited) = folder.publish([(SCRIPT, script.as_bytes())], |_| false)? {
            warn(edited.to_string());
        }
        // The shards follow the folder, so whichever of them a kill leaves behind can catch up the next time.
        self.home.save_manifest(&self.manifest)?;
        let count = self.settings().shard.count();
        for shard in (1..=count).filter_map(|index| Shard::new(index, count)) {
            let path = self.home.folder.name().join(format!("shard-{}", shard.index()));
            if let Some(manifest) = self.update_for(&path, shard)? {
                TournamentFolder::claim(&path)?.open_games(&manifest, drop, &mut warn)?;
            }
        }
        let launched = launch(&self.path().join(SCRIPT));
        if launched.is_err() && was_free {
            self.home.folder.save(UNCLAIMED, "")?;
        }
        Ok(launched)
    }

    /// The manifest that a shard needs, if it is behind.
    fn update_for(&self, path: &Path, shard: Shard) -> Result<Option<Manifest>, TournamentError> {
        let now = self.manifest.of_shard(shard);
        // Left to itself, a new shard would not know who came late.
        let Some(stored) = Manifest::read(path)? else { return Ok((!now.stages.is_empty()).then_some(now)) };
        // Only the shard has seen which files its agents open.
        let mut agents = now.agents().to_vec();
        for (agent, known) in agents.iter_mut().zip(stored.agents()) {
            if agent.name == known.name
                && difference::of_agent(known, agent, &now.settings().ignore).is_none()
            {
                agent.clone_from(known);
            }
        }
        let now = now.with_records(agents);
        let of_stages =
            || (!now.stages.starts_with(&stored.stages)).then(|| difference::of_names(&stored, &now));
        match difference::beyond_growth(&stored, &now).or_else(of_stages) {
            Some(difference) => Err(TournamentError::new(
                Mismatch,
                format!("{} holds another tournament: {difference}; move it away", path.display()),
            )),
            None => Ok((manifest_file::text(&stored) != manifest_file::text(&now)).then_some(now)),
        }
    }
}
