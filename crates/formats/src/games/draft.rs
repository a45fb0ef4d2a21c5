//! A game as its text has it, before the rules have seen it. Every parser of text makes these.

use std::ops::Range;

use reversi_engine::{GameRecord, MoveReport, Position, Side, Size};

use super::error::GameError;
use super::field::Field;
use super::game::Game;
use super::limits::MOST_VARIATIONS;
use super::moves::Step;
use super::outcome::Outcome;
use super::{claims, rules};
use crate::text::quote;

/// What a parser finds first in a text: where it stands, and its games. A title has none, a JSON object any number.
pub(super) type Parsed = (Range<usize>, Vec<Draft>);

#[derive(Debug, Default)]
pub(super) struct Draft {
    pub(super) line: Option<u64>,
    /// Without it, the game has the standard start of the board that its moves fit.
    pub(super) start: Option<Position>,
    pub(super) moves: Vec<Step>,
    /// Other lines of play, each whole from the start.
    pub(super) variations: Vec<Vec<Step>>,
    pub(super) reports: Vec<MoveReport>,
    /// The first value of each field. [`set`](Draft::set) fills this.
    pub(super) fields: Vec<(Field, String)>,
    /// The result, in a format that has a syntax of its own for it.
    pub(super) outcome: Option<Outcome>,
    /// A tournament's games have their own numbers, and seeds.
    pub(super) number: Option<u64>,
    pub(super) seed: Option<u64>,
    /// Whether the file ends before the game's text does.
    pub(super) is_unclosed: bool,
    pub(super) doubts: Vec<GameError>,
    /// Why it cannot be read, whatever the rules say.
    pub(super) fault: Option<GameError>,
}

impl Draft {
    pub(super) fn faulty(reason: String) -> Draft {
        Draft { fault: Some(GameError::new(None, reason)), ..Draft::default() }
    }

    pub(super) fn fail(&mut self, reason: String) {
        self.fault.get_or_insert(GameError::new(None, reason));
    }

    /// Gives a field its value, unless it has one. The file calls the field `name`.
    pub(super) fn set(&mut self, field: Field, name: &str, value: &str) {
        let value = value.trim();
        if field.changes_rules(value) {
            let (name, value) = (quote(name), quote(value));
            self.fail(format!(
                "the field {name} is {value}, which stands for other rules, such as the fewest discs winning; \
                 if the game is by the standard rules, remove the field"
            ));
        } else if field != Field::Note && !matches!(value, "" | "?") && self.get(field).is_none() {
            self.fields.push((field, value.to_owned()));
        }
    }

    pub(super) fn get(&self, wanted: Field) -> Option<&str> {
        self.fields.iter().find(|(field, _)| *field == wanted).map(|(_, value)| value.as_str())
    }

    /// Puts a variation at `place` among the others.
    pub(super) fn add_variation(&mut self, place: usize, steps: &[Step]) {
        /// No board has room for more, so the rules will find the fault before them.
        const MOST_STEPS: usize = 1024;
        if self.variations.len() == MOST_VARIATIONS {
            self.fail(format!("the game has more than the limit of {MOST_VARIATIONS} variations"));
        } else {
            self.variations.insert(place, steps[..steps.len().min(MOST_STEPS)].to_vec());
        }
    }

    /// Plays `steps` from this game's start. `size` is the board to prefer if the file names none.
    pub(super) fn play(&self, steps: &[Step], size: Option<Size>) -> Result<GameRecord, String> {
        let size = self.get(Field::Size).and_then(|size| size.parse().ok()).or(size);
        self.start.map_or_else(|| rules::play_from_start(steps, size), |start| rules::play(start, steps))
    }

    /// The game by the rules, as the one at `place` in its file.
    pub(super) fn into_game(mut self, place: u64, size: Option<Size>) -> Result<Game, GameError> {
        let record = self.play(&self.moves, size).map_err(|reason| GameError::new(None, reason));
        let record =
            self.fault.take().map_or(record, Err).map_err(|error| error.in_game(place, self.line))?;
        let opening = self.get(Field::Opening).and_then(|moves| moves.parse().ok()).unwrap_or(0);
        let (start, opening) = (*record.start(), record.moves().len().min(opening));
        let mut game = Game::new(record)
            .with_number(self.number.unwrap_or(place))
            .with_opening(opening)
            .with_outcome(self.outcome);
        (game.line, game.seed, game.is_unclosed) = (self.line, self.seed, self.is_unclosed);
        game.doubts.append(&mut self.doubts);
        for side in Side::BOTH {
            if let Some(name) = self.get(Field::Name(side)) {
                game = game.with_name(side, name);
            }
        }
        claims::settle(&mut game, &self);
        let mut variations = Vec::new();
        for steps in &self.variations {
            match rules::play(start, steps) {
                Ok(line) => variations.push(line),
                Err(reason) => game.doubt(format!("a variation is left out: {reason}")),
            }
        }
        Ok(game.with_variations(variations).with_reports(self.reports))
    }
}
