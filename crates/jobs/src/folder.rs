use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use crate::draft::sync_name;
use crate::lock::Lock;
use crate::{Draft, FileError, Result};

const SCRATCH: &str = ".reversi-scratch";
const SET_ASIDE: &str = "set-aside";

/// A folder that one job alone writes to, until this is dropped. It may hold the user's files too.
///
/// Files are named by their paths inside it, with `/`. They are of three kinds:
///
/// | Kind | Written by | If the user changes one |
/// |---|---|---|
/// | Products, such as pages | [`publish`](Folder::publish) | It is set aside when it is next replaced |
/// | Settings that the job reads back | [`save`](Folder::save) | The job reads the change |
/// | Work that comes piece by piece | A [`Journal`](crate::Journal) | The same, and it only adds lines |
#[derive(Debug)]
pub struct Folder {
    /// As the user wrote it.
    name: PathBuf,
    /// Absolute, since a plugin in this process can change the working folder.
    path: PathBuf,
    pub(crate) job: &'static str,
    lock: Lock,
    /// After the lock, whose file must go first.
    _made: NewFolders,
}

/// The folders that were made for a job, innermost first. Those that stay empty go again.
#[derive(Debug)]
struct NewFolders(Vec<PathBuf>);

impl Folder {
    /// Takes a folder for a `job`, such as `"report"`, and makes it if need be. It clears away what a kill has left.
    ///
    /// # Errors
    /// If it cannot be written, or another process is writing to it.
    pub fn claim(name: &Path, job: &'static str) -> Result<Folder> {
        let path = path::absolute(Path::new(".").join(name)).map_err(FileError::writing(name))?;
        refuse_file_as_folder(name)?;
        let made = NewFolders(path.ancestors().take_while(|path| !path.exists()).map(Into::into).collect());
        fs::create_dir_all(&path).map_err(FileError::writing(name))?;
        let lock = Lock::take(&path, "lock", name)?;
        let _ = fs::remove_dir_all(path.join(SCRATCH));
        Ok(Folder { name: name.into(), path, job, lock, _made: made })
    }

    /// Where it is, whatever the working folder is by now.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the user calls it, for messages.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// A place for temporary files and folders. It goes when the job ends or, after a kill, when the next begins.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn scratch(&self) -> Result<PathBuf> {
        self.check_lock()?;
        let path = self.path.join(SCRATCH);
        fs::create_dir_all(&path).map(|()| path).map_err(FileError::writing(&self.name))
    }

    /// Replaces a file of the job's settings. After a kill or a power cut it is either the old file or the new.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result {
        let mut draft = self.draft()?;
        draft.write_all(bytes.as_ref()).map_err(self.writing(name))?;
        self.commit(draft, name)
    }

    /// An empty file, for one that is too large to [`save`](Folder::save) at once.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn draft(&self) -> Result<Draft> {
        Draft::new_in(&self.scratch()?).map_err(FileError::writing(&self.name))
    }

    /// Gives a draft its name, as [`save`](Folder::save) does.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn commit(&self, draft: Draft, name: &str) -> Result {
        draft.replace(&self.make_room_for(name)?).map_err(self.writing(name))
    }

    /// The first of `set-aside/1`, `set-aside/2` and so on that is free. What goes there is never touched again.
    pub fn next_set_aside(&self) -> String {
        let mut names = (1_u64..).map(|number| format!("{SET_ASIDE}/{number}"));
        names.find(|name| self.path.join(name).symlink_metadata().is_err()).unwrap_or_default()
    }

    pub(crate) fn rename(&self, from: &str, to: &str) -> Result {
        let target = self.make_room_for(to)?;
        fs::rename(self.path.join(from), &target).map(|()| sync_name(&target)).map_err(self.writing(to))
    }

    /// Makes the folders that lead to a file, and returns its path.
    fn make_room_for(&self, name: &str) -> Result<PathBuf> {
        self.check_lock()?;
        let path = self.path.join(name);
        for folder in Vec::from_iter(path.ancestors().skip(1).take_while(|path| !path.is_dir())).iter().rev()
        {
            fs::create_dir_all(folder).map_err(self.writing(name))?;
            sync_name(folder);
        }
        Ok(path)
    }

    pub(crate) fn check_lock(&self) -> Result {
        if self.lock.is_held() { Ok(()) } else { Err(FileError::Lost(self.name.clone())) }
    }

    /// For `map_err`, on a file of this folder.
    pub fn writing(&self, name: &str) -> impl Fn(io::Error) -> FileError {
        move |error| FileError::Write(self.name.join(name), error)
    }
}

/// Checks that `path` is a folder, or can become one.
pub(crate) fn refuse_file_as_folder(path: &Path) -> Result {
    match path.ancestors().find(|path| path.symlink_metadata().is_ok()) {
        Some(file) if !file.is_dir() => Err(FileError::InTheWay(file.into(), "is not a folder".into())),
        _ => Ok(()),
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.lock.is_held() {
            let _ = fs::remove_dir_all(self.path.join(SCRATCH));
        }
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        let _ = self.0.iter().try_for_each(fs::remove_dir);
    }
}
