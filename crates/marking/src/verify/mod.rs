//! Checks anyone's results.txt against the rules, and against the games that were set.

mod claims;
mod diagnosis;
mod faulty_game;
mod replay;
mod search;
mod slips;
mod text;
mod verdict;

use std::io;
use std::path::{Path, PathBuf};

use reversi_engine::words::counted;
use reversi_engine::{Side, Size};
use reversi_formats::{ParseError, ReadError, results};

use self::diagnosis::{Diagnosis, diagnose};
pub use self::faulty_game::FaultyGame;
pub(crate) use self::verdict::identical;
pub use self::verdict::{ResultsStatus, Verdict};
use reversi_core::{Error, Result};

/// Replays results.txt files, and says what is wrong with each.
///
/// ```no_run
/// use reversi_lab::{Verifier, read_sizes};
///
/// for verdict in Verifier::new().with_sizes(read_sizes("input.txt")?).verify(["submissions"])? {
///     println!("{} is {}", verdict.file.display(), verdict.status);
/// }
/// # Ok::<(), reversi_lab::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    pub(crate) is_strict: bool,
    sizes: Option<Vec<Size>>,
}

impl Verifier {
    /// A verifier that takes any games, flips in any order, and a tie in any plain spelling.
    pub fn new() -> Verifier {
        Verifier::default()
    }

    /// Demands one game for each of these sizes, in order, as an input.txt does.
    #[must_use]
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = Size>) -> Verifier {
        Verifier { sizes: Some(sizes.into_iter().collect()), ..self }
    }

    /// Also demands our order of flips, `win = draw` for a tie, LF line ends, and no stray space or byte-order mark.
    #[must_use]
    pub fn strict(self) -> Verifier {
        Verifier { is_strict: true, ..self }
    }

    /// The sizes that it demands, if any.
    pub(crate) fn sizes(&self) -> Option<&[Size]> {
        self.sizes.as_deref()
    }

    /// A verdict for each file. A folder or a zip stands for every results.txt in it, and for every other .txt
    /// file that begins as one does. In a folder of students, one who has no such file is `Missing`.
    ///
    /// # Errors
    /// If the machine has no room to unpack a zip. A wrong or missing file is a verdict, not an error.
    pub fn verify(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Verdict>> {
        let (paths, mut verdicts) = (Vec::from_iter(paths), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            verdicts.extend(self.named(path, paths.len() == 1)?);
        }
        if let ([], Some(first)) = (&verdicts[..], paths.first()) {
            verdicts.push(self.check(first.as_ref(), first.as_ref()));
        }
        for copies in identical(verdicts.iter().map(|verdict| verdict.digest.as_deref())) {
            for &index in &copies {
                let others = copies.iter().filter(|&&other| other != index);
                verdicts[index].identical_to = others.map(|&other| verdicts[other].file.clone()).collect();
            }
        }
        Ok(verdicts)
    }

    /// Checks a file, and notes what it takes to find its copies.
    pub(crate) fn compare(&self, file: &Path, name: &Path) -> Verdict {
        Verdict { digest: text::digest(file), ..self.check(file, name) }
    }

    /// Checks `file`, which messages call `name`.
    fn check(&self, file: &Path, name: &Path) -> Verdict {
        let mut verdict = Verdict { message: None, ..Verdict::missing(name, String::new()) };
        let mut sizes = Vec::new();
        let replayed = self.replay(file, &mut verdict.outcomes, &mut sizes);
        let misfit = self.sizes.as_deref().and_then(|set| misfit(file, &sizes, set));
        let is_in_a_game = !matches!(misfit, Some((ResultsStatus::Wrong, _)));
        let (status, error) = match (replayed, misfit) {
            (Ok(()), None) => return Verdict { status: ResultsStatus::Correct, ..verdict },
            (Ok(()), Some(misfit)) | (Err(_), Some(misfit @ (ResultsStatus::Wrong, _))) => misfit,
            (Err(error), _) => (status_of(file, &error), error),
        };
        if let ReadError::Parse(error) = &error {
            verdict.line = Some(error.line());
        }
        match (status, verdict.line) {
            (ResultsStatus::Wrong, Some(line)) if is_in_a_game => {
                let Diagnosis { causes, explains_all, extent } = diagnose(file, self.is_strict);
                let fault = FaultyGame::at(file, line);
                verdict =
                    Verdict { fault, slips: causes, all_else_is_legal: explains_all, extent, ..verdict };
            }
            (ResultsStatus::Missing, _) => {
                let advice = |other: PathBuf| {
                    format!("Its games seem to be in {}. Name that file results.txt.", other.display())
                };
                verdict.slips.extend(search::stand_in(file).map(advice));
            }
            _ => {}
        }
        Verdict { status, message: Some(Error::reading(name, error).to_string()), ..verdict }
    }

    fn replay(&self, file: &Path, outcomes: &mut [u64; 3], sizes: &mut Vec<Size>) -> Result<(), ReadError> {
        for game in results::open(file, self.is_strict)? {
            let game = game?;
            outcomes[game.winner().map_or(2, Side::index)] += 1;
            sizes.extend(self.sizes.is_some().then(|| game.size()));
        }
        Ok(())
    }
}

fn status_of(file: &Path, error: &ReadError) -> ResultsStatus {
    match error {
        ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => ResultsStatus::Missing,
        ReadError::Parse(error) if text::breaks_off(file, error) => ResultsStatus::Incomplete,
        _ => ResultsStatus::Wrong,
    }
}

/// How the sizes of a file's games differ from those that were set, if they do.
fn misfit(file: &Path, found: &[Size], set: &[Size]) -> Option<(ResultsStatus, ReadError)> {
    let game = found.iter().zip(set).take_while(|(found, set)| found == set).count();
    let (games, number) = (counted(set.len(), "game"), game + 1);
    let mut left = set.iter();
    let message = match (found.get(game), set.get(game)) {
        (None, None) => return None,
        (Some(_), None) => format!("expected the end of the file, since the input sets {games}"),
        (Some(other), Some(size)) if !found.iter().all(|size| left.any(|set| set == size)) => {
            format!("expected \"size = {size}\" for game {number} of the input, found \"size = {other}\"")
        }
        (_, Some(size)) => {
            let lack = format!("the input sets {games}, and this has only {}", found.len());
            let message = format!("{lack}; the first that it lacks is game {number}, of size {size}");
            return Some((ResultsStatus::Incomplete, ReadError::Unsuitable(message)));
        }
    };
    let located = text::line_of_game(file, game).map(|line| ParseError::new(line, 1, &message).into());
    Some((ResultsStatus::Wrong, located.unwrap_or(ReadError::Unsuitable(message))))
}
