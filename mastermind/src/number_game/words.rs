//! Splits the player's input at white space, in constant memory.

use std::io::{BufRead, Bytes, Read};

use crate::code::MAX_LENGTH;

/// A run of digits counts as an integer once it is this long, whatever follows, so an endless one ends too.
const MOST_DIGITS_READ: usize = 1 << 24;

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) enum Word {
    /// Digits, no more than the longest code has.
    Digits(String),
    /// More digits than that.
    Overlong,
    /// A sign and digits.
    Signed,
    /// Anything else. It is read only as far as its first odd character.
    Other,
}

pub(super) struct Words<'a> {
    bytes: Bytes<&'a mut dyn BufRead>,
    at_start: bool,
    /// A terminal reports its end only once, and would wait for more if asked again.
    ended: bool,
}

impl<'a> Words<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead) -> Self {
        Self { bytes: input.bytes(), at_start: true, ended: false }
    }

    fn byte(&mut self) -> Option<u8> {
        let byte = if self.ended { None } else { self.bytes.next().and_then(Result::ok) };
        self.ended = byte.is_none();
        byte
    }

    /// The next character, or the replacement character for bytes that are not UTF-8.
    fn character(&mut self) -> Option<char> {
        let first = self.byte()?;
        if first.is_ascii() {
            return Some(first.into());
        }
        let mut encoded = vec![first];
        loop {
            match std::str::from_utf8(&encoded) {
                Ok(text) => return text.chars().next(),
                Err(error) if error.error_len().is_none() && !self.ended => encoded.extend(self.byte()),
                Err(_) => return Some(char::REPLACEMENT_CHARACTER),
            }
        }
    }

    fn first_of_word(&mut self) -> Option<char> {
        loop {
            let character = self.character()?;
            let is_mark = std::mem::take(&mut self.at_start) && character == BYTE_ORDER_MARK;
            if !is_mark && !character.is_whitespace() {
                return Some(character);
            }
        }
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        let first = self.first_of_word()?;
        let signed = matches!(first, '+' | '-');
        let mut next = if signed { self.character() } else { Some(first) };
        let (mut digits, mut count) = (String::new(), 0);
        while let Some(character) = next.filter(|next| !next.is_whitespace() && count < MOST_DIGITS_READ) {
            if !character.is_ascii_digit() {
                return Some(Word::Other);
            }
            if count < MAX_LENGTH {
                digits.push(character);
            }
            count += 1;
            next = self.character();
        }
        Some(match count {
            0 => Word::Other,
            _ if signed => Word::Signed,
            1..=MAX_LENGTH => Word::Digits(digits),
            _ => Word::Overlong,
        })
    }
}
