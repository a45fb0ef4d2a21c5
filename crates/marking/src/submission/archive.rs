//! Unpacks zips and tars.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::copier::{Copier, LINK, Refusal};
use super::names::{extension, path_inside, shown};

/// What an archive says of one of its entries.
struct Entry {
    name: String,
    is_folder: bool,
    is_link: bool,
    length: u64,
    mode: u32,
}

impl Copier<'_> {
    /// Unpacks an archive that is called `name` into the folder `within`.
    pub(super) fn archive(&mut self, file: File, name: &Path, within: &Path) -> Result<(), Refusal> {
        self.room_for(file.metadata().map_err(Refusal::at(name))?.len())?;
        self.archives -= 1;
        let outcome = match extension(name) == "zip" {
            true => self.zip(BufReader::new(file), name, within),
            false => self.tar(BufReader::new(file), name, within),
        };
        self.archives += 1;
        outcome
    }

    fn zip(&mut self, file: BufReader<File>, name: &Path, within: &Path) -> Result<(), Refusal> {
        let mut archive = zip::ZipArchive::new(file).map_err(damaged(name))?;
        self.room_in_archive(archive.len())?;
        for index in 0..archive.len() {
            let content = archive.by_index(index).map_err(damaged(name))?;
            // A Mac writes names in UTF-8 without saying so.
            let name = match str::from_utf8(content.name_raw()) {
                Ok(text) => text.to_owned(),
                Err(_) => content.name().map_err(damaged(name))?.into_owned(),
            };
            let (is_folder, is_link) = (content.is_dir(), content.is_symlink());
            let (length, mode) = (content.size(), content.unix_mode().unwrap_or(0));
            self.entry(Entry { name, is_folder, is_link, length, mode }, content, within)?;
        }
        Ok(())
    }

    fn tar(&mut self, mut file: BufReader<File>, name: &Path, within: &Path) -> Result<(), Refusal> {
        // Browsers take the compression off some downloads, and leave the name as it was.
        let is_gzip = file.fill_buf().map_err(Refusal::at(name))?.starts_with(&[0x1f, 0x8b]);
        let bytes: Box<dyn Read> = if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        // Entries that are left out must be read all the same, so they need a limit too.
        let mut bytes = bytes.take(2 * self.limits.bytes);
        for (index, content) in tar::Archive::new(&mut bytes).entries().map_err(damaged(name))?.enumerate() {
            self.room_in_archive(index + 1)?;
            let content = content.map_err(damaged(name))?;
            let (kind, mode) = (content.header().entry_type(), content.header().mode().unwrap_or(0));
            let entry = Entry {
                name: String::from_utf8_lossy(&content.path_bytes()).into_owned(),
                // `git archive` begins with such a header.
                is_folder: kind.is_dir() || kind.is_pax_global_extensions(),
                is_link: !kind.is_file(),
                length: content.size(),
                mode,
            };
            self.entry(entry, content, within)?;
        }
        // The checksum is at the very end.
        io::copy(&mut bytes, &mut io::sink()).map_err(damaged(name))?;
        self.room_for(if bytes.limit() == 0 { u64::MAX } else { 0 })
    }

    fn entry(&mut self, entry: Entry, content: impl Read, within: &Path) -> Result<(), Refusal> {
        match path_inside(&entry.name).map(|path| within.join(path)) {
            None => self.leave_out(&entry.name, "its name leads outside the archive"),
            Some(place) if place.ancestors().any(self.skips) => {}
            Some(place) if entry.is_folder => self.empty_folder(&place)?,
            Some(_) if entry.is_link => self.leave_out(&entry.name, LINK),
            Some(place) => {
                self.admit(&place, entry.length)?;
                let most = if self.limits.has_contents { u64::MAX } else { 0 };
                self.file(content.take(most), &place, entry.mode & 0o100 != 0)?;
            }
        }
        Ok(())
    }

    /// An archive may hold more entries than are copied, such as a whole `.venv`.
    fn room_in_archive(&self, entries: usize) -> Result<(), Refusal> {
        let most = 5 * self.limits.entries;
        if entries > most { Err(Refusal::past(format_args!("{most} entries in an archive"))) } else { Ok(()) }
    }

    /// Unpacks an archive that has been copied to `place`. It stays too, since an agent may read it.
    pub(super) fn inner_archive(&mut self, place: &Path) -> Result<(), Refusal> {
        let file = File::open(self.root.join(place)).map_err(Refusal::at(place))?;
        // Under a name of its own, it cannot overwrite a folder that it is an old copy of.
        match self.archive(file, place, &place.with_extension("unzipped")) {
            Err(Refusal::Unfit(why)) => {
                self.leave_out(&format!("Some or all of {}", shown(place)), &why);
                Ok(())
            }
            other => other,
        }
    }
}

/// For `map_err`.
fn damaged<E: std::fmt::Display>(name: &Path) -> impl Fn(E) -> Refusal {
    move |error| Refusal::Unfit(format!("{} cannot be unpacked: {error}", shown(name)))
}
