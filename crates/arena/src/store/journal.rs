use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::line::read_line;
use super::{GAMES, MANIFEST, manifest_file};
use crate::{Manifest, PlayedGame, TournamentError};

/// `games.jsonl`, open for more games.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    _lock: File,
}

impl Journal {
    /// Shows `stored` every game that is there, and drops a last line that was only half written.
    pub(crate) fn open(
        folder: &Path,
        manifest: &Manifest,
        mut stored: impl FnMut(PlayedGame),
    ) -> Result<Journal, TournamentError> {
        let (lock, path) = (claim(folder, manifest)?, folder.join(GAMES));
        let open = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let mut file = open.map_err(TournamentError::io("write", &path))?;
        let mut reader = Reader::open(&path)?;
        while let Some(game) = reader.next_game(manifest)? {
            stored(game);
        }
        let mut mend = || {
            file.set_len(reader.whole)?;
            file.seek(io::SeekFrom::End(0))?;
            file.write_all(if reader.lacks_line_feed { b"\n" } else { b"" })
        };
        mend().map_err(TournamentError::io("write", &path))?;
        Ok(Journal { file, path, _lock: lock })
    }

    /// Nothing is buffered, so a kill loses at most the line that is being written.
    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<(), TournamentError> {
        self.file.write_all(lines).map_err(|error| {
            let path = self.path.display();
            TournamentError::new(format_args!(
                "cannot write {path}: {error}; free some space and run the command again"
            ))
        })
    }
}

/// Makes `folder` this tournament's, or checks that it is. No other process can do so while the result is held.
pub(crate) fn claim(folder: &Path, manifest: &Manifest) -> Result<File, TournamentError> {
    // Looking first leaves no lock file in a folder that is refused.
    is_ours(folder, manifest)?;
    fs::create_dir_all(folder).map_err(TournamentError::io("make the folder", folder))?;
    let path = folder.join(".lock");
    let lock =
        File::options().append(true).create(true).open(&path).map_err(TournamentError::io("write", &path))?;
    // Some cluster file systems have no locks, and are used without.
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        let folder = folder.display();
        return Err(TournamentError::new(format_args!(
            "another process is writing to {folder}; wait for it, or use another folder"
        )));
    }
    if !is_ours(folder, manifest)? {
        let (draft, path) = (folder.join(".manifest.tmp"), folder.join(MANIFEST));
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(manifest_file::text(manifest).as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        write().map_err(TournamentError::io("write", &path))?;
    }
    Ok(lock)
}

/// False if the folder is free, and an error if it is someone else's.
fn is_ours(folder: &Path, manifest: &Manifest) -> Result<bool, TournamentError> {
    let has_games = folder.join(GAMES).exists();
    let name = folder.display();
    match Manifest::read(folder)?.map(|stored| manifest_file::difference(&stored, manifest, true)) {
        Some(None) => Ok(true),
        Some(Some(difference)) => Err(TournamentError::new(format_args!(
            "{name} holds another tournament: {difference}; use another folder, or the same settings and agents to resume"
        ))),
        None if has_games => Err(TournamentError::new(format_args!(
            "{name} has a {GAMES} but no {MANIFEST}; use another folder"
        ))),
        None => Ok(false),
    }
}

/// Reads `games.jsonl` from the start.
pub(super) struct Reader {
    file: BufReader<File>,
    path: PathBuf,
    line: Vec<u8>,
    number: u64,
    /// How many bytes have been read and found whole.
    whole: u64,
    lacks_line_feed: bool,
}

const LONGEST_LINE: u64 = 1 << 20;

impl Reader {
    pub(super) fn open(path: &Path) -> Result<Reader, TournamentError> {
        let file =
            BufReader::with_capacity(1 << 16, File::open(path).map_err(TournamentError::io("read", path))?);
        Ok(Reader { file, path: path.into(), line: Vec::new(), number: 0, whole: 0, lacks_line_feed: false })
    }

    pub(super) fn next_game(&mut self, manifest: &Manifest) -> Result<Option<PlayedGame>, TournamentError> {
        // A writer may add to the last line after it was read.
        while !self.lacks_line_feed {
            self.line.clear();
            let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line);
            let length = read.map_err(TournamentError::io("read", &self.path))? as u64;
            let is_last = length < LONGEST_LINE && !self.line.ends_with(b"\n");
            let text = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii();
            self.number += 1;
            match read_line(text, manifest) {
                Ok(game) => {
                    (self.whole, self.lacks_line_feed) = (self.whole + length, is_last);
                    return Ok(Some(game));
                }
                // Only a line that a kill cut short may be dropped: it is the start of one object, or empty.
                Err(_) if is_last && is_cut_short(text) => break,
                Err(_) if text.is_empty() => self.whole += length,
                Err(fault) => {
                    let (path, number) = (self.path.display(), self.number);
                    return Err(TournamentError::new(format_args!(
                        "{path}:{number}: {fault}; delete that line, and the tournament's command plays the game again"
                    )));
                }
            }
        }
        Ok(None)
    }
}

/// A power cut can also leave zeros where the last bytes were due.
fn is_cut_short(text: &[u8]) -> bool {
    let written = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let parsed = serde_json::from_slice::<serde_json::Value>(written);
    parsed.map_or_else(|error| error.is_eof(), |_| written.len() < text.len())
}
