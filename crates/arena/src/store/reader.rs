use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use super::line::{game_number, read_line};
use crate::{Manifest, PlayedGame, TournamentError, TournamentErrorKind};

/// Reads `games.jsonl` from the start.
pub(super) struct Reader {
    file: BufReader<File>,
    path: PathBuf,
    /// The latest line, as it was written.
    pub(super) line: Vec<u8>,
    number: u64,
    /// How many bytes have been read and found whole.
    pub(super) whole: u64,
    pub(super) lacks_line_feed: bool,
}

/// Where a line is in the file.
#[derive(Clone, Copy)]
pub(super) struct Place {
    offset: u64,
    lines_before: u64,
}

const LONGEST_LINE: u64 = 1 << 20;

impl Reader {
    pub(super) fn open(path: &Path) -> Result<Reader, TournamentError> {
        let file =
            BufReader::with_capacity(1 << 16, File::open(path).map_err(TournamentError::io("read", path))?);
        Ok(Reader { file, path: path.into(), line: Vec::new(), number: 0, whole: 0, lacks_line_feed: false })
    }

    /// The number that each line gives its game, and where it is. It ends at a line that gives none.
    pub(super) fn index(mut self) -> Result<Vec<(Option<u64>, Place)>, TournamentError> {
        let mut index = Vec::new();
        loop {
            let place = Place { offset: self.whole, lines_before: self.number };
            match self.read_line()? {
                0 => return Ok(index),
                length => self.whole += length,
            }
            if !self.text().is_empty() {
                let number = game_number(self.text());
                index.push((number, place));
                if number.is_none() {
                    return Ok(index);
                }
            }
        }
    }

    pub(super) fn go_to(&mut self, place: Place) -> Result<(), TournamentError> {
        // A move within the buffer reads nothing, and games mostly end near their place in the schedule.
        let moved = self
            .file
            .stream_position()
            .and_then(|now| self.file.seek_relative(place.offset as i64 - now as i64));
        (self.whole, self.number, self.lacks_line_feed) = (place.offset, place.lines_before, false);
        moved.map_err(TournamentError::io("read", &self.path))
    }

    /// Returns its length.
    fn read_line(&mut self) -> Result<u64, TournamentError> {
        self.line.clear();
        self.number += 1;
        let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        Ok(read.map_err(TournamentError::io("read", &self.path))? as u64)
    }

    fn text(&self) -> &[u8] {
        self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii()
    }

    pub(super) fn next_game(&mut self, manifest: &Manifest) -> Result<Option<PlayedGame>, TournamentError> {
        // A writer may add to the last line after it was read.
        while !self.lacks_line_feed {
            let length = self.read_line()?;
            let is_last = length < LONGEST_LINE && !self.line.ends_with(b"\n");
            let text = self.text();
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
                    return Err(TournamentError::new(
                        TournamentErrorKind::Damaged,
                        format_args!(
                            "{path}:{number}: {fault}; delete that line, and the tournament's command plays the game again"
                        ),
                    ));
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
