use std::{error::Error, fmt, str::FromStr};

use crate::SquareSet;

/// The side length of a board: an even number from 4 to 16.
///
/// ```
/// use reversi_engine::Size;
///
/// assert_eq!(Size::new(10)?.cells(), 100);
/// assert_eq!("8x8".parse::<Size>()?, Size::STANDARD);
/// assert!(Size::new(7).is_err());
/// # Ok::<(), reversi_engine::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    /// The 8x8 board.
    pub const STANDARD: Size = Size(8);

    /// Every size, smallest first.
    pub const ALL: [Size; 7] = [Size(4), Size(6), Size(8), Size(10), Size(12), Size(14), Size(16)];

    /// The board with `length` rows and columns.
    ///
    /// # Errors
    /// If `length` is odd or outside 4 to 16.
    pub fn new(length: usize) -> Result<Size, SizeError> {
        Size::checked(length).map_err(|reason| SizeError { text: length.to_string(), reason })
    }

    fn checked(length: usize) -> Result<Size, &'static str> {
        match length {
            ..4 => Err("is too small"),
            17.. => Err("is too large"),
            _ if length % 2 == 1 => Err("is odd"),
            _ => Ok(Size(length as u8)),
        }
    }

    /// The number of rows, and of columns.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The number of squares.
    #[inline]
    pub const fn cells(self) -> usize {
        self.get() * self.get()
    }

    /// Every square of the board.
    #[inline]
    pub const fn squares(self) -> SquareSet {
        const BOARDS: [SquareSet; 9] = {
            let mut boards = [SquareSet::EMPTY; 9];
            let mut half = 0;
            while half < boards.len() {
                boards[half] = SquareSet::top_left(2 * half);
                half += 1;
            }
            boards
        };
        BOARDS[self.get() / 2]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads `8`, and the spellings that people and spreadsheets use for it: `08`, `8.0` and `8x8`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let size = match text.split_once(['x', 'X', '×']) {
            None => length(text).and_then(Size::checked),
            Some((rows, columns)) => match (length(rows), length(columns)) {
                (Ok(rows), Ok(columns)) if rows == columns => Size::checked(rows),
                (Ok(_), Ok(_)) => Err("is not square"),
                (Err(reason), _) | (_, Err(reason)) => Err(reason),
            },
        };
        size.map_err(|reason| SizeError { text: text.chars().take(40).collect(), reason })
    }
}

fn length(text: &str) -> Result<usize, &'static str> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Err("is not a size");
    }
    if fraction.bytes().any(|digit| digit != b'0') {
        return Err("is not a whole number");
    }
    whole.parse().map_err(|_| "is too large")
}

/// A number or a text that is no [`Size`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeError {
    text: String,
    reason: &'static str,
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}; a board size is 4, 6, 8, 10, 12, 14 or 16", self.text, self.reason)
    }
}

impl Error for SizeError {}
