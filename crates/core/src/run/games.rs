use std::ops::ControlFlow;

use reversi_arena::Players;
use reversi_engine::{Agent, Fault, GameRecord, Referee, Rng, Size, Stop, TimeControl};
use reversi_formats::results::write_with_flips;
use reversi_jobs::Job;

/// One game for each size, between the same two agents.
#[derive(Debug)]
pub(super) struct Games {
    pub(super) agents: [Agent; 2],
    pub(super) sizes: Vec<Size>,
    pub(super) seed: u64,
    pub(super) time: TimeControl,
}

/// Finished games as their part of results.txt, and the fault that ended the next one, if any.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) text: Vec<u8>,
    pub(super) games: u64,
    pub(super) fault: Option<Fault>,
}

impl Job for Games {
    type Worker = Players;
    type Batch = Batch;

    fn work(&self, game: u64, players: &mut Players, batch: &mut Batch, stop: &Stop) -> ControlFlow<()> {
        let record = GameRecord::new(self.sizes[game as usize]);
        let mut referee = Referee::new(record, Rng::derive(self.seed, game))
            .with_number(game + 1)
            .keeping_flips()
            .with_stop(stop.clone());
        // Reading the clock would cost a quick agent more than its move does.
        if self.time != TimeControl::Unlimited {
            referee = referee.with_time(self.time);
        }
        if let Err(fault) = players.play(&self.agents, [0, 1], &mut referee) {
            batch.fault = Some(fault);
            return ControlFlow::Break(());
        }
        if game > 0 {
            batch.text.push(b'\n');
        }
        write_with_flips(referee.record(), referee.flips(), &mut batch.text);
        batch.games += 1;
        ControlFlow::Continue(())
    }
}
