use std::io::BufRead;

use super::lines::Lines;
use crate::ReadError;

/// A place in a text, for formats in which a line may hold several games and a game may take several lines.
#[derive(Debug)]
pub(crate) struct Cursor<R> {
    pub(crate) lines: Lines<R>,
    line: String,
    /// How much of `line` has been read.
    at: usize,
}

impl<R: BufRead> Cursor<R> {
    pub(crate) const fn new(lines: Lines<R>) -> Cursor<R> {
        Cursor { lines, line: String::new(), at: 0 }
    }

    /// What is left of the line.
    pub(crate) fn rest(&self) -> &str {
        &self.line[self.at..]
    }

    pub(crate) const fn is_at_line_start(&self) -> bool {
        self.at == 0
    }

    /// The line's number, from 1.
    pub(crate) const fn number(&self) -> u64 {
        self.lines.count()
    }

    pub(crate) const fn skip(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Moves to the start of the next line. False at the end of the text.
    pub(crate) fn advance(&mut self) -> Result<bool, ReadError> {
        let line = self.lines.next_line()?;
        self.at = 0;
        self.line.clear();
        self.line.extend(line.map(|line| line.text));
        Ok(line.is_some())
    }
}
