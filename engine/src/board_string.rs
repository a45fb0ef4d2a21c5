//! A position as text: the cells row by row, then the side to move.

use std::{error::Error, fmt, fmt::Write, str::FromStr};

use crate::{Position, Side, Size, SquareSet};

const MOST_SYMBOLS: usize = 16 * 16 + 1;

const fn symbol(cell: Option<Side>) -> char {
    match cell {
        Some(Side::Black) => 'X',
        Some(Side::White) => 'O',
        None => '-',
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.size().squares() {
            f.write_char(symbol(self.at(square)))?;
        }
        write!(f, " {}", symbol(Some(self.to_move())))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// Reads Black as `X`, `B` or `*`, White as `O` or `W` and an empty square as `-`, `.` or `_`, in either case.
/// White space is skipped, and the size follows from the number of cells.
impl FromStr for Position {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Position, BoardError> {
        let symbols = text.chars().filter(|c| !c.is_whitespace()).take(MOST_SYMBOLS + 1);
        let mut cells = Vec::with_capacity(MOST_SYMBOLS + 1);
        for symbol in symbols.enumerate() {
            cells.push(read_cell(symbol)?);
        }
        let Some(size) = Size::ALL.into_iter().find(|size| size.cells() + 1 == cells.len()) else {
            let only_cells = Size::ALL.iter().any(|size| size.cells() == cells.len());
            return Err(BoardError(if only_cells { Problem::NoSide } else { Problem::Length(cells.len()) }));
        };
        let to_move = cells[size.cells()].ok_or(BoardError(Problem::NoSide))?;
        // Black's, White's and the empty squares, filled without a branch.
        let mut sets = [SquareSet::default(); 3];
        for (square, cell) in size.squares().iter().zip(cells) {
            sets[cell.map_or(2, Side::index)].insert(square);
        }
        Ok(Position::assemble(size, sets[0], sets[1], to_move))
    }
}

fn read_cell((index, symbol): (usize, char)) -> Result<Option<Side>, BoardError> {
    match symbol.to_ascii_uppercase() {
        'X' | 'B' | '*' => Ok(Some(Side::Black)),
        'O' | 'W' => Ok(Some(Side::White)),
        '-' | '.' | '_' => Ok(None),
        // The digit 0 is refused too: it is Black to some programs and White to others.
        _ => Err(BoardError(Problem::Symbol(index + 1, symbol))),
    }
}

/// A text that is not a board string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError(Problem);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Problem {
    Symbol(usize, char),
    Length(usize),
    NoSide,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Problem::Symbol(cell, symbol) => {
                write!(
                    f,
                    "cell {cell} of the board is {symbol:?}; use X for Black, O for White and - for empty"
                )
            }
            Problem::Length(symbols) => {
                let count = if symbols > MOST_SYMBOLS { "too many".to_owned() } else { symbols.to_string() };
                write!(
                    f,
                    "the board has {count} symbols; it needs 16, 36, 64, 100, 144, 196 or 256 cells, \
                     then X or O for the side to move"
                )
            }
            Problem::NoSide => f.write_str("the board does not say who moves; end it with X or O"),
        }
    }
}

impl Error for BoardError {}
