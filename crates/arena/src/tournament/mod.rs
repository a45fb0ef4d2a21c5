//! Round robins and gauntlets of colour-swapped pairs.

mod games;
mod ledger;
mod order;
mod outcome;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use games::{Field, Games};
use ledger::Ledger;
pub use outcome::{FirstFault, Outcome};
use reversi_jobs::Context;

use crate::schedule::{Book, Openings, Settings};
use crate::store::{Lineup, Manifest, Shards, TournamentFolder, reusable};
use crate::{Entrant, GameRunner, TournamentError};

/// All that a tournament is asked to do. `reversi_lab::Tournament` fills one in, from calls, flags or config.toml.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Who plays.
    pub entrants: Vec<Entrant>,
    /// Which games they play. The seed is not taken from here, but from the context or else the folder.
    pub settings: Settings,
    /// Whether the number of games was chosen. If not, a tournament that is extended keeps its own.
    pub are_games_chosen: bool,
    /// Where games start.
    pub openings: Openings,
    /// Where the games are kept. Those that are there already are not played again.
    pub folder: Option<PathBuf>,
    /// Other stored tournaments. Their games [by name](Settings::by_name) are copied to the folder, where they fit.
    pub reuses: Vec<PathBuf>,
    /// Whether the folder's tournament may take more games, late entrants, or new versions of its agents.
    pub may_extend: bool,
    /// Whether every agent's reports on its moves are kept, or nobody's, if not those of plugins and engines.
    pub keeps_reports: Option<bool>,
    /// Whether the [`Outcome`] has the games themselves.
    pub returns_games: bool,
    /// The threads, the stop and the seed.
    pub context: Context,
}

impl Plan {
    /// A round robin of 100 games a pairing on 8x8, from seeded openings, with no clock and no folder.
    pub fn new(entrants: Vec<Entrant>) -> Plan {
        Plan {
            entrants,
            settings: Settings::new(0),
            are_games_chosen: false,
            openings: Openings::Seeded,
            folder: None,
            reuses: Vec::new(),
            may_extend: false,
            keeps_reports: None,
            returns_games: true,
            context: Context::default(),
        }
    }

    /// Replaces the settings, with their seed and their number of games.
    #[must_use]
    pub fn with_settings(mut self, settings: Settings) -> Plan {
        self.context.seed = Some(settings.seed);
        Plan { settings, are_games_chosen: true, ..self }
    }

    /// Plays until the games are done, the sequential test has its answer, or the stop is requested.
    ///
    /// `progress` hears how many games are done, of how many, first before any is played. `warn` hears, in a sentence,
    /// when games are set aside or the machine's limits slow the tournament down.
    ///
    /// # Errors
    /// If the settings do not fit together; or the folder holds another tournament, is damaged or has another writer,
    /// and is then left as it was. If games cannot be written, an agent's file changes, or the machine cannot hold even
    /// one game, those that were written are kept.
    pub fn play(
        &self,
        mut progress: impl FnMut(u64, u64),
        mut warn: impl FnMut(String),
    ) -> Result<Outcome, TournamentError> {
        self.run(&mut progress, &mut warn)
    }

    fn run(
        &self,
        progress: &mut dyn FnMut(u64, u64),
        mut warn: &mut dyn FnMut(String),
    ) -> Result<Outcome, TournamentError> {
        let (lineup, manifest, folder) = self.prepare(None)?;
        let (agents, settings) = (lineup.agents(), manifest.settings().clone());
        let books = settings.sizes.iter().map(|&size| Book::new(&self.openings, size, &settings));
        let books = books.collect::<Result<_, _>>()?;
        let total = manifest.schedule().games_in(settings.shard);
        let mut ledger = Ledger::open(lineup, manifest.clone(), folder, self.returns_games, &mut warn)?;
        ledger.take_over(reusable(&manifest, &self.reuses)?, self.returns_games)?;
        progress(ledger.done.len(), total);

        let (is_kept, is_returned) = (self.folder.is_some(), self.returns_games);
        let keeps_reports =
            agents.iter().map(|agent| self.keeps_reports.unwrap_or(!agent.files().is_empty()));
        let keeps_reports = keeps_reports.map(|keeps| keeps && (is_kept || is_returned)).collect();
        let field = Arc::new(Field { agents, manifest, books, is_kept, is_returned, keeps_reports });
        // A test must stop at the same game however the threads run.
        let in_order = settings.sprt.is_some();
        GameRunner::until_done(&self.context, settings.time, &field.agents, warn, |runner| {
            let (before, games) = (ledger.done.len(), Games::new(&field, ledger.done.clone(), runner));
            let turns = if ledger.is_decided() { 0 } else { games.turns() };
            let ending = runner.run(games, turns, in_order, |batch| {
                let leaves_gap = in_order && batch.is_cut_short;
                let recorded = ledger.record(batch);
                progress(ledger.done.len(), total);
                if recorded.is_err() || leaves_gap || ledger.is_decided() {
                    return ControlFlow::Break(recorded);
                }
                ControlFlow::Continue(())
            });
            ending.transpose().map(|_| ledger.done.len() > before)
        })?;
        Ok(ledger.into_outcome())
    }

    /// Takes the folder as the home of `count` shards, which others will play.
    ///
    /// # Errors
    /// As for [`play`](Plan::play), or if there is no folder.
    pub fn shards(&self, count: u32) -> Result<Shards, TournamentError> {
        let (_, manifest, folder) = self.prepare(Some(count))?;
        let settings = manifest.settings();
        settings.sizes.iter().try_for_each(|&size| Book::new(&self.openings, size, settings).map(drop))?;
        Ok(Shards { home: folder.ok_or_else(shards_need_folders)?, manifest })
    }

    /// Works out the tournament, in the light of what its folder holds. It writes nothing yet.
    fn prepare(
        &self,
        shards: Option<u32>,
    ) -> Result<(Lineup, Manifest, Option<TournamentFolder>), TournamentError> {
        let folder = self.folder.as_deref().map(TournamentFolder::claim).transpose()?;
        let stored = folder.as_ref().and_then(|folder| folder.stored.as_ref());
        let settings = self.settings_after(stored.map(Manifest::settings))?;
        let mut lineup = Lineup::new(&self.entrants, &settings.ignore)?;
        if let Some(stored) = stored {
            // Stored agents keep their numbers, however they are named. But the first of a gauntlet or a test is special.
            lineup.sort_like(stored.agents(), usize::from(settings.gauntlet || settings.sprt.is_some()));
            lineup.recall(stored.agents());
        }
        let mut manifest = Manifest::new(lineup.records(), settings, &self.openings)?;
        if let Some(count) = shards {
            manifest = manifest.split(count)?;
        }
        if let Some(folder) = &folder {
            manifest = folder.admit(manifest, self.may_extend)?;
        }
        Ok((lineup, manifest, folder))
    }

    /// What was not chosen comes from the `stored` settings.
    fn settings_after(&self, stored: Option<&Settings>) -> Result<Settings, TournamentError> {
        let mut settings = self.settings.clone();
        settings.seed = self.context.seed_or(stored.map(|stored| stored.seed));
        settings.sizes.sort();
        settings.sizes.dedup();
        if let Some(stored) = stored {
            settings.ignore.extend_from_slice(&stored.ignore);
            if self.may_extend && !self.are_games_chosen {
                settings.games = stored.games;
            }
        }
        settings.ignore.sort();
        settings.ignore.dedup();
        if settings.shard.count() > 1 && self.folder.is_none() {
            return Err(shards_need_folders());
        } else if settings.shard.count() > 1 && stored.is_none() && self.context.seed.is_none() {
            return Err(TournamentError::settings("shards must share a seed; give each the same --seed N"));
        }
        settings.check(self.entrants.len()).map(|()| settings)
    }
}

fn shards_need_folders() -> TournamentError {
    TournamentError::settings("shards are merged from their folders; add --out DIR")
}
