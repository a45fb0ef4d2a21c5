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
    pub(super) scheduled: Option<Scheduled>,
    /// Whether the file ends before the game's text does.
    pub(super) is_unclosed: bool,
    pub(super) doubts: Vec<(Option<u64>, String)>,
    /// Why it cannot be read. A fault without a line is on the game's first.
    pub(super) fault: Option<(Option<u64>, String)>,
}

/// What a tournament knows of its game.
#[derive(Debug)]
pub(super) struct Scheduled {
    pub(super) number: u64,
    pub(super) seed: u64,
    pub(super) forfeited_by: Option<Side>,
}

impl Draft {
    pub(super) fn faulty(reason: String) -> Draft {
        Draft { fault: Some((None, reason)), ..Draft::default() }
    }

    pub(super) fn fail(&mut self, reason: String) {
        self.fault.get_or_insert((None, reason));
    }

    /// Gives a field its value, unless it has one. The file calls the field `name`.
    pub(super) fn set(&mut self, field: Field, name: &str, value: &str) {
        let value = value.trim();
        if matches!(field, Field::Rules | Field::Handicap) && field.changes_rules(value) {
            let (name, value) = (quote(name), quote(value));
            self.fail(format!(
                "the field {name} is {value}, which stands for other rules, such as the fewest discs winning; \
                 if the game is by the standard rules, remove the field"
            ));
        } else if field != Field::Note && !matches!(value, "" | "?") && self.get(field).is_none() {
            self.fields.push((field, value.to_owned()));
        }
    }

    pub(super) fn set_closing(&mut self, result: &str) {
        self.set(Field::Closing, "", result);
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
        match self.start {
            Some(start) => rules::play(start, steps),
            None => rules::play_from_start(
                steps,
                self.get(Field::Size).and_then(|size| size.parse().ok()).or(size),
            ),
        }
    }

    /// The game by the rules, as the one at `place` in its file.
    pub(super) fn into_game(mut self, place: u64, size: Option<Size>) -> Result<Game, GameError> {
        let number = self.scheduled.as_ref().map_or(place, |scheduled| scheduled.number);
        let record = match self.fault.take() {
            Some((line, reason)) => Err(GameError::new(line.or(self.line), reason)),
            None => self.play(&self.moves, size).map_err(|reason| GameError::new(self.line, reason)),
        };
        let record = record.map_err(|error| error.with_number(number))?;
        let mut variations = Vec::new();
        for steps in &self.variations {
            match rules::play(*record.start(), steps) {
                Ok(line) => variations.push(line),
                Err(reason) => self.doubts.push((None, format!("a variation is left out: {reason}"))),
            }
        }
        let opening = self.get(Field::Opening).and_then(|moves| moves.parse().ok()).unwrap_or(0);
        let opening = record.moves().len().min(opening);
        let mut game = Game::new(record).with_number(number).on_line(self.line).with_opening(opening);
        for side in Side::BOTH {
            if let Some(name) = self.get(Field::Name(side)) {
                game = game.with_name(side, name);
            }
        }
        game.is_unclosed = self.is_unclosed;
        game = self.with_result(game).with_variations(variations).with_reports(self.reports);
        for (line, doubt) in self.doubts {
            game = game.with_doubt(line.or(self.line), doubt);
        }
        Ok(game)
    }

    fn with_result(&self, game: Game) -> Game {
        if let Some(Scheduled { seed, forfeited_by, .. }) = self.scheduled {
            let game = game.with_seed(seed);
            return if let Some(loser) = forfeited_by { game.with_forfeit(loser) } else { game };
        }
        let fields =
            [Field::Result, Field::Winner, Field::Closing, Field::Status, Field::MoverStatus].into_iter();
        let mut claims: Vec<_> =
            fields.filter_map(|field| Some((field, self.get(field)?.to_owned()))).collect();
        claims.extend(self.final_discs(game.record()).map(|discs| (Field::Result, discs)));
        let game = claims::settle(game.with_outcome(self.outcome), &claims);
        let is_from_edax = self.get(Field::Site).is_some_and(|site| site.eq_ignore_ascii_case("edax"));
        match game
            .stated_outcome()
            .filter(|_| is_from_edax)
            .map(|stated| stated.as_edax_means_it(game.record()))
        {
            Some(meant) => game.with_outcome(meant),
            None => game,
        }
    }

    /// The two counts of discs, unless they only describe the board of an unfinished game.
    fn final_discs(&self, record: &GameRecord) -> Option<String> {
        let count = |side| Some(self.get(Field::Discs(side))?.parse::<f64>().ok()? as usize);
        let [black, white] = [count(Side::Black)?, count(Side::White)?];
        let is_final = record.is_over() || [black, white] != Side::BOTH.map(|side| record.count(side));
        is_final.then(|| format!("{black}-{white}"))
    }
}
