use std::{error::Error, fmt, str::FromStr};

/// A square, by row and column from the top left, both from 0. It is the same value on every board size.
///
/// It is written `r2c3` in results.txt and `d3` among Othello players. Both spellings parse.
///
/// ```
/// use reversi_engine::Square;
///
/// let square: Square = "d3".parse()?;
/// assert_eq!((square.row(), square.column()), (2, 3));
/// assert_eq!(square.to_string(), "r2c3");
/// assert_eq!(square.algebraic(), "d3");
/// # Ok::<(), reversi_engine::SquareError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Square(u8);

impl Square {
    /// The square at `row` and `column`, or `None` if either is past 15.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Option<Square> {
        if row < 16 && column < 16 { Some(Square((row * 16 + column) as u8)) } else { None }
    }

    /// The square whose name `text` begins with, and what follows it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn leading(text: &[u8]) -> Option<(Square, &[u8])> {
        let (letter, rest) = text.split_first()?;
        let (row, column, rest) = match (letter.to_ascii_lowercase(), number(rest)?) {
            (b'r', (row, [b'c' | b'C', rest @ ..])) => {
                number(rest).map(|(column, rest)| (row, column, rest))?
            }
            (letter @ b'a'..=b'p', (row, rest)) => (row.checked_sub(1)?, usize::from(letter - b'a'), rest),
            _ => return None,
        };
        Some((Square::new(row, column)?, rest))
    }

    /// The square whose [`index`](Square::index) is given.
    #[inline]
    pub const fn from_index(index: u8) -> Square {
        Square(index)
    }

    /// `16 * row + column`, whatever the board's size: a place in a table of 256 entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 16
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 16
    }

    /// The column's letter and the row counted from 1, such as `d3`.
    pub fn algebraic(self) -> String {
        let mut text = String::with_capacity(3);
        self.push_algebraic(&mut text);
        text
    }

    #[inline]
    pub(crate) fn push_algebraic(self, text: &mut String) {
        let row = self.0 / 16 + 1;
        text.push(char::from(b'a' + self.0 % 16));
        if row >= 10 {
            text.push('1');
        }
        text.push(char::from(b'0' + row % 10));
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("r{}c{}", self.row(), self.column()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = SquareError;

    #[inline(always)]
    fn from_str(text: &str) -> Result<Square, SquareError> {
        if let Some((square, [])) = Square::leading(text.as_bytes()) {
            Ok(square)
        } else {
            Err(no_square(text))
        }
    }
}

#[cold]
fn no_square(text: &str) -> SquareError {
    SquareError(text.chars().take(20).collect())
}

#[inline]
fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    match text {
        [b'1', ones @ b'0'..=b'9', rest @ ..] => Some((10 + usize::from(ones - b'0'), rest)),
        [ones @ b'0'..=b'9', rest @ ..] => Some((usize::from(ones - b'0'), rest)),
        _ => None,
    }
}

/// A text that names no [`Square`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareError(String);

impl fmt::Display for SquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a square; write one like d3 or r2c3", self.0)
    }
}

impl Error for SquareError {}
