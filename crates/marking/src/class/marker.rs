//! Each student's mark, and what their page says.

use std::collections::HashMap;

use reversi_arena::{PlayedGame, Row, Standings};
use reversi_engine::words::{counted, printable_lines};
use reversi_engine::{Fault, FaultKind, PlayerError, Referee, Side, Square};
use reversi_report::class::{Finding, Mistake, Student as Page};

use super::entry::{Entry, Located, Record, command_name};
use super::examiner::Examiner;
use super::folder::Memory;
use super::league::{BUILT_IN, Season};
use super::marks::{AgentStatus, Mark};
use super::mistakes;
use crate::submission::{Student, digest};
use crate::{ResultsStatus, Verdict};

/// All that is known when the games are played.
pub(super) struct Marker<'a> {
    pub(super) examiner: &'a Examiner<'a>,
    pub(super) memory: &'a Memory,
    pub(super) standings: Option<&'a Standings>,
    pub(super) seasons: &'a HashMap<String, Season>,
}

impl Marker<'_> {
    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.standings.iter().flat_map(|standings| &standings.overall.rows)
    }

    /// The yardsticks' rows, under their plain names.
    pub(super) fn yardsticks(&self) -> Vec<Row> {
        let plain = |row: &Row| {
            let mut plain = row.clone();
            plain.agent = row.agent.strip_prefix(BUILT_IN)?.into();
            Some(plain)
        };
        self.rows().filter_map(plain).collect()
    }

    /// Students whose Elo is the same to the point share a rank.
    fn standing(&self, key: &str) -> Option<(usize, Row)> {
        let own = self.rows().find(|row| row.agent == key)?;
        let is_ahead =
            |row: &&Row| !row.agent.starts_with(BUILT_IN) && row.rating.elo.round() > own.rating.elo.round();
        Some((1 + self.rows().filter(is_ahead).count(), own.clone()))
    }

    pub(super) fn mark(
        &self,
        student: &Student,
        entry: &Entry,
        same_results_as: Vec<String>,
    ) -> (Mark, Page) {
        let record =
            entry.agent.as_ref().and_then(|agent| Some((agent, self.memory.agents.get(&agent.digest)?)));
        let (status, mut agent) = agent_finding(record);
        let mut results = results_finding(&entry.results);
        let has_failed = matches!(status, AgentStatus::BuildFailed | AgentStatus::CheckFailed);
        let mut notes = Vec::from_iter(has_failed.then(|| agent.summary.clone()));
        if entry.results.status != ResultsStatus::Missing {
            notes.extend(entry.results.message.iter().map(|message| format!("{message}.")));
            notes.extend_from_slice(&entry.results.slips);
        }
        if let Some(why) = &entry.refusal {
            notes.push(format!("The submission was not read: {why}."));
            (agent.summary, results.summary) = (notes[0].clone(), notes[0].clone());
            agent.hints.clear();
        }
        let standing = self.standing(&student.key);
        let season = entry.agent.as_ref().zip(self.seasons.get(&student.key));
        let mark = Mark {
            student: student.name.clone(),
            agent: status,
            results: entry.results.status,
            standing: standing.clone(),
            same_results_as: same_results_as.clone(),
            note: printable_lines(&notes.join(" ")),
        };
        let page = Page {
            name: student.name.clone(),
            file: format!("{}.html", student.key),
            alias: digest([&self.memory.salt.to_string(), &student.key])[..6].to_uppercase(),
            agent,
            results,
            remarks: entry.remarks.clone(),
            note: mark.note.clone(),
            same_results_as,
            standing,
            against: self.against_yardsticks(&student.key),
            faults: season.map(|(agent, season)| self.faults(agent, season)).unwrap_or_default(),
            mistakes: season.map(|(agent, season)| self.mistakes(agent, season)).unwrap_or_default(),
        };
        (mark, page)
    }

    /// Wins, draws and losses by yardstick. Students are entered first, so they are the first of such a pairing.
    fn against_yardsticks(&self, key: &str) -> HashMap<String, [u64; 3]> {
        let pairings = self.standings.iter().flat_map(|standings| &standings.overall.pairings);
        let own = pairings.filter(|pairing| pairing.agent == key);
        own.filter_map(|met| {
            Some((met.opponent.strip_prefix(BUILT_IN)?.into(), [met.wins, met.draws, met.losses]))
        })
        .collect()
    }

    fn faults(&self, agent: &Located, season: &Season) -> Vec<Finding> {
        let finding = |(count, game): &(u64, PlayedGame)| {
            let fault = fault_of(game)?;
            let summary = format!("It {} in {}.", fault.kind(), counted(count, "game"));
            let detail = self.examiner.tell(agent, &fault, "a game of the league");
            Some(Finding { status: "forfeit".into(), summary, detail, ..Finding::default() })
        };
        season.forfeits.values().filter_map(finding).collect()
    }

    fn mistakes(&self, agent: &Located, season: &Season) -> Vec<Mistake> {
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
                command: examiner.registry.move_command(
                    &agent,
                    &ply.before,
                    game.seed,
                    examiner.settings.time,
                ),
            })
        };
        let mut all = Vec::from_iter(season.to_grade.iter().filter_map(mistake));
        all.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        all.dedup_by_key(|mistake| mistake.position);
        all
    }
}

fn agent_finding(record: Option<(&Located, &Record)>) -> (AgentStatus, Finding) {
    let mut finding = Finding::default();
    let status = match record.map(|(agent, record)| (agent, record.repeats, &record.failure)) {
        None => {
            finding.summary = "There is no agent.".into();
            finding
                .hints
                .push("Hand in the folder that “reversi plugin new” made, with your changes.".into());
            AgentStatus::Missing
        }
        Some((_, _, Some(failure))) => {
            (finding.summary, finding.detail) = (failure.summary.clone(), failure.detail.clone());
            finding.hints.push("So it did not play in the league.".into());
            if failure.in_build { AgentStatus::BuildFailed } else { AgentStatus::CheckFailed }
        }
        Some((agent, repeats, None)) => {
            finding.summary = format!("The agent in {} passed the check.", command_name(&agent.plugin));
            finding.hints.extend(
                (!repeats)
                    .then(|| "The same seed did not give the same game twice, which is no fault.".into()),
            );
            AgentStatus::Ok
        }
    };
    (status, Finding { status: status.to_string(), ..finding })
}

fn results_finding(verdict: &Verdict) -> Finding {
    let (file, games) = (verdict.file.display(), counted(verdict.games(), "game"));
    let message = printable_lines(verdict.message.as_deref().unwrap_or_default());
    let (summary, detail) = match (verdict.status, verdict.line) {
        (ResultsStatus::Correct, _) => (format!("{file} has {games}, and every line is right."), message),
        (ResultsStatus::Incomplete, _) => {
            (format!("{file} is right as far as it goes, which is {games}."), message)
        }
        (ResultsStatus::Wrong, Some(line)) => {
            (format!("The first wrong line of {file} is line {line}."), message)
        }
        (ResultsStatus::Wrong, None) => (format!("{file} is wrong."), message),
        (ResultsStatus::Missing, _) => (message, String::new()),
    };
    Finding { status: verdict.status.to_string(), summary, detail, hints: verdict.slips.clone() }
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
