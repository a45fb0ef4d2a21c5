use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use reversi_engine::words::counted;
use reversi_jobs::{AtomicFile, would_replace};

use crate::{Error, Result};

/// How many bytes at each end of a file tell whether it can be appended to.
const END: u64 = 4096;

/// The results file of a run. The earlier one stays as it is until every game is over.
pub struct Output {
    path: PathBuf,
    append: bool,
    file: AtomicFile,
    games: u64,
}

impl Output {
    /// `sources` are the files that the run was read from.
    pub(super) fn create<'a>(
        path: &Path,
        append: bool,
        sources: impl Iterator<Item = &'a Path>,
    ) -> Result<Output> {
        if would_replace(path, sources) {
            let message = format_args!("{} is read by this run; choose another --output", path.display());
            return Err(Error::invalid(message));
        }
        let file = AtomicFile::create(path)?;
        if append && file.draft().is_some() && path.is_file() {
            check_appendable(path, file.target())?;
        }
        Ok(Output { path: path.to_owned(), append, file, games: 0 })
    }

    pub(super) fn add(&mut self, text: &[u8], games: u64) -> Result {
        self.games += games;
        self.file.write_all(text).map_err(|error| Error::writing(&self.path, error))
    }

    pub(super) fn games(&self) -> u64 {
        self.games
    }

    pub(super) fn commit(self) -> Result {
        let Some(new_games) = self.file.draft().filter(|_| self.append) else {
            return Ok(self.file.commit()?);
        };
        let (target, failed) = (self.file.target(), |error| Error::writing(&self.path, error));
        let _turn = self.file.take_turn()?;
        if !target.exists() {
            return Ok(self.file.commit()?);
        }
        if let Err(error) = check_appendable(&self.path, target) {
            return Err(Error::unsuitable(format_args!("{error}\n  {}", self.keep_partial())));
        }
        let mut joined = AtomicFile::create(target)?;
        join(target, new_games, &mut joined).map_err(failed)?;
        Ok(joined.commit()?)
    }

    /// Saves the games so far beside the results file, and says what became of them.
    pub(super) fn keep_partial(self) -> String {
        let games = counted(self.games, "finished game");
        if self.file.draft().is_none() {
            return format!("{games} went to {}", self.path.display());
        }
        let untouched = format!("{} was not touched", self.path.display());
        if self.games == 0 {
            return format!("no game was finished, and {untouched}");
        }
        match self.file.commit_partial() {
            Ok(partial) => format!("{} holds the {games}, and {untouched}", partial.display()),
            Err(error) => format!("{untouched}, and the {games} could not be kept: {error}"),
        }
    }
}

/// Checks that the file at `target`, which the user calls `name`, is empty or ends with a whole game.
fn check_appendable(name: &Path, target: &Path) -> Result {
    let ends = || {
        let (mut file, mut head) = (File::open(target)?, Vec::new());
        Read::by_ref(&mut file).take(END).read_to_end(&mut head)?;
        Ok::<_, io::Error>((head, tail(&mut file)?.1))
    };
    let (head, tail) = ends().map_err(|error| Error::reading(name, error))?;
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head).trim_ascii_start();
    let is_last_line = |line: &&str| tail.trim_ascii_end().ends_with(line.as_bytes());
    let fault = if head.is_empty() {
        return Ok(());
    } else if !head.starts_with(b"size = ") {
        "it is not a results file in UTF-8; choose another --output"
    } else if !["win = alg1", "win = alg2", "win = draw"].iter().any(is_last_line) {
        "its last game is cut short; delete that game from its `size =` line on, or choose another --output"
    } else {
        return Ok(());
    };
    Err(Error::unsuitable(format_args!("cannot append to {}: {fault}", name.display())))
}

/// The last bytes of a file, and where they start.
fn tail(file: &mut File) -> io::Result<(u64, Vec<u8>)> {
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail).map(|_| (start, tail))
}

/// Writes the old games, one empty line, and the new games.
fn join(old: &Path, new: &Path, out: &mut AtomicFile) -> io::Result<()> {
    let mut old = File::open(old)?;
    let (start, tail) = tail(&mut old)?;
    let kept =
        tail.strip_prefix("\u{feff}".as_bytes()).filter(|rest| rest.trim_ascii().is_empty()).unwrap_or(&tail);
    let length = start + kept.trim_ascii_end().len() as u64;
    if length > 0 {
        old.rewind()?;
        io::copy(&mut old.take(length), out)?;
        out.write_all(b"\n\n")?;
    }
    io::copy(&mut File::open(new)?, out).map(drop)
}
