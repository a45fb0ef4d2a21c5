//! A class's submissions as a teacher gets them: who the students are, and which files are whose.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use reversi_core::{Error, Result};
use reversi_engine::words::{counted, printable};
use tempfile::TempDir;

use super::copier::{Copier, DOWNLOAD, Limits, NAMES_ONLY, Refusal};
use super::names::{extension, file_name, is_archive, is_system_litter, name_of, sort_key, stem};
use super::platforms::{self, Claim, Recognised, entries};
use super::{Part, Submission, private_folder};

const MOST_STUDENTS: usize = 1000;

/// A folder or an archive of submissions.
#[derive(Default)]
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
        if let Some(download) = Download::of_platform(path, scratch)? {
            return Ok(download);
        }
        if !path.is_file() {
            path.read_dir().map_err(|error| Error::reading(path, error))?;
            return Download::default().with_students(path, Vec::new(), entries(path));
        }
        if !is_archive(path) {
            let way_out = "name the folder or the zip of the submissions";
            return Err(Error::unsuitable(format_args!("{} is a file; {way_out}", path.display())));
        }
        let (download, top) = Download::unpack(path, scratch, DOWNLOAD)?;
        match (platforms::recognise(&innermost(&top)), &entries(&top)[..]) {
            (Some(found), _) => download.with_claims(path, found),
            // An archive of a folder stands for that folder.
            (None, [only]) if only.is_dir() => download.with_students(path, Vec::new(), entries(only)),
            (None, all) => download.with_students(path, Vec::new(), all.into()),
        }
    }

    /// The same if it is from a platform, whose files may lie a few folders down, or in a zip that is alone there.
    pub(crate) fn of_platform(path: &Path, scratch: &Path) -> Result<Option<Download>> {
        let (mut download, mut top) = (Download::default(), innermost(path));
        if top.is_file() {
            // One student's zip gets no more room than a submission has, so its names are looked at first.
            let names = (extension(&top) == "zip")
                .then(|| Download::unpack(&top, scratch, NAMES_ONLY).ok())
                .flatten();
            if names.is_none_or(|(_kept, names)| platforms::recognise(&innermost(&names)).is_none()) {
                return Ok(None);
            }
            (download, top) = Download::unpack(&top, scratch, DOWNLOAD)?;
        }
        platforms::recognise(&innermost(&top)).map(|found| download.with_claims(path, found)).transpose()
    }

    fn with_claims(self, path: &Path, found: Recognised) -> Result<Download> {
        Download { platform: Some(found.platform), ..self }.with_students(path, found.claims?, found.others)
    }

    fn with_students(self, path: &Path, claims: Vec<Claim>, others: Vec<PathBuf>) -> Result<Download> {
        let mut download = self;
        let (bookkeeping, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|path| is_bookkeeping(path));
        let bookkeeping =
            Vec::from_iter(bookkeeping.iter().map(|path| name_of(path)).filter(|name| name != "input.txt"));
        if !bookkeeping.is_empty() && download.platform.is_none() {
            let names = bookkeeping.join(", ");
            download.remarks.push(format!("these were not taken for students: {}", printable(&names)));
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

    /// A download with no students yet, and the folder that its files are in.
    fn unpack(archive: &Path, scratch: &Path, limits: Limits) -> Result<(Download, PathBuf)> {
        let (top, root) = private_folder(scratch)?;
        let file = File::open(archive).map_err(|error| Error::reading(archive, error))?;
        // The students' own archives stay packed, until each is read within a submission's limits.
        let mut copier = Copier::new(&root, is_system_litter, 1).within(limits);
        match copier.archive(file, Path::new(&name_of(archive)), Path::new("")) {
            Ok(()) => {
                Ok((Download { remarks: copier.remarks, _unpacked: Some(top), ..Download::default() }, root))
            }
            Err(Refusal::Machine(error)) => Err(error),
            Err(Refusal::Unfit(why)) => {
                let way_out = "download it again, or unpack it and name the folder";
                Err(Error::unsuitable(format_args!("{why}; {way_out}")))
            }
        }
    }
}

/// `a Sakai download with 2 students`.
impl fmt::Display for Download {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let students = counted(self.students.len(), "student");
        match self.platform {
            Some(platform) => write!(f, "a {platform} download with {students}"),
            None => write!(f, "a plain folder with {students}"),
        }
    }
}

/// Goes down from `path` for as long as there is only one way, until it meets a platform's files or a single file.
fn innermost(path: &Path) -> PathBuf {
    let mut inside = entries(path);
    inside.retain(|path| !is_bookkeeping(path));
    match &inside[..] {
        [only] if !only.is_symlink() && platforms::recognise(path).is_none() => innermost(only),
        _ => path.into(),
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
