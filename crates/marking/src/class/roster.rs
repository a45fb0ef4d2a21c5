//! Who the students are, and what their pages are called.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use reversi_engine::words::printable;
use reversi_host::is_reserved_name;

use crate::submission::{extension, is_system_litter};
use reversi_core::{Error, Result};

const MOST_STUDENTS: usize = 1000;
/// In bytes. File systems allow 255.
const LONGEST_FILE_NAME: usize = 120;

pub(super) struct Student {
    pub(super) name: String,
    /// A name that is safe for a file on any system, and like no other in the class whatever its case.
    pub(super) key: String,
    pub(super) submission: PathBuf,
}

/// One student for each folder, zip or other file in `folder`, in the order of their names.
pub(super) fn read(folder: &Path) -> Result<Vec<Student>> {
    let shown = folder.display();
    if folder.is_file() {
        let way_out = if extension(folder) == "zip" { "unpack it, and name" } else { "name" };
        return Err(Error::unsuitable(format_args!(
            "{shown} is a file; {way_out} the folder of the submissions"
        )));
    }
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut paths = Vec::from_iter(
        entries.map_err(|error| Error::reading(folder, error))?.iter().map(|entry| entry.path()),
    );
    paths.retain(|path| !is_system_litter(path) && !path.ends_with("input.txt"));
    if !(1..=MOST_STUDENTS).contains(&paths.len()) {
        return Err(Error::unsuitable(format_args!(
            "{shown} holds {} submissions; name a folder with 1 to {MOST_STUDENTS}, each a folder, a zip or a file",
            paths.len()
        )));
    }
    paths.sort_by_cached_key(|path| (short_name(path).to_lowercase(), path.clone()));
    let mut namesakes = HashMap::<String, usize>::new();
    paths.iter().for_each(|path| *namesakes.entry(short_name(path)).or_default() += 1);
    let mut taken = HashSet::new();
    let student = |submission: PathBuf| {
        let short = short_name(&submission);
        let name = if namesakes[&short] > 1 { text(submission.file_name()) } else { short };
        let safe = file_name(&name);
        let mut keys = std::iter::once(safe.clone()).chain((2..).map(|number| format!("{safe} ({number})")));
        let key = keys.find(|key| taken.insert(key.to_lowercase())).unwrap_or_default();
        Student { name: printable(&name).into(), key, submission }
    };
    Ok(paths.into_iter().map(student).collect())
}

/// A file's name is its student's without the extension.
fn short_name(path: &Path) -> String {
    text(if path.is_dir() { path.file_name() } else { path.file_stem() })
}

fn text(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

fn file_name(name: &str) -> String {
    let is_unsafe = |c: char| "<>:\"/\\|?*".contains(c) || printable(&c.to_string()) != c.to_string();
    let name = name[..name.floor_char_boundary(LONGEST_FILE_NAME)].replace(is_unsafe, "_");
    if is_reserved_name(&name) { format!("_{name}") } else { name }
}

#[test]
fn a_page_is_named_safely() {
    for (name, safe) in
        [("Zoë O'Neil", "Zoë O'Neil"), ("a<b>:c\n", "a_b__c_"), ("CON", "_CON"), ("nul.x", "_nul.x")]
    {
        assert_eq!(file_name(name), safe);
    }
    assert_eq!(file_name(&"é".repeat(200)), "é".repeat(60));
}
