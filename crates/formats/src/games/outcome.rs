use std::fmt;

use reversi_engine::{GameRecord, Side, Size};

/// A game's result: who won, by how much if that is known, and how the game ended.
///
/// ```
/// use reversi_engine::Side;
/// use reversi_formats::games::{Ending, Outcome};
///
/// assert_eq!(Outcome::by_margin(-4).to_string(), "White won by 4");
/// assert_eq!(Outcome::win(Side::Black).with_ending(Ending::Time).to_string(), "Black won on time");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    winner: Option<Side>,
    margin: Option<i32>,
    ending: Ending,
}

/// Why a game has its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No reason is given, so the discs should show the result.
    #[default]
    Normal,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The players agreed on the result.
    Agreement,
    /// The loser crashed, broke a rule or left.
    Forfeit,
}

impl Outcome {
    /// A result by Black's margin, with the empty squares given to the winner. 0 is a draw.
    pub const fn by_margin(margin: i32) -> Outcome {
        let winner = match margin {
            0 => None,
            1.. => Some(Side::Black),
            _ => Some(Side::White),
        };
        Outcome { winner, margin: Some(margin), ending: Ending::Normal }
    }

    /// A win by a margin that is not known.
    pub const fn win(winner: Side) -> Outcome {
        Outcome { winner: Some(winner), margin: None, ending: Ending::Normal }
    }

    /// The same result for another reason.
    #[must_use]
    pub const fn with_ending(self, ending: Ending) -> Outcome {
        Outcome { ending, ..self }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Side> {
        self.winner
    }

    /// Black's margin, if it is known.
    pub const fn margin(self) -> Option<i32> {
        self.margin
    }

    /// How the game ended.
    pub const fn ending(self) -> Ending {
        self.ending
    }

    /// The result that the discs show, if the game is over.
    pub(super) fn on_board(record: &GameRecord) -> Option<Outcome> {
        record.is_over().then(|| Outcome::by_margin(record.position().official_margin(Side::Black)))
    }

    /// Whether the moves lead to this result. Programs differ in whether they count the empty squares.
    pub(super) fn is_shown_by(self, record: &GameRecord) -> bool {
        let end = record.position();
        let margins = [end.official_margin(Side::Black), end.margin(Side::Black)];
        record.is_over()
            && record.winner() == self.winner
            && self.margin.is_none_or(|margin| margins.contains(&margin))
    }

    /// Whether the two cannot both be true of one game.
    pub(super) fn contradicts(self, other: Outcome) -> bool {
        self.winner != other.winner || self.margin.zip(other.margin).is_some_and(|(one, other)| one != other)
    }

    /// The result of a game that Edax saved, which counts for whoever moved first.
    pub(super) fn as_edax_means_it(self, record: &GameRecord) -> Outcome {
        if record.start().to_move() == Side::Black || self.is_shown_by(record) {
            return self;
        }
        Outcome { winner: self.winner.map(Side::opponent), margin: self.margin.map(|margin| -margin), ..self }
    }

    /// Reads a result in points (`1-0`, `½-½`), in discs (`47-17`), as SGF has it (`W+12`, `B+R`) or as the
    /// winner's colour. Black comes first.
    pub(super) fn read(text: &str, size: Size) -> Option<Outcome> {
        let cells = size.cells() as i32;
        let text: String = text.chars().filter(|c| !c.is_whitespace()).map(crate::text::fold).collect();
        let text = text.to_lowercase();
        match text.as_str() {
            "1-0" | "black" | "b" => return Some(Outcome::win(Side::Black)),
            "0-1" | "white" | "w" => return Some(Outcome::win(Side::White)),
            "1/2-1/2" | "½-½" | "0.5-0.5" | "1/2" | "½" | "draw" | "tie" => {
                return Some(Outcome::by_margin(0));
            }
            _ => {}
        }
        if let Some((colour @ ("b" | "w"), how)) = text.split_once('+') {
            let (winner, sign) = if colour == "b" { (Side::Black, 1) } else { (Side::White, -1) };
            let margin = how.parse::<f64>().ok().map(|margin| margin.round() as i32);
            return Some(match (margin.filter(|margin| (1..=cells).contains(margin)), how.chars().next()) {
                (Some(margin), _) => Outcome::by_margin(sign * margin),
                (None, Some('r')) => Outcome::win(winner).with_ending(Ending::Resignation),
                (None, Some('t')) => Outcome::win(winner).with_ending(Ending::Time),
                (None, Some('f')) => Outcome::win(winner).with_ending(Ending::Forfeit),
                (None, _) => Outcome::win(winner),
            });
        }
        let (black, white) = text.split_once(['-', ':'])?;
        Outcome::by_discs(black.parse::<u16>().ok()?.into(), white.parse::<u16>().ok()?.into(), size)
    }

    /// The result of a count of discs, which may leave the empty squares out.
    fn by_discs(black: i32, white: i32, size: Size) -> Option<Outcome> {
        let cells = size.cells() as i32;
        // No game ends with fewer than the four discs that it began with.
        let empty = (4..=cells).contains(&(black + white)).then_some(cells - black - white)?;
        Some(Outcome::by_margin(black - white + (black - white).signum() * empty))
    }
}

/// `Black won by 12`, `White won by resignation` or `a draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} won")?,
            None => f.write_str("a draw")?,
        }
        match (self.ending, self.margin) {
            (Ending::Normal, None | Some(0)) => Ok(()),
            (Ending::Normal, Some(margin)) => write!(f, " by {}", margin.unsigned_abs()),
            (Ending::Resignation, _) => f.write_str(" by resignation"),
            (Ending::Time, _) => f.write_str(" on time"),
            (Ending::Agreement, _) => f.write_str(" by agreement"),
            (Ending::Forfeit, _) => f.write_str(" by forfeit"),
        }
    }
}
