use std::path::Path;
use std::{fmt, io};

/// Why a tournament could not be set up, stored or read. The text names the place and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TournamentError(String);

impl TournamentError {
    pub(crate) fn new(message: impl fmt::Display) -> TournamentError {
        TournamentError(message.to_string())
    }

    /// For `map_err`. `verb` is what could not be done to the file.
    pub(crate) fn io<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> TournamentError + 'a {
        move |error| TournamentError(format!("cannot {verb} {}: {error}", path.display()))
    }
}

impl fmt::Display for TournamentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for TournamentError {}
