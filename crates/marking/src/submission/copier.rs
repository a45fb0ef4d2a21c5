//! Copies files and folders, within limits.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use reversi_engine::words::printable;
use sha2::{Digest, Sha256};

use super::digest::hexadecimal;
use super::names::{is_archive, shown};
use reversi_core::{Error, Result};

/// The most that is copied.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) bytes: u64,
    /// Files and folders.
    pub(super) entries: usize,
    /// Folders inside one another.
    depth: usize,
    /// If not, every file is left empty.
    pub(super) has_contents: bool,
}

const SUBMISSION: Limits = Limits { bytes: 256 << 20, entries: 10_000, depth: 20, has_contents: true };
pub(super) const DOWNLOAD: Limits =
    Limits { bytes: 16 << 30, entries: 1_000_000, depth: 100, has_contents: true };
pub(super) const NAMES_ONLY: Limits = Limits { has_contents: false, ..DOWNLOAD };
const MOST_REMARKS: usize = 10;
pub(super) const LINK: &str = "it is a link, not a file";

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

/// Writes plain files under one root, within the limits. It never makes a link, so nothing leads out of there.
pub(super) struct Copier<'a> {
    pub(super) root: &'a Path,
    pub(super) skips: fn(&Path) -> bool,
    pub(super) limits: Limits,
    /// How many more archives may be inside one another.
    pub(super) archives: u32,
    bytes: u64,
    entries: usize,
    pub(super) files: BTreeMap<PathBuf, String>,
    pub(super) remarks: Vec<String>,
}

impl Copier<'_> {
    pub(super) fn new(root: &Path, skips: fn(&Path) -> bool, archives: u32) -> Copier<'_> {
        let (files, remarks) = Default::default();
        Copier { root, skips, limits: SUBMISSION, archives, bytes: 0, entries: 0, files, remarks }
    }

    pub(super) fn within(self, limits: Limits) -> Self {
        Copier { limits, ..self }
    }

    pub(super) fn leave_out(&mut self, name: &str, why: &str) {
        if self.remarks.len() < MOST_REMARKS {
            self.remarks.push(format!("{} is left out: {why}.", printable(name)));
        }
    }

    /// Counts an entry, and the bytes that it says it has, before any of them is copied.
    pub(super) fn admit(&mut self, place: &Path, length: u64) -> Result<(), Refusal> {
        let Limits { entries, depth, .. } = self.limits;
        self.entries += 1;
        match () {
            () if self.entries > entries => Err(Refusal::past(format_args!("{entries} files"))),
            () if place.iter().count() > depth => Err(Refusal::past(format_args!("{depth} nested folders"))),
            () => self.room_for(length),
        }
    }

    pub(super) fn room_for(&self, length: u64) -> Result<(), Refusal> {
        let fits = self.bytes.saturating_add(length) <= self.limits.bytes;
        if fits { Ok(()) } else { Err(Refusal::past(format_args!("{} MiB", self.limits.bytes >> 20))) }
    }

    /// In a download, it may be all that there is of a student.
    pub(super) fn empty_folder(&mut self, place: &Path) -> Result<(), Refusal> {
        self.admit(place, 0)?;
        fs::create_dir_all(self.root.join(place)).map_err(Refusal::at(place))
    }

    pub(super) fn folder(&mut self, from: &Path, within: &Path) -> Result<(), Refusal> {
        let name = if within.as_os_str().is_empty() { Path::new("the folder") } else { within };
        let entries = fs::read_dir(from).and_then(|entries| entries.take(self.limits.entries + 1).collect());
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
        if is_archive(place) && self.archives > 0 {
            return self.inner_archive(place);
        }
        self.files.insert(place.to_owned(), hexadecimal(hasher));
        Ok(())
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
