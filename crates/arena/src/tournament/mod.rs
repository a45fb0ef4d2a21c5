//! Round robins and gauntlets of colour-swapped pairs.

mod openings;
mod schedule;
mod session;
mod settings;

use std::path::Path;

use openings::Book;
pub use openings::Openings;
use reversi_engine::Agent;
pub(crate) use schedule::Schedule;
pub use session::Session;
pub use settings::{Settings, Shard};

use crate::store::{self, Manifest};
use crate::{AgentRecord, TournamentError};

/// An agent as it takes part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant {
    /// The agent.
    pub agent: Agent,
    /// What the tables call it. A second entrant of one name gets ` #2` after it.
    pub name: String,
    /// The program and arguments that run it, if any. A tournament resumes only if they are the same.
    pub command: Vec<String>,
}

impl Entrant {
    /// An agent under its own name.
    pub fn new(agent: Agent) -> Entrant {
        Entrant { name: agent.name().to_owned(), agent, command: Vec::new() }
    }
}

impl From<Agent> for Entrant {
    fn from(agent: Agent) -> Entrant {
        Entrant::new(agent)
    }
}

/// A tournament that is ready to play.
pub struct Tournament {
    agents: Vec<Agent>,
    manifest: Manifest,
    books: Vec<Book>,
}

impl Tournament {
    /// Checks the settings, prepares the openings, and hashes the agents' files.
    ///
    /// # Errors
    /// If the settings do not fit together or pass a limit, or an agent's file cannot be read.
    pub fn new(
        entrants: Vec<Entrant>,
        mut settings: Settings,
        openings: Openings,
    ) -> Result<Tournament, TournamentError> {
        settings.sizes.sort();
        settings.sizes.dedup();
        let mut records: Vec<AgentRecord> = Vec::new();
        for entrant in &entrants {
            let numbered = (2..).map(|number| format!("{} #{number}", entrant.name));
            let mut names = std::iter::once(entrant.name.clone()).chain(numbered);
            let name =
                names.find(|name| records.iter().all(|record| record.name != *name)).unwrap_or_default();
            records.push(AgentRecord::of(name, entrant)?);
        }
        let manifest = Manifest::new(records, settings, &openings)?;
        let settings = manifest.settings();
        let books = settings
            .sizes
            .iter()
            .map(|&size| Book::new(&openings, size, settings))
            .collect::<Result<_, _>>()?;
        Ok(Tournament {
            agents: entrants.into_iter().map(|entrant| entrant.agent).collect(),
            manifest,
            books,
        })
    }

    /// What the tournament is.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Gets ready to play, and to keep the games in `folder` if there is one. Games that are there are not
    /// played again.
    ///
    /// # Errors
    /// If the folder holds another tournament, is damaged, or is being written by another process. It is then
    /// left as it was.
    pub fn start(self, folder: Option<&Path>) -> Result<Session, TournamentError> {
        Session::new(self, folder)
    }

    /// Marks `folder` as the home of this tournament's `count` shards, which play in its subfolders `shard-1`,
    /// `shard-2` and so on.
    ///
    /// # Errors
    /// As for [`start`](Tournament::start), or if the tournament cannot be split.
    pub fn split(&self, folder: &Path, count: u32) -> Result<(), TournamentError> {
        store::claim(folder, &self.manifest.split(count)?).map(drop)
    }
}
