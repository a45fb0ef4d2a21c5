//! Frames between the host and a worker: a length, then that many bytes of little-endian fields.
//!
//! Both ends come from the same build (the workers of Python and Java are embedded), so the layout is free to change.

use std::io::{self, Read, Write};

/// Far more than any real message needs.
pub(super) const LARGEST: usize = 1 << 20;

pub(super) fn invalid(what: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.to_string())
}

pub(super) fn garbled() -> io::Error {
    invalid("it sent bytes that are not the worker protocol")
}

/// One frame at a time, in a buffer that is used again.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame(Vec<u8>);

impl Frame {
    /// Starts a frame, with room for its length.
    pub(super) fn begin(&mut self, tag: u8) -> &mut Frame {
        self.0.clear();
        self.u32(0).u8(tag)
    }

    pub(super) fn u8(&mut self, value: u8) -> &mut Frame {
        self.0.push(value);
        self
    }

    pub(super) fn u32(&mut self, value: u32) -> &mut Frame {
        self.0.extend_from_slice(&value.to_le_bytes());
        self
    }

    pub(super) fn u64(&mut self, value: u64) -> &mut Frame {
        self.0.extend_from_slice(&value.to_le_bytes());
        self
    }

    /// A count, and that many bytes.
    pub(super) fn bytes(&mut self, bytes: impl ExactSizeIterator<Item = u8>) -> &mut Frame {
        self.u32(bytes.len() as u32).0.extend(bytes);
        self
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Frame {
        self.bytes(text.bytes())
    }

    pub(super) fn send(&mut self, output: &mut impl Write) -> io::Result<()> {
        let length = self.0.len() - 4;
        if length > LARGEST {
            return Err(invalid(format_args!("a message to or from a worker is over {} MiB", LARGEST >> 20)));
        }
        self.0[..4].copy_from_slice(&(length as u32).to_le_bytes());
        output.write_all(&self.0)
    }

    pub(super) fn receive(&mut self, input: &mut impl Read) -> io::Result<Fields<'_>> {
        let mut length = [0; 4];
        input.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > LARGEST {
            return Err(garbled());
        }
        self.0.resize(length, 0);
        input.read_exact(&mut self.0)?;
        Ok(Fields(&self.0))
    }
}

/// What is still unread of a frame.
pub(super) struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk().ok_or_else(garbled)?;
        self.0 = rest;
        Ok(*head)
    }

    pub(super) fn u8(&mut self) -> io::Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> io::Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn u64(&mut self) -> io::Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    pub(super) fn bytes(&mut self) -> io::Result<&'a [u8]> {
        let length = self.u32()? as usize;
        self.0.split_off(..length).ok_or_else(garbled)
    }

    pub(super) fn text(&mut self) -> io::Result<&'a str> {
        str::from_utf8(self.bytes()?).map_err(|_| garbled())
    }

    pub(super) fn end(self) -> io::Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(garbled()) }
    }
}
