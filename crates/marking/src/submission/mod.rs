//! What a student hands in: a folder, an archive or one file. Nothing in it is trusted, so all work is done on a copy.

mod archive;
mod copier;
mod digest;
mod download;
mod names;
mod platforms;
mod results;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use copier::Copier;
pub(crate) use copier::Refusal;
pub(crate) use digest::{digest, hexadecimal};
pub(crate) use download::{Download, Student};
pub(crate) use names::{extension, is_archive, is_litter, shown};
pub(crate) use results::is_results;
use tempfile::TempDir;

use reversi_core::{Error, Result};

/// A submission may be an archive in an archive in an archive.
const MOST_NESTED_ARCHIVES: u32 = 3;
/// The kinds that we cannot unpack.
const OTHER_ARCHIVES: [&str; 5] = ["7z", "bz2", "rar", "xz", "zst"];

/// A copy of a submission in a temporary folder, with its archives unpacked, and without links or litter.
pub(crate) struct Submission {
    _top: TempDir,
    pub(crate) root: PathBuf,
    /// The digest of each file, by its path from the root.
    files: BTreeMap<PathBuf, String>,
    /// Whether a single file was handed in as it is, and not in a folder or an archive.
    pub(crate) is_one_file: bool,
    /// What was left out, in sentences for the student.
    pub(crate) remarks: Vec<String>,
}

/// A file or a folder of a student's.
#[derive(Clone)]
struct Part {
    source: PathBuf,
    /// Where it belongs in their submission. A folder or an archive with no place is unpacked at the top.
    place: PathBuf,
}

impl Part {
    fn whole(source: PathBuf) -> Part {
        Part { source, place: PathBuf::new() }
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<(), Refusal> {
        let (Part { source, place }, is_whole) = (self, self.place.as_os_str().is_empty());
        let name = if is_whole { Path::new(source.file_name().unwrap_or_default()) } else { place };
        let kind = source.symlink_metadata().map_err(Refusal::at(name))?;
        let open = || File::open(source).map_err(Refusal::at(name));
        if is_litter(place) {
            Ok(())
        } else if kind.is_dir() {
            copier.folder(source, place)
        } else if !kind.is_file() {
            Err(Refusal::Unfit("it is a link or a device, and only files and folders are read".into()))
        } else if is_whole && is_archive(name) {
            copier.archive(open()?, name, place)
        } else {
            copier.admit(name, kind.len())?;
            copier.file(open()?, name, false)
        }
    }
}

impl Submission {
    pub(crate) fn open(path: &Path) -> Result<Submission, Refusal> {
        Submission::open_in(path, &std::env::temp_dir())
    }

    /// Makes the copy in a new folder inside `scratch`.
    pub(crate) fn open_in(path: &Path, scratch: &Path) -> Result<Submission, Refusal> {
        Submission::assemble(&[Part::whole(path.into())], scratch)
    }

    fn assemble(parts: &[Part], scratch: &Path) -> Result<Submission, Refusal> {
        let (top, root) = private_folder(scratch).map_err(Refusal::Machine)?;
        let mut copier = Copier::new(&root, is_litter, MOST_NESTED_ARCHIVES);
        parts.iter().try_for_each(|part| part.copy(&mut copier))?;
        let is_packed = |file: &&PathBuf| is_archive(file) || OTHER_ARCHIVES.contains(&&*extension(file));
        for file in Vec::from_iter(copier.files.keys().filter(is_packed).cloned()) {
            let why = if is_archive(&file) {
                "it lies inside three archives"
            } else {
                "only zip, tar and tar.gz are unpacked"
            };
            copier.leave_out(&shown(&file), why);
        }
        for file in Vec::from_iter(copier.files.keys().filter(|file| platforms::is_typed_text(file)).cloned())
        {
            copier.leave_out(&shown(&file), "it is text that was typed into the course's site");
        }
        let Copier { files, remarks, .. } = copier;
        let is_one_file = matches!(parts, [Part { source, place }] if *place == Path::new("") && source.is_file() && !is_archive(source));
        Ok(Submission { _top: top, root, files, is_one_file, remarks })
    }

    /// Copies the files of `other` into one of its folders, and returns those that had other contents before.
    pub(crate) fn overlay(&mut self, other: &Submission, folder: &Path) -> Result<Vec<PathBuf>, Refusal> {
        let mut copier = Copier::new(&self.root, is_litter, 0);
        copier.folder(&other.root, folder)?;
        let mut replaced = Vec::new();
        for (file, content) in copier.files {
            let earlier = self.files.insert(file.clone(), content.clone());
            replaced.extend(earlier.filter(|earlier| *earlier != content).map(|_| file));
        }
        Ok(replaced)
    }

    /// Its files, by their paths from the root.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// A digest of the files that `counts` chooses, and of their names.
    pub(crate) fn digest(&self, counts: impl Fn(&Path) -> bool) -> String {
        let files = self.files.iter().filter(|(path, _)| counts(path));
        digest(files.flat_map(|(path, content)| [shown(path), content.clone()]))
    }
}

/// A temporary folder that other users cannot look into, and an empty folder inside it.
fn private_folder(within: &Path) -> Result<(TempDir, PathBuf)> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let make = |top: TempDir| {
        let inner = top.path().join("agent");
        fs::create_dir(&inner).map(|()| (top, inner))
    };
    builder
        .prefix("reversi-class-")
        .tempdir_in(within)
        .and_then(make)
        .map_err(Error::system("make a temporary folder"))
}
