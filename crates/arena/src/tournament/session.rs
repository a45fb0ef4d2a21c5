use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{self, PathBuf};
use std::sync::Arc;

use reversi_engine::{Agent, Fault, Stop};
use reversi_jobs::Runner;

use super::games::{Field, Games};
use super::ledger::Ledger;
use super::means::{Means, Shortage};
use super::openings::Book;
use crate::store::{AgentFiles, Folder};
use crate::{FairPlay, Manifest, PlayedGame, Standings, Stored, TournamentError, TournamentErrorKind};

/// A tournament under way. It holds its folder against other writers.
pub struct Session {
    field: Field,
    ledger: Ledger,
    /// Absolute, since a plugin in this process can change the working folder.
    folder: Option<PathBuf>,
    changed: Vec<String>,
    on_warning: Box<dyn Fn(&str) + Send + Sync>,
}

impl Session {
    pub(super) fn new(
        agents: Vec<(Agent, AgentFiles)>,
        manifest: Manifest,
        books: Vec<Book>,
        folder: Option<Folder>,
    ) -> Result<Session, TournamentError> {
        let keeps_reports = agents.iter().map(|(agent, _)| !agent.files().is_empty()).collect();
        let ((agents, files), names) = (agents.into_iter().unzip(), manifest.names());
        let changed =
            folder.iter().flat_map(Folder::changed_agents).map(|agent| names[agent].clone()).collect();
        let (is_kept, path) =
            (folder.is_some(), folder.as_ref().and_then(|folder| path::absolute(&folder.path).ok()));
        let ledger = Ledger::open(manifest.clone(), files, folder)?;
        let field = Field {
            agents,
            manifest,
            books,
            is_kept,
            is_collected: false,
            keeps_reports,
            on_fault: Box::new(|_, _, _| ()),
        };
        Ok(Session { field, ledger, folder: path, changed, on_warning: Box::new(|_| ()) })
    }

    /// Keeps every agent's reports with the games, or nobody's. Unless this is called, it keeps those of plugins and
    /// engines: the agents that are made of [files](Agent::files).
    #[must_use]
    pub fn with_reports(mut self, are_kept: bool) -> Session {
        self.field.keeps_reports.fill(are_kept);
        self
    }

    /// Tells `watcher` of each forfeit, on the thread that played: the game's number, the agent and its fault.
    #[must_use]
    pub fn on_fault(mut self, watcher: impl Fn(u64, &Agent, &Fault) + Send + Sync + 'static) -> Session {
        self.field.on_fault = Box::new(watcher);
        self
    }

    /// Tells `watcher`, in a sentence, when the machine's limits slow the tournament down.
    #[must_use]
    pub fn on_warning(self, watcher: impl Fn(&str) + Send + Sync + 'static) -> Session {
        Session { on_warning: Box::new(watcher), ..self }
    }

    /// What the tournament is. In a folder, the stored agents keep their numbers and newcomers follow them.
    pub fn manifest(&self) -> &Manifest {
        &self.field.manifest
    }

    /// How many games were in the folder already, and stay.
    pub fn played(&self) -> u64 {
        self.ledger.played()
    }

    /// The names of the agents that have changed, and whose stored games are therefore played again.
    pub fn changed_agents(&self) -> &[String] {
        &self.changed
    }

    /// How many games this shard has in all.
    pub fn games(&self) -> u64 {
        self.field.manifest.schedule().games_in(self.field.manifest.settings().shard)
    }

    /// Plays until the games are done, the test has its answer, or `stop` is requested. `progress` hears how many
    /// more games are done.
    ///
    /// An agent's own fault forfeits its game. A game that the machine disturbed is played again, on fewer threads if
    /// need be.
    ///
    /// # Errors
    /// If the games cannot be written, an agent's file changes, or the machine cannot hold even one game. The games
    /// that were written are kept.
    pub fn play(
        self,
        threads: NonZeroUsize,
        stop: &Stop,
        progress: impl FnMut(u64),
    ) -> Result<Standings, TournamentError> {
        self.finish(threads, stop, progress).map(|ledger| ledger.standings())
    }

    /// As [`play`](Session::play), and also returns every game that counts, in the order of their numbers.
    ///
    /// # Errors
    /// The same, or if the games cannot be read back.
    pub fn play_and_collect(
        mut self,
        threads: NonZeroUsize,
        stop: &Stop,
        progress: impl FnMut(u64),
    ) -> Result<(Standings, Vec<PlayedGame>), TournamentError> {
        let folder = self.folder.take();
        self.field.is_collected = folder.is_none();
        let mut ledger = self.finish(threads, stop, progress)?;
        let mut games = std::mem::take(&mut ledger.collected);
        if let Some(folder) = folder {
            Stored::open(&[folder])?.standings(|game| games.push(game))?;
        }
        games.sort_by_key(|game| game.number);
        Ok((ledger.standings(), games))
    }

    fn finish(
        self,
        threads: NonZeroUsize,
        stop: &Stop,
        mut progress: impl FnMut(u64),
    ) -> Result<Ledger, TournamentError> {
        let Session { field, mut ledger, on_warning, .. } = self;
        let (wanted, threads) = (threads, FairPlay::threads(field.manifest.settings().time, threads));
        if threads < wanted {
            on_warning(&format!("a timed game needs a core of its own; going on with --threads {threads}"));
        }
        let (mut means, field) = (Means::new(threads, field.agents.len()), Arc::new(field));
        while !ledger.is_decided() && !stop.is_requested() {
            let before = ledger.played();
            let Some(shortage) = play_within(means, &field, &mut ledger, stop, &mut progress)? else { break };
            let Some(less) = means.after(&shortage, ledger.played() > before) else {
                let message = format!(
                    "the machine cannot hold even one game: {}; no agent was blamed, so mend that and run the \
                     command again",
                    shortage.reason
                );
                return Err(TournamentError::new(TournamentErrorKind::Shortage, message));
            };
            if less.threads < means.threads {
                on_warning(&format!("{}; going on with --threads {}", shortage.reason, less.threads));
            }
            means = less;
        }
        Ok(ledger)
    }
}

/// Plays the games that are left, unless the means prove too much for the machine.
fn play_within(
    means: Means,
    field: &Arc<Field>,
    ledger: &mut Ledger,
    stop: &Stop,
    progress: &mut impl FnMut(u64),
) -> Result<Option<Shortage>, TournamentError> {
    // A test must stop at the same game however the threads run.
    let in_order = field.manifest.settings().sprt.is_some();
    let runner = Runner::new(means.threads, stop);
    let runner = if in_order { runner } else { runner.in_any_order() };
    let ending = FairPlay::new(field.manifest.settings().time).map(|fair_play| {
        let games = Games::new(Arc::clone(field), ledger.done().clone(), means, fair_play);
        let (turns, shortage) = (games.turns(), Arc::clone(&games.shortage));
        let recorded = runner.run(games, turns, |batch| {
            progress(batch.outcomes.len() as u64);
            let leaves_gap = batch.is_cut_short;
            match ledger.record(batch) {
                Ok(()) if !(ledger.is_decided() || in_order && leaves_gap) => ControlFlow::Continue(()),
                recorded => ControlFlow::Break(recorded),
            }
        });
        recorded.map(|recorded| (recorded, shortage.get().cloned()))
    });
    match ending.flatten() {
        Ok((recorded, shortage)) => recorded.transpose().map(|_| shortage),
        Err(error) => Ok(Some(Shortage::of_threads(&error))),
    }
}
