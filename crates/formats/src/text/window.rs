use std::io::Read;

use super::lines::Lines;
use crate::ReadError;

/// The part of a long text that is in memory, so that a parser can be a plain function of a `&str`.
#[derive(Debug)]
pub(crate) struct Window<R> {
    lines: Lines<R>,
    /// Whole lines, each ending in LF.
    text: String,
    /// How much of `text` has been read, and the line that this has reached.
    at: usize,
    line: u64,
    has_ended: bool,
    /// What ended the text early. It waits until the lines before it have been read.
    failure: Option<ReadError>,
}

impl<R: Read> Window<R> {
    /// How many bytes are always in view, unless the text ends sooner.
    const VIEW: usize = 1 << 16;

    pub(crate) const fn new(lines: Lines<R>) -> Window<R> {
        Window { lines, text: String::new(), at: 0, line: 1, has_ended: false, failure: None }
    }

    /// The text that comes next. It is empty only at the end.
    pub(crate) fn ahead(&mut self) -> &str {
        if self.text.len() - self.at < Self::VIEW {
            self.widen();
        }
        &self.text[self.at..]
    }

    /// Doubles what is in view. False if the text has no more.
    pub(crate) fn widen(&mut self) -> bool {
        if self.has_ended {
            return false;
        }
        self.text.drain(..std::mem::take(&mut self.at));
        let before = self.text.len();
        while !self.has_ended && self.text.len() < 2 * before.max(Self::VIEW) {
            match self.lines.next_line() {
                Ok(Some(line)) => self.text.extend([line.text, "\n"]),
                end => (self.has_ended, self.failure) = (true, end.err()),
            }
        }
        self.text.len() > before
    }

    /// The number of the line on which [`ahead`](Window::ahead) begins, from 1.
    pub(crate) const fn line(&self) -> u64 {
        self.line
    }

    pub(crate) fn skip(&mut self, bytes: usize) {
        // A count that fits in a byte lets the compiler test many bytes at once.
        let count = |block: &[u8]| block.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        let blocks = self.text.as_bytes()[self.at..][..bytes].chunks(128);
        self.line += blocks.map(|block| u64::from(count(block))).sum::<u64>();
        self.at += bytes;
    }

    /// Why there are no more lines, unless the text has ended.
    pub(crate) fn finish(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }
}

/// The lines below the one in hand, which can be looked at before they are taken.
pub(crate) struct Below<'a>(pub(crate) &'a str);

impl<'a> Below<'a> {
    /// The line after the next `skipped` lines.
    pub(crate) fn peek(&self, skipped: usize) -> Option<&'a str> {
        self.0.lines().nth(skipped)
    }

    pub(crate) fn skip(&mut self, lines: usize) {
        self.0 = &self.0[self.0.split_inclusive('\n').take(lines).map(str::len).sum()..];
    }
}
