use std::io::{self, BufRead, Read};

/// A stream whose coming bytes can be looked at without using them up.
#[derive(Debug)]
pub(crate) struct Rewind<R> {
    ahead: Vec<u8>,
    /// How much of `ahead` has been used.
    at: usize,
    inner: R,
}

impl<R: BufRead> Rewind<R> {
    pub(crate) const fn new(inner: R) -> Rewind<R> {
        Rewind { ahead: Vec::new(), at: 0, inner }
    }

    /// The next `length` bytes, or all that are left.
    pub(crate) fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        let missing = (self.at + length).saturating_sub(self.ahead.len());
        self.inner.by_ref().take(missing as u64).read_to_end(&mut self.ahead)?;
        Ok(&self.ahead[self.at..self.ahead.len().min(self.at + length)])
    }
}

impl<R: BufRead> Read for Rewind<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for Rewind<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at < self.ahead.len() { Ok(&self.ahead[self.at..]) } else { self.inner.fill_buf() }
    }

    fn consume(&mut self, amount: usize) {
        if self.at < self.ahead.len() { self.at += amount } else { self.inner.consume(amount) }
    }
}
