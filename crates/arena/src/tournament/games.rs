//! The work of a tournament's threads.

use std::ops::ControlFlow;
use std::sync::Arc;

use reversi_engine::{Agent, Referee, Side, Stop};
use reversi_jobs::Job;

use super::order::Lanes;
use super::outcome::FirstFault;
use crate::schedule::Book;
use crate::standings::Outcome;
use crate::store::{GameSet, Manifest, write_line};
use crate::{Forfeit, GameRunner, PlayedGame, Players};

/// All that it takes to play any game of a tournament.
pub(super) struct Field {
    pub(super) agents: Vec<Agent>,
    pub(super) manifest: Manifest,
    pub(super) books: Vec<Book>,
    /// Whether the games go to a file.
    pub(super) is_kept: bool,
    /// Whether the games themselves are handed back.
    pub(super) is_returned: bool,
    /// Whose reports stay with the games.
    pub(super) keeps_reports: Vec<bool>,
}

/// The games that are still to be played.
pub(super) struct Games {
    field: Arc<Field>,
    done: GameSet,
    runner: Arc<GameRunner>,
    /// `None` while each thread can keep every agent running: the games are then played by number.
    lanes: Option<Lanes>,
}

/// What one thread keeps.
#[derive(Default)]
pub(super) struct Worker {
    players: Players,
    lane: Option<usize>,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) lines: Vec<u8>,
    /// Each with the end of its line.
    pub(super) outcomes: Vec<(Outcome, usize)>,
    /// The games themselves, if they are handed back.
    pub(super) games: Vec<PlayedGame>,
    /// Each with its agent's number.
    pub(super) faults: Vec<(usize, FirstFault)>,
    /// Whether it ends with a game that was not finished.
    pub(super) is_cut_short: bool,
}

impl Games {
    pub(super) fn new(field: &Arc<Field>, done: GameSet, runner: &Arc<GameRunner>) -> Games {
        let (agents, players) = (field.agents.len(), runner.players_a_thread());
        let lanes = (players < agents).then(|| Lanes::new(agents, players, field.manifest.settings()));
        Games { field: Arc::clone(field), done, runner: Arc::clone(runner), lanes }
    }

    /// How often [`work`](Job::work) must be called.
    pub(super) fn turns(&self) -> u64 {
        self.lanes.as_ref().map_or(self.field.manifest.games(), Lanes::len)
    }

    /// `None` if the game was called off.
    fn play(&self, number: u64, players: &mut Players, batch: &mut Batch, stop: &Stop) -> Option<PlayedGame> {
        let Field { agents, manifest, books, keeps_reports, .. } = &*self.field;
        let (fixture, mut opening) = (manifest.schedule().fixture(number), 0);
        let book = books.iter().find(|book| book.size() == fixture.size).expect("every size has a book");
        let (referee, fault) = self.runner.play(players, agents, fixture.seats, stop, || {
            let record = book.opening(fixture.opening);
            opening = record.moves().len();
            Referee::new(record, fixture.seed)
                .with_number(number + 1)
                .with_reports(fixture.seats.map(|seat| keeps_reports[seat]))
        })?;
        let (forfeit, thinking) =
            (fault.as_ref().map(Forfeit::of), Side::BOTH.map(|side| referee.thinking_time(side)));
        if let Some(fault) = fault {
            let seat = fixture.seats[fault.side().index()];
            batch.faults.push((seat, FirstFault { game: number, agent: agents[seat].clone(), fault }));
        }
        let (record, reports) = referee.into_parts();
        let game = PlayedGame::new(number, fixture.seats, record);
        Some(PlayedGame { opening, seed: fixture.seed, thinking, reports, forfeit, ..game })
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
        let Some(game) = self.play(number, &mut worker.players, batch, stop) else {
            batch.is_cut_short = true;
            return ControlFlow::Break(());
        };
        if self.field.is_kept {
            write_line(&game, manifest, &mut batch.lines);
        }
        batch.outcomes.push((Outcome::of(&game, true), batch.lines.len()));
        batch.games.extend(self.field.is_returned.then_some(game));
        ControlFlow::Continue(())
    }
}
