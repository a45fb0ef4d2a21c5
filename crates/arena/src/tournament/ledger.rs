use std::collections::BTreeSet;

use super::games::Batch;
use crate::standings::Outcome;
use crate::store::{AgentFiles, Folder, GameSet, Journal};
use crate::{Manifest, PlayedGame, Standings, Tally, TournamentError};

/// Where finished games go.
pub(super) struct Ledger {
    manifest: Manifest,
    /// By agent.
    files: Vec<AgentFiles>,
    journal: Option<Journal>,
    tally: Tally,
    done: GameSet,
    pub(super) collected: Vec<PlayedGame>,
}

impl Ledger {
    pub(super) fn open(
        manifest: Manifest,
        files: Vec<AgentFiles>,
        folder: Option<Folder>,
    ) -> Result<Ledger, TournamentError> {
        let (mut tally, mut done) = (Tally::paired(manifest.names()), GameSet::default());
        let count = |game: PlayedGame| {
            if done.insert(game.number) {
                tally.add(&game);
            }
        };
        let journal = folder.map(|folder| Journal::open(folder, count)).transpose()?;
        Ok(Ledger { manifest, files, journal, tally, done, collected: Vec::new() })
    }

    pub(super) fn done(&self) -> &GameSet {
        &self.done
    }

    pub(super) fn played(&self) -> u64 {
        self.done.len()
    }

    /// Whether there is a sequential test, and it has its answer.
    pub(super) fn is_decided(&self) -> bool {
        let test = self.manifest.settings().sprt.filter(|_| self.played().is_multiple_of(2));
        test.is_some_and(|test| test.decide(&self.tally.first_sample()).is_some())
    }

    /// Keeps the games, up to the one that decides the test.
    pub(super) fn record(&mut self, batch: Batch) -> Result<(), TournamentError> {
        // Files that are the same after a game were the same during it.
        let agents: BTreeSet<usize> =
            batch.outcomes.iter().map(|(outcome, _)| outcome).flat_map(Outcome::agents).collect();
        for agent in agents {
            self.files[agent].check(&self.manifest.agents()[agent].name, &self.manifest.settings().ignore)?;
        }
        let (mut end, mut games) = (0, batch.games.into_iter());
        for (outcome, line_end) in batch.outcomes {
            self.collected.extend(games.next());
            self.done.insert(outcome.number);
            self.tally.count(outcome);
            end = line_end;
            if self.is_decided() {
                break;
            }
        }
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&batch.lines[..end]))
    }

    pub(super) fn standings(&self) -> Standings {
        self.manifest.standings(&self.tally, &[self.manifest.settings().shard])
    }
}
