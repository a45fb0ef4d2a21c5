//! The work of a tournament's threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use reversi_engine::{Agent, Fault, Referee, Side, Stop};
use reversi_jobs::Job;

use super::means::{Means, Shortage};
use super::memory;
use super::openings::Book;
use super::order::Lanes;
use crate::standings::Outcome;
use crate::store::{GameSet, write_line};
use crate::{FairPlay, Forfeit, Manifest, PlayedGame, Players, Unplayed};

/// All that it takes to play any game of a tournament.
pub(super) struct Field {
    pub(super) agents: Vec<Agent>,
    pub(super) manifest: Manifest,
    pub(super) books: Vec<Book>,
    /// Whether the games go to a file.
    pub(super) is_kept: bool,
    /// Whether the games themselves are handed back.
    pub(super) is_collected: bool,
    /// Whose reports stay with the games.
    pub(super) keeps_reports: Vec<bool>,
    pub(super) on_fault: Box<OnFault>,
}

type OnFault = dyn Fn(u64, &Agent, &Fault) + Send + Sync;

/// The games that are still to be played.
pub(super) struct Games {
    field: Arc<Field>,
    done: GameSet,
    means: Means,
    /// `None` while each thread can keep every agent running: the games are then played by number.
    lanes: Option<Lanes>,
    fair_play: FairPlay,
    /// How many players the threads hold.
    players: AtomicUsize,
    /// The first that any thread has met.
    pub(super) shortage: Arc<OnceLock<Shortage>>,
}

/// What one thread keeps.
#[derive(Default)]
pub(super) struct Worker {
    players: Players,
    lane: Option<usize>,
    last_look_at_memory: Option<Instant>,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) lines: Vec<u8>,
    /// Each with the end of its line.
    pub(super) outcomes: Vec<(Outcome, usize)>,
    /// The games themselves, if they are collected.
    pub(super) games: Vec<PlayedGame>,
    /// Whether it ends with a game that was not finished.
    pub(super) is_cut_short: bool,
}

const BETWEEN_LOOKS_AT_MEMORY: Duration = Duration::from_millis(20);

impl Games {
    pub(super) fn new(field: Arc<Field>, done: GameSet, means: Means, fair_play: FairPlay) -> Games {
        let (agents, settings) = (field.agents.len(), field.manifest.settings());
        let lanes = (means.players < agents).then(|| Lanes::new(agents, means.players, settings));
        Games { field, done, means, lanes, fair_play, players: 0.into(), shortage: Arc::default() }
    }

    /// How often [`work`](Job::work) must be called.
    pub(super) fn turns(&self) -> u64 {
        self.lanes.as_ref().map_or(self.field.manifest.games(), Lanes::len)
    }

    /// An error means that the game was called off, for a shortage or else by `stop`.
    fn play(&self, number: u64, players: &mut Players, stop: &Stop) -> Result<PlayedGame, Option<Shortage>> {
        let Field { agents, manifest, books, on_fault, .. } = &*self.field;
        let fixture = manifest.schedule().fixture(number);
        let book = books.iter().find(|book| book.size() == fixture.size).expect("every size has a book");
        let (held, mut opening) = (players.len(), 0);
        let is_wanted = self.field.is_kept || self.field.is_collected;
        players.keep_at_most(self.means.players);
        let played = self.fair_play.play(players, agents, fixture.seats, stop, || {
            let record = book.opening(fixture.round);
            opening = record.moves().len();
            Referee::new(record, fixture.seed)
                .with_number(number + 1)
                .with_reports(fixture.seats.map(|seat| is_wanted && self.field.keeps_reports[seat]))
        });
        if players.len() != held {
            self.players.fetch_add(players.len().wrapping_sub(held), Relaxed);
        }
        let seat = |fault: &Fault| fixture.seats[fault.side().index()];
        let (referee, fault) = played.map_err(|unplayed| match unplayed {
            Unplayed::CalledOff => None,
            Unplayed::Shortage(fault) => {
                let name = &manifest.agents()[seat(&fault)].name;
                Some(Shortage::in_game(name, &fault, self.players.load(Relaxed)))
            }
        })?;
        if let Some(fault) = &fault {
            on_fault(number, &agents[seat(fault)], fault);
        }
        let thinking = Side::BOTH.map(|side| referee.thinking_time(side));
        let (record, reports) = referee.into_parts();
        Ok(PlayedGame {
            opening,
            seed: fixture.seed,
            thinking,
            reports,
            forfeit: fault.as_ref().map(Forfeit::of),
            ..PlayedGame::new(number, fixture.seats, record)
        })
    }

    /// Idle players are let go before the system has to kill one.
    fn check_memory(&self, worker: &mut Worker) -> Result<(), Option<Shortage>> {
        let is_due = |last: Instant| last.elapsed() > BETWEEN_LOOKS_AT_MEMORY;
        if worker.players.len() > 2 && worker.last_look_at_memory.is_none_or(is_due) {
            worker.last_look_at_memory = Some(Instant::now());
            if memory::is_low() {
                return Err(Some(Shortage::of_memory(self.players.load(Relaxed))));
            }
        }
        Ok(())
    }
}

impl Job for Games {
    type Worker = Worker;
    type Batch = Batch;

    fn work(&self, turn: u64, worker: &mut Worker, batch: &mut Batch, stop: &Stop) -> ControlFlow<()> {
        let manifest = &self.field.manifest;
        let (schedule, shard) = (manifest.schedule(), manifest.settings().shard);
        let number = self.lanes.as_ref().map_or(Some(turn), |lanes| lanes.next(&mut worker.lane, schedule));
        let Some(number) =
            number.filter(|&number| !self.done.contains(number) && schedule.is_in(shard, number))
        else {
            return ControlFlow::Continue(());
        };
        match self.check_memory(worker).and_then(|()| self.play(number, &mut worker.players, stop)) {
            Ok(game) => {
                if self.field.is_kept {
                    write_line(&game, manifest, &mut batch.lines);
                }
                batch.outcomes.push((Outcome::of(&game, true), batch.lines.len()));
                batch.games.extend(self.field.is_collected.then_some(game));
                ControlFlow::Continue(())
            }
            Err(shortage) => {
                shortage.into_iter().for_each(|shortage| _ = self.shortage.set(shortage));
                batch.is_cut_short = true;
                ControlFlow::Break(())
            }
        }
    }
}
