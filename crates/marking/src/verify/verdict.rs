use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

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
    /// The usual slips that would explain it, each in a sentence.
    pub slips: Vec<String>,
    /// The other files that have the same text, whatever their encoding and spacing.
    pub identical_to: Vec<PathBuf>,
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
            slips: Vec::new(),
            identical_to: Vec::new(),
            digest: None,
        }
    }

    /// How many games are correct.
    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }
}

/// The places of the verdicts whose files have the same text, in sets of two or more.
pub(crate) fn identical<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Vec<Vec<usize>> {
    let mut sets = HashMap::<&str, Vec<usize>>::new();
    for (index, verdict) in verdicts.into_iter().enumerate() {
        if let Some(digest) = &verdict.digest {
            sets.entry(digest).or_default().push(index);
        }
    }
    sets.into_values().filter(|set| set.len() > 1).collect()
}
