use std::fmt;

use reversi_engine::{GameRecord, MoveReport, Side};

use super::error::GameError;
use super::outcome::{Ending, Outcome};

/// Longer names are cut to this many characters.
const LONGEST_NAME: usize = 200;

/// A game, finished or not, with what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    record: GameRecord,
    names: [Option<String>; 2],
    opening: usize,
    number: u64,
    /// The line on which it starts.
    pub(crate) line: Option<u64>,
    pub(super) stated: Option<Outcome>,
    pub(super) seed: Option<u64>,
    reports: Vec<MoveReport>,
    variations: Vec<GameRecord>,
    /// Whether the file ends before the game's text does.
    pub(super) is_unclosed: bool,
    /// What the reader had to guess or to skip.
    pub(super) doubts: Vec<GameError>,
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
            variations: Vec::new(),
            is_unclosed: false,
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

    /// Adds a warning.
    pub(super) fn doubt(&mut self, reason: String) {
        self.doubts.push(GameError::new(None, reason));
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

    /// The same game as lost by `loser` before its end.
    #[must_use]
    pub fn with_forfeit(self, loser: Side) -> Game {
        self.with_outcome(Outcome::win(loser.opponent()).with_ending(Ending::Forfeit))
    }

    /// The same game with a recorded result, or with none.
    #[must_use]
    pub fn with_outcome(self, outcome: impl Into<Option<Outcome>>) -> Game {
        Game { stated: outcome.into(), ..self }
    }

    /// The same game with other lines of play, each whole from the game's start. A line is dropped if it has
    /// another start, or no move that the game and the other lines lack.
    #[must_use]
    pub fn with_variations(self, mut lines: Vec<GameRecord>) -> Game {
        lines.retain(|line| {
            line.start() == self.record.start() && !self.record.moves().starts_with(line.moves())
        });
        // Sorted by their moves, a line comes right before any that repeats or continues it.
        let mut order: Vec<usize> = (0..lines.len()).rev().collect();
        order.sort_by_cached_key(|&at| Vec::from_iter(lines[at].moves().iter().map(|played| played.square)));
        let mut is_new = vec![true; lines.len()];
        for pair in order.windows(2) {
            is_new[pair[0]] = !lines[pair[1]].moves().starts_with(lines[pair[0]].moves());
        }
        let variations = lines.into_iter().zip(is_new).filter_map(|(line, is_new)| is_new.then_some(line));
        Game { variations: variations.collect(), ..self }
    }

    /// Other lines of play, each whole from the start. PGN and SGF have them.
    pub fn variations(&self) -> &[GameRecord] {
        &self.variations
    }

    /// Whether its file seems to end too soon: before the result that closes a PGN game, or short of a count of
    /// discs. That count is not a wipe-out's, which is how a game that was given up is scored.
    pub fn is_cut_short(&self) -> bool {
        let cells = self.record.size().cells() as i32;
        let margin = self.stated.filter(|stated| stated.ending() == Ending::Normal).and_then(Outcome::margin);
        !self.record.is_over() && (self.is_unclosed || margin.is_some_and(|margin| margin % cells != 0))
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
        let doubts = self.doubts.iter().map(|doubt| doubt.clone().in_game(self.number, self.line));
        let unexplained =
            |stated: &Outcome| stated.ending() == Ending::Normal && !stated.is_shown_by(&self.record);
        let discs = || format!("{}-{}", self.record.count(Side::Black), self.record.count(Side::White));
        let result = match self.stated.filter(unexplained) {
            Some(stated) if self.record.is_over() => {
                Some(format!("the moves end {}, which contradicts the recorded result ({stated})", discs()))
            }
            _ if self.is_unclosed && !self.record.is_over() => Some(format!(
                "the moves stop at {} with no closing result, so the file seems cut short",
                discs()
            )),
            Some(stated) => Some(format!(
                "the moves stop at {}, short of the recorded result ({stated}); \
                 the game was given up, or the file is cut short",
                discs()
            )),
            None => None,
        };
        doubts.chain(result.map(|reason| self.error(reason))).collect()
    }

    pub(super) fn error(&self, reason: impl fmt::Display) -> GameError {
        GameError::new(None, reason).in_game(self.number, self.line)
    }
}
