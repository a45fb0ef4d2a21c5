use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;

use super::encoding::{Decoded, Head};
use super::symbols::position;
use crate::{ParseError, ReadError};

/// `copy` on Windows ends the files that it joins with this byte.
const DOS_END_OF_FILE: u8 = 0x1a;

/// Reads a text line by line, in any of the [encodings](super), without holding all of it.
#[derive(Debug)]
pub struct Lines<R> {
    reader: BufReader<Decoded<R>>,
    /// Whether the text starts with a byte-order mark.
    pub(crate) is_marked: bool,
    /// Whether bytes that no text has are left for the reader of the line to refuse.
    is_tolerant: bool,
    longest: usize,
    number: u64,
    bytes: Vec<u8>,
}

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

impl<R: Read> Lines<R> {
    /// Starts on a text whose lines have at most `longest` bytes.
    ///
    /// # Errors
    /// If the first bytes cannot be read.
    pub fn new(reader: R, longest: usize) -> io::Result<Lines<R>> {
        let head = Head::read(reader)?;
        let encoding = head.likely_encoding();
        Ok(Lines { is_tolerant: false, ..Lines::tolerant(head, encoding, longest) })
    }

    /// Lines in which control characters stay, so that they spoil no other line.
    pub(crate) fn tolerant(head: Head<R>, encoding: &'static Encoding, longest: usize) -> Lines<R> {
        let is_marked = head.has_byte_order_mark();
        let reader = BufReader::new(head.decode(encoding));
        Lines { reader, is_marked, is_tolerant: true, longest, number: 0, bytes: Vec::new() }
    }

    /// How many lines have been read.
    pub(crate) const fn count(&self) -> u64 {
        self.number
    }

    /// The next line, or `None` at the end.
    ///
    /// # Errors
    /// If reading fails, the line is too long, or it holds bytes that no text has.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        self.bytes.clear();
        let ending = loop {
            let buffer = self.reader.fill_buf()?;
            let stop = position(buffer, |byte| (byte < b' ') & !matches!(byte, b'\t' | 0x0b | 0x0c));
            let taken = stop.unwrap_or(buffer.len());
            let control = stop.map(|at| buffer[at]);
            self.bytes.extend_from_slice(&buffer[..taken]);
            self.reader.consume(taken + usize::from(stop.is_some()));
            if self.bytes.len() > self.longest {
                let message = format!("the line is longer than the limit of {} bytes", self.longest);
                return Err(ParseError::new(self.number + 1, 1, message).into());
            }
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
                Some(DOS_END_OF_FILE) if self.is_tolerant && self.bytes.is_empty() => {}
                Some(byte) if self.is_tolerant => self.bytes.push(byte),
                Some(byte) => {
                    return Err(ParseError::new(self.number + 1, self.bytes.len() + 1, not_text(byte)).into());
                }
            }
        };
        if ending.is_empty() && self.bytes.is_empty() {
            return Ok(None);
        }
        self.number += 1;
        let text = str::from_utf8(&self.bytes).map_err(io::Error::other)?;
        Ok(Some(Line { number: self.number, text, ending }))
    }

    /// Some of the text that comes next.
    pub(crate) fn upcoming(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    /// Passes over a whole line of so many [`upcoming`](Lines::upcoming) bytes.
    pub(crate) fn skip_line(&mut self, length: usize) {
        self.reader.consume(length);
        self.number += 1;
    }
}

pub(crate) fn not_text(byte: u8) -> String {
    let hint = if byte == 0 { " in UTF-8, since UTF-16 is read only with its byte-order mark" } else { "" };
    format!("this is not a text file (it holds byte {byte:#04x}); save it as plain text{hint}")
}
