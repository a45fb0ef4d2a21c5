use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{Draft, FileError, Lock, Result, sha256_of};

/// A file that the user has named as an output. It appears whole when it is committed, or not at all.
///
/// A pipe or a device is written to directly, and so is the standard output, whose name is `-`.
#[derive(Debug)]
pub struct AtomicFile {
    sink: Sink,
    /// As the user wrote it.
    name: PathBuf,
    /// Where it will be. The path is absolute, since a plugin in this process can change the working folder.
    target: PathBuf,
}

#[derive(Debug)]
enum Sink {
    Stream(File),
    Draft(Draft),
}

/// Configurations, sources and libraries are replaced only by a slip of the keyboard.
const NEVER_OURS: [&str; 9] = ["toml", "py", "rs", "c", "cpp", "h", "so", "dll", "dylib"];
/// The settings and the journal of each job whose games took time to play.
const STORED_GAMES: [([&str; 2], &str); 2] = [
    (["manifest.json", "games.jsonl"], "belongs to a tournament"),
    (["tune.json", "steps.csv"], "belongs to a tuning run"),
];
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

impl AtomicFile {
    /// Begins the file as a hidden draft beside `path`, so that the work of a long job survives even a kill.
    ///
    /// # Errors
    /// If `path` cannot be written, or is not for an output to replace. So this is known before the work.
    pub fn create(path: &Path) -> Result<AtomicFile> {
        let target = followed(path).map_err(FileError::writing(path))?;
        if let Some(why) = why_protected(path).or_else(|| why_protected(&target)) {
            return Err(FileError::Protected(path.into(), why));
        }
        let open = || {
            if path == Path::new("-") {
                return standard_output().map(Sink::Stream);
            }
            if let Ok(metadata) = fs::metadata(path) {
                // Opening finds out about folders, read-only files and files that another program has locked.
                let file = File::options().append(true).open(path)?;
                if !metadata.is_file() || path.starts_with("/dev/stdout") {
                    return Ok(Sink::Stream(file));
                }
            }
            Draft::new_in(target.parent().unwrap_or(&target)).map(Sink::Draft)
        };
        Ok(AtomicFile { sink: open().map_err(FileError::writing(path))?, name: path.to_owned(), target })
    }

    /// Writes a whole file at once.
    ///
    /// # Errors
    /// As for [`create`](AtomicFile::create), or if the disk is full.
    pub fn save(path: &Path, bytes: &[u8]) -> Result {
        let mut file = AtomicFile::create(path)?;
        file.write_all(bytes).map_err(FileError::writing(path))?;
        file.commit()
    }

    /// The file that holds the bytes until the commit, unless they go to a pipe or a device.
    pub fn draft(&self) -> Option<&Path> {
        if let Sink::Draft(draft) = &self.sink { Some(draft.path()) } else { None }
    }

    /// The file that the commit replaces, whatever the working folder is by then.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// For adding to the file that is there: waits until no other process does that to a file in its folder.
    ///
    /// # Errors
    /// If the folder cannot be written.
    pub fn take_turn(&self) -> Result<Lock> {
        loop {
            match Lock::take(self.target.parent().unwrap_or(&self.target), "turn", &self.name) {
                Err(FileError::Busy(..)) => {}
                outcome => return outcome,
            }
        }
    }

    /// Puts the file in its place. After a kill or a power cut, that holds either the old file or the new.
    ///
    /// # Errors
    /// If it cannot be written. The old file then stays.
    pub fn commit(self) -> Result {
        match self.sink {
            Sink::Stream(_) => Ok(()),
            Sink::Draft(draft) => draft.replace(&self.target).map_err(FileError::writing(&self.name)),
        }
    }

    /// Commits unfinished work beside the target, as `results.partial.txt` for `results.txt`, and returns that name.
    /// Other work that has that name moves to `results.partial-1.txt`, or the next number that is free.
    ///
    /// # Errors
    /// The same.
    pub fn commit_partial(self) -> Result<PathBuf> {
        let marked = |path: &Path, mark: &str| {
            path.with_extension(mark).with_added_extension(path.extension().unwrap_or("txt".as_ref()))
        };
        let name = marked(if self.name.is_symlink() { &self.target } else { &self.name }, "partial");
        let target = marked(&self.target, "partial");
        let digest = |path: &Path| File::open(path).and_then(sha256_of).ok();
        if target.is_file() && digest(&target) != self.draft().and_then(digest) {
            let mut others = (1_u64..).map(|number| marked(&self.target, &format!("partial-{number}")));
            let free = others.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
            fs::rename(&target, free).map_err(FileError::writing(&name))?;
        }
        AtomicFile { name: name.clone(), target, ..self }.commit().map(|()| name)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::Stream(file) => file.write(bytes),
            Sink::Draft(draft) => draft.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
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
fn why_protected(path: &Path) -> Option<&'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = path.parent().filter(|_| path.is_file())?;
    if path.ends_with("input.txt") || NEVER_OURS.contains(&&*extension) {
        return Some("is not an output of this program");
    }
    let holds =
        |names: &[&str; 2]| names.iter().any(|name| path.ends_with(name)) && folder.join(names[0]).exists();
    STORED_GAMES.iter().find(|(names, _)| holds(names)).map(|&(_, why)| why)
}

/// Whether writing `output` would change one of `inputs`, under whatever name. The shell may have pointed `-` at one.
pub fn would_replace(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    // Opening a pipe would wait for its other end.
    let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let target = if output == Path::new("-") { Handle::stdout().ok() } else { identity(output) };
    target.is_some() && inputs.into_iter().any(|input| identity(input.as_ref()) == target)
}

#[cfg(unix)]
fn standard_output() -> io::Result<File> {
    std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
fn standard_output() -> io::Result<File> {
    std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned().map(File::from)
}
