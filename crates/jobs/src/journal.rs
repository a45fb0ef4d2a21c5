//! A file of lines that only grows. A kill or a full disk can cut its last line short, and harms no other.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{FileError, Folder, Result};

const LONGEST_LINE: u64 = 1 << 20;

/// A journal that is open for more lines. It holds its folder.
#[derive(Debug)]
pub struct Journal {
    file: File,
    name: &'static str,
    folder: Arc<Folder>,
}

impl Journal {
    /// Opens a journal, or begins one, and shows `read` each line that is there. `read` says whether the line is
    /// whole. An [unfinished](Line::is_unfinished) line that is not whole is cut off.
    ///
    /// # Errors
    /// If the file cannot be read or written, or `read` fails. It is then left as it was.
    pub fn open<E: From<FileError>>(
        folder: &Arc<Folder>,
        name: &'static str,
        mut read: impl FnMut(Line<'_>) -> Result<bool, E>,
    ) -> Result<Journal, E> {
        folder.check_lock()?;
        let path = folder.path().join(name);
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let mut file = file.map_err(folder.writing(name))?;
        let (mut reader, mut cut_at, mut lacks_line_feed) = (JournalReader::open(&path)?, None, false);
        while let Some(line) = reader.next_line()? {
            let (place, is_unfinished) = (line.place, line.is_unfinished);
            match read(line)? {
                false if is_unfinished => cut_at = Some(place.offset),
                _ => lacks_line_feed = is_unfinished,
            }
        }
        folder.check_lock()?;
        let mut mend = || {
            cut_at.map_or(Ok(()), |length| file.set_len(length))?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(if lacks_line_feed { b"\n" } else { b"" })
        };
        mend().map_err(folder.writing(name))?;
        Ok(Journal { file, name, folder: Arc::clone(folder) })
    }

    /// Adds whole lines. Nothing is buffered, so a kill loses at most the line that is being written.
    ///
    /// # Errors
    /// If the disk is full, or the folder is no longer the job's.
    pub fn append(&mut self, lines: &[u8]) -> Result {
        self.folder.check_lock()?;
        self.file.write_all(lines).map_err(self.folder.writing(self.name))
    }
}

/// Reads a journal, which another process may still be adding to.
#[derive(Debug)]
pub struct JournalReader {
    file: BufReader<File>,
    path: PathBuf,
    bytes: Vec<u8>,
    /// `None` after an unfinished line: what a writer adds to that is no line of its own.
    next: Option<Place>,
}

/// Where a line of a journal begins.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    offset: u64,
    /// The line's number, from 1.
    pub number: u64,
}

/// A line of a journal that is not blank.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Without white space at its ends.
    pub text: &'a [u8],
    /// Where it is.
    pub place: Place,
    /// Whether it is the last, and has no line feed: a kill may have cut it short.
    pub is_unfinished: bool,
}

impl JournalReader {
    /// Begins at the first line.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path) -> Result<JournalReader> {
        let file = BufReader::with_capacity(1 << 16, File::open(path).map_err(FileError::reading(path))?);
        Ok(JournalReader {
            file,
            path: path.into(),
            bytes: Vec::new(),
            next: Some(Place { offset: 0, number: 1 }),
        })
    }

    /// The next line, if there is one. A line of more than a mebibyte comes in pieces.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        while let Some(place) = self.next {
            self.bytes.clear();
            let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.bytes);
            let length = read.map_err(FileError::reading(&self.path))? as u64;
            let is_unfinished = length < LONGEST_LINE && !self.bytes.ends_with(b"\n");
            self.next =
                (!is_unfinished).then_some(Place { offset: place.offset + length, number: place.number + 1 });
            if !self.text().is_empty() {
                return Ok(Some(Line { text: self.text(), place, is_unfinished }));
            }
        }
        Ok(None)
    }

    fn text(&self) -> &[u8] {
        self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes).trim_ascii()
    }

    /// Makes this the place of the next line.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn go_to(&mut self, place: Place) -> Result {
        self.next = Some(place);
        // A relative move within the buffer reads nothing.
        let now = self.file.stream_position();
        now.and_then(|now| self.file.seek_relative(place.offset as i64 - now as i64))
            .map_err(FileError::reading(&self.path))
    }
}
