use std::io::{self, BufRead, Read};

use encoding_rs::Encoding;

use super::legacy;
use super::rewind::Rewind;
use super::symbols::position;
use crate::{ParseError, ReadError};

/// Reads a text line by line, in any of the [encodings](super), without holding more than one line.
#[derive(Debug)]
pub struct Lines<R> {
    reader: Rewind<R>,
    utf16: Option<ByteOrder>,
    has_mark: bool,
    /// The encoding of the lines that are not UTF-8, from the first of them on.
    legacy: Option<&'static Encoding>,
    /// Whether that guess may have given wrong letters, and whether the user has been told.
    is_doubtful: bool,
    is_told: bool,
    /// Whether bytes that no text has are left for the reader of the line to refuse.
    is_tolerant: bool,
    longest: usize,
    number: u64,
    /// A UTF-16 unit that was read to see whether LF follows CR.
    held: Option<u16>,
    bytes: Vec<u8>,
    text: String,
}

/// How two bytes make a UTF-16 code unit.
type ByteOrder = fn([u8; 2]) -> u16;

/// One line of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// Its content, without the line end.
    pub text: &'a str,
    /// `"\n"`, `"\r\n"`, `"\r"`, or nothing on a last line that lacks an end.
    pub ending: &'static str,
}

impl<R: BufRead> Lines<R> {
    /// Starts on a text whose lines have at most `longest` bytes.
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn new(reader: R, longest: usize) -> io::Result<Lines<R>> {
        let mut reader = Rewind::new(reader);
        let (utf16, mark): (Option<ByteOrder>, usize) = match *reader.peek(3)? {
            [0xef, 0xbb, 0xbf] => (None, 3),
            [0xff, 0xfe, ..] => (Some(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Some(u16::from_be_bytes), 2),
            [b'\t'..=b'~', 0, ..] => (Some(u16::from_le_bytes), 0),
            [0, b'\t'..=b'~', 0] => (Some(u16::from_be_bytes), 0),
            _ => (None, 0),
        };
        reader.consume(mark);
        Ok(Lines {
            reader,
            utf16,
            has_mark: mark > 0,
            legacy: None,
            is_doubtful: false,
            is_told: false,
            is_tolerant: false,
            longest,
            number: 0,
            held: None,
            bytes: Vec::new(),
            text: String::new(),
        })
    }

    /// As [`new`](Lines::new), but control characters stay in their line, so that they spoil no other.
    pub(crate) fn tolerant(reader: R, longest: usize) -> io::Result<Lines<R>> {
        Ok(Lines { is_tolerant: true, ..Lines::new(reader, longest)? })
    }

    /// The name of the encoding, once, if it was guessed and may be wrong.
    pub(crate) fn take_guess(&mut self) -> Option<&'static str> {
        let is_news = self.is_doubtful && !std::mem::replace(&mut self.is_told, true);
        self.legacy.filter(|_| is_news).map(Encoding::name)
    }

    /// Whether the text is UTF-16 or starts with a byte-order mark.
    pub const fn is_marked(&self) -> bool {
        self.has_mark || self.utf16.is_some()
    }

    /// How many lines have been read.
    pub const fn count(&self) -> u64 {
        self.number
    }

    /// The next line, or `None` at the end.
    ///
    /// # Errors
    /// If reading fails, the line is too long, or it holds bytes that no text has.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.text.clear();
        let ending = match self.utf16 {
            Some(unit) => self.read_utf16(unit)?,
            None => self.read_bytes()?,
        };
        if ending.is_empty() && self.text.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        Ok(Some(Line { number: self.number, text: &self.text, ending }))
    }

    /// Some of the bytes that come next. There are none in UTF-16.
    pub(crate) fn upcoming(&mut self) -> io::Result<&[u8]> {
        if self.utf16.is_some() { Ok(&[]) } else { self.reader.fill_buf() }
    }

    /// Passes over a whole line of so many [`upcoming`](Lines::upcoming) bytes.
    pub(crate) fn skip_line(&mut self, length: usize) {
        self.reader.consume(length);
        self.number += 1;
    }

    fn read_bytes(&mut self) -> Result<&'static str, ReadError> {
        self.bytes.clear();
        let ending = loop {
            let buffer = self.reader.fill_buf()?;
            let stop = position(buffer, |byte| (byte < b' ') & !is_spacing(byte.into()));
            let taken = stop.unwrap_or(buffer.len());
            let control = stop.map(|at| buffer[at]);
            self.bytes.extend_from_slice(&buffer[..taken]);
            self.reader.consume(taken + usize::from(stop.is_some()));
            self.check_length(self.bytes.len())?;
            match control {
                None if taken == 0 => break "",
                None => {}
                Some(b'\n') => break "\n",
                Some(b'\r') if self.reader.fill_buf()?.first() == Some(&b'\n') => {
                    self.reader.consume(1);
                    break "\r\n";
                }
                Some(b'\r') => break "\r",
                Some(DOS_END_OF_FILE) if self.reader.fill_buf()?.is_empty() => break "",
                // Files that were joined keep that byte between them.
                Some(DOS_END_OF_FILE) if self.is_tolerant && self.bytes.is_empty() => {}
                Some(byte) if self.is_tolerant => self.bytes.push(byte),
                Some(byte) => return Err(self.not_text(self.bytes.len(), byte.into())),
            }
        };
        match str::from_utf8(&self.bytes) {
            Ok(text) => self.text.push_str(text),
            Err(_) if self.legacy.is_none() && legacy::is_damaged_utf8(&self.bytes) => {
                self.text.push_str(&String::from_utf8_lossy(&self.bytes));
            }
            Err(_) => {
                let encoding = self.legacy.map_or_else(|| self.guess_encoding(), Ok)?;
                self.legacy = Some(encoding);
                self.is_doubtful = self.is_doubtful || legacy::is_doubtful(&self.bytes, encoding);
                self.text.push_str(&encoding.decode_without_bom_handling(&self.bytes).0);
            }
        }
        Ok(ending)
    }

    /// Judges by the line in hand and the text after it.
    fn guess_encoding(&mut self) -> io::Result<&'static Encoding> {
        const SAMPLE: usize = 1 << 16;
        Ok(legacy::guess(&[&self.bytes, &b"\n"[..], self.reader.peek(SAMPLE)?].concat()))
    }

    fn read_utf16(&mut self, unit: ByteOrder) -> Result<&'static str, ReadError> {
        let mut units = Vec::new();
        let ending = loop {
            match self.next_unit(unit)? {
                None => break "",
                Some(0x0a) => break "\n",
                Some(0x0d) => match self.next_unit(unit)? {
                    Some(0x0a) => break "\r\n",
                    other => {
                        self.held = other;
                        break "\r";
                    }
                },
                Some(control @ ..0x20) if !is_spacing(control) && !self.is_tolerant => {
                    return Err(self.not_text(units.len(), control));
                }
                Some(other) => units.push(other),
            }
            self.check_length(units.len())?;
        };
        self.text.extend(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
        Ok(ending)
    }

    fn next_unit(&mut self, unit: ByteOrder) -> Result<Option<u16>, ReadError> {
        if self.held.is_some() || self.reader.fill_buf()?.is_empty() {
            return Ok(self.held.take());
        }
        let mut pair = [0; 2];
        match self.reader.read_exact(&mut pair) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(self.error(0, "the UTF-16 text ends in half a character; save the file again as UTF-8"))
            }
            outcome => Ok(outcome.map(|()| Some(unit(pair)))?),
        }
    }

    fn check_length(&self, length: usize) -> Result<(), ReadError> {
        if length > self.longest {
            return Err(self.error(0, format!("the line is longer than the limit of {} bytes", self.longest)));
        }
        Ok(())
    }

    fn not_text(&self, offset: usize, control: u16) -> ReadError {
        self.error(
            offset,
            format!("this is not a text file (it holds byte {control:#04x}); save it as plain text"),
        )
    }

    fn error(&self, offset: usize, message: impl std::fmt::Display) -> ReadError {
        ParseError::new(self.number + 1, offset + 1, message).into()
    }
}

/// `copy` on Windows ends the files that it joins with this byte.
const DOS_END_OF_FILE: u8 = 0x1a;

/// Tab, vertical tab and form feed: the control characters that stay inside a line.
const fn is_spacing(unit: u16) -> bool {
    matches!(unit, 0x09 | 0x0b | 0x0c)
}
