//! Makes an agent's scratch folder look like its own folder, and keeps what the agent writes there.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::system;
use crate::build::{entries, files_under, modified, name_of};

/// A file up to this size is copied, so that the agent can write to it as it could outside. It is also how much of the
/// end of a written file is kept.
const SMALL: u64 = 1 << 20;
const KEPT_FILES: usize = 8;
/// Each process that has written something gets a numbered folder, and the oldest go.
const KEPT_FOLDERS: u64 = 10;

/// Fills `scratch` with what `own` holds.
pub(super) fn fill(scratch: &Path, own: &Path) -> io::Result<()> {
    for entry in fs::read_dir(own).into_iter().flatten().flatten() {
        // A link is not followed here, where nothing confines us.
        let (metadata, target) = (entry.metadata()?, scratch.join(entry.file_name()));
        if entry.file_name() == "logs" {
            fs::create_dir(target)?;
        } else if metadata.is_file() && metadata.len() <= SMALL && fs::copy(entry.path(), &target).is_ok() {
            File::open(target)?.set_modified(metadata.modified()?)?;
        } else {
            system::link(&entry.path(), &target)?;
        }
    }
    Ok(())
}

/// When it is dropped, what is new in the scratch folder is copied to `logs/sandbox` in the plugin's.
#[derive(Debug)]
pub(super) struct Written {
    pub(super) scratch: PathBuf,
    /// What the scratch folder was filled from.
    pub(super) original: Option<PathBuf>,
    pub(super) folder: PathBuf,
}

impl Written {
    fn keep(&self) -> io::Result<()> {
        let files = files_under(&self.scratch, &|path| !path.is_symlink());
        let names = files.iter().filter_map(|file| file.strip_prefix(&self.scratch).ok());
        let is_new = |name: &&Path| {
            modified(&self.scratch.join(name))
                != self.original.as_ref().and_then(|own| modified(&own.join(name)))
        };
        let names = Vec::from_iter(names.filter(is_new).take(KEPT_FILES));
        let top = self.folder.join("logs/sandbox");
        if names.is_empty() || top.ancestors().take(2).any(Path::is_symlink) {
            return Ok(());
        }
        fs::create_dir_all(&top)?;
        let numbers =
            Vec::from_iter(entries(&top).iter().filter_map(|path| name_of(path).parse::<u64>().ok()));
        let mut number = numbers.iter().max().map_or(1, |last| last.saturating_add(1));
        // Other processes of this agent may be ending too.
        while let Err(error) = fs::create_dir(top.join(number.to_string())) {
            number = number
                .checked_add(1)
                .filter(|_| error.kind() == io::ErrorKind::AlreadyExists)
                .ok_or(error)?;
        }
        for name in names {
            let (mut file, target) =
                (File::open(self.scratch.join(name))?, top.join(number.to_string()).join(name));
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(SMALL)))?;
            fs::create_dir_all(target.parent().unwrap_or(&top))?;
            io::copy(&mut file.take(SMALL), &mut File::create_new(target)?)?;
        }
        let mut oldest = numbers.into_iter().filter(|old| number - old >= KEPT_FOLDERS);
        oldest.try_for_each(|old| fs::remove_dir_all(top.join(old.to_string())))
    }
}

impl Drop for Written {
    fn drop(&mut self) {
        // A folder that we may not write costs the log, as it would outside the sandbox, and no game.
        let _ = self.keep();
    }
}
