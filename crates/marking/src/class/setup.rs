//! What is settled before any work: the folder, the students and the settings. Every refusal comes from here.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use reversi_arena::Settings;
use reversi_core::registry::CheckTerms;
use reversi_core::{Error, Result};
use reversi_engine::words::{counted, printable};
use reversi_engine::{Size, TimeControl};
use reversi_host::Sandbox;
use reversi_jobs::Folder;

use super::candidates::some_of;
use super::intake::{Harness, Intake};
use super::memory::Memory;
use super::publish::{LEADERBOARD, MARKS, page_name};
use super::request::{Options, Request};
use crate::submission::{Download, Student, is_archive, is_litter};
use crate::verify::Verifier;

/// Files that are named for their job, and not for their student. Beside few folders, they are signs of one project.
const ONE_STUDENTS: [&str; 7] =
    ["results.txt", "agent.py", "agent.c", "agent.cpp", "main.cpp", "Cargo.toml", "Makefile"];

pub(super) struct Setup {
    pub(super) download: Download,
    pub(super) options: Options,
    pub(super) verifier: Verifier,
    pub(super) sandbox: Option<Sandbox>,
    pub(super) warnings: Vec<String>,
    harness: Option<Harness>,
    /// Every temporary folder is made in here, so a kill leaves none anywhere else.
    scratch: PathBuf,
    /// Last, so that it is unlocked after all else has been cleared away.
    pub(super) folder: Folder,
}

impl Setup {
    /// Takes the folder `out`, and stores the settings in its memory.
    pub(super) fn new(request: &Request, out: &Path) -> Result<(Setup, Memory)> {
        let (submissions, real_out) = (resolved(&request.submissions), resolved(out));
        let is_ours = |name: &&str| submissions.starts_with(real_out.join(name));
        if real_out.starts_with(&submissions) || ["students", "league", "work"].iter().any(is_ours) {
            return Err(Error::unsuitable(format_args!(
                "marks in {} would change the folder of the submissions; choose another folder with --out",
                out.display()
            )));
        }
        let sandbox = sandbox(request)?;
        let folder = Folder::claim(out, "marking")?;
        let (mut memory, scratch) =
            (Memory::read(&folder, request.assignment)?, resolved(&folder.scratch()?));
        let stored = if request.forgets_options { Options::default() } else { memory.options.clone() };
        let mut options = request.options.clone().or(stored);
        options.harness = options.harness.as_deref().map(resolved);
        let download = Download::open(&request.submissions, &scratch)?;
        let pages = download.students.iter().map(|student| page_name(&format!("{}.html", student.key)));
        folder.check(pages.chain([MARKS, LEADERBOARD].map(String::from)))?;

        let mut verifier =
            if options.strict == Some(true) { Verifier::new().strict() } else { Verifier::new() };
        if let Some(input) = &options.input {
            verifier = verifier.with_sizes(sizes(input));
        }
        let mut setup = Setup {
            harness: options.harness.as_ref().map(|harness| Harness::open(harness, &scratch)).transpose()?,
            sandbox: sandbox
                .map(|sandbox| sandbox.hiding(&submissions).hiding(out).with_scratch_in(&scratch)),
            warnings: download.remarks.clone(),
            download,
            options,
            verifier,
            scratch,
            folder,
        };
        setup
            .league(0, setup.options.games.unwrap_or(2))
            .check(2)
            .map_err(|error| Error::invalid(&error).caused_by(error))?;
        setup.add_choices(request)?;
        setup.check_class(request, &memory, &submissions)?;
        if !memory.pages.is_empty() && setup.options.input.is_none() {
            setup.warnings.push(
                "this folder is too old to remember --input; if you gave one, give it once more".into(),
            );
        }
        (memory.seed, memory.options) = (request.context.seed_or(Some(memory.seed)), setup.options.clone());
        memory.submissions = Some(submissions);
        memory.save(&setup.folder)?;
        Ok((setup, memory))
    }

    pub(super) fn scratch(&self) -> &Path {
        &self.scratch
    }

    pub(super) fn intake(&self, request: &Request) -> Intake<'_> {
        let Setup { options, verifier, scratch, .. } = self;
        Intake { assignment: request.assignment, options, verifier, harness: self.harness.as_ref(), scratch }
    }

    pub(super) fn terms(&self) -> CheckTerms {
        let mut terms = CheckTerms::of_class();
        terms.sizes = self.options.sizes.as_deref().map_or(terms.sizes, sizes);
        terms.time = self.options.move_time.map_or(terms.time, TimeControl::PerMove);
        terms
    }

    pub(super) fn league(&self, seed: u64, games: u64) -> Settings {
        let (mut settings, terms) = (Settings::new(seed), self.terms());
        (settings.sizes, settings.time, settings.games) = (terms.sizes, terms.time, games);
        settings
    }

    fn add_choices(&mut self, request: &Request) -> Result {
        for (who, path) in &request.choices {
            let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
            let student = self.student(who)?;
            self.intake(request).check_choice(student, &path)?;
            let choices = self.options.choices.entry(student.key.clone()).or_default();
            choices.retain(|earlier| *earlier != path);
            choices.insert(0, path);
        }
        Ok(())
    }

    /// The student with this id, or else with this name.
    fn student(&self, who: &str) -> Result<&Student> {
        let with = |word: fn(&Student) -> &String| {
            Vec::from_iter(self.download.students.iter().filter(|student| word(student) == who))
        };
        let found = [with(|student| &student.id), with(|student| &student.name)];
        found.iter().find(|found| found.len() == 1).map(|found| found[0]).ok_or_else(|| {
            Error::invalid(format_args!(
                "{:?} is not one of the students; write an id from marks.csv",
                printable(who)
            ))
        })
    }

    /// Refuses what is unlikely to be the whole class.
    fn check_class(&mut self, request: &Request, memory: &Memory, submissions: &Path) -> Result {
        if let ([only], None) = (&self.download.students[..], self.download.platform) {
            self.intake(request).check_only_student(only, &request.submissions)?;
        }
        let is_project_file = |name: &&str| submissions.join(name).is_file();
        let folders = submissions.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let folders = folders.filter(|path| !is_litter(path) && (path.is_dir() || is_archive(path)));
        if let Some(name) = ONE_STUDENTS
            .into_iter()
            .find(is_project_file)
            .filter(|_| folders.count() < 3 && self.download.platform.is_none())
        {
            return Err(Error::unsuitable(format_args!(
                "{} seems to be one student's work, since it holds {name}; name the folder above it, or move that file",
                request.submissions.display()
            )));
        }
        let present = BTreeSet::from_iter(self.download.students.iter().map(|student| &student.key));
        let gone = Vec::from_iter(memory.students.iter().filter(|key| !present.contains(key)));
        if gone.is_empty() {
            return Ok(());
        }
        // Whoever is taken out of the same folder has withdrawn. Another folder is more likely to be late work.
        let is_same_folder = memory.submissions.as_ref().is_none_or(|earlier| earlier == submissions);
        let (count, names) = (counted(gone.len(), "student"), some_of(&gone));
        if !request.drops_missing && (!is_same_folder || 2 * gone.len() > memory.students.len()) {
            return Err(Error::unsuitable(format_args!(
                "{} lacks {count} whose marks in {} would be lost: {names}\nput late work beside the other \
                 submissions; or if these have left, add --drop-missing",
                request.submissions.display(),
                self.folder.name().display()
            )));
        }
        self.warnings.push(format!("{count} no longer in the class: {names}"));
        Ok(())
    }
}

fn sizes(numbers: &[usize]) -> Vec<Size> {
    numbers.iter().flat_map(|&number| Size::new(number)).collect()
}

fn sandbox(request: &Request) -> Result<Option<Sandbox>> {
    (!request.is_unconfined).then(Sandbox::new).transpose().map_err(|lack| {
        let way_out =
            "--no-sandbox lets the students' code do whatever you can, so use a spare account or machine";
        Error::unsuitable(format_args!("{lack}\n{way_out}")).caused_by(lack)
    })
}

/// A path without links or `..`, even if its end does not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or(path.into()).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}
