use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use reversi_engine::words::printable;

use super::FaultyGame;

/// What a [`Verifier`](crate::Verifier) makes of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultsStatus {
    /// It has every game, and every line is right.
    Correct,
    /// A line is wrong, or a game is not one that was set.
    Wrong,
    /// What it has is right, but it breaks off or lacks games.
    Incomplete,
    /// There is no such file.
    Missing,
}

/// `correct`, `wrong`, `incomplete` or `missing`.
impl fmt::Display for ResultsStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The findings on one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The file. For one in a zip, the zip stands as its folder.
    pub file: PathBuf,
    /// The finding.
    pub status: ResultsStatus,
    /// Among the correct games before any wrong line: the wins of alg1, the wins of alg2, and the draws.
    pub outcomes: [u64; 3],
    /// The first wrong line, from 1.
    pub line: Option<u64>,
    /// What is wrong, with the file's name and the place.
    pub message: Option<String>,
    /// The game of the first wrong line, with its board there.
    pub fault: Option<FaultyGame>,
    /// The usual slips that would explain it, each in a sentence.
    pub slips: Vec<String>,
    /// Whether those slips explain every wrong line of every game.
    pub all_else_is_legal: bool,
    /// That, or how many games are wrong, in a sentence.
    pub(crate) extent: Option<String>,
    /// The other files that have the same text, whatever their encoding and spacing.
    pub identical_to: Vec<PathBuf>,
    /// If it came in a course platform's download, what that is and how many students it has.
    pub download: Option<String>,
    pub(crate) digest: Option<String>,
}

impl Verdict {
    pub(crate) fn missing(file: &Path, message: String) -> Verdict {
        Verdict {
            file: file.into(),
            status: ResultsStatus::Missing,
            outcomes: [0; 3],
            line: None,
            message: Some(message),
            fault: None,
            slips: Vec::new(),
            all_else_is_legal: false,
            extent: None,
            identical_to: Vec::new(),
            download: None,
            digest: None,
        }
    }

    /// What follows the message for a reader: the board at the first wrong line, with ANSI colours, and then the
    /// causes. Every line ends in a line feed, and a correct file has none.
    pub fn diagnosis(&self) -> String {
        let sentences =
            self.slips.iter().chain(&self.extent).map(|sentence| format!("{}\n", printable(sentence)));
        self.fault.iter().map(FaultyGame::text).chain(sentences).collect()
    }

    /// How many games are correct.
    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }
}

/// The places of equal digests, in sets of two or more.
pub(crate) fn identical<'a>(digests: impl IntoIterator<Item = Option<&'a str>>) -> Vec<Vec<usize>> {
    let mut sets = HashMap::<&str, Vec<usize>>::new();
    for (index, digest) in digests.into_iter().enumerate() {
        if let Some(digest) = digest {
            sets.entry(digest).or_default().push(index);
        }
    }
    sets.into_values().filter(|set| set.len() > 1).collect()
}
