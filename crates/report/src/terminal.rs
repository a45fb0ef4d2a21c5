use std::fmt;

use anstyle::{Ansi256Color, Style};
use reversi_engine::{GameRecord, Position, Side, Size, Square};

use crate::marks::Marks;

const FELT: Style = Style::new().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(29))));
const HEADING: Style = Style::new().dimmed();

const fn on_felt(colour: u8) -> Style {
    FELT.fg_color(Some(anstyle::Color::Ansi256(Ansi256Color(colour))))
}

/// A position as lines of text with ANSI colours. Print it through `anstream`: it loses no meaning without them.
///
/// `X` is Black and `O` is White. The last move is in brackets, its flips are in parentheses, and `+` marks a
/// legal move. The edges name squares both ways, as `b1` and as `r0c1`.
///
/// ```
/// use reversi_engine::{GameRecord, Size};
/// use reversi_report::TerminalBoard;
///
/// let game = GameRecord::from_transcript(Size::new(4)?, "b1")?;
/// let text = TerminalBoard::of(&game).with_legal_moves().to_string();
/// assert_eq!(
///     anstream::adapter::strip_str(&text).to_string().lines().collect::<Vec<_>>(),
///     [
///         "    a  b  c  d",
///         " 1  + [X] +  .  r0",
///         " 2  . (X) X  .  r1",
///         " 3  +  X  O  .  r2",
///         " 4  .  .  .  .  r3",
///         "   c0 c1 c2 c3",
///     ]
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TerminalBoard {
    position: Position,
    marks: Marks,
}

impl TerminalBoard {
    /// What the marks mean, in one line.
    pub const KEY: &str = "[ ] last move   ( ) flipped   + legal move";

    /// The discs of `position`, with no marks.
    pub const fn new(position: Position) -> TerminalBoard {
        TerminalBoard { position, marks: Marks::NONE }
    }

    /// Where `game` stands now, with its last move and that move's flips marked.
    pub fn of(game: &GameRecord) -> TerminalBoard {
        let marks =
            game.replay().last().map_or(Marks::NONE, |ply| Marks::of_move(Some(ply.square), ply.flips));
        TerminalBoard { position: *game.position(), marks }
    }

    pub(crate) const fn with_marks(self, marks: Marks) -> TerminalBoard {
        TerminalBoard { marks, ..self }
    }

    /// The columns that the longest line takes.
    pub(crate) const fn width(size: Size) -> usize {
        3 * size.get() + if size.get() > 10 { 7 } else { 6 }
    }

    /// Also marks where the side to move may play.
    #[must_use]
    pub fn with_legal_moves(self) -> TerminalBoard {
        self.with_marks(Marks { legal: self.position.legal_moves(), ..self.marks })
    }

    fn write_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let (symbol, style) = match self.position.at(square) {
            Some(Side::Black) => ('X', on_felt(16).bold()),
            Some(Side::White) => ('O', on_felt(231).bold()),
            None if self.marks.legal.contains(square) => ('+', on_felt(157)),
            None => ('.', on_felt(22)),
        };
        let (open, close, mark) = match () {
            () if self.marks.placed == Some(square) => ('[', ']', on_felt(226).bold()),
            () if self.marks.flips.contains(square) => ('(', ')', on_felt(220)),
            () if self.marks.missed.contains(square) => ('!', '!', on_felt(217).bold()),
            () if self.marks.wrong.contains(square) => ('?', '?', on_felt(217).bold()),
            () => return write!(f, "{style} {symbol} {style:#}"),
        };
        write!(f, "{mark}{open}{mark:#}{style}{symbol}{style:#}{mark}{close}{mark:#}")
    }
}

/// Every line ends in a line feed.
impl fmt::Display for TerminalBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        let letters: String = ('a'..).take(size.get()).map(|letter| format!("  {letter}")).collect();
        writeln!(f, "{HEADING}  {letters}{HEADING:#}")?;
        for square in size.squares() {
            if square.column() == 0 {
                write!(f, "{HEADING}{:2}{HEADING:#} ", square.row() + 1)?;
            }
            self.write_square(f, square)?;
            if square.column() + 1 == size.get() {
                writeln!(f, " {HEADING}r{}{HEADING:#}", square.row())?;
            }
        }
        // Two digits leave no room for the letter.
        let column = |index| if index < 10 { format!(" c{index}") } else { format!(" {index}") };
        writeln!(f, "{HEADING}  {}{HEADING:#}", (0..size.get()).map(column).collect::<String>())
    }
}
