use std::collections::{BTreeMap, BTreeSet};

use reversi_jobs::Journal;

use super::games::Batch;
use super::outcome::{FirstFault, Outcome};
use crate::store::{GameSet, Lineup, Manifest, TournamentFolder, write_line};
use crate::{PlayedGame, Tally, TournamentError};

/// Where finished games go.
pub(super) struct Ledger {
    lineup: Lineup,
    manifest: Manifest,
    store: Option<(Journal, TournamentFolder)>,
    tally: Tally,
    pub(super) done: GameSet,
    games: Vec<PlayedGame>,
    /// By the agent's number.
    first_faults: BTreeMap<usize, FirstFault>,
}

impl Ledger {
    /// Begins with the games in the folder, if there is one.
    pub(super) fn open(
        lineup: Lineup,
        manifest: Manifest,
        folder: Option<TournamentFolder>,
        returns_games: bool,
        warn: impl FnMut(String),
    ) -> Result<Ledger, TournamentError> {
        let (mut tally, mut done, mut games) =
            (Tally::paired(manifest.names()), GameSet::default(), Vec::new());
        let count = |game: PlayedGame| {
            if done.insert(game.number) {
                tally.add(&game);
                games.extend(returns_games.then_some(game));
            }
        };
        let open = |mut folder: TournamentFolder| {
            folder.open_games(&manifest, count, warn).map(|journal| (journal, folder))
        };
        let store = folder.map(open).transpose()?;
        Ok(Ledger { lineup, manifest, store, tally, done, games, first_faults: BTreeMap::new() })
    }

    /// Stores those of some games that it lacks.
    pub(super) fn take_over(
        &mut self,
        games: Vec<PlayedGame>,
        returns_games: bool,
    ) -> Result<(), TournamentError> {
        let Some((journal, _)) = &mut self.store else { return Ok(()) };
        let mut lines = Vec::new();
        for game in games.into_iter().filter(|game| self.done.insert(game.number)) {
            self.tally.add(&game);
            write_line(&game, &self.manifest, &mut lines);
            self.games.extend(returns_games.then_some(game));
        }
        if lines.is_empty() { Ok(()) } else { Ok(journal.append(&lines)?) }
    }

    /// Whether there is a sequential test, and it has its answer.
    pub(super) fn is_decided(&self) -> bool {
        let test = self.manifest.settings().sprt.filter(|_| self.done.len().is_multiple_of(2));
        test.is_some_and(|test| test.decide(&self.tally.first_sample()).is_some())
    }

    /// Keeps the games, up to the one that decides the test.
    pub(super) fn record(&mut self, batch: Batch) -> Result<(), TournamentError> {
        let agents = BTreeSet::from_iter(batch.outcomes.iter().flat_map(|(outcome, _)| outcome.agents()));
        let changed = self.lineup.changed_file(agents)?;
        if let Some((_, folder)) = self.store.as_mut().filter(|_| self.lineup.has_grown()) {
            folder.save_manifest(&self.manifest.with_records(self.lineup.records()))?;
        }
        if let Some(file) = changed {
            return Err(file.into_error("the tournament stopped"));
        }
        let (mut end, mut games) = (0, batch.games.into_iter());
        for (outcome, line_end) in batch.outcomes {
            self.games.extend(games.next());
            self.done.insert(outcome.number);
            self.tally.count(outcome);
            end = line_end;
            if self.is_decided() {
                break;
            }
        }
        for (agent, fault) in batch.faults.into_iter().filter(|(_, fault)| self.done.contains(fault.game)) {
            if self.first_faults.get(&agent).is_none_or(|first| fault.game < first.game) {
                self.first_faults.insert(agent, fault);
            }
        }
        match &mut self.store {
            Some((journal, _)) if end > 0 => Ok(journal.append(&batch.lines[..end])?),
            _ => Ok(()),
        }
    }

    pub(super) fn into_outcome(mut self) -> Outcome {
        self.games.sort_by_key(|game| game.number);
        Outcome {
            standings: self.manifest.standings(&self.tally, &[self.manifest.settings().shard]),
            names: self.manifest.names(),
            games: self.games,
            faults: self.first_faults.into_values().collect(),
        }
    }
}
