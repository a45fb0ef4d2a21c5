use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};

use super::locate::{BUILD_FOLDERS, files_in, has_extension};

/// A source file, in the folder that `library` was built in, that has changed since.
pub fn unbuilt_change(library: &Path) -> Option<PathBuf> {
    let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
    let built = modified(library).filter(|_| has_extension(library, DLL_EXTENSION))?;
    let folder = library.parent()?;
    let depth = BUILD_FOLDERS
        .iter()
        .filter(|place| folder.ends_with(place))
        .map(|place| Path::new(place).iter().count());
    let project = folder.ancestors().nth(depth.max()?)?;
    let is_source =
        |file: &PathBuf| ["rs", "c", "cpp", "h", "hpp"].iter().any(|end| has_extension(file, end));
    let sources = files_in(project).chain(files_in(&project.join("src"))).filter(is_source);
    sources.filter(|file| modified(file) > Some(built)).min()
}
