//! Finds the files to verify in folders and zips, and the students who have none.

use std::path::{Path, PathBuf};
use std::{env, fs};

use reversi_core::Result;

use super::{ResultsStatus, Verdict, Verifier};
use crate::submission::{Download, Refusal, Submission, extension, is_archive, is_litter, is_results};

impl Verifier {
    /// The verdicts on one of the paths that the user named. There is at least one.
    pub(super) fn named(&self, path: &Path, is_alone: bool) -> Result<Vec<Verdict>> {
        if let Some(download) = Download::of_platform(path, &env::temp_dir())? {
            self.students_of(&download, path)
        } else if path.is_dir() || is_zip(path) {
            Ok(or_missing(self.search(path, path, is_alone)?, path))
        } else if is_alone {
            Ok(vec![self.check(path, path)])
        } else {
            Ok(Vec::from_iter(self.loose_file(path, path)))
        }
    }

    /// At least one verdict for each student, whose name and id stand as their folder.
    fn students_of(&self, download: &Download, path: &Path) -> Result<Vec<Verdict>> {
        let mut all = Vec::new();
        for student in &download.students {
            let name = path.join(&student.key);
            let verdicts = match student.open(&env::temp_dir()) {
                Ok(copy) => {
                    let files = copy.files().filter(|file| is_results(&copy.root.join(file)));
                    let mut found = or_missing(
                        files.map(|file| self.compare(&copy.root.join(file), &name.join(file))).collect(),
                        &name,
                    );
                    if found[0].status == ResultsStatus::Missing {
                        found[0].slips.clone_from(&copy.remarks);
                    }
                    found
                }
                Err(Refusal::Unfit(why)) => {
                    vec![Verdict::missing(&name, format!("{}: {why}", name.display()))]
                }
                Err(Refusal::Machine(error)) => return Err(error),
            };
            all.extend(
                verdicts
                    .into_iter()
                    .map(|verdict| Verdict { download: Some(download.to_string()), ..verdict }),
            );
        }
        Ok(all)
    }

    /// The verdicts in a folder or a zip, which messages call `name`. No link in it is followed.
    ///
    /// A folder with no results.txt and no `src` of its own is a class if it was named alone, or if two of its
    /// entries have results. Each entry of a class is a student, so that `FOLDER` and `FOLDER/*` agree.
    fn search(&self, path: &Path, name: &Path, is_alone: bool) -> Result<Vec<Verdict>> {
        let unreadable = |why| Ok(vec![Verdict::missing(name, format!("{}: {why}", name.display()))]);
        if !path.is_dir() {
            return match Submission::open(&path.canonicalize().unwrap_or(path.into())) {
                Ok(zip) => self.search(&zip.root, name, is_alone),
                Err(Refusal::Unfit(why)) => unreadable(why),
                Err(Refusal::Machine(error)) => Err(error),
            };
        }
        let mut entries: Vec<PathBuf> = match fs::read_dir(path) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
            Err(error) => return unreadable(error.to_string()),
        };
        // A zip inside a zip lies beside the folder that it was unpacked into.
        let is_in_zip = path != name;
        let is_unpacked =
            |entry: &Path| is_in_zip && is_zip(entry) && entry.with_extension("unzipped").is_dir();
        entries.retain(|entry| !is_litter(entry) && !entry.is_symlink() && !is_unpacked(entry));
        entries.sort();

        let mut found = Vec::new();
        for entry in &entries {
            let name = name.join(entry.file_name().unwrap_or_default());
            let verdicts = if entry.is_dir() || is_zip(entry) && !is_in_zip {
                self.search(entry, &name, is_alone && entries.len() == 1)?
            } else {
                Vec::from_iter((entry.is_file() && is_results(entry)).then(|| self.compare(entry, &name)))
            };
            found.push((entry, name, verdicts));
        }
        let with_results = found.iter().filter(|(.., verdicts)| !verdicts.is_empty()).count();
        let is_one_project =
            entries.iter().any(|entry| is_named(entry, "results.txt") || is_named(entry, "src"));
        let is_class = !is_one_project && with_results >= if is_alone { 1 } else { 2 };
        let student = |(entry, name, verdicts): (&PathBuf, PathBuf, Vec<Verdict>)| {
            if !is_class || !verdicts.is_empty() {
                verdicts
            } else if entry.is_file() && !is_zip(entry) {
                Vec::from_iter(self.loose_file(entry, &name))
            } else {
                or_missing(verdicts, &name)
            }
        };
        Ok(found.into_iter().flat_map(student).collect())
    }

    /// A file that stands for one student among others. The teacher's input.txt is nobody's.
    fn loose_file(&self, file: &Path, name: &Path) -> Option<Verdict> {
        if is_named(file, "input.txt") {
            return None;
        }
        let verdict = self.compare(file, name);
        let is_other_kind =
            file.is_file() && extension(file) != "txt" && verdict.line.is_some_and(|line| line == 1);
        Some(if is_other_kind {
            Verdict::missing(name, format!("{} is no results.txt", name.display()))
        } else {
            verdict
        })
    }
}

fn or_missing(verdicts: Vec<Verdict>, folder: &Path) -> Vec<Verdict> {
    if !verdicts.is_empty() {
        return verdicts;
    }
    let is_tournament = folder.join("manifest.json").is_file();
    let hint = if is_tournament { "; check a tournament with `reversi standings`" } else { "" };
    vec![Verdict::missing(folder, format!("{} holds no results.txt{hint}", folder.display()))]
}

/// A file beside a missing results.txt that begins as one does.
pub(super) fn stand_in(missing: &Path) -> Option<PathBuf> {
    let folder = missing.parent().filter(|_| missing.ends_with("results.txt"))?;
    let entries = fs::read_dir(Path::new(".").join(folder)).ok()?.flatten();
    entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(|file| file.is_file() && is_results(file))
        .min()
}

fn is_zip(path: &Path) -> bool {
    is_archive(path) && path.is_file()
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}
