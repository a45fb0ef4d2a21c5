use std::fmt;

use reversi_engine::{GameRecord, MoveReport, Side};

use super::error::GameError;
use super::outcome::{Ending, Outcome};
use crate::text::{folded, quote};

/// Longer names are cut to this many characters.
const LONGEST_NAME: usize = 200;

/// A game, finished or not, with what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    record: GameRecord,
    names: [Option<String>; 2],
    opening: usize,
    number: u64,
    line: Option<u64>,
    stated: Option<Outcome>,
    seed: Option<u64>,
    reports: Vec<MoveReport>,
    /// What the reader had to guess or to skip, each with its line.
    doubts: Vec<(Option<u64>, String)>,
}

impl Game {
    /// A game between unnamed players, as the first of its file.
    pub const fn new(record: GameRecord) -> Game {
        Game {
            record,
            names: [None, None],
            opening: 0,
            number: 1,
            line: None,
            stated: None,
            seed: None,
            reports: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// The same game with one player named. Control characters become spaces; a blank name is no name.
    #[must_use]
    pub fn with_name(mut self, side: Side, name: &str) -> Game {
        let visible = name.chars().take(LONGEST_NAME).map(|c| if c.is_control() { ' ' } else { c });
        let name = visible.collect::<String>().trim().to_owned();
        self.names[side.index()] = Some(name).filter(|name| !name.is_empty());
        self
    }

    /// The same game with Black and White named.
    pub(super) fn with_names(self, names: &[impl AsRef<str>; 2]) -> Game {
        let named = Side::BOTH.into_iter().zip(names).filter(|(_, name)| !matches!(name.as_ref(), "" | "?"));
        named.fold(self, |game, (side, name)| game.with_name(side, name.as_ref()))
    }

    pub(super) fn with_doubt(mut self, line: Option<u64>, doubt: String) -> Game {
        self.doubts.push((line, doubt));
        self
    }

    /// The line on which it starts.
    pub(crate) const fn line(&self) -> Option<u64> {
        self.line
    }

    /// The same game at another place in its file, from 1.
    #[must_use]
    pub const fn with_number(mut self, number: u64) -> Game {
        self.number = number;
        self
    }

    /// The same game with its first `moves` given to the players, as in a tournament.
    #[must_use]
    pub const fn with_opening(mut self, moves: usize) -> Game {
        self.opening = moves;
        self
    }

    /// How many of the first moves were not the players' choice.
    pub const fn opening(&self) -> usize {
        self.opening
    }

    /// The same game with the seed that its agents were given.
    #[must_use]
    pub const fn with_seed(mut self, seed: u64) -> Game {
        self.seed = Some(seed);
        self
    }

    /// The seed that the agents were given, if it is known, as in a tournament.
    pub const fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The same game with what its players reported. A move keeps its first report, and one for no move is dropped.
    #[must_use]
    pub fn with_reports(self, mut reports: Vec<MoveReport>) -> Game {
        reports.retain(|report| report.index() < self.record.moves().len());
        reports.sort_by_key(MoveReport::index);
        reports.dedup_by_key(|report| report.index());
        Game { reports, ..self }
    }

    /// What the players reported about their moves, in the order of the moves. A tournament keeps all of a report,
    /// and GGF its score and time.
    pub fn reports(&self) -> &[MoveReport] {
        &self.reports
    }

    /// The report on the move at `index` of the record's moves.
    pub fn report(&self, index: usize) -> Option<&MoveReport> {
        self.reports.binary_search_by_key(&index, MoveReport::index).ok().map(|place| &self.reports[place])
    }

    /// The same game as lost by `loser` before its end, by the widest margin.
    #[must_use]
    pub fn with_forfeit(self, loser: Side) -> Game {
        let cells = self.record.size().cells() as i32;
        let margin = if loser == Side::White { cells } else { -cells };
        self.with_outcome(Outcome::by_margin(margin).with_ending(Ending::Forfeit))
    }

    /// The same game with a recorded result, or with none.
    #[must_use]
    pub fn with_outcome(self, outcome: impl Into<Option<Outcome>>) -> Game {
        Game { stated: outcome.into(), ..self }
    }

    /// The same game with the first result that `texts` give, and a doubt about any other that would be lost.
    /// The game must have its line and its names, since a result may be the winner's name.
    pub(super) fn with_results(mut self, texts: &[impl AsRef<str>]) -> Game {
        let texts = || texts.iter().map(|text| text.as_ref().trim());
        let results: Vec<_> = texts().filter_map(|text| Some((text, self.read_result(text)?))).collect();
        let doubt = match results.first() {
            Some(&(first, stated)) => {
                self.stated = Some(stated);
                results.iter().find(|(_, other)| stated.contradicts(*other)).map(|(other, _)| {
                    let (first, other) = (quote(first), quote(other));
                    format!("the result is given as both {first} and {other}; {first} is taken, so correct the wrong one")
                })
            }
            // The discs tell who won a finished game.
            None if self.record.is_over() => None,
            None => texts().find(|text| claims_result(text)).map(|text| {
                format!(
                    "the result {} does not tell which side won, and is skipped; write black, white or draw",
                    quote(text)
                )
            }),
        };
        self.doubts.extend(doubt.map(|doubt| (self.line, doubt)));
        self
    }

    /// A result as [`Outcome::read`] has it, or the winner's name, label or initial of colour.
    fn read_result(&self, text: &str) -> Option<Outcome> {
        let plain = |text: &str| folded(text).to_lowercase();
        let is_named = |side| [self.name_or_label(side), side.label()].map(plain).contains(&plain(text));
        match Side::BOTH.map(is_named) {
            [true, false] => Some(Outcome::win(Side::Black)),
            [false, true] => Some(Outcome::win(Side::White)),
            _ => match plain(text).as_str() {
                "b" => Some(Outcome::win(Side::Black)),
                "w" => Some(Outcome::win(Side::White)),
                "tie" => Some(Outcome::by_margin(0)),
                _ => Outcome::read(text, self.record.size()),
            },
        }
    }

    pub(super) const fn on_line(mut self, line: Option<u64>) -> Game {
        self.line = line;
        self
    }

    /// The start and the moves.
    pub const fn record(&self) -> &GameRecord {
        &self.record
    }

    /// The start and the moves, without the rest.
    pub fn into_record(self) -> GameRecord {
        self.record
    }

    /// Who played `side`, if the file says.
    pub fn name(&self, side: Side) -> Option<&str> {
        self.names[side.index()].as_deref()
    }

    /// Who played `side`, or else `alg1` or `alg2`.
    pub fn name_or_label(&self, side: Side) -> &str {
        self.name(side).unwrap_or(side.label())
    }

    /// Its place in the file, from 1. Games that could not be read count too.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// Black's official margin as the file states it. A game that was given up has one that its board does not show.
    pub const fn stated_margin(&self) -> Option<i32> {
        match self.stated {
            Some(stated) => stated.margin(),
            None => None,
        }
    }

    /// The result as the file records it.
    pub const fn stated_outcome(&self) -> Option<Outcome> {
        self.stated
    }

    /// The result that counts: the recorded one, or else that of the discs. An unfinished game may have none.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_off_board().or_else(|| Outcome::on_board(&self.record))
    }

    /// The recorded result, if it is not simply what the discs show at the end.
    pub fn outcome_off_board(&self) -> Option<Outcome> {
        self.stated.filter(|stated| stated.ending() != Ending::Normal || !stated.is_shown_by(&self.record))
    }

    /// What the user should know although the game was read: a result that the moves contradict or do not
    /// reach, for no stated reason, and whatever the reader had to guess.
    pub fn warnings(&self) -> Vec<GameError> {
        let doubts = self.doubts.iter().map(|(line, doubt)| self.error_on(*line, doubt));
        let unexplained =
            |stated: &Outcome| stated.ending() == Ending::Normal && !stated.is_shown_by(&self.record);
        let result = self.stated.filter(unexplained).map(|stated| {
            let [black, white] = Side::BOTH.map(|side| self.record.count(side));
            self.error(if self.record.is_over() {
                format!("the moves end {black}-{white}, which contradicts the recorded result ({stated})")
            } else {
                format!(
                    "the moves stop at {black}-{white}, short of the recorded result ({stated}); \
                     the game was given up, or the file is cut short"
                )
            })
        });
        doubts.chain(result).collect()
    }

    pub(super) fn error(&self, reason: impl fmt::Display) -> GameError {
        self.error_on(self.line, reason)
    }

    fn error_on(&self, line: Option<u64>, reason: impl fmt::Display) -> GameError {
        let mut error = GameError::new(line, reason);
        error.number = self.number;
        error
    }
}

/// Whether `text` is a word or a number, other than one which says that there is no result.
fn claims_result(text: &str) -> bool {
    let blanks = ["none", "null", "na", "n/a", "nan", "unknown", "unfinished", "ongoing"];
    text.contains(char::is_alphanumeric) && !blanks.iter().any(|blank| text.eq_ignore_ascii_case(blank))
}
