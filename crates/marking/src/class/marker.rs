//! Each student's mark, and what their page says.

use reversi_arena::PlayedGame;
use reversi_engine::words::{counted, printable};
use reversi_engine::{Fault, FaultKind, PlayerError, Referee, Side, Square};

use super::examiner::{Examiner, Located, Record};
use super::intake::{Entry, Work};
use super::league::{Performance, Results};
use super::marks::{AgentStatus, Finding, Mark};
use super::memory::Memory;
use super::mistakes;
use super::programs::{ProgramRecord, Programs};
use super::request::Assignment;
use super::sheet::{Feedback, Mistake};
use crate::submission::{Student, digest};
use crate::verify::{ResultsStatus, identical};

/// A longer list in every row would make marks.csv grow with the square of the class.
const MOST_NAMESAKES: usize = 10;

/// All that is known when the games are played.
pub(super) struct Marker<'a> {
    pub(super) examiner: &'a Examiner<'a>,
    pub(super) programs: &'a Programs,
    pub(super) memory: &'a Memory,
    pub(super) results: &'a Results,
}

impl Marker<'_> {
    /// Each student's feedback, and the names of those who have the same results.txt.
    pub(super) fn mark_all(
        &self,
        students: &[Student],
        entries: &[Entry],
    ) -> (Vec<Feedback>, Vec<Vec<String>>) {
        let mut all =
            Vec::from_iter(students.iter().zip(entries).map(|(student, entry)| self.mark(student, entry)));
        let mut sets = identical(entries.iter().map(|entry| match self.program(entry) {
            Some(program) => program.results_digest.as_deref(),
            None => entry.results.as_ref()?.digest.as_deref(),
        }));
        sets.sort();
        let name = |place: &usize| students[*place].name.clone();
        for (set, &own) in sets.iter().flat_map(|set| set.iter().map(move |own| (set, own))) {
            let named = set.iter().filter(|&&other| other != own).take(MOST_NAMESAKES).map(name);
            let more = (set.len() > MOST_NAMESAKES + 1)
                .then(|| format!("and {} more", set.len() - MOST_NAMESAKES - 1));
            all[own].mark.same_results_as = named.chain(more).collect();
        }
        (all, sets.iter().map(|set| set.iter().map(name).collect()).collect())
    }

    fn program(&self, entry: &Entry) -> Option<&ProgramRecord> {
        let Some(Work::Program(files, _)) = &entry.work else { return None };
        self.memory.programs.get(&self.programs.key(files))
    }

    fn mark(&self, student: &Student, entry: &Entry) -> Feedback {
        let mark = Mark {
            student: student.name.clone(),
            id: student.id.clone(),
            alias: alias(self.memory.salt, &student.key),
            agent: AgentStatus::Missing,
            results: ResultsStatus::Missing,
            program: None,
            broken_rules: Vec::new(),
            standing: None,
            same_results_as: Vec::new(),
            note: String::new(),
            needs_attention: false,
        };
        let (file, remarks, (sections, against, mistakes)) =
            (format!("{}.html", student.key), entry.remarks.clone(), Default::default());
        let (mut own, mut notes) =
            (Feedback { mark, file, remarks, sections, against, mistakes }, entry.notes.clone());
        let mut lack = None;
        if let Some(program) = self.program(entry) {
            (own.mark.results, own.mark.program) = (program.results(), Some(program.finding.status.clone()));
            own.mark.broken_rules.clone_from(&program.broken_rules);
            own.sections.push(("Your program", vec![program.finding.clone()]));
            notes.extend_from_slice(&program.notes);
        } else if self.memory.assignment == Assignment::Mastermind {
            own.mark.program = Some("missing".into());
            own.sections.push(("Your program", vec![Finding::new("missing", "There is no program.")]));
        } else {
            self.add_results(entry, &mut own, &mut notes);
            self.add_agent(student, entry, &mut own, &mut notes);
            lack = match (&entry.results, &entry.work) {
                (Some(_), None) => Some("There is no agent."),
                (None, Some(_)) => Some("There is no results.txt."),
                _ => None,
            };
        }
        own.mark.needs_attention = !notes.is_empty();
        notes.extend(lack.map(String::from));
        own.mark.note = printable(&notes.join(" ").replace('\n', " ")).into();
        own
    }

    fn add_results(&self, entry: &Entry, own: &mut Feedback, notes: &mut Vec<String>) {
        let mut finding = Finding::new(ResultsStatus::Missing, "There is no results.txt.");
        if let Some(verdict) = &entry.results {
            (own.mark.results, finding) = (verdict.status, Finding::of_results(verdict));
            notes.extend(verdict.message.iter().map(|message| format!("{message}.")));
            notes.extend_from_slice(&verdict.slips);
        }
        own.sections.push(("Your results.txt", vec![finding]));
    }

    fn add_agent(&self, student: &Student, entry: &Entry, own: &mut Feedback, notes: &mut Vec<String>) {
        let record = entry.agent().and_then(|agent| Some((agent, self.memory.agents.get(&agent.digest)?)));
        let (status, finding) = agent_finding(record);
        own.mark.agent = status;
        if matches!(status, AgentStatus::BuildFailed | AgentStatus::CheckFailed) {
            notes.push(finding.summary.clone());
        }
        let mut findings = vec![finding];
        if let Some((agent, performance)) = entry.agent().zip(self.results.students.get(&student.key)) {
            findings.extend(self.faults(agent, performance));
            notes.extend(findings[1..].iter().map(|fault| fault.summary.clone()));
            (own.mark.standing, own.against) = (performance.standing.clone(), performance.against.clone());
            own.mistakes = self.mistakes(agent, performance);
        }
        own.sections.push(("Your agent", findings));
    }

    fn faults(&self, agent: &Located, performance: &Performance) -> Vec<Finding> {
        let finding = |(count, game): &(u64, PlayedGame)| {
            let fault = fault_of(game)?;
            let summary = format!("It {} in {} of the league.", fault.kind(), counted(count, "game"));
            Some(Finding::new("forfeit", summary).with_detail(&self.examiner.tell(
                agent,
                &fault,
                "a game of the league",
            )))
        };
        performance.forfeits.values().filter_map(finding).collect()
    }

    fn mistakes(&self, agent: &Located, performance: &Performance) -> Vec<Mistake> {
        let (examiner, agent) = (self.examiner, self.examiner.namesake(agent));
        let mistake = |graded: &(PlayedGame, Side)| {
            let (game, costliest) = (&graded.0, (*self.memory.mistakes.get(&mistakes::key(graded))?)?);
            let ply = game.record.replay().nth(costliest.index)?;
            Some(Mistake {
                position: ply.before,
                number: costliest.index + 1,
                played: ply.square,
                best: Square::from_index(costliest.best),
                loss: costliest.loss,
                exact: costliest.exact,
                command: examiner.registry.move_command(&agent, &ply.before, game.seed, examiner.terms.time),
            })
        };
        let mut all = Vec::from_iter(performance.to_grade.iter().filter_map(mistake));
        all.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        all.dedup_by_key(|mistake| mistake.position);
        all
    }
}

/// Six hexadecimal digits, with a letter in front of those that a spreadsheet would take for a number or a date.
fn alias(salt: u64, key: &str) -> String {
    let digits = digest([&salt.to_string(), key])[..6].to_uppercase();
    let is_misread =
        digits.parse::<f64>().is_ok() || ["FEB", "DEC"].iter().any(|month| digits.contains(month));
    if is_misread { format!("X{digits}") } else { digits }
}

fn agent_finding(record: Option<(&Located, &Record)>) -> (AgentStatus, Finding) {
    match record.map(|(agent, record)| (agent, record.repeats, &record.failure)) {
        None => {
            let hint = "Hand in the folder that “reversi plugin new” made, with your changes.";
            (
                AgentStatus::Missing,
                Finding::new(AgentStatus::Missing, "There is no agent.").with_hints([hint]),
            )
        }
        Some((_, _, Some(failure))) => {
            let status = if failure.in_build { AgentStatus::BuildFailed } else { AgentStatus::CheckFailed };
            let finding = Finding::new(status, &failure.summary).with_detail(&failure.detail);
            (status, finding.with_hints(["So it did not play in the league."]))
        }
        Some((agent, repeats, None)) => {
            let summary = format!("The agent in {} passed the check.", agent.command_name());
            let hint =
                (!repeats).then_some("The same seed did not give the same game twice, which is no fault.");
            (AgentStatus::Ok, Finding::new(AgentStatus::Ok, summary).with_hints(hint))
        }
    }
}

/// The fault that a stored game was forfeited by.
fn fault_of(game: &PlayedGame) -> Option<Fault> {
    let forfeit = game.forfeit.as_ref()?;
    let kind = match &*forfeit.kind {
        "crash" => FaultKind::Crash,
        "timeout" => FaultKind::Timeout,
        "illegal-move" => FaultKind::IllegalMove,
        _ => FaultKind::Error,
    };
    let error = PlayerError::with_kind(kind, &forfeit.reason);
    Some(Referee::new(game.record.clone(), game.seed).fault(forfeit.side, error))
}

#[test]
fn no_alias_reads_as_a_number() {
    assert!((0..5000).all(|key| alias(1, &key.to_string()).parse::<f64>().is_err()));
}
