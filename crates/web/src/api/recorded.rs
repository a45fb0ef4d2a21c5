//! A game with what a file can say about it, on its way to the page and back.

use std::time::Duration;

use reversi_engine::{MoveReport, Side, Size, Thought};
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
    thoughts: Vec<Option<Reported>>,
    /// Each is a whole line from the start.
    #[serde(default)]
    variations: Vec<Vec<usize>>,
}

pub(super) fn names(game: &Game) -> [String; 2] {
    Side::BOTH.map(|side| game.name(side).unwrap_or_default().to_owned())
}

impl Recorded {
    pub(super) fn of(game: &Game) -> Recorded {
        let reported = |index| {
            game.report(index)
                .map(|report| Reported::of(report.thought(), report.time(), game.record().size()))
        };
        let moves = game.reports().last().map_or(0, |last| last.index() + 1);
        Recorded {
            game: Moves::of(game.record()),
            names: names(game),
            given: game.opening(),
            result: game.outcome().map(Stated::of),
            thoughts: (0..moves).map(reported).collect(),
            variations: game.variations().iter().map(line).collect(),
        }
    }

    pub(super) fn into_game(self) -> Result<Game, Refusal> {
        let [black, white] = &self.names;
        let game = Game::new(self.game.replay()?).with_name(Side::Black, black).with_name(Side::White, white);
        let variations = self.variations.iter().map(|line| self.game.replay_other(line));
        let game = game.with_variations(variations.collect::<Result<_, _>>()?);
        let (size, thoughts) = (game.record().size(), self.thoughts.into_iter().enumerate());
        let reports =
            thoughts.filter_map(|(index, thought)| Some(thought?.into_report(index, size))).collect();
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

/// What an agent said of its search.
#[derive(Deserialize, Serialize)]
pub(super) struct Reported {
    score: Option<f64>,
    exact: bool,
    depth: Option<u32>,
    nodes: Option<u64>,
    seconds: Option<f64>,
    line: Vec<usize>,
}

impl Reported {
    /// More moves than this would make a long game too large a question.
    const LONGEST_LINE: usize = 16;

    pub(super) fn of(thought: &Thought, time: Option<Duration>, size: Size) -> Reported {
        // An agent may report any squares at all.
        let line = thought.line.iter().take_while(|&&square| size.squares().contains(square));
        Reported {
            score: thought.score,
            exact: thought.exact,
            depth: thought.depth,
            nodes: thought.nodes,
            seconds: time.map(|time| time.as_secs_f64()),
            line: line.take(Self::LONGEST_LINE).map(|&square| number(square, size)).collect(),
        }
    }

    fn into_report(self, index: usize, size: Size) -> MoveReport {
        let mut thought = Thought::default();
        (thought.score, thought.exact) = (self.score, self.exact);
        (thought.depth, thought.nodes) = (self.depth, self.nodes);
        thought.line = self.line.into_iter().map_while(|number| square(number, size)).collect();
        MoveReport::new(
            index,
            thought,
            self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
        )
    }
}
