//! A class's submissions as a teacher gets them: who the students are, and which files are whose.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use reversi_core::{Error, Result};
use reversi_engine::words::{counted, printable};
use tempfile::TempDir;

use super::copier::{Copier, DOWNLOAD, Refusal};
use super::names::{extension, file_name, is_archive, is_system_litter, name_of, sort_key, stem};
use super::platforms::{self, Claim, entries};
use super::{Part, Submission, private_folder};

const MOST_STUDENTS: usize = 1000;

/// A folder or an archive of submissions.
pub(crate) struct Download {
    /// The system that it came from, if it is laid out as one of those.
    pub(crate) platform: Option<&'static str>,
    /// In the order of their names.
    pub(crate) students: Vec<Student>,
    /// What is nobody's and was not read, in sentences for the teacher.
    pub(crate) remarks: Vec<String>,
    _unpacked: Option<TempDir>,
}

pub(crate) struct Student {
    pub(crate) name: String,
    /// The platform's, or else the name.
    pub(crate) id: String,
    /// A name that is safe for a file on any system, and like no other in the class whatever its case.
    pub(crate) key: String,
    parts: Vec<Part>,
}

impl Student {
    /// A copy of what they handed in, in a new folder inside `scratch`.
    pub(crate) fn open(&self, scratch: &Path) -> Result<Submission, Refusal> {
        Submission::assemble(&self.parts, scratch)
    }
}

impl Download {
    /// Reads a folder, or unpacks an archive inside `scratch`. Unless it is from a platform, each folder or file in
    /// it is one student's.
    pub(crate) fn open(path: &Path, scratch: &Path) -> Result<Download> {
        let mut download =
            Download { platform: None, students: Vec::new(), remarks: Vec::new(), _unpacked: None };
        let mut top = path.to_owned();
        if path.is_file() {
            if !is_archive(path) {
                let way_out = "name the folder or the zip of the submissions";
                return Err(Error::unsuitable(format_args!("{} is a file; {way_out}", path.display())));
            }
            top = download.unpack(path, scratch)?;
            // An archive of a folder stands for that folder.
            if let [only] = &entries(&top)[..]
                && only.is_dir()
                && platforms::recognise(&top).is_none()
            {
                top = only.clone();
            }
        }
        top.read_dir().map_err(|error| Error::reading(path, error))?;
        let (claims, others) = match download.find_platform(&top, scratch)? {
            Some(found) => found,
            None => (Vec::new(), entries(&top)),
        };
        let (bookkeeping, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|path| is_bookkeeping(path));
        if !bookkeeping.is_empty() && download.platform.is_none() {
            let names = Vec::from_iter(bookkeeping.iter().map(|path| name_of(path))).join(", ");
            download.remarks.push(format!("Not taken for students: {}.", printable(&names)));
        }
        download.students = enrol(claims, others);
        match download.students.len() {
            1..=MOST_STUDENTS => Ok(download),
            count => Err(Error::unsuitable(format_args!(
                "{} holds {count} submissions; name a folder with 1 to {MOST_STUDENTS}, each a folder, a zip or a file",
                path.display()
            ))),
        }
    }

    /// A platform's files may lie a few folders down, or in a zip that is alone in its folder.
    fn find_platform(&mut self, top: &Path, scratch: &Path) -> Result<Option<(Vec<Claim>, Vec<PathBuf>)>> {
        let mut folder = top.to_owned();
        loop {
            if let Some(found) = platforms::recognise(&folder) {
                self.platform = Some(found.platform);
                return Ok(Some((found.claims?, found.others)));
            }
            let mut inside = entries(&folder);
            inside.retain(|path| !is_bookkeeping(path));
            folder = match &inside[..] {
                [only] if only.is_dir() && !only.is_symlink() => only.clone(),
                // If it cannot be unpacked, it is one student's, and their row says so.
                [only] if is_archive(only) && self._unpacked.is_none() => match self.unpack(only, scratch) {
                    Ok(folder) => folder,
                    Err(_) => return Ok(None),
                },
                _ => return Ok(None),
            };
        }
    }

    fn unpack(&mut self, archive: &Path, scratch: &Path) -> Result<PathBuf> {
        let (top, root) = private_folder(scratch)?;
        let file = File::open(archive).map_err(|error| Error::reading(archive, error))?;
        // The students' own archives stay packed, until each is read within a submission's limits.
        let mut copier = Copier::new(&root, is_system_litter, 1).within(DOWNLOAD);
        match copier.archive(file, Path::new(&name_of(archive)), Path::new("")) {
            Ok(()) => self.remarks = copier.remarks,
            Err(Refusal::Machine(error)) => return Err(error),
            Err(Refusal::Unfit(why)) => {
                let way_out = "download it again, or unpack it and name the folder";
                return Err(Error::unsuitable(format_args!("{why}; {way_out}")));
            }
        }
        self._unpacked = Some(top);
        Ok(root)
    }
}

/// `a Sakai download with 2 students`.
impl fmt::Display for Download {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let students = counted(self.students.len(), "student");
        match self.platform {
            Some(platform) => write!(f, "a {platform} download with {students}"),
            None => write!(f, "a folder or a file for each student, with {students}"),
        }
    }
}

/// Whether a file beside the submissions is the teacher's or the platform's.
fn is_bookkeeping(path: &Path) -> bool {
    let is_table = ["csv", "ods", "xls", "xlsx", "yml"].contains(&&*extension(path));
    let name = name_of(path).to_lowercase();
    !path.is_dir()
        && (is_table || ["input.txt", "index.html"].contains(&&*name) || stem(name.as_ref()) == "readme")
}

/// The students that a platform names, and one more for each of the `others`, such as work that came by email.
fn enrol(claims: Vec<Claim>, others: Vec<PathBuf>) -> Vec<Student> {
    let short_name = |path: &Path| if path.is_dir() { name_of(path) } else { stem(path) };
    let mut namesakes = HashMap::<String, usize>::new();
    others.iter().for_each(|path| *namesakes.entry(short_name(path)).or_default() += 1);
    let plain = |source: PathBuf| {
        let short = short_name(&source);
        let name = if namesakes[&short] > 1 { name_of(&source) } else { short };
        Student { key: name.clone(), id: name.clone(), name, parts: vec![Part::whole(source)] }
    };
    let named = |Claim { name, id, parts }| Student { key: format!("{name} ({id})"), name, id, parts };
    let mut students = Vec::from_iter(claims.into_iter().map(named).chain(others.into_iter().map(plain)));
    students.sort_by_cached_key(|student| (sort_key(&student.name), student.key.clone()));
    let mut taken = HashSet::new();
    for student in &mut students {
        let safe = file_name(&student.key);
        let mut keys = std::iter::once(safe.clone()).chain((2..).map(|number| format!("{safe} ({number})")));
        student.key = keys.find(|key| taken.insert(key.to_lowercase())).unwrap_or_default();
        (student.name, student.id) = (printable(&student.name).into(), printable(&student.id).into());
    }
    students
}
