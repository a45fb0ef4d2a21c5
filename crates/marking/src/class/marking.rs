//! One run of marking, step by step. What each step finds is remembered before the next begins.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;

use reversi_arena::{Entrant, Settings, Standings};
use reversi_engine::TimeControl;
use reversi_host::Sandbox;
use reversi_jobs::AtomicFile;
use reversi_report::class::Sheet;

use super::builder::Builder;
use super::entry::{Entry, Intake, Located};
use super::examiner::{Examiner, Finding};
use super::folder::{Folder, Memory, remove_folder};
use super::league::{BUILT_IN, League, Season};
use super::marker::Marker;
use super::threads::for_each;
use super::{Class, ClassMarks, Mark, MarkingStep, mistakes};
use crate::submission::{Download, Student};
use crate::verify::identical;
use reversi_core::{Error, ErrorKind, Grader, Registry, Result};

type Progress<'a> = &'a mut dyn FnMut(MarkingStep, u64, u64);

struct Marking<'a> {
    class: &'a Class,
    students: &'a [Student],
    examiner: &'a Examiner<'a>,
    memory: Memory,
    progress: Progress<'a>,
}

pub(super) fn run(
    class: &Class,
    registry: &Registry,
    out: &Path,
    progress: Progress<'_>,
) -> Result<ClassMarks> {
    let mut settings = Settings::new(0);
    (settings.sizes, settings.time) = (class.sizes.clone(), TimeControl::PerMove(class.move_time));
    settings.games = class.games.unwrap_or(2);
    settings.check(2).map_err(|error| Error::invalid(&error).caused_by(error))?;
    let (download, sandbox) = (Download::open(&class.submissions, &std::env::temp_dir())?, class.sandbox()?);
    let (folder, mut memory) = Folder::claim(out, &class.submissions)?;
    let sandbox = sandbox.map(|sandbox| [&class.submissions, out].into_iter().fold(sandbox, Sandbox::hiding));
    memory.seed = class.seed.unwrap_or(memory.seed);
    settings.seed = memory.seed;

    let examiner = Examiner { registry, sandbox: sandbox.as_ref(), folder: &folder, settings: &settings };
    let mut marking = Marking { class, students: &download.students, examiner: &examiner, memory, progress };
    let (entries, agents_built) = marking.step(Marking::build)?;
    marking.step(|marking| marking.check(&entries))?;
    let (games_played, standings, seasons) = marking.step(|marking| marking.play(&entries))?;
    marking.step(|marking| marking.grade(&seasons))?;
    let students = marking.publish(&entries, standings.as_ref(), &seasons)?;
    Ok(ClassMarks { students, page: out.join("index.html"), agents_built, games_played })
}

impl Marking<'_> {
    fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = work(self);
        self.examiner.folder.remember(&self.memory)?;
        if self.examiner.registry.stop().is_requested() {
            return Err(Error::new(
                ErrorKind::Stopped,
                "the finished work is kept; run the same command to go on",
            ));
        }
        outcome
    }

    /// What a check and a game depend on.
    fn terms(&self) -> String {
        let sizes = Vec::from_iter(self.class.sizes.iter().map(ToString::to_string)).join(",");
        let (time, seed) = (self.class.move_time.as_secs_f64(), self.memory.seed);
        format!("sizes {sizes}, {time} s a move, seed {seed}, sandbox {}", self.class.is_confined)
    }

    /// Each student's entry, and how many agents were built.
    fn build(&mut self) -> Result<(Vec<Entry>, usize)> {
        let (Examiner { registry, sandbox, folder, .. }, class) = (self.examiner, self.class);
        let intake = Intake {
            verifier: &class.verifier,
            builder: Builder::new(registry.host(), *sandbox, class.build_time),
            build_time: class.build_time,
            folder,
            known: &self.memory.agents.clone(),
            seen: Mutex::default(),
        };
        let (mut entries, mut built, total) = (BTreeMap::new(), 0, self.students.len() as u64);
        (self.progress)(MarkingStep::Build, 0, total);
        // A build that is stopped has not failed.
        let take = |student: &_| intake.take(student).map(|taken| (taken, registry.stop().is_requested()));
        for_each(
            self.students,
            class.threads,
            registry.stop(),
            take,
            |place, ((entry, record), was_stopped)| {
                if let (Some(agent), Some(record), false) = (&entry.agent, record, was_stopped) {
                    self.memory.agents.insert(agent.digest.clone(), record);
                    built += 1;
                }
                entries.insert(place, entry);
                (self.progress)(MarkingStep::Build, entries.len() as u64, total);
            },
        )?;
        Ok((entries.into_values().collect(), built))
    }

    fn check(&mut self, entries: &[Entry]) -> Result {
        let agents = entries.iter().filter_map(|entry| entry.agent.as_ref());
        let agents = BTreeMap::from_iter(agents.map(|agent| (&agent.digest, agent)));
        self.memory.agents.retain(|digest, _| agents.contains_key(digest));
        self.examiner.folder.sweep(&self.memory)?;
        let terms = self.terms();
        let is_due = |agent: &&Located| {
            self.memory.agents.get(&agent.digest).is_some_and(|record| match &record.failure {
                Some(failure) if failure.in_build => false,
                Some(failure) if failure.is_retried => true,
                _ => record.checked.as_ref() != Some(&terms),
            })
        };
        let due = Vec::from_iter(agents.into_values().filter(is_due));
        // Whoever ran out of time beside others gets a second chance alone.
        let doubtful = self.check_each(&due, self.class.threads, true)?;
        self.check_each(&doubtful, NonZeroUsize::MIN, false).map(drop)
    }

    /// Records each finding, but returns the agents whose failure is doubtful if they `may_try_again`.
    fn check_each<'b>(
        &mut self,
        agents: &[&'b Located],
        threads: NonZeroUsize,
        may_try_again: bool,
    ) -> Result<Vec<&'b Located>> {
        let (examiner, terms, mut doubtful, mut done) = (self.examiner, self.terms(), Vec::new(), 0);
        let stop = examiner.registry.stop();
        for_each(
            agents,
            threads,
            stop,
            |agent| examiner.check(agent),
            |place, finding| {
                done += 1;
                (self.progress)(MarkingStep::Check, done, agents.len() as u64);
                let (failure, repeats) = match finding {
                    _ if stop.is_requested() => return,
                    Finding::Doubtful(_) if may_try_again => return doubtful.push(agents[place]),
                    Finding::Doubtful(failure) | Finding::Failed(failure) => (Some(failure), true),
                    Finding::Passed { repeats } => (None, repeats),
                };
                if let Some(record) = self.memory.agents.get_mut(&agents[place].digest) {
                    (record.checked, record.failure, record.repeats) =
                        (Some(terms.clone()), failure, repeats);
                }
            },
        )?;
        Ok(doubtful)
    }

    /// How many games were new, the table if anybody plays, and the students' seasons.
    fn play(&mut self, entries: &[Entry]) -> Result<(u64, Option<Standings>, HashMap<String, Season>)> {
        let Examiner { registry, folder, settings, .. } = *self.examiner;
        let has_passed = |agent: &&Located| {
            self.memory.agents.get(&agent.digest).is_some_and(|record| record.failure.is_none())
        };
        let mut students = BTreeMap::new();
        for (student, entry) in self.students.iter().zip(entries) {
            if let Some(agent) = entry.agent.as_ref().filter(has_passed) {
                let mut entrant = Entrant::new(self.examiner.agent(agent).named(&student.key));
                entrant.command = vec![agent.digest.clone()];
                students.insert(&*student.key, entrant);
            }
        }
        if students.is_empty() {
            return Ok((0, None, HashMap::new()));
        }
        let (terms, mut settings, keys) =
            (self.terms(), settings.clone(), Vec::from_iter(students.keys().copied()));
        let mut groups =
            if self.memory.terms == terms { self.memory.groups.clone() } else { Default::default() };
        let goes_on = groups.admit(&keys, settings.seed);
        settings.games = self.class.games.unwrap_or(if groups.is_round_robin() { 4 } else { 2 });
        // A stored tournament can take more games, but not fewer.
        if !goes_on || settings.games < self.memory.games {
            remove_folder(&folder.league())?;
        }
        (self.memory.terms, self.memory.games, self.memory.groups) = (terms, settings.games, groups);
        folder.remember(&self.memory)?;

        let league =
            League { students, groups: &self.memory.groups, settings: &settings, folder: &folder.league() };
        let played = league.play(self.class.threads, registry.stop(), |done, total| {
            (self.progress)(MarkingStep::League, done, total)
        })?;
        let (standings, seasons) = league.tally()?;
        Ok((played, Some(standings), seasons))
    }

    fn grade(&mut self, seasons: &HashMap<String, Season>) -> Result {
        let students = seasons.iter().filter(|(name, _)| !name.starts_with(BUILT_IN));
        let games = Vec::from_iter(students.flat_map(|(_, season)| &season.to_grade));
        let grader =
            Grader::new().with_threads(self.class.threads).with_stop(self.examiner.registry.stop().clone());
        let progress = |done, total| (self.progress)(MarkingStep::Grade, done, total);
        mistakes::grade(&games, &mut self.memory.mistakes, grader, progress)
    }

    fn publish(
        &mut self,
        entries: &[Entry],
        standings: Option<&Standings>,
        seasons: &HashMap<String, Season>,
    ) -> Result<Vec<Mark>> {
        let copies = identical(entries.iter().map(|entry| &entry.results));
        let marker = Marker { examiner: self.examiner, memory: &self.memory, standings, seasons };
        let mark = |(place, (student, entry)): (usize, _)| {
            let set = copies.iter().find(|set| set.contains(&place)).into_iter().flatten();
            let others = set.filter(|&&other| other != place).map(|&other| self.students[other].name.clone());
            marker.mark(student, entry, others.collect())
        };
        let (marks, students) = self.students.iter().zip(entries).enumerate().map(mark).unzip();
        let mut settings = self.examiner.settings.clone();
        settings.games = self.memory.games;
        let sheet = Sheet {
            students,
            yardsticks: marker.yardsticks(),
            settings,
            draws: self.memory.groups.draws(),
            hides_names: self.class.hides_names,
        };
        let folder = self.examiner.folder;
        let drawn = |page: std::io::Result<String>| page.map_err(|error| Error::writing(&folder.path, error));
        let pages =
            sheet.students.iter().map(|student| Ok((student.file.clone(), drawn(sheet.feedback(student))?)));
        folder.hand_back(&mut self.memory, &pages.collect::<Result<_>>()?)?;
        AtomicFile::save(&folder.path.join("index.html"), drawn(sheet.leaderboard())?.as_bytes())?;
        AtomicFile::save(&folder.path.join("marks.csv"), sheet.csv().as_bytes())?;
        Ok(marks)
    }
}
