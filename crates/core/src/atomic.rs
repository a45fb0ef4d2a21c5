//! Files that are replaced in one step, or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use reversi_arena::Manifest;
use same_file::Handle;
use tempfile::TempPath;

use crate::{Error, Result};

/// A file that appears whole when it is committed, or not at all.
///
/// A pipe or a device is written to directly, and so is the standard output, whose name is `-`.
pub struct AtomicFile {
    file: File,
    draft: Draft,
    /// As the user wrote it.
    name: PathBuf,
    /// Where it will be. The path is absolute, since a plugin in this process can change the working folder.
    target: PathBuf,
}

/// Where the bytes are until the commit.
enum Draft {
    /// Nowhere: they go straight to a pipe or a device.
    None,
    Named(TempPath),
    /// In a file that has no name yet, so that nothing is left of it however the program ends.
    Unnamed,
}

/// Configurations, sources and libraries are replaced only by a slip of the keyboard.
const NEVER_OURS: [&str; 9] = ["toml", "py", "rs", "c", "cpp", "h", "so", "dll", "dylib"];
const DRAFT_PREFIX: &str = ".reversi-";
const DRAFT_SUFFIX: &str = ".tmp";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

impl AtomicFile {
    /// Fails now, and not after the work, if `path` cannot be written. The draft is a hidden file beside it, so that
    /// the work of a long job survives even a kill.
    pub fn create(path: &Path) -> Result<AtomicFile> {
        AtomicFile::with_draft(path, named_draft)
    }

    /// The same for work that is quickly done again. A kill leaves no draft, where the system can see to that.
    pub fn create_unseen(path: &Path) -> Result<AtomicFile> {
        AtomicFile::with_draft(path, |folder| {
            unnamed::create(folder).map(|file| (file, Draft::Unnamed)).or_else(|_| named_draft(folder))
        })
    }

    /// Writes a whole file at once.
    pub fn save(path: &Path, bytes: &[u8]) -> Result {
        let mut file = AtomicFile::create_unseen(path)?;
        file.write_all(bytes).map_err(|error| Error::writing(path, error))?;
        file.commit()
    }

    fn with_draft(path: &Path, draft: impl FnOnce(&Path) -> io::Result<(File, Draft)>) -> Result<AtomicFile> {
        let target = followed(path).map_err(|error| Error::writing(path, error))?;
        if let Some(why) = why_kept(path).or_else(|| why_kept(&target)) {
            return Err(Error::invalid(format_args!("{} {why}; choose another name", path.display())));
        }
        let open = || {
            if path == Path::new("-") {
                return Ok((standard_output()?, Draft::None));
            }
            let existing = fs::metadata(path).ok();
            if let Some(metadata) = &existing {
                // Opening finds out about folders, read-only files and files that another program has locked.
                let file = File::options().append(true).open(path)?;
                if !metadata.is_file() || path.starts_with("/dev/stdout") {
                    return Ok((file, Draft::None));
                }
            }
            let (file, draft) = draft(target.parent().unwrap_or(&target))?;
            if let Some(metadata) = existing {
                // Some file systems have no permissions to keep.
                let _ = file.set_permissions(metadata.permissions());
            }
            Ok((file, draft))
        };
        let (file, draft) = open().map_err(|error| Error::writing(path, error))?;
        Ok(AtomicFile { file, draft, name: path.to_owned(), target })
    }

    /// The named file that holds the bytes until the commit, if there is one.
    pub(crate) fn draft(&self) -> Option<&Path> {
        if let Draft::Named(path) = &self.draft { Some(path) } else { None }
    }

    /// The file that the commit replaces, whatever the working folder is by then.
    pub(crate) fn target(&self) -> &Path {
        &self.target
    }

    /// Puts the new file in the place of the old.
    pub fn commit(self) -> Result {
        let AtomicFile { file, draft, name, target } = self;
        let persist = || {
            let draft = match draft {
                Draft::None => return Ok(()),
                Draft::Named(path) => path,
                // A link cannot replace a file, so it takes a draft's name for an instant.
                Draft::Unnamed => {
                    let folder = target.parent().unwrap_or(&target);
                    drafts().make_in(folder, |name| unnamed::link(&file, name))?.into_temp_path()
                }
            };
            drop(file);
            draft.persist(&target).map_err(|failure| failure.error)
        };
        persist().map_err(|error| Error::writing(&name, error))
    }

    /// Commits unfinished work beside the target, as `results.partial.txt` for `results.txt`, and returns that name.
    pub fn commit_partial(self) -> Result<PathBuf> {
        let partial = |path: &Path| {
            path.with_extension("partial").with_added_extension(path.extension().unwrap_or("txt".as_ref()))
        };
        let name = partial(if self.name.is_symlink() { &self.target } else { &self.name });
        AtomicFile { name: name.clone(), target: partial(&self.target), ..self }.commit().map(|()| name)
    }
}

fn drafts() -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new().prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).clone()
}

fn named_draft(folder: &Path) -> io::Result<(File, Draft)> {
    let (file, path) = drafts().make_in(folder, |name| File::create_new(name))?.into_parts();
    Ok((file, Draft::Named(path)))
}

/// Removes the drafts that killed programs have left in a folder that nobody else is writing to.
#[cfg(feature = "report")]
pub(crate) fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The absolute path of what `path` points to, even if that does not exist yet. A link thus stays a link.
fn followed(path: &Path) -> io::Result<PathBuf> {
    let mut target = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&target) else { return Ok(target) };
        target.pop();
        target.push(next);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Why no output may replace this file, if none may.
fn why_kept(path: &Path) -> Option<&'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = path.parent().filter(|_| path.is_file())?;
    if path.ends_with("input.txt") || NEVER_OURS.contains(&&*extension) {
        return Some("is not an output of this program");
    }
    let is_named = path.ends_with("manifest.json") || path.ends_with("games.jsonl");
    (is_named && !matches!(Manifest::read(folder), Ok(None))).then_some("belongs to a tournament")
}

/// Whether writing `output` would change one of `inputs`, under whatever name. The shell may have pointed `-` at one.
pub fn would_replace(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    // Opening a pipe would wait for its other end.
    let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let target = if output == Path::new("-") { Handle::stdout().ok() } else { identity(output) };
    target.is_some() && inputs.into_iter().any(|input| identity(input.as_ref()) == target)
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

#[cfg(target_os = "linux")]
mod unnamed {
    use std::ffi::CString;
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::Path;

    fn path_of(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let file = File::options().write(true).custom_flags(libc::O_TMPFILE).open(folder)?;
        // Without /proc it could never get a name.
        std::fs::metadata(path_of(&file)).map(|_| file)
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let (from, to) = (CString::new(path_of(file))?, CString::new(name.as_os_str().as_bytes())?);
        // SAFETY: both strings end with a zero, and outlive the call.
        let status = unsafe {
            libc::linkat(libc::AT_FDCWD, from.as_ptr(), libc::AT_FDCWD, to.as_ptr(), libc::AT_SYMLINK_FOLLOW)
        };
        if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }
}

/// Other systems cannot give a name to a file that has none.
#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
