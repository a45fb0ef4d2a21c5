use reversi_engine::Square;

/// How squares are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// `r2c3`, as in results.txt.
    RowColumn,
    /// `d3`, as among Othello players.
    Algebraic,
}

impl Notation {
    /// What a square is called.
    pub fn name(self, square: Square) -> String {
        match self {
            Notation::RowColumn => square.to_string(),
            Notation::Algebraic => square.algebraic(),
        }
    }

    /// The names of the row and of the column that have this index.
    pub(crate) fn headings(self, index: usize) -> [String; 2] {
        match self {
            Notation::RowColumn => [index.to_string(), index.to_string()],
            Notation::Algebraic => [(index + 1).to_string(), char::from(b'a' + index as u8).to_string()],
        }
    }
}
