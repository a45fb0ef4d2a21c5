use std::fmt;

/// A kind of game file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `results.txt`.
    Results,
    /// Moves such as `f5d6c3`, or boards, in a list, a table or a message.
    Transcript,
    /// `[Name "value"]` headers, then numbered moves.
    Pgn,
    /// The Generic Game Format of the GGS server and NBoard.
    Ggf,
    /// The binary database of the Fédération Française d'Othello.
    Wthor,
    /// The Smart Game Format, with `GM[2]`.
    Sgf,
    /// Othello Quest's or Egaroucid's JSON, or other objects with `moves`.
    Json,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Format::Results => "results.txt",
            Format::Transcript => "transcript",
            Format::Pgn => "PGN",
            Format::Ggf => "GGF",
            Format::Wthor => "WTHOR",
            Format::Sgf => "SGF",
            Format::Json => "JSON",
        })
    }
}
