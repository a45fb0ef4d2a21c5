//! One run of marking, step by step. What each step finds is remembered before the next begins.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use reversi_arena::{Entrant, Settings};
use reversi_core::{Error, ErrorKind, Grader, Registry, Result};
use reversi_host::SharedSdks;
use reversi_jobs::Context;

use super::examiner::{Examiner, Located, Record};
use super::groups::{Groups, usual_games};
use super::intake::{Entry, Work};
use super::league::{League, Results};
use super::marker::Marker;
use super::marks::{ClassMarks, MarkingStep};
use super::memory::Memory;
use super::mistakes;
use super::programs::{ProgramRecord, Programs};
use super::publish::{LEADERBOARD, publish};
use super::request::Request;
use super::setup::{Setup, resolved};
use super::sheet::Sheet;
use crate::check::Checker;
use crate::submission::Student;

type Progress<'a> = &'a mut dyn FnMut(MarkingStep, u64, u64);

struct Marking<'a> {
    request: &'a Request,
    setup: &'a Setup,
    examiner: &'a Examiner<'a>,
    programs: &'a Programs,
    context: Context,
    memory: Memory,
    progress: Progress<'a>,
    /// Filled in as the steps go.
    marks: ClassMarks,
}

/// What was new in one submission.
enum Fresh {
    Agent(String, Record),
    Program(String, ProgramRecord),
}

pub(super) fn run(
    request: &Request,
    registry: &Registry,
    out: &Path,
    progress: Progress<'_>,
) -> Result<ClassMarks> {
    let (setup, memory) = Setup::new(request, out)?;
    let examiner = Examiner {
        registry,
        sandbox: setup.sandbox.as_ref(),
        terms: setup.terms(),
        build_time: setup.options.build_time(),
        sdks: SharedSdks::new(setup.scratch()),
        homes: resolved(out).join("work").join("agents"),
    };
    let marks = ClassMarks {
        layout: setup.download.to_string(),
        students: Vec::new(),
        same_results: Vec::new(),
        warnings: setup.warnings.clone(),
        page: out.join(LEADERBOARD),
        agents_built: 0,
        programs_checked: 0,
        games_played: 0,
    };
    let (programs, context) = (
        programs(request, &setup, registry)?,
        Context { stop: registry.stop().clone(), ..request.context.clone() },
    );
    let mut marking = Marking {
        request,
        setup: &setup,
        examiner: &examiner,
        programs: &programs,
        context,
        memory,
        progress,
        marks,
    };
    let entries = marking.step(Marking::build)?;
    marking.step(|marking| marking.check(&entries))?;
    let (results, settings, draws) = marking.step(|marking| marking.play(&entries))?;
    marking.step(|marking| marking.grade(&results))?;
    marking.publish(&entries, results, settings, draws)
}

fn programs(request: &Request, setup: &Setup, registry: &Registry) -> Result<Programs> {
    let options = &setup.options;
    let mut checker = Checker::new(registry.host().clone())
        .with_verifier(setup.verifier.clone())
        .with_build_time(options.build_time());
    if let Some(sandbox) = &setup.sandbox {
        checker = checker.with_sandbox(sandbox.clone());
    }
    if let Some(rules) = &options.rules {
        checker = checker.with_rules(
            rules.iter().map(|rule| rule.parse()).collect::<Result<Vec<_>, _>>().map_err(Error::invalid)?,
        );
    }
    if let Some(time) = options.time_limit {
        checker = checker.with_time_limit(time);
    }
    let terms = (
        &options.input,
        options.strict,
        &options.rules,
        options.build_time(),
        options.time_limit,
        request.is_unconfined,
    );
    Ok(Programs { assignment: request.assignment, checker, terms: format!("{terms:?}") })
}

impl Marking<'_> {
    fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = work(self);
        self.memory.save(&self.setup.folder)?;
        if self.context.stop.is_requested() {
            return Err(Error::new(
                ErrorKind::Stopped,
                "the finished work is kept; run the same command to go on",
            ));
        }
        outcome
    }

    /// Whoever ran out of time beside others gets a second chance on an idle machine.
    fn alone(&self) -> Context {
        Context { threads: Some(NonZeroUsize::MIN), ..self.context.clone() }
    }

    /// Each student's entry, with its agent built or its program checked.
    fn build(&mut self) -> Result<Vec<Entry>> {
        let students = Vec::from_iter(&self.setup.download.students);
        let (entries, doubtful) = self.build_each(&students, &self.context.clone())?;
        self.build_each(&Vec::from_iter(doubtful.into_iter().map(|place| students[place])), &self.alone())?;
        if !self.context.stop.is_requested() {
            let wanted =
                BTreeSet::from_iter(entries.iter().flat_map(|entry| &entry.work).map(|work| match work {
                    Work::Agent(agent) => agent.digest.clone(),
                    Work::Program(files, _) => self.programs.key(files),
                }));
            self.memory.agents.retain(|digest, _| wanted.contains(digest));
            self.memory.programs.retain(|key, _| wanted.contains(key));
            self.examiner.sweep(|digest| wanted.contains(digest));
        }
        Ok(entries)
    }

    /// The entries, and the places of those whose programs should be tried again alone.
    fn build_each(&mut self, students: &[&Student], context: &Context) -> Result<(Vec<Entry>, Vec<usize>)> {
        let (intake, examiner, programs) = (self.setup.intake(self.request), self.examiner, self.programs);
        let settled = self.memory.programs.iter().filter(|(_, record)| !record.is_retried);
        let checked = HashSet::<String>::from_iter(settled.map(|(key, _)| key.clone()));
        let agents = self.memory.agents.clone();
        let seen = Mutex::new(HashSet::new());
        let is_first =
            |digest: &str| seen.lock().unwrap_or_else(PoisonError::into_inner).insert(digest.to_owned());
        let take = |student: &&Student| {
            let (entry, copy) = intake.take(student)?;
            let fresh = match entry.work.as_ref().zip(copy) {
                Some((Work::Agent(agent), copy))
                    if is_first(&agent.digest) && examiner.needs_build(agent, agents.get(&agent.digest)) =>
                {
                    Some(Fresh::Agent(agent.digest.clone(), examiner.build(agent, &copy)?))
                }
                Some((Work::Program(files, main), copy))
                    if is_first(&programs.key(files)) && !checked.contains(&programs.key(files)) =>
                {
                    Some(Fresh::Program(programs.key(files), programs.check(&copy, main)?))
                }
                _ => None,
            };
            // A build that is stopped has not failed.
            Ok::<_, Error>((entry, fresh.filter(|_| !context.stop.is_requested())))
        };
        let (mut entries, mut doubtful, is_alone) =
            (BTreeMap::new(), Vec::new(), context.threads().get() == 1);
        context.for_each(students, take, |place, (entry, fresh)| {
            match fresh {
                Some(Fresh::Agent(digest, record)) => {
                    self.memory.agents.insert(digest, record);
                    self.marks.agents_built += 1;
                }
                Some(Fresh::Program(_, record)) if record.is_doubtful && !is_alone => doubtful.push(place),
                Some(Fresh::Program(key, record)) => {
                    self.memory.programs.insert(key, record);
                    self.marks.programs_checked += 1;
                }
                None => {}
            }
            entries.insert(place, entry);
            (self.progress)(MarkingStep::Build, entries.len() as u64, students.len() as u64);
        })?;
        Ok((entries.into_values().collect(), doubtful))
    }

    fn check(&mut self, entries: &[Entry]) -> Result {
        let agents =
            BTreeMap::from_iter(entries.iter().filter_map(Entry::agent).map(|agent| (&agent.digest, agent)));
        let with_record = |agent| Some((agent, self.memory.agents.get(&(agent as &Located).digest)?.clone()));
        let due = agents
            .into_values()
            .filter_map(with_record)
            .filter(|(_, record)| self.examiner.needs_check(record));
        let doubtful = self.check_each(due.collect(), &self.context.clone(), true)?;
        self.check_each(doubtful, &self.alone(), false).map(drop)
    }

    /// Records each finding, but returns the agents whose failure is doubtful if they `may_try_again`.
    fn check_each<'b>(
        &mut self,
        agents: Vec<(&'b Located, Record)>,
        context: &Context,
        may_try_again: bool,
    ) -> Result<Vec<(&'b Located, Record)>> {
        let (examiner, mut doubtful, mut done) = (self.examiner, Vec::new(), 0);
        let check = |(agent, record): &(&Located, Record)| examiner.check(agent, record);
        context.for_each(&agents, check, |place, (record, is_doubtful)| {
            done += 1;
            (self.progress)(MarkingStep::Check, done, agents.len() as u64);
            if is_doubtful && may_try_again {
                doubtful.push(agents[place].clone());
            } else if !context.stop.is_requested() {
                self.memory.agents.insert(agents[place].0.digest.clone(), record);
            }
        })?;
        Ok(doubtful)
    }

    /// What the games come to, the league's settings, and how often the class was drawn into groups.
    fn play(&mut self, entries: &[Entry]) -> Result<(Results, Settings, usize)> {
        let Setup { folder, options, download, .. } = self.setup;
        let has_passed = |agent: &&Located| {
            self.memory.agents.get(&agent.digest).is_some_and(|record| record.failure.is_none())
        };
        let mut students = BTreeMap::new();
        for (student, entry) in download.students.iter().zip(entries) {
            if let Some(agent) = entry.agent().filter(has_passed) {
                let mut entrant = Entrant::new(self.examiner.agent(agent).named(&student.key));
                entrant.command = vec![agent.digest.clone()];
                students.insert(&*student.key, entrant);
            }
        }
        let (keys, seed) = (Vec::from_iter(students.keys().copied()), self.memory.seed);
        let games = options.games.unwrap_or(usual_games(keys.len(), self.examiner.terms.sizes.len()));
        let (settings, has_openings) = (self.setup.league(seed, games), options.openings != Some(false));
        let old_groups = self.memory.drawn_groups.take().and_then(|groups| groups.joined_by(&keys));
        let (groups, is_version_1) = (old_groups.unwrap_or_default(), true);
        let mut league = League { students, groups, settings, has_openings, is_version_1, folder };
        if league.groups.draws() > 0 && league.misfits()?.is_empty() {
            self.memory.drawn_groups = Some(league.groups.clone());
        } else {
            (league.groups, league.is_version_1) = (Groups::draw(&keys, seed), false);
        }
        if let Some((aside, moved)) = league.set_aside_misfits()? {
            let folder = aside.folder.display();
            self.marks
                .warnings
                .push(format!("the league has changed; its earlier games are kept in {folder}"));
            self.memory.earlier_groups.extend(moved);
        }
        self.memory.save(folder)?;
        if keys.is_empty() {
            return Ok((Results::default(), league.settings, 0));
        }
        let progress = |done, total| (self.progress)(MarkingStep::League, done, total);
        self.marks.games_played = league.play(&self.context, &self.memory.earlier_groups, progress)?;
        if !self.context.stop.is_requested() {
            self.memory.earlier_groups.clear();
        }
        Ok((league.results()?, league.settings, league.groups.draws()))
    }

    fn grade(&mut self, results: &Results) -> Result {
        let games = Vec::from_iter(results.students.values().flat_map(|student| &student.to_grade));
        let grader = Grader::new().with_threads(self.context.threads()).with_stop(self.context.stop.clone());
        let progress = |done, total| (self.progress)(MarkingStep::Grade, done, total);
        mistakes::grade(&games, &mut self.memory.mistakes, grader, progress)
    }

    fn publish(
        mut self,
        entries: &[Entry],
        results: Results,
        settings: Settings,
        draws: usize,
    ) -> Result<ClassMarks> {
        let Setup { folder, options, download, .. } = self.setup;
        let marker = Marker {
            examiner: self.examiner,
            programs: self.programs,
            memory: &self.memory,
            results: &results,
        };
        let (students, same_results) = marker.mark_all(&download.students, entries);
        let sheet = Sheet {
            assignment: self.request.assignment,
            students,
            same_results,
            yardsticks: results.yardsticks,
            settings,
            has_openings: options.openings != Some(false),
            draws,
            hides_names: options.hide_names == Some(true),
        };
        self.marks.warnings.extend(publish(folder, &sheet, |page| self.memory.pages.contains(page))?);
        self.memory.pages.clear();
        self.memory.students = download.students.iter().map(|student| student.key.clone()).collect();
        self.memory.save(folder)?;
        let students = sheet.students.into_iter().map(|student| student.mark).collect();
        Ok(ClassMarks { students, same_results: sheet.same_results, ..self.marks })
    }
}
