use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_engine::{Agent, Fault, FaultKind, Referee, Side, Stop};

use super::Tournament;
use crate::standings::Outcome;
use crate::store::{GameSet, Journal, write_line};
use crate::{Forfeit, Job, Manifest, PlayedGame, Players, Runner, Standings, Stored, Tally, TournamentError};

/// A tournament under way. It holds its folder against other writers.
pub struct Session {
    games: Games,
    ledger: Ledger,
    folder: Option<PathBuf>,
}

/// The games that are still to be played.
struct Games {
    tournament: Tournament,
    stored: GameSet,
    is_kept: bool,
    is_collected: bool,
    on_fault: Box<OnFault>,
}

type OnFault = dyn Fn(u64, &Agent, &Fault) + Send + Sync;

/// Where finished games go.
struct Ledger {
    manifest: Manifest,
    journal: Option<Journal>,
    tally: Tally,
    played: u64,
    collected: Vec<PlayedGame>,
}

#[derive(Default)]
struct Batch {
    lines: Vec<u8>,
    /// Each with the end of its line.
    outcomes: Vec<(Outcome, usize)>,
    /// The games themselves, if they are collected.
    games: Vec<PlayedGame>,
    was_stopped: bool,
}

impl Session {
    pub(super) fn new(tournament: Tournament, folder: Option<&Path>) -> Result<Session, TournamentError> {
        let manifest = tournament.manifest.clone();
        let (mut tally, mut stored) = (Tally::paired(manifest.names()), GameSet::default());
        let count = |game: PlayedGame| {
            if stored.insert(game.number) {
                tally.add(&game);
            }
        };
        let journal = folder.map(|folder| Journal::open(folder, &manifest, count)).transpose()?;
        let ledger = Ledger { manifest, tally, played: stored.len(), journal, collected: Vec::new() };
        let games = Games {
            tournament,
            stored,
            is_kept: folder.is_some(),
            is_collected: false,
            on_fault: Box::new(|_, _, _| ()),
        };
        Ok(Session { games, ledger, folder: folder.map(Path::to_owned) })
    }

    /// Tells `watcher` of each forfeit, on the thread that played: the game's number, the agent and its fault.
    #[must_use]
    pub fn on_fault(mut self, watcher: impl Fn(u64, &Agent, &Fault) + Send + Sync + 'static) -> Session {
        self.games.on_fault = Box::new(watcher);
        self
    }

    /// How many games were in the folder already.
    pub fn played(&self) -> u64 {
        self.ledger.played
    }

    /// How many games this shard has in all.
    pub fn games(&self) -> u64 {
        self.ledger.manifest.schedule().games_in(self.ledger.manifest.settings().shard)
    }

    /// Plays until the games are done, the test has its answer, or `stop` is requested. `progress` hears how many
    /// more games are done. An agent's fault forfeits its game.
    ///
    /// # Errors
    /// If the games cannot be written. Those that were written are kept.
    pub fn play(
        self,
        threads: NonZeroUsize,
        stop: &Stop,
        progress: impl FnMut(u64),
    ) -> Result<Standings, TournamentError> {
        self.finish(threads, stop, progress).map(|(standings, _)| standings)
    }

    /// As [`play`](Session::play), and also returns every game that counts, in the order of their numbers.
    ///
    /// # Errors
    /// If the games cannot be written, or read back.
    pub fn play_and_collect(
        mut self,
        threads: NonZeroUsize,
        stop: &Stop,
        progress: impl FnMut(u64),
    ) -> Result<(Standings, Vec<PlayedGame>), TournamentError> {
        let folder = self.folder.take();
        self.games.is_collected = folder.is_none();
        let (standings, mut games) = self.finish(threads, stop, progress)?;
        if let Some(folder) = folder {
            Stored::open(&[folder])?.standings(|game| games.push(game))?;
        }
        games.sort_by_key(|game| game.number);
        Ok((standings, games))
    }

    fn finish(
        self,
        threads: NonZeroUsize,
        stop: &Stop,
        mut progress: impl FnMut(u64),
    ) -> Result<(Standings, Vec<PlayedGame>), TournamentError> {
        let Session { games, mut ledger, .. } = self;
        if !ledger.is_decided() {
            let runner = Runner::new(threads, stop);
            // A test must stop at the same game however the threads run.
            let runner =
                if ledger.manifest.settings().sprt.is_some() { runner } else { runner.in_any_order() };
            let ending = runner.run(games, ledger.manifest.schedule().games(), |batch| {
                progress(batch.outcomes.len() as u64);
                ledger.record(batch)
            });
            ending
                .map_err(|error| TournamentError::new(format_args!("cannot start a thread: {error}")))?
                .transpose()?;
        }
        Ok((ledger.manifest.standings(&ledger.tally, &[ledger.manifest.settings().shard]), ledger.collected))
    }
}

impl Ledger {
    fn is_decided(&self) -> bool {
        let test = self.manifest.settings().sprt.filter(|_| self.played.is_multiple_of(2));
        test.is_some_and(|test| test.decide(&self.tally.first_sample()).is_some())
    }

    fn record(&mut self, batch: Batch) -> ControlFlow<Result<(), TournamentError>> {
        let mut end = 0;
        let mut is_over = batch.was_stopped && self.manifest.settings().sprt.is_some();
        let mut games = batch.games.into_iter();
        for (outcome, line_end) in batch.outcomes {
            self.collected.extend(games.next());
            self.tally.count(outcome);
            (self.played, end) = (self.played + 1, line_end);
            if self.is_decided() {
                is_over = true;
                break;
            }
        }
        match self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&batch.lines[..end])) {
            Ok(()) if !is_over => ControlFlow::Continue(()),
            written => ControlFlow::Break(written),
        }
    }
}

impl Job for Games {
    type Worker = Players;
    type Batch = Batch;

    fn work(&self, number: u64, players: &mut Players, batch: &mut Batch, stop: &Stop) -> ControlFlow<()> {
        let Tournament { agents, manifest, books } = &self.tournament;
        if self.stored.contains(number) || !manifest.schedule().is_in(manifest.settings().shard, number) {
            return ControlFlow::Continue(());
        }
        let fixture = manifest.schedule().fixture(number);
        let book = books.iter().find(|book| book.size() == fixture.size).expect("every size has a book");
        let record = book.opening(fixture.round);
        let opening = record.moves().len();
        let mut referee =
            Referee::new(record, fixture.seed).with_time(manifest.settings().time).with_stop(stop.clone());
        let fault = players.play(agents, fixture.seats, &mut referee).err();
        if fault.as_ref().is_some_and(|fault| fault.kind() == FaultKind::Stopped) {
            batch.was_stopped = true;
            return ControlFlow::Break(());
        }
        if let Some(fault) = &fault {
            (self.on_fault)(number, &agents[fixture.seats[fault.side().index()]], fault);
        }
        let game = PlayedGame {
            opening,
            seed: fixture.seed,
            thinking: Side::BOTH.map(|side| referee.thinking_time(side)),
            forfeit: fault.as_ref().map(Forfeit::of),
            ..PlayedGame::new(number, fixture.seats, referee.into_record())
        };
        if self.is_kept {
            write_line(&game, manifest, &mut batch.lines);
        }
        batch.outcomes.push((Outcome::of(&game), batch.lines.len()));
        batch.games.extend(self.is_collected.then_some(game));
        ControlFlow::Continue(())
    }
}
