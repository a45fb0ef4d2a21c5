//! From one student's files to their results, and their agent or program.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use reversi_core::{Error, Result};
use reversi_engine::words::printable;

use super::candidates::{self, Chooser, is_paperwork, named_by, some_of};
use super::examiner::Located;
use super::request::{Assignment, Options};
use crate::check::programs;
use crate::submission::{Refusal, Student, Submission, digest, shown};
use crate::verify::{Verdict, Verifier};

/// What was handed in.
#[derive(Default)]
pub(super) struct Entry {
    /// On the results.txt among the files, unless there is a program to write its own.
    pub(super) results: Option<Verdict>,
    pub(super) work: Option<Work>,
    /// What was left out or passed over, in sentences for the student, and for the teacher.
    pub(super) remarks: Vec<String>,
    pub(super) notes: Vec<String>,
    /// Whether code or a text was passed over only for lying deeper, or later in the alphabet.
    is_undecided: bool,
}

pub(super) enum Work {
    Agent(Located),
    /// The digest of its files, and the one that it starts from.
    Program(String, PathBuf),
}

impl Entry {
    pub(super) fn agent(&self) -> Option<&Located> {
        if let Some(Work::Agent(agent)) = &self.work { Some(agent) } else { None }
    }
}

/// A teacher's files, which are laid over each submission.
pub(super) struct Harness {
    files: Submission,
    /// Its plugin, if it is an adapter.
    plugin: Option<PathBuf>,
}

impl Harness {
    pub(super) fn open(folder: &Path, scratch: &Path) -> Result<Harness> {
        folder.read_dir().map_err(|error| Error::reading(folder, error))?;
        match Submission::open_in(folder, scratch) {
            Ok(files) => Ok(Harness { plugin: candidates::agents(&files).into_iter().next(), files }),
            Err(Refusal::Unfit(why)) => Err(Error::unsuitable(format_args!("{}: {why}", folder.display()))),
            Err(Refusal::Machine(error)) => Err(error),
        }
    }
}

pub(super) struct Intake<'a> {
    pub(super) assignment: Assignment,
    pub(super) options: &'a Options,
    pub(super) verifier: &'a Verifier,
    pub(super) harness: Option<&'a Harness>,
    pub(super) scratch: &'a Path,
}

impl Intake<'_> {
    /// The entry, and the copy of the submission if it could be read.
    pub(super) fn take(&self, student: &Student) -> Result<(Entry, Option<Submission>)> {
        let choices = self.options.choices.get(&student.key).map_or(&[][..], Vec::as_slice);
        let mut chooser = Chooser { student, choices, remarks: Vec::new(), notes: Vec::new() };
        let read = student
            .open(self.scratch)
            .and_then(|mut submission| Ok((self.read(&mut submission, &mut chooser)?, Some(submission))));
        let (entry, submission) = match read {
            Ok(read) => read,
            Err(Refusal::Machine(error)) => return Err(error),
            Err(Refusal::Unfit(why)) => {
                chooser.tell(format!("The submission was not read: {why}."));
                Default::default()
            }
        };
        Ok((Entry { remarks: chooser.remarks, notes: chooser.notes, ..entry }, submission))
    }

    fn read(&self, submission: &mut Submission, chooser: &mut Chooser<'_>) -> Result<Entry, Refusal> {
        submission.remarks.iter().for_each(|remark| chooser.tell(remark.clone()));
        for gone in chooser.choices.iter().filter(|choice| !submission.root.join(choice).exists()) {
            chooser.notes.push(format!("You chose {}, which is no longer there.", shown(gone)));
        }
        let (files, texts) =
            (Vec::from_iter(submission.files().map(PathBuf::from)), candidates::results(submission));
        let told = chooser.remarks.len();
        let work = self.work(submission, chooser)?;
        let has_results = self.assignment == Assignment::Reversi && !matches!(work, Some(Work::Program(..)));
        let text = has_results.then(|| chooser.pick("results files", &texts)).flatten();
        let is_undecided =
            chooser.remarks.len() > told && chooser.choices.is_empty() && self.harness.is_none();
        match &text {
            Some(file) if !is_paperwork(file) && !submission.is_one_file && texts.len() == 1 => {
                chooser.tell(format!("There is no results.txt, so {} was marked in its place.", shown(file)));
            }
            _ => {}
        }
        let unused = Vec::from_iter(files.iter().filter(|file| !texts.contains(file)));
        let has_code = unused.iter().any(|file| reversi_host::Language::of_file(file).is_some());
        match (&work, &text) {
            (None, None) if files.is_empty() => chooser.tell("There is no file to mark.".into()),
            (None, None) => chooser.tell(format!("There is nothing to mark in {}.", some_of(&files))),
            (None, Some(_)) if has_code => {
                chooser.tell(format!("There is no agent or program in {}.", some_of(&unused)))
            }
            _ => {}
        }
        let results =
            text.map(|file| self.verifier.compare(&submission.root.join(&file), Path::new(&shown(&file))));
        Ok(Entry { results, work, is_undecided, ..Entry::default() })
    }

    /// A plugin comes before a whole program, unless the teacher has chosen the program.
    fn work(&self, submission: &mut Submission, chooser: &mut Chooser<'_>) -> Result<Option<Work>, Refusal> {
        let mut adapter = None;
        if let Some(harness) = self.harness {
            let Some(project) = chooser.pick("projects", &candidates::projects(submission)) else {
                return Ok(None);
            };
            let replaced = submission.overlay(&harness.files, &project)?;
            if !replaced.is_empty() {
                chooser.tell(format!("The harness took the place of {}.", some_of(&replaced)));
            }
            adapter = harness.plugin.as_ref().map(|plugin| project.join(plugin).components().collect());
        }
        let agents = match self.assignment {
            Assignment::Reversi => {
                adapter.map_or_else(|| candidates::agents(submission), |adapter| vec![adapter])
            }
            Assignment::Mastermind => Vec::new(),
        };
        let mains = candidates::in_order(programs(submission));
        let names = |choice: &PathBuf, candidates| named_by(choice, candidates).is_some();
        let is_program =
            match chooser.choices.iter().find(|choice| names(choice, &agents) || names(choice, &mains)) {
                Some(choice) => !names(choice, &agents),
                None => agents.is_empty(),
            };
        let (things, candidates) = if is_program { ("programs", mains) } else { ("agents", agents) };
        let Some(path) = chooser.pick(things, &candidates) else { return Ok(None) };
        // A new report or results.txt makes it no other agent, but another choice among its files does.
        let files = submission.digest(|file| !is_paperwork(file));
        let digest = if candidates.len() > 1 { digest([files, shown(&path)]) } else { files };
        Ok(Some(if is_program {
            Work::Program(digest, path)
        } else {
            Work::Agent(Located { digest, plugin: path })
        }))
    }

    /// Refuses a path that the teacher has just chosen, unless it names something that can be marked.
    pub(super) fn check_choice(&self, student: &Student, choice: &Path) -> Result {
        let all = match student.open(self.scratch) {
            Ok(files) if self.harness.is_some() => {
                [candidates::results(&files), candidates::projects(&files)].concat()
            }
            Ok(files) => [candidates::results(&files), candidates::agents(&files), programs(&files)].concat(),
            Err(Refusal::Unfit(_)) => Vec::new(),
            Err(Refusal::Machine(error)) => return Err(error),
        };
        if named_by(choice, &all).is_some() {
            return Ok(());
        }
        let all = Vec::from_iter(BTreeSet::from_iter(all));
        let way_out =
            if all.is_empty() { "they have none".into() } else { format!("they have {}", some_of(&all)) };
        let (name, choice) = (&student.name, shown(choice));
        Err(Error::invalid(format_args!("{choice} is no agent, program or results of {name}; {way_out}")))
    }

    /// Refuses the only student of a class if their files could be those of several.
    pub(super) fn check_only_student(&self, student: &Student, submissions: &Path) -> Result {
        let (entry, submission) = self.take(student)?;
        let Some(submission) = submission.filter(|_| entry.is_undecided) else { return Ok(()) };
        let mut top = Vec::from_iter(submission.files());
        top.sort_by_key(|file| !is_paperwork(file));
        Err(Error::unsuitable(format_args!(
            "{} seems to be one student, {}, with the work of several: {}\nname the folder that has a folder or a \
             file for each student; or if this is one student, say what counts with --choose {}",
            submissions.display(),
            printable(&student.name),
            some_of(&top),
            reversi_core::shell::shell_word(&format!("{}=PATH", student.id)),
        )))
    }
}
