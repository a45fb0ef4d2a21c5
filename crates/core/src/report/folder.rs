//! A report's folder. A list inside it says which files are ours to replace.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use crate::atomic::{AtomicFile, remove_drafts};
use crate::{Error, Result};

const LIST: &str = ".reversi-report";
const HEADER: &str = "reversi report 1";
const SUBFOLDERS: [&str; 2] = ["figures", "tables"];

/// The folder of a report.
pub struct Folder {
    path: PathBuf,
    /// The files of the earlier report.
    ours: BTreeSet<String>,
}

impl Folder {
    /// Finds out now, and not after the work, whether the page has a place. It creates nothing.
    pub fn claim(path: &Path) -> Result<Folder> {
        let mut folders = SUBFOLDERS.iter().map(|name| path.join(name)).chain([path.to_owned()]);
        if let Some(file) = folders.find(|folder| folder.symlink_metadata().is_ok() && !folder.is_dir()) {
            let file = file.display();
            return Err(Error::unsuitable(format_args!(
                "{file} is not a folder; move it, or choose another folder with --out"
            )));
        }
        let list = path.join(LIST);
        let text = if list.exists() {
            reversi_formats::text::read(&list, 1 << 20).map_err(|error| Error::reading(&list, error))?
        } else {
            HEADER.to_owned()
        };
        if text.lines().next() != Some(HEADER) {
            let list = list.display();
            return Err(Error::unsuitable(format_args!(
                "{list} is damaged or of a later version; choose another folder with --out"
            )));
        }
        let ours = text.lines().filter(|name| is_report_file(name)).map(String::from).collect();
        let folder = Folder { path: path.to_owned(), ours };
        folder.check("index.html").map(|()| folder)
    }

    /// A file that has no name, so that nothing is left of it however the program ends.
    pub fn scratch_file(&self) -> Result<File> {
        let nearest = self.path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        tempfile::tempfile_in(nearest).map_err(|error| Error::writing(&self.path, error))
    }

    fn check(&self, name: &str) -> Result {
        let path = self.path.join(name);
        match path.symlink_metadata() {
            Ok(found) if !(found.is_file() && self.ours.contains(name)) => {
                Err(Error::unsuitable(format_args!(
                    "{} exists and is not from an earlier report; move it, or choose another folder with --out",
                    path.display()
                )))
            }
            _ => Ok(()),
        }
    }

    /// Writes `files` and a copy of `large`, and removes what only the earlier report had.
    pub fn replace(self, files: &[(String, Vec<u8>)], large: (&str, File)) -> Result {
        let names: BTreeSet<String> =
            files.iter().map(|file| file.0.clone()).chain([large.0.to_owned()]).collect();
        names.iter().try_for_each(|name| self.check(name))?;
        let folders = SUBFOLDERS.map(|name| self.path.join(name));
        folders.iter().for_each(|folder| remove_drafts(folder));
        let new: Vec<&PathBuf> =
            folders.iter().chain([&self.path]).filter(|folder| !folder.exists()).collect();
        let drafts = folders
            .iter()
            .try_for_each(|folder| fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error)))
            .and_then(|()| self.drafts(files, large))
            .inspect_err(|_| new.iter().for_each(|folder| _ = fs::remove_dir(folder)))?;
        // A crash from here on leaves only files that the list knows.
        self.write_list(self.ours.union(&names))?;
        drafts.into_iter().try_for_each(AtomicFile::commit)?;
        for stale in
            self.ours.difference(&names).map(|name| self.path.join(name)).filter(|path| path.is_file())
        {
            fs::remove_file(&stale).map_err(|error| Error::writing(&stale, error))?;
        }
        self.write_list(names.iter())
    }

    /// Every file is whole on the disk before the first takes its place.
    fn drafts(
        &self,
        files: &[(String, Vec<u8>)],
        (large, mut content): (&str, File),
    ) -> Result<Vec<AtomicFile>> {
        let copy =
            self.draft(large, |file| content.rewind().and_then(|()| io::copy(&mut content, file)).map(drop));
        let others = files.iter().rev().map(|(name, bytes)| self.draft(name, |file| file.write_all(bytes)));
        [copy].into_iter().chain(others).collect()
    }

    fn draft(&self, name: &str, fill: impl FnOnce(&mut AtomicFile) -> io::Result<()>) -> Result<AtomicFile> {
        let path = self.path.join(name);
        let mut file = AtomicFile::create_unseen(&path)?;
        fill(&mut file).map_err(|error| Error::writing(&path, error))?;
        Ok(file)
    }

    fn write_list<'a>(&self, names: impl Iterator<Item = &'a String>) -> Result {
        let text: String = names.map(|name| format!("{name}\n")).collect();
        self.draft(LIST, |file| write!(file, "{HEADER}\n{text}"))?.commit()
    }
}

/// Whether a line of the list could be one that we wrote. No other line leads to a file's removal.
fn is_report_file(name: &str) -> bool {
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
    name == "index.html"
        || name.split_once('/').is_some_and(|(folder, file)| SUBFOLDERS.contains(&folder) && is_plain(file))
}
