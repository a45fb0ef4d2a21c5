//! A point of a stored game, at which to ask an agent again.

use std::time::Duration;

use reversi_engine::words::counted;
use reversi_engine::{GameRecord, Referee, Rng, TimeControl};
use reversi_formats::games::{Format, Game};

use crate::{Error, GameSource, Result};

/// A game up to some move, with the seed and the time that the agent had for that move.
///
/// ```no_run
/// use reversi_lab::{GameSource, Registry, Seat};
///
/// let moment = GameSource::open("cup", None)?.moment(3, Some(12), 0)?;
/// let again = Seat::new(Registry::new().agent("minimax")?).play(&mut moment.referee());
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The moves before it.
    pub game: GameRecord,
    /// The game's seed.
    pub seed: u64,
    /// The mover's time.
    pub time: TimeControl,
}

impl Moment {
    /// The end of `game`, with no clock.
    pub fn new(game: GameRecord, seed: u64) -> Moment {
        Moment { game, seed, time: TimeControl::Unlimited }
    }

    /// A referee who goes on from there.
    pub fn referee(self) -> Referee {
        Referee::new(self.game, self.seed).with_time(self.time)
    }
}

impl GameSource {
    /// Game number `game` before its move `number`, both from 1, or else where it stops.
    ///
    /// A tournament knows the game's seed and time. For results.txt, `seed` is that of the whole run, and for any
    /// other file that of the game.
    ///
    /// # Errors
    /// If there is no such game or move.
    pub fn moment(self, game: u64, number: Option<usize>, seed: u64) -> Result<Moment> {
        let time = self.manifest().map_or(TimeControl::Unlimited, |manifest| manifest.settings().time);
        let seed = if self.format() == Some(Format::Results) {
            Rng::derive(seed, game.saturating_sub(1))
        } else {
            seed
        };
        let stored = self.game(game)?;
        let (mut record, length) = (stored.record().clone(), stored.record().moves().len());
        let last = length + usize::from(!record.is_over());
        if let Some(number) = number {
            if !(1..=last).contains(&number) {
                let moves = counted(length, "move");
                return Err(Error::unsuitable(format_args!(
                    "game {game} has {moves}, and no move {number}; give --move from 1 to {last}"
                )));
            }
            record.truncate(number - 1);
        }
        Ok(Moment {
            seed: stored.seed().unwrap_or(seed),
            time: time_left(&stored, &record, time),
            game: record,
        })
    }
}

/// The mover's time after `so_far`. A move without a report counts as if it had left the clock as it was.
fn time_left(game: &Game, so_far: &GameRecord, time: TimeControl) -> TimeControl {
    let TimeControl::Clock { remaining, increment } = time else { return time };
    let is_movers =
        |index: usize| so_far.moves().get(index).is_some_and(|made| made.side == so_far.position().to_move());
    let times =
        game.reports().iter().filter(|report| is_movers(report.index())).filter_map(|report| report.time());
    let remaining =
        times.fold(remaining, |left: Duration, spent| left.saturating_sub(spent).saturating_add(increment));
    TimeControl::Clock { remaining, increment }
}
