//! Checks anyone's results.txt against the rules, and against the games that were set.

mod slips;
mod text;
mod verdict;

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use reversi_engine::words::counted;
use reversi_engine::{Side, Size};
use reversi_formats::results::Reader;
use reversi_formats::{ParseError, ReadError};

pub(crate) use self::verdict::identical;
pub use self::verdict::{ResultsStatus, Verdict};
use crate::submission::{Refusal, Submission, extension, is_litter, is_results};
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
    is_strict: bool,
    sizes: Option<Vec<Size>>,
}

impl Verifier {
    /// A verifier that takes any games, and flips in any order.
    pub fn new() -> Verifier {
        Verifier::default()
    }

    /// Demands one game for each of these sizes, in order, as an input.txt does.
    #[must_use]
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = Size>) -> Verifier {
        Verifier { sizes: Some(sizes.into_iter().collect()), ..self }
    }

    /// Also demands our order of flips, LF line ends, and no stray space or byte-order mark.
    #[must_use]
    pub fn strict(self) -> Verifier {
        Verifier { is_strict: true, ..self }
    }

    /// A verdict for each file. A folder or a zip stands for every results.txt in it, and for every other .txt
    /// file that begins as one does.
    ///
    /// # Errors
    /// If the machine has no room to unpack a zip. A wrong or missing file is a verdict, not an error.
    pub fn verify(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Verdict>> {
        let (paths, mut verdicts) = (Vec::from_iter(paths), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let count = verdicts.len();
            if path.is_dir() || extension(path) == "zip" && path.is_file() {
                self.search(path, &mut verdicts)?;
            } else {
                verdicts.push(if paths.len() > 1 {
                    self.compare(path, path)
                } else {
                    self.check(path, path)
                });
            }
            if verdicts.len() == count {
                let is_tournament = path.join("manifest.json").is_file();
                let hint = if is_tournament { "; check a tournament with `reversi standings`" } else { "" };
                verdicts
                    .push(Verdict::missing(path, format!("{} holds no results.txt{hint}", path.display())));
            }
        }
        for copies in identical(&verdicts) {
            for &index in &copies {
                let others = copies.iter().filter(|&&other| other != index);
                verdicts[index].identical_to = others.map(|&other| verdicts[other].file.clone()).collect();
            }
        }
        Ok(verdicts)
    }

    /// Checks the files in a folder or a zip. No link in it is followed.
    fn search(&self, path: &Path, verdicts: &mut Vec<Verdict>) -> Result {
        let unreadable = |why| Verdict::missing(path, format!("{}: {why}", path.display()));
        if !path.is_dir() {
            match Submission::open(&path.canonicalize().unwrap_or(path.into())) {
                Ok(zip) => {
                    let files = zip.files().filter(|file| is_results(&zip.root.join(file)));
                    verdicts.extend(files.map(|file| self.compare(&zip.root.join(file), &path.join(file))));
                }
                Err(Refusal::Unfit(why)) => verdicts.push(unreadable(why)),
                Err(Refusal::Machine(error)) => return Err(error),
            }
            return Ok(());
        }
        let entries = fs::read_dir(path).map_err(|error| verdicts.push(unreadable(error.to_string())));
        let mut entries: Vec<_> = entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        entries.sort();
        for entry in entries.iter().filter(|entry| !is_litter(entry) && !entry.is_symlink()) {
            if entry.is_dir() || entry.is_file() && extension(entry) == "zip" {
                self.search(entry, verdicts)?;
            } else if entry.is_file() && is_results(entry) {
                verdicts.push(self.compare(entry, entry));
            }
        }
        Ok(())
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
        let (status, error) = match (replayed, misfit) {
            (Ok(()), None) => return Verdict { status: ResultsStatus::Correct, ..verdict },
            (Ok(()), Some(misfit)) | (Err(_), Some(misfit @ (ResultsStatus::Wrong, _))) => misfit,
            (Err(error), _) => (status_of(file, &error), error),
        };
        if let ReadError::Parse(error) = &error {
            verdict.line = Some(error.line());
            verdict.slips = slips::explain(&text::first_moves(file), error.line(), self.is_strict);
        }
        Verdict { status, message: Some(Error::reading(name, error).to_string()), ..verdict }
    }

    fn replay(&self, file: &Path, outcomes: &mut [u64; 3], sizes: &mut Vec<Size>) -> Result<(), ReadError> {
        let file = BufReader::with_capacity(1 << 16, File::open(file)?);
        for game in if self.is_strict { Reader::strict(file) } else { Reader::new(file) }? {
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
