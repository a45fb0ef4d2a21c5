//! What a student hands in: a folder, a zip or one file. Nothing in it is trusted, so all work is done on a copy.

mod copier;
mod digest;
mod layout;
mod names;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use copier::Copier;
pub(crate) use copier::{Refusal, copy_folder};
pub(crate) use digest::{digest, hexadecimal};
pub(crate) use layout::{Code, is_results};
pub(crate) use names::{extension, is_litter, is_system_litter, shown};
use tempfile::TempDir;

use reversi_core::{Error, Result};

/// A submission may be a zip that holds a zip.
const MOST_NESTED_ZIPS: u32 = 2;

/// A copy of a submission in a temporary folder, with its zips unpacked, and without links or litter.
pub(crate) struct Submission {
    _top: TempDir,
    pub(crate) root: PathBuf,
    /// The digest of each file, by its path from the root.
    files: BTreeMap<PathBuf, String>,
    /// What was left out, in sentences for the student.
    pub(crate) remarks: Vec<String>,
}

impl Submission {
    pub(crate) fn open(path: &Path) -> Result<Submission, Refusal> {
        let name = Path::new(path.file_name().unwrap_or_default());
        let kind = path.symlink_metadata().map_err(Refusal::at(name))?;
        let (top, root) = private_folder().map_err(Refusal::Machine)?;
        let mut copier = Copier::new(&root, is_litter, MOST_NESTED_ZIPS);
        if kind.is_dir() {
            copier.folder(path, Path::new(""))?;
        } else if !kind.is_file() {
            return Err(Refusal::Unfit(
                "it is a link or a device, and only files and folders are read".into(),
            ));
        } else if extension(path) == "zip" {
            copier.zip(File::open(path).map_err(Refusal::at(name))?, name, Path::new(""))?;
        } else {
            copier.file(File::open(path).map_err(Refusal::at(name))?, name, false)?;
        }
        let Copier { files, remarks, .. } = copier;
        Ok(Submission { _top: top, root, files, remarks })
    }

    /// Its files, by their paths from the root.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// A digest of one folder, which is the same wherever that lies.
    pub(crate) fn digest_within(&self, folder: &Path) -> String {
        let within = |(path, content): (&PathBuf, &String)| {
            Some([shown(path.strip_prefix(folder).ok()?), content.clone()])
        };
        digest(self.files.iter().filter_map(within).flatten())
    }

    /// A digest of the files that `counts` chooses, and of their names.
    pub(crate) fn digest(&self, counts: impl Fn(&Path) -> bool) -> String {
        let files = self.files.iter().filter(|(path, _)| counts(path));
        digest(files.flat_map(|(path, content)| [shown(path), content.clone()]))
    }
}

/// A temporary folder that other users cannot look into, and an empty folder inside it.
pub(crate) fn private_folder() -> Result<(TempDir, PathBuf)> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let make = |top: TempDir| {
        let inner = top.path().join("agent");
        fs::create_dir(&inner).map(|()| (top, inner))
    };
    builder
        .prefix("reversi-class-")
        .tempdir()
        .and_then(make)
        .map_err(Error::system("make a temporary folder"))
}
