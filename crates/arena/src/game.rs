use std::time::Duration;

use reversi_engine::words::printable_lines;
use reversi_engine::{Fault, FaultKind, GameRecord, MoveReport, Position, Side, Size};
use reversi_formats::games::Game;

/// A game that counts: played to its end, or forfeited.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedGame {
    /// Its place in the schedule, from 0. Games `2n` and `2n + 1` of a tournament share an opening.
    pub number: u64,
    /// The numbers of the agents that played Black and White.
    pub seats: [usize; 2],
    /// The moves, with the opening.
    pub record: GameRecord,
    /// How many of the moves were the opening, and so not the agents' choice. The statistics take the games from
    /// one opening to depend on each other.
    pub opening: usize,
    /// The seed that the agents were given.
    pub seed: u64,
    /// How long Black and White thought.
    pub thinking: [Duration; 2],
    /// Why the game ended early, if it did.
    pub forfeit: Option<Forfeit>,
    /// What the agents reported about their moves, if the tournament [keeps that](crate::Plan::keeps_reports).
    pub reports: Vec<MoveReport>,
}

impl PlayedGame {
    /// A game of which only the moves are known, such as one from a `results.txt`.
    pub fn new(number: u64, seats: [usize; 2], record: GameRecord) -> PlayedGame {
        PlayedGame {
            number,
            seats,
            record,
            opening: 0,
            seed: 0,
            thinking: Default::default(),
            forfeit: None,
            reports: Vec::new(),
        }
    }

    /// The game as a game file has it: numbered from 1, and with its agents' `names`, which are by their numbers.
    pub fn into_game(self, names: &[String]) -> Game {
        let [black, white] = self.seats.map(|seat| &names[seat]);
        let game = Game::new(self.record)
            .with_number(self.number + 1)
            .with_opening(self.opening)
            .with_seed(self.seed)
            .with_reports(self.reports)
            .with_name(Side::Black, black)
            .with_name(Side::White, white);
        match self.forfeit {
            Some(forfeit) => game.with_forfeit(forfeit.side),
            None => game,
        }
    }

    /// Who won, on the board or by forfeit. `None` is a draw.
    pub fn winner(&self) -> Option<Side> {
        self.forfeit.as_ref().map_or_else(|| self.record.winner(), |forfeit| Some(forfeit.side.opponent()))
    }
}

/// The position that a game starts from, unless it is the standard one.
pub(crate) fn own_start(game: &GameRecord) -> Option<&Position> {
    Some(game.start()).filter(|&start| *start != Position::start(game.size()))
}

/// How many moves a seeded opening has at least: as many as the board is wide, but three on 4x4.
pub(crate) fn usual_opening(size: Size) -> usize {
    size.get().min(longest_opening(size))
}

/// A quarter of the empty squares. Longer openings decide the game before the agents do.
pub(crate) fn longest_opening(size: Size) -> usize {
    Position::start(size).empties() / 4
}

/// A game lost by a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// Who lost.
    pub side: Side,
    /// `crash`, `timeout`, `illegal-move` or `error`.
    pub kind: String,
    /// The message.
    pub reason: String,
}

impl Forfeit {
    const LONGEST_REASON: usize = 4000;

    /// A loss by `side` that happened elsewhere, such as one that a game file records.
    pub fn new(side: Side, kind: &str, reason: impl std::fmt::Display) -> Forfeit {
        Forfeit { side, kind: kind.into(), reason: reason.to_string() }
    }

    pub(crate) fn of(fault: &Fault) -> Forfeit {
        let kind = match fault.kind() {
            FaultKind::Crash | FaultKind::Killed => "crash",
            FaultKind::Timeout => "timeout",
            FaultKind::IllegalMove => "illegal-move",
            _ => "error",
        };
        let reason = printable_lines(&fault.error().to_string()).chars().take(Self::LONGEST_REASON).collect();
        Forfeit { side: fault.side(), kind: kind.into(), reason }
    }
}
