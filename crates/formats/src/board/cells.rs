//! The symbols for a square's content.

use reversi_engine::{Position, Side};

/// Discs as they were found in a text.
pub(crate) struct Found<'a> {
    /// The board, whoever is to move.
    pub(super) discs: Position,
    pub(super) side: Option<Side>,
    /// What follows the board and the side on their line.
    pub(crate) rest: &'a str,
}

impl Found<'_> {
    pub(super) fn with_side(&self, side: Side) -> Position {
        if side == self.discs.to_move() { self.discs } else { self.discs.pass() }
    }
}

/// `X`, `O` or `-` for a symbol that stands for Black, White or an empty square.
pub(super) const fn plain(symbol: char) -> Option<char> {
    match symbol {
        'X' | 'x' | 'B' | 'b' | '*' | '@' | '●' | '⚫' | '黒' => Some('X'),
        'O' | 'o' | 'W' | 'w' | '○' | '◯' | '〇' | '⚪' | '白' => Some('O'),
        '-' | '.' | '_' | '·' | '・' | '□' | '🟩' => Some('-'),
        _ => None,
    }
}

pub(super) const fn is_cell(symbol: char) -> bool {
    plain(symbol).is_some()
}

/// The board with these cells, and Black to move.
pub(super) fn board(cells: impl IntoIterator<Item = char>) -> Result<Position, String> {
    let text: String = cells.into_iter().map(|symbol| plain(symbol).unwrap_or(symbol)).chain(['X']).collect();
    text.parse::<Position>().map_err(|error| error.to_string())
}
