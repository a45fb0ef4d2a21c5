//! Copies folders and unpacks zips, within limits.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use reversi_engine::words::printable;
use sha2::{Digest, Sha256};

use super::digest::hexadecimal;
use super::names::{extension, path_inside, shown};
use reversi_core::{Error, Result};

const MOST_BYTES: u64 = 256 << 20;
/// Files and folders.
const MOST_ENTRIES: usize = 10_000;
const DEEPEST: usize = 20;
/// These include litter, such as a whole `.venv`.
const MOST_ZIP_ENTRIES: usize = 50_000;
const MOST_REMARKS: usize = 10;
const LINK: &str = "it is a link, not a file";

/// Why something could not be copied.
pub(crate) enum Refusal {
    /// It is damaged, unreadable or past a limit, as the text says.
    Unfit(String),
    /// The trouble is this machine's.
    Machine(Error),
}

impl Refusal {
    /// For `map_err`.
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Refusal {
        move |error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Refusal::Machine(Error::system("copy a submission")(error))
            }
            _ => Refusal::Unfit(format!("{} cannot be read: {error}", shown(path))),
        }
    }

    pub(super) fn past(limit: impl std::fmt::Display) -> Refusal {
        Refusal::Unfit(format!("it is past the limit of {limit}"))
    }
}

/// Copies the plain files in `from`, but for those that `skips` names by their path in it, and lists them.
pub(crate) fn copy_folder(from: &Path, to: &Path, skips: fn(&Path) -> bool) -> Result<Vec<PathBuf>, Refusal> {
    let mut copier = Copier::new(to, skips, 0);
    copier.folder(from, Path::new(""))?;
    Ok(copier.files.into_keys().collect())
}

/// Writes plain files under one root, within the limits. It never makes a link, so nothing leads out of there.
pub(super) struct Copier<'a> {
    root: &'a Path,
    skips: fn(&Path) -> bool,
    /// How many more zips may be inside one another.
    zips: u32,
    bytes: u64,
    entries: usize,
    pub(super) files: BTreeMap<PathBuf, String>,
    pub(super) remarks: Vec<String>,
}

impl Copier<'_> {
    pub(super) fn new(root: &Path, skips: fn(&Path) -> bool, zips: u32) -> Copier<'_> {
        Copier { root, skips, zips, bytes: 0, entries: 0, files: BTreeMap::new(), remarks: Vec::new() }
    }

    fn leave_out(&mut self, name: &str, why: &str) {
        if self.remarks.len() < MOST_REMARKS {
            self.remarks.push(format!("{} is left out: {why}.", printable(name)));
        }
    }

    /// Counts an entry, and the bytes that it says it has, before any of them is copied.
    fn admit(&mut self, place: &Path, length: u64) -> Result<(), Refusal> {
        self.entries += 1;
        match () {
            () if self.entries > MOST_ENTRIES => Err(Refusal::past(format_args!("{MOST_ENTRIES} files"))),
            () if place.iter().count() > DEEPEST => {
                Err(Refusal::past(format_args!("{DEEPEST} nested folders")))
            }
            () => self.room_for(length),
        }
    }

    fn room_for(&self, length: u64) -> Result<(), Refusal> {
        let fits = self.bytes.saturating_add(length) <= MOST_BYTES;
        if fits { Ok(()) } else { Err(Refusal::past(format_args!("{} MiB", MOST_BYTES >> 20))) }
    }

    pub(super) fn folder(&mut self, from: &Path, within: &Path) -> Result<(), Refusal> {
        let name = if within.as_os_str().is_empty() { Path::new("the folder") } else { within };
        let entries = fs::read_dir(from).and_then(|entries| entries.take(MOST_ENTRIES + 1).collect());
        let mut entries: Vec<fs::DirEntry> = entries.map_err(Refusal::at(name))?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let place = within.join(entry.file_name());
            if (self.skips)(&place) {
                continue;
            }
            let kind = entry.metadata().map_err(Refusal::at(&place))?;
            self.admit(&place, kind.len())?;
            if kind.is_dir() {
                self.folder(&entry.path(), &place)?;
            } else if kind.is_file() {
                self.file(
                    File::open(entry.path()).map_err(Refusal::at(&place))?,
                    &place,
                    is_executable(&kind),
                )?;
            } else {
                self.leave_out(&shown(&place), LINK);
            }
        }
        Ok(())
    }

    pub(super) fn file(
        &mut self,
        mut content: impl Read,
        place: &Path,
        is_executable: bool,
    ) -> Result<(), Refusal> {
        let (path, failed) = (self.root.join(place), Refusal::at(place));
        let mut file = create(&path, is_executable).map_err(&failed)?;
        let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
        while let length @ 1.. = content.read(&mut buffer).map_err(&failed)? {
            self.room_for(length as u64)?;
            self.bytes += length as u64;
            hasher.update(&buffer[..length]);
            file.write_all(&buffer[..length]).map_err(&failed)?;
        }
        drop(file);
        match &*extension(place) {
            "zip" if self.zips > 0 => return self.inner_zip(place),
            "7z" | "gz" | "rar" | "tar" | "tgz" | "xz" => {
                self.leave_out(&shown(place), "only zips are unpacked")
            }
            _ => {}
        }
        self.files.insert(place.to_owned(), hexadecimal(hasher));
        Ok(())
    }

    /// Unpacks a zip that is called `name` into the folder `within`.
    pub(super) fn zip(&mut self, file: File, name: &Path, within: &Path) -> Result<(), Refusal> {
        self.room_for(file.metadata().map_err(Refusal::at(name))?.len())?;
        self.zips -= 1;
        let outcome = self.entries_of(file, name, within);
        self.zips += 1;
        outcome
    }

    fn entries_of(&mut self, file: File, name: &Path, within: &Path) -> Result<(), Refusal> {
        let damaged = |error| Refusal::Unfit(format!("{} cannot be unpacked: {error}", shown(name)));
        let mut archive = zip::ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        if archive.len() > MOST_ZIP_ENTRIES {
            return Err(Refusal::past(format_args!("{MOST_ZIP_ENTRIES} entries in a zip")));
        }
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(damaged)?;
            // A Mac writes names in UTF-8 without saying so.
            let text = match str::from_utf8(entry.name_raw()) {
                Ok(text) => text.to_owned(),
                Err(_) => entry.name().map_err(damaged)?.into_owned(),
            };
            match path_inside(&text).map(|path| within.join(path)) {
                None => self.leave_out(&text, "its name leads outside the zip"),
                Some(place) if entry.is_dir() || place.ancestors().any(self.skips) => {}
                Some(_) if entry.is_symlink() => self.leave_out(&text, LINK),
                Some(place) => {
                    self.admit(&place, entry.size())?;
                    let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
                    self.file(entry, &place, is_executable)?;
                }
            }
        }
        Ok(())
    }

    /// Unpacks a zip that has been copied to `place`. The zip stays too, since an agent may read it.
    fn inner_zip(&mut self, place: &Path) -> Result<(), Refusal> {
        let zip = File::open(self.root.join(place)).map_err(Refusal::at(place))?;
        // Under a name of its own, it cannot overwrite a folder that it is an old copy of.
        match self.zip(zip, place, &place.with_extension("unzipped")) {
            Err(Refusal::Unfit(why)) if self.files.is_empty() => Err(Refusal::Unfit(why)),
            Err(Refusal::Unfit(why)) => {
                self.leave_out(&format!("Some or all of {}", shown(place)), &why);
                Ok(())
            }
            other => other,
        }
    }
}

fn create(path: &Path, is_executable: bool) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_executable { 0o755 } else { 0o644 });
    #[cfg(not(unix))]
    let _ = is_executable;
    options.write(true).create(true).truncate(true).open(path)
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}
