use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

use super::locate::{BUILD_FOLDERS, files_in, has_extension};

/// A source file, in the folder that `library` was built in, that has changed since.
pub fn unbuilt_change(library: &Path) -> Option<PathBuf> {
    let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
    let (built, project) = (modified(library)?, project_of(library)?);
    let sources = files_in(project).chain(files_in(&project.join("src"))).filter(|file| is_source(file));
    sources.filter(|file| modified(file) > Some(built)).min()
}

/// The folder that a library was built in. `None` for any other file.
pub(super) fn project_of(library: &Path) -> Option<&Path> {
    let folder = library.parent().filter(|_| has_extension(library, DLL_EXTENSION))?;
    let places = BUILD_FOLDERS.iter().filter(|place| folder.ends_with(place));
    folder.ancestors().nth(places.map(|place| Path::new(place).iter().count()).max()?)
}

pub(super) fn is_source(file: &Path) -> bool {
    ["rs", "c", "cpp", "h", "hpp"].iter().any(|end| has_extension(file, end))
}
