use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result};

/// A file that appears whole when it is committed, or not at all.
///
/// A pipe or a device is written to directly, and so is the standard output, whose name is `-`.
pub(crate) struct AtomicFile {
    file: File,
    temporary: Option<TempPath>,
    target: PathBuf,
}

/// Configurations, sources and libraries are replaced only by a slip of the keyboard.
const NEVER_OURS: [&str; 9] = ["toml", "py", "rs", "c", "cpp", "h", "so", "dll", "dylib"];

impl AtomicFile {
    /// Fails now, and not after the work, if `path` cannot be written.
    pub(crate) fn create(path: &Path) -> Result<AtomicFile> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_file() && (path.ends_with("input.txt") || NEVER_OURS.contains(&&*extension)) {
            return Err(Error::invalid(format_args!(
                "{} is not an output of this program; choose another name",
                path.display()
            )));
        }
        AtomicFile::open(path).map_err(|error| Error::writing(path, error))
    }

    /// Writes a whole file at once.
    pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes).map_err(|error| Error::writing(path, error))?;
        file.commit()
    }

    fn open(path: &Path) -> io::Result<AtomicFile> {
        if path == Path::new("-") {
            return Ok(AtomicFile { file: standard_output()?, temporary: None, target: path.to_owned() });
        }
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            // Opening finds out about folders, read-only files and files that another program has locked.
            let file = File::options().append(true).open(path)?;
            if !metadata.is_file() || path.starts_with("/dev/stdout") {
                return Ok(AtomicFile { file, temporary: None, target: path.to_owned() });
            }
        }
        // A link stays a link, and what it points to is replaced.
        let target =
            if path.is_symlink() && existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = target.parent().unwrap_or(Path::new(""));
        let builder = tempfile::Builder::new().prefix(".reversi-").suffix(".tmp").clone();
        let (file, temporary) = builder.make_in(folder, |name| File::create_new(name))?.into_parts();
        if let Some(metadata) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(metadata.permissions());
        }
        Ok(AtomicFile { file, temporary: Some(temporary), target })
    }

    /// Where the bytes are until the commit, unless they went straight to a pipe or a device.
    pub(crate) fn draft(&self) -> Option<&Path> {
        self.temporary.as_deref()
    }

    pub(crate) fn commit(self) -> Result {
        let target = self.target.clone();
        self.commit_as(&target)
    }

    /// Commits under another name in the same folder.
    pub(crate) fn commit_as(self, path: &Path) -> Result {
        drop(self.file);
        let Some(temporary) = self.temporary else { return Ok(()) };
        temporary.persist(path).map_err(|failure| Error::writing(path, failure.error))
    }
}

/// Whether writing `output` would replace one of `inputs`, under whatever name.
pub(crate) fn would_replace(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    let Some(target) = fs::canonicalize(output).ok().filter(|target| target.is_file()) else { return false };
    inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(unix)]
fn standard_output() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn standard_output() -> io::Result<File> {
    std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned().map(File::from)
}
