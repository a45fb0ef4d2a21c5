use std::collections::VecDeque;
use std::io::BufRead;

use super::lines::Lines;
use crate::ReadError;

/// Lines that can be looked at before they are taken.
#[derive(Debug)]
pub(crate) struct Lookahead<R> {
    pub(crate) lines: Lines<R>,
    ahead: VecDeque<String>,
    /// What ended the text early. It waits until the lines before it have been taken.
    failure: Option<ReadError>,
}

impl<R: BufRead> Lookahead<R> {
    pub(crate) const fn new(lines: Lines<R>) -> Lookahead<R> {
        Lookahead { lines, ahead: VecDeque::new(), failure: None }
    }

    /// The line after the next `skipped` lines.
    pub(crate) fn peek(&mut self, skipped: usize) -> Option<&str> {
        while self.ahead.len() <= skipped && self.failure.is_none() {
            match self.lines.next_line() {
                Ok(line) => self.ahead.push_back(line?.text.to_owned()),
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(skipped).map(String::as_str)
    }

    /// The next line, after its number.
    pub(crate) fn take(&mut self) -> Option<(u64, String)> {
        self.peek(0)?;
        let line = self.ahead.pop_front()?;
        Some((self.lines.count() - self.ahead.len() as u64, line))
    }

    pub(crate) fn skip(&mut self, lines: usize) {
        self.ahead.drain(..lines);
    }

    /// Why there are no more lines, unless the text has ended.
    pub(crate) fn finish(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
