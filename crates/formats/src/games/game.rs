use reversi_engine::{GameRecord, Side};

/// Longer names are cut to this many characters.
const LONGEST_NAME: usize = 200;

/// A game, finished or not, with what its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    record: GameRecord,
    names: [Option<String>; 2],
    opening: usize,
    pub(super) number: u64,
    pub(super) line: Option<u64>,
    pub(super) stated_margin: Option<i32>,
    /// GGF's letter for a game that was resigned, lost on time or agreed.
    pub(super) ending: Option<char>,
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
            stated_margin: None,
            ending: None,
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

    /// The same game as lost by `loser` before its end, by the widest margin.
    #[must_use]
    pub fn with_forfeit(self, loser: Side) -> Game {
        let cells = self.record.size().cells() as i32;
        Game {
            stated_margin: Some(if loser == Side::White { cells } else { -cells }),
            ending: Some('r'),
            ..self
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
        self.stated_margin
    }
}
