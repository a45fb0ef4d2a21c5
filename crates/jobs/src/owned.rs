//! Which files of a folder a job has written, and whether they are still as it wrote them.
//!
//! The job `report` lists its files in `.reversi-report`. After the line `reversi report 2`, each line has a file's
//! SHA-256, a space and its name. While a file is being replaced it has two lines, so a kill leaves it known either
//! way. A file whose bytes were never recorded has `-`. Version 1 has only the names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::folder::refuse_file_as_folder;
use crate::{FileError, Folder, Result, sha256_of};

const UNRECORDED: &str = "-";
const LONGEST_LIST: u64 = 16 << 20;

/// For each file, the digests that it may have if nobody else has changed it.
type List = BTreeMap<String, BTreeSet<String>>;

/// What a job finds in the place of one of its products.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    /// Nothing.
    Missing,
    /// The file that it wrote.
    Ours,
    /// A file that it wrote, and that someone may have changed since.
    Edited,
    /// Something that it did not write.
    Foreign,
}

/// Files that were moved, so that they were not lost. It prints as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetAside {
    /// Where they are now.
    pub folder: PathBuf,
    /// Their names, there as before. There is at least one.
    pub names: Vec<String>,
}

impl fmt::Display for SetAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, folder) = (self.names.first().map_or("", |name| name), self.folder.display());
        match self.names.len() {
            ..=1 => write!(f, "the earlier {first} is kept in {folder}"),
            count => write!(f, "the earlier {first} and {} more are kept in {folder}", count - 1),
        }
    }
}

impl Folder {
    /// The names of the job's products. The user may have removed some.
    ///
    /// # Errors
    /// If their list is damaged.
    pub fn owned(&self) -> Result<Vec<String>> {
        Ok(self.read_list()?.into_keys().collect())
    }

    /// What is in the place of a product.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn state(&self, name: &str) -> Result<FileState> {
        self.state_by(&self.read_list()?, name)
    }

    /// Finds out now, and not after the work, whether these products have a place.
    ///
    /// # Errors
    /// If something that the job did not write is in the way.
    pub fn check(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
        let list = self.read_list()?;
        names.into_iter().try_for_each(|name| self.state_unless_foreign(&list, name.as_ref()).map(drop))
    }

    /// Takes these files for products of a release that recorded no digests. They count as edited.
    ///
    /// # Errors
    /// If the list cannot be written.
    pub fn adopt(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
        let mut list = self.read_list()?;
        let known = list.len();
        for name in names.into_iter().filter(|name| self.path().join(name.as_ref()).is_file()) {
            list.entry(name.as_ref().into()).or_insert([UNRECORDED.into()].into());
        }
        if list.len() > known { self.write_list(&list) } else { Ok(()) }
    }

    /// Writes products, in this order, and removes the earlier ones that are not among them and are `stale`. An edited
    /// file is set aside first, unless it is what would replace it.
    ///
    /// # Errors
    /// If something that the job did not write is in the way, or the disk is full. Nothing has then been replaced.
    pub fn publish(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Read)>,
        stale: impl Fn(&str) -> bool,
    ) -> Result<Option<SetAside>> {
        let (mut list, mut new, mut drafts, mut edited) =
            (self.read_list()?, List::new(), Vec::new(), Vec::new());
        for (name, mut content) in files {
            let (name, mut draft) = (name.as_ref().to_owned(), self.draft()?);
            let state = self.state_unless_foreign(&list, &name)?;
            io::copy(&mut content, &mut draft).and_then(|_| draft.close()).map_err(self.writing(&name))?;
            let digest = digest_of(draft.path()).map_err(self.writing(&name))?;
            if state == FileState::Edited && self.digest(&name)? != digest {
                edited.push(name.clone());
            }
            list.entry(name.clone()).or_default().insert(digest.clone());
            new.insert(name.clone(), [digest].into());
            drafts.push((name, draft));
        }
        let mut unchanged = Vec::new();
        let gone =
            Vec::from_iter(list.keys().filter(|name| !new.contains_key(*name) && stale(name)).cloned());
        for name in &gone {
            match self.state_by(&list, name)? {
                FileState::Ours => unchanged.push(name),
                FileState::Edited => edited.push(name.clone()),
                FileState::Missing | FileState::Foreign => {}
            }
        }
        self.write_list(&list)?;
        let set_aside = self.set_aside(edited)?;
        drafts.into_iter().try_for_each(|(name, draft)| self.commit(draft, &name))?;
        for name in unchanged {
            fs::remove_file(self.path().join(name)).map_err(self.writing(name))?;
        }
        list.retain(|name, _| !gone.contains(name));
        list.append(&mut new);
        self.write_list(&list).map(|()| set_aside)
    }

    /// Moves those of some files or subfolders that exist to a new `set-aside/N`.
    ///
    /// # Errors
    /// If one cannot be moved.
    pub fn set_aside(&self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Option<SetAside>> {
        let exists = |name: &String| self.path().join(name).symlink_metadata().is_ok();
        let (names, aside) =
            (Vec::from_iter(names.into_iter().map(Into::into).filter(exists)), self.next_set_aside());
        names.iter().try_for_each(|name| self.rename(name, &format!("{aside}/{name}")))?;
        Ok((!names.is_empty()).then(|| SetAside { folder: self.name().join(aside), names }))
    }

    fn state_unless_foreign(&self, list: &List, name: &str) -> Result<FileState> {
        let path = self.name().join(name);
        if !is_inside(name) {
            return Err(FileError::Write(path, io::ErrorKind::InvalidFilename.into()));
        }
        refuse_file_as_folder(self.path().join(name).parent().unwrap_or(self.path()))?;
        match self.state_by(list, name)? {
            FileState::Foreign => {
                Err(FileError::InTheWay(path, format!("exists and is not from an earlier {}", self.job)))
            }
            state => Ok(state),
        }
    }

    fn state_by(&self, list: &List, name: &str) -> Result<FileState> {
        let Ok(found) = self.path().join(name).symlink_metadata() else { return Ok(FileState::Missing) };
        Ok(match list.get(name).filter(|_| found.is_file()) {
            Some(digests) if digests.contains(&self.digest(name)?) => FileState::Ours,
            Some(_) => FileState::Edited,
            None => FileState::Foreign,
        })
    }

    fn digest(&self, name: &str) -> Result<String> {
        digest_of(&self.path().join(name)).map_err(FileError::reading(&self.name().join(name)))
    }

    fn list_name(&self) -> String {
        format!(".reversi-{}", self.job)
    }

    fn read_list(&self) -> Result<List> {
        let (name, mut bytes, mut list) = (self.name().join(self.list_name()), Vec::new(), List::new());
        match File::open(self.path().join(self.list_name())) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(list),
            file => file.and_then(|file| file.take(LONGEST_LIST).read_to_end(&mut bytes)),
        }
        .map_err(FileError::reading(&name))?;
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        let has_digests =
            match lines.next().and_then(|line| line.strip_prefix(&format!("reversi {} ", self.job))) {
                Some(version @ ("1" | "2")) => version == "2",
                _ => return Err(FileError::InTheWay(name, "is damaged or of a later version".into())),
            };
        let entries = lines
            .filter_map(|line| if has_digests { line.split_once(' ') } else { Some((UNRECORDED, line)) });
        // A list may come from anyone, and must not lead out of the folder.
        for (digest, name) in entries.filter(|(_, name)| is_inside(name)) {
            list.entry(name.into()).or_default().insert(digest.into());
        }
        Ok(list)
    }

    fn write_list(&self, list: &List) -> Result {
        let mut text = format!("reversi {} 2\n", self.job);
        for (name, digests) in list {
            text.extend(digests.iter().map(|digest| format!("{digest} {name}\n")));
        }
        self.save(&self.list_name(), text)
    }
}

fn digest_of(path: &Path) -> io::Result<String> {
    File::open(path).and_then(sha256_of)
}

fn is_inside(name: &str) -> bool {
    let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    is_plain && !name.is_empty() && !name.contains(char::is_control)
}
