//! Which of a submission's files are marked. Where there are two candidates, the teacher is told.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use reversi_core::shell::shell_word;
use reversi_host::{Language, Plugin};

use crate::submission::{Student, Submission, extension, is_results, shown};

/// A path with one of these words in it is the last to be taken.
const OUTDATED: [&str; 7] = ["backup", "bak", "copy", "draft", "earlier", "old", "previous"];
/// How many paths a note lists.
const MOST_NAMED: usize = 5;

/// Whether a file is handed in with an agent or a program, but is no part of it.
pub(super) fn is_paperwork(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("results.txt"))
        || ["pdf", "docx"].contains(&&*extension(file))
}

/// The files that are meant as its results.txt. A text that is handed in by itself is, whatever it holds.
pub(super) fn results(submission: &Submission) -> Vec<PathBuf> {
    let fits = |file: &&Path| {
        is_results(&submission.root.join(file)) || submission.is_one_file && extension(file) == "txt"
    };
    let mut files = in_order(submission.files().filter(fits));
    files.sort_by_key(|file| (is_outdated(file), !is_paperwork(file)));
    files
}

/// Its plugins. A library counts only if there is no source.
pub(super) fn agents(submission: &Submission) -> Vec<PathBuf> {
    let paths = BTreeSet::from_iter(submission.files().flat_map(Path::ancestors));
    let is_plugin =
        |path: &&Path| !path.iter().any(|part| part == "sdk") && Plugin::is_at(&submission.root.join(path));
    let (folders, files): (Vec<&Path>, Vec<&Path>) =
        paths.into_iter().filter(is_plugin).partition(|path| submission.root.join(path).is_dir());
    let is_part_of_folder = |path: &&Path| {
        // A compiler joins a folder's files, but each script is an agent by itself.
        let is_own_script = Language::of_file(path) == Some(Language::Python)
            && !path.ends_with(Language::Python.source_file());
        let is_in = |folder: &&Path| {
            ["src", "include"].iter().any(|inner| path.starts_with(folder.join(inner)))
                || path.parent() == Some(folder) && files.contains(path)
        };
        !is_own_script && folders.iter().any(is_in)
    };
    // A student would call a folder of one file by that file's name.
    let as_named = |path: &Path| {
        let inside = submission.files().filter(|file| file.starts_with(path) && !is_paperwork(file));
        match Vec::from_iter(inside.take(2))[..] {
            [only] if files.contains(&only) => only.to_owned(),
            _ => path.to_owned(),
        }
    };
    let mut found =
        in_order(folders.iter().chain(&files).copied().filter(|path| !is_part_of_folder(path)).map(as_named));
    let has_source = |path: &PathBuf| {
        submission.files().any(|file| file.starts_with(path) && Language::of_file(file).is_some())
    };
    if found.iter().any(has_source) {
        found.retain(has_source);
    }
    found
}

/// The outermost folders that hold source code. A harness is laid over one of them.
pub(super) fn projects(submission: &Submission) -> Vec<PathBuf> {
    let sources = submission.files().filter(|file| Language::of_file(file).is_some());
    let folders = BTreeSet::from_iter(sources.filter_map(Path::parent));
    in_order(folders.iter().filter(|folder| !folder.ancestors().skip(1).any(|outer| folders.contains(outer))))
}

/// The least deep comes first, unless its path says that it is outdated.
pub(super) fn in_order(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(paths.into_iter().map(|path| path.as_ref().to_owned()));
    paths.sort_by_cached_key(|path| (is_outdated(path), path.iter().count(), path.clone()));
    paths
}

fn is_outdated(path: &Path) -> bool {
    let text = path.to_string_lossy().to_lowercase();
    text.split(|c: char| !c.is_alphabetic()).any(|word| OUTDATED.contains(&word))
}

/// The first of `candidates` that is, or lies in, a path that the teacher chose.
pub(super) fn named_by<'a>(choice: &Path, candidates: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let exact = candidates.iter().find(|candidate| *candidate == choice);
    exact.or_else(|| candidates.iter().find(|candidate| candidate.starts_with(choice)))
}

/// One student's choices, and the sentences that tell of them.
pub(super) struct Chooser<'a> {
    pub(super) student: &'a Student,
    pub(super) choices: &'a [PathBuf],
    /// For the student's page.
    pub(super) remarks: Vec<String>,
    /// The same for the teacher, with the way to choose otherwise.
    pub(super) notes: Vec<String>,
}

impl Chooser<'_> {
    /// The candidate that counts. They are `things`, such as `agents`.
    pub(super) fn pick(&mut self, things: &str, candidates: &[PathBuf]) -> Option<PathBuf> {
        let chosen = self.choices.iter().find_map(|choice| named_by(choice, candidates));
        let taken = chosen.or(candidates.first())?;
        let others = Vec::from_iter(candidates.iter().filter(|other| *other != taken));
        if let Some(other) = others.first() {
            let (count, name, others) = (candidates.len(), label(taken), some_of(&others));
            let remark = format!("There are {count} {things}: {name} was marked, and not {others}.");
            let flag = shell_word(&format!("{}={}", self.student.id, label(other)));
            self.notes.push(match chosen {
                Some(_) => format!("Of {count} {things}, you chose {name}."),
                None => format!("{remark} To choose, add --choose {flag}."),
            });
            self.remarks.push(remark);
        }
        Some(taken.clone())
    }

    /// Tells the student and the teacher alike.
    pub(super) fn tell(&mut self, sentence: String) {
        self.notes.push(sentence.clone());
        self.remarks.push(sentence);
    }
}

fn label(path: &Path) -> String {
    if path.as_os_str().is_empty() { ".".into() } else { shown(path) }
}

/// `a, b and 3 more`.
pub(super) fn some_of(paths: &[impl AsRef<Path>]) -> String {
    let named = paths.iter().take(MOST_NAMED).map(|path| label(path.as_ref()));
    let more = (paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED));
    reversi_report::words::listed(named.chain(more))
}
