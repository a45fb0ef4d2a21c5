//! Round robins and gauntlets of colour-swapped pairs.

mod games;
mod ledger;
mod means;
mod memory;
mod openings;
mod order;
mod schedule;
mod session;
mod settings;

use std::convert::Infallible;
use std::path::Path;

use openings::Book;
pub use openings::Openings;
use reversi_engine::Agent;
use reversi_engine::words::printable;
pub(crate) use schedule::{Schedule, Stage};
pub use session::Session;
pub use settings::{Settings, Shard};

use crate::store::{self, AgentFiles, Folder, Manifest};
use crate::{AgentRecord, Entrant, TournamentError};

/// A tournament that is ready to play.
pub struct Tournament {
    /// In the manifest's order.
    agents: Vec<(Agent, AgentFiles)>,
    manifest: Manifest,
    books: Vec<Book>,
    may_extend: bool,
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
        settings.check(entrants.len())?;
        let (mut records, mut agents) = (Vec::<AgentRecord>::new(), Vec::new());
        for entrant in entrants {
            let own = printable(&entrant.name);
            let mut names =
                std::iter::once(own.to_string()).chain((2..).map(|number| format!("{own} #{number}")));
            let name =
                names.find(|name| records.iter().all(|record| record.name != *name)).unwrap_or_default();
            let files = AgentFiles::of(&entrant, &settings.ignore)?;
            records.push(AgentRecord::of(name, &entrant, &files));
            agents.push((entrant.agent, files));
        }
        let manifest = Manifest::new(records, settings, &openings)?;
        let settings = manifest.settings();
        let books = settings
            .sizes
            .iter()
            .map(|&size| Book::new(&openings, size, settings))
            .collect::<Result<_, _>>()?;
        Ok(Tournament { agents, manifest, books, may_extend: false })
    }

    /// Lets this tournament go on from a stored one that has fewer games, fewer agents, or other versions of some.
    /// Agents are known by their names, and none may be left out. The games of a changed agent are played again, and
    /// all others stay.
    ///
    /// ```
    /// use reversi_arena::{Entrant, Openings, Settings, Tournament};
    /// use reversi_engine::{Agent, Stop};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let first = |agents| {
    ///     let factories = reversi_agents::factories().into_iter().take(agents);
    ///     let entrants = factories.map(|factory| Entrant::new(Agent::new(factory))).collect();
    ///     Tournament::new(entrants, Settings::new(42), Openings::Seeded)
    /// };
    /// first(2)?.start(Some(folder.path()))?.play(std::num::NonZeroUsize::MIN, &Stop::new(), |_| ())?;
    /// let session = first(3)?.extending().start(Some(folder.path()))?;
    /// assert_eq!((session.played(), session.games()), (100, 300));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn extending(self) -> Tournament {
        Tournament { may_extend: true, ..self }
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
    pub fn start(mut self, folder: Option<&Path>) -> Result<Session, TournamentError> {
        let folder = folder.map(|path| Folder::claim(path, &self.manifest, self.may_extend)).transpose()?;
        if let Some(manifest) = folder.as_ref().map(Folder::manifest) {
            let number = |name| manifest.agents().iter().position(|agent| agent.name == name);
            let mut numbered: Vec<_> =
                self.manifest.names().into_iter().map(number).zip(self.agents).collect();
            numbered.sort_by_key(|(number, _)| *number);
            self.agents = numbered.into_iter().map(|(_, agent)| agent).collect();
            self.manifest = manifest.clone();
        }
        Session::new(self.agents, self.manifest, self.books, folder)
    }

    /// Marks `folder` as the home of this tournament's `count` shards, which play in its subfolders `shard-1`,
    /// `shard-2` and so on. If the tournament is [extending](Tournament::extending), so are they.
    ///
    /// # Errors
    /// As for [`start`](Tournament::start), or if the tournament cannot be split.
    pub fn split(&self, folder: &Path, count: u32) -> Result<(), TournamentError> {
        self.split_and(folder, count, || Ok::<(), Infallible>(())).map(drop)
    }

    /// [Splits](Tournament::split) the tournament, and returns what `launch` does, which starts the shards. If that
    /// fails, a folder that held no tournament is still free for any other.
    ///
    /// # Errors
    /// As for [`split`](Tournament::split).
    pub fn split_and<T, E>(
        &self,
        folder: &Path,
        count: u32,
        launch: impl FnOnce() -> Result<T, E>,
    ) -> Result<Result<T, E>, TournamentError> {
        store::split(&Folder::claim(folder, &self.manifest.split(count)?, self.may_extend)?, launch)
    }
}
