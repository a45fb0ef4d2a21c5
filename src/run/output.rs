use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use reversi_engine::words::counted;

use crate::atomic::{AtomicFile, would_replace};
use crate::{Error, Result};

/// The results file of a run. The earlier one stays as it is until every game is over.
pub(crate) struct Output {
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
        if append && path.is_file() && !can_append_to(path).map_err(|error| Error::reading(path, error))? {
            let path = path.display();
            let message = format_args!(
                "cannot append to {path}: it is not a results file in UTF-8; choose another --output"
            );
            return Err(Error::unsuitable(message));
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
        let Some(new_games) = self.file.draft().filter(|_| self.append) else { return self.file.commit() };
        // Runs that append at the same moment take turns, where the system can lock a folder.
        let folder = new_games.parent().and_then(|folder| File::open(folder).ok());
        let _turn = folder.filter(|folder| folder.lock().is_ok());
        if !self.path.exists() {
            return self.file.commit();
        }
        let mut joined = AtomicFile::create(&self.path)?;
        join(&self.path, new_games, &mut joined).map_err(|error| Error::writing(&self.path, error))?;
        joined.commit()
    }

    /// Saves the games so far beside the results file, and says what became of them.
    pub(super) fn keep_partial(self) -> String {
        let games = counted(self.games, "finished game");
        if self.file.draft().is_none() {
            return format!("{games} went to {}", self.path.display());
        }
        let extension = self.path.extension().unwrap_or("txt".as_ref());
        let partial = self.path.with_extension("partial").with_added_extension(extension);
        let untouched = format!("{} was not touched", self.path.display());
        if self.games == 0 {
            return format!("no game was finished, and {untouched}");
        }
        match self.file.commit_as(&partial) {
            Ok(()) => format!("{} holds the {games}, and {untouched}", partial.display()),
            Err(_) => format!("{} could not be written for the {games}, and {untouched}", partial.display()),
        }
    }
}

fn can_append_to(path: &Path) -> io::Result<bool> {
    let mut file = BufReader::new(File::open(path)?);
    let head = file.fill_buf()?;
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).trim_ascii_start();
    Ok(head.is_empty() || head.starts_with(b"size = "))
}

/// Writes the old games, one empty line, and the new games.
fn join(old: &Path, new: &Path, out: &mut AtomicFile) -> io::Result<()> {
    let mut old = File::open(old)?;
    let start = old.seek(SeekFrom::Start(old.metadata()?.len().saturating_sub(4096)))?;
    let mut tail = Vec::new();
    old.read_to_end(&mut tail)?;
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
