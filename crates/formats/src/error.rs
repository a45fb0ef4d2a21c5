use std::{fmt, io};

/// Something wrong at a known place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: u64,
    column: usize,
    message: String,
}

impl ParseError {
    /// A fault at a line and a column, both counted from 1.
    pub fn new(line: u64, column: usize, message: impl fmt::Display) -> ParseError {
        ParseError { line, column, message: message.to_string() }
    }

    /// The line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The column in characters, from 1.
    pub const fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// `3:7: message`, ready to follow a file name and a colon.
impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}

/// Why a file could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not deliver the bytes.
    Io(io::Error),
    /// The file as a whole is of the wrong kind or too large. The text says which.
    Unsuitable(String),
    /// The file is wrong at one place.
    Parse(ParseError),
}

impl ReadError {
    /// The error as `FILE:LINE:COLUMN: message`, or as `FILE: message` if it has no place.
    pub fn in_file(&self, file: impl fmt::Display) -> String {
        match self {
            ReadError::Parse(error) => format!("{file}:{error}"),
            _ => format!("{file}: {self}"),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReadError::Io(error) => error.fmt(f),
            ReadError::Unsuitable(reason) => f.write_str(reason),
            ReadError::Parse(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::Io(error)
    }
}

impl From<ParseError> for ReadError {
    fn from(error: ParseError) -> ReadError {
        ReadError::Parse(error)
    }
}
