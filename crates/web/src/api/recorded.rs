//! A game with what a file can say about it, on its way to the page and back.

use std::time::Duration;

use reversi_core::Reported;
use reversi_engine::{Side, Size, Thought};
use reversi_formats::games::{Ending, Game, Outcome};
use serde::{Deserialize, Serialize};

use super::game::{Moves, line, number, square};
use crate::refusal::Refusal;

#[derive(Deserialize, Serialize)]
pub(super) struct Recorded {
    game: Moves,
    /// Empty for a player who has none.
    names: [String; 2],
    /// How many of the first moves were not the players' choice.
    #[serde(default)]
    given: usize,
    result: Option<Stated>,
    /// One for each move, as far as the last that has a report.
    #[serde(default)]
    thoughts: Vec<Option<Reported<usize>>>,
    /// Each is a whole line from the start.
    #[serde(default)]
    variations: Vec<Vec<usize>>,
}

pub(super) fn names(game: &Game) -> [String; 2] {
    Side::BOTH.map(|side| game.name(side).unwrap_or_default().to_owned())
}

impl Recorded {
    pub(super) fn of(game: &Game) -> Recorded {
        let thought = |index| {
            game.report(index).map(|report| reported(report.thought(), report.time(), game.record().size()))
        };
        let moves = game.reports().last().map_or(0, |last| last.index() + 1);
        Recorded {
            game: Moves::of(game.record()),
            names: names(game),
            given: game.opening(),
            result: game.outcome().map(Stated::of),
            thoughts: (0..moves).map(thought).collect(),
            variations: game.variations().iter().map(line).collect(),
        }
    }

    pub(super) fn into_game(self) -> Result<Game, Refusal> {
        let [black, white] = &self.names;
        let game = Game::new(self.game.replay()?).with_name(Side::Black, black).with_name(Side::White, white);
        let variations = self.variations.iter().map(|line| self.game.replay_other(line));
        let game = game.with_variations(variations.collect::<Result<_, _>>()?);
        let (size, thoughts) = (game.record().size(), self.thoughts.into_iter().enumerate());
        let reports = thoughts
            .filter_map(|(index, thought)| Some(thought?.into_report(index, |at| square(at, size))))
            .collect();
        Ok(game.with_reports(reports).with_opening(self.given).with_outcome(self.result.map(Stated::outcome)))
    }
}

/// An [`Outcome`], and the same in words.
#[derive(Deserialize, Serialize)]
struct Stated {
    text: String,
    black_won: bool,
    /// Black's, if it is known.
    margin: Option<i32>,
    /// A place in [`ENDINGS`].
    ending: usize,
}

/// The page stores a place in this list, so it only grows at its end.
const ENDINGS: [Ending; 5] =
    [Ending::Normal, Ending::Resignation, Ending::Time, Ending::Agreement, Ending::Forfeit];

impl Stated {
    fn of(outcome: Outcome) -> Stated {
        Stated {
            text: in_words(outcome),
            black_won: outcome.winner() == Some(Side::Black),
            margin: outcome.margin(),
            ending: ENDINGS.iter().position(|&ending| ending == outcome.ending()).unwrap_or(0),
        }
    }

    fn outcome(self) -> Outcome {
        let winner = if self.black_won { Side::Black } else { Side::White };
        let ending = ENDINGS.get(self.ending).copied().unwrap_or_default();
        self.margin.map_or(Outcome::win(winner), Outcome::by_margin).with_ending(ending)
    }
}

/// `Black won on time` or `A draw`.
pub(super) fn in_words(outcome: Outcome) -> String {
    let mut text = outcome.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A report as the page has it.
pub(super) fn reported(thought: &Thought, time: Option<Duration>, size: Size) -> Reported<usize> {
    // An agent may report any squares at all, and many more than these would make a long game too large a question.
    let mut left = 0..16;
    Reported::new(thought, time, |square| {
        left.next().and(size.squares().contains(square).then(|| number(square, size)))
    })
}
