//! Looking at folders.

use std::collections::HashSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

/// An absolute path, with links and `..` resolved where it exists. Windows does that in `absolute`, and many tools
/// there refuse what `canonicalize` gives.
pub(crate) fn whole_path(path: &Path) -> PathBuf {
    let resolved = path.canonicalize().ok().filter(|_| cfg!(not(windows)));
    resolved.or_else(|| path::absolute(path).ok()).unwrap_or_else(|| path.to_owned())
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

/// What a folder holds, sorted, but for what tools leave: hidden files, an editor's backups, and Python's cache.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_litter = |name: &str| {
        name.starts_with(['.', '#'])
            || name.ends_with('~')
            || ["__MACOSX", "__pycache__", "Thumbs.db"].contains(&name)
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths = Vec::from_iter(paths.filter(|path| !is_litter(&name_of(path))));
    paths.sort();
    paths
}

pub(crate) fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).into_iter().filter(|path| path.is_file())
}

/// The files at any depth, of those [`entries`] that `counts` takes. A folder that links lead to twice is read once.
pub(crate) fn files_under(folder: &Path, counts: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let (mut files, mut waiting, mut seen) = (Vec::new(), vec![folder.to_owned()], HashSet::new());
    while let Some(folder) = waiting.pop() {
        if folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
            for path in entries(&folder).into_iter().filter(|path| counts(path)) {
                if path.is_file() { files.push(path) } else { waiting.push(path) }
            }
        }
    }
    files.sort();
    files
}
