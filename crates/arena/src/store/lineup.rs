use std::path::Path;

use reversi_engine::Agent;
use reversi_engine::words::printable;

use super::agent::{AgentRecord, is_library};
use super::difference::{self, ChangedFile};
use super::files::AgentFiles;
use crate::entrant::Entrant;
use crate::error::TournamentError;

/// The agents of a job whose games are stored, each with what it takes to notice that it has changed.
pub struct Lineup {
    members: Vec<Member>,
    /// The files that may change.
    ignore: Vec<String>,
    has_grown: bool,
}

struct Member {
    agent: Agent,
    record: AgentRecord,
    files: AgentFiles,
}

impl Lineup {
    /// Gives each entrant a name of its own, and hashes its files but those to `ignore`.
    ///
    /// # Errors
    /// If an agent's code cannot be read.
    pub fn new(entrants: &[Entrant], ignore: &[String]) -> Result<Lineup, TournamentError> {
        let mut members = Vec::<Member>::new();
        for entrant in entrants {
            let own = printable(&entrant.name);
            let mut names =
                std::iter::once(own.to_string()).chain((2..).map(|number| format!("{own} #{number}")));
            let name = names.find(|name| members.iter().all(|member| member.record.name != *name));
            let files = AgentFiles::of(entrant, ignore)?;
            let mut record = AgentRecord::of(name.unwrap_or_default(), entrant);
            files.describe(&mut record);
            members.push(Member { agent: entrant.agent.clone(), record, files });
        }
        Ok(Lineup { members, ignore: ignore.into(), has_grown: false })
    }

    /// Puts the agents from number `first` on into the order of the `stored` ones, with newcomers last.
    pub(crate) fn sort_like(&mut self, stored: &[AgentRecord], first: usize) {
        let names = Vec::from_iter(self.members.iter().map(|member| member.record.name.clone()));
        for record in self.members.iter_mut().map(|member| &mut member.record) {
            // Some stored tournaments call a plugin's folder by the library that was built in it.
            let is_its_library = |agent: &&AgentRecord| {
                let folder = agent
                    .given
                    .as_deref()
                    .filter(|given| is_library(given))
                    .and_then(|given| Path::new(given).parent());
                folder == Some(Path::new(&record.name)) && !names.contains(&agent.name)
            };
            if let Some(agent) = stored.iter().find(is_its_library)
                && stored.iter().all(|agent| agent.name != record.name)
            {
                (record.name, record.given) = (agent.name.clone(), agent.given.clone());
            }
        }
        let number = |member: &Member| stored.iter().position(|agent| agent.name == member.record.name);
        self.members[first..].sort_by_cached_key(|member| number(member).unwrap_or(usize::MAX));
    }

    /// Takes over what earlier runs have learnt of the agents' files. `stored` is in the same order.
    pub fn recall(&mut self, stored: &[AgentRecord]) {
        for (Member { record, files, .. }, stored) in self.members.iter_mut().zip(stored) {
            files.recall(stored);
            files.describe(record);
        }
    }

    /// Whether an agent has opened new files since the last call. If so, store the [records](Lineup::records) again
    /// before its games.
    pub fn has_grown(&mut self) -> bool {
        std::mem::take(&mut self.has_grown)
    }

    pub(crate) fn agents(&self) -> Vec<Agent> {
        self.members.iter().map(|member| member.agent.clone()).collect()
    }

    /// What to store about each agent.
    pub fn records(&self) -> Vec<AgentRecord> {
        self.members.iter().map(|member| member.record.clone()).collect()
    }

    /// The first thing in which the agents are not the `stored` ones, as a clause.
    pub fn difference_from(&self, stored: &[AgentRecord]) -> Option<String> {
        let mut pairs = stored.iter().zip(&self.members);
        pairs.find_map(|(stored, member)| difference::of_agent(stored, &member.record, &self.ignore))
    }

    /// The first file of these agents that has changed since they were lined up. Files that are the same after a game
    /// were the same during it, so ask this before games are stored.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn changed_file(
        &mut self,
        agents: impl IntoIterator<Item = usize>,
    ) -> Result<Option<ChangedFile>, TournamentError> {
        for number in agents {
            let Member { record, files, .. } = &mut self.members[number];
            let changed = files.first_changed()?;
            if files.take_news() {
                files.describe(record);
                self.has_grown = true;
            }
            if let Some((file, fate)) = changed {
                return Ok(Some(ChangedFile {
                    agent: record.name.clone(),
                    is_code: record.is_code(&file),
                    file,
                    fate,
                }));
            }
        }
        Ok(None)
    }
}
