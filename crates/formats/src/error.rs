use std::{fmt, io};

/// Something wrong at a known place in a text. It is shown as `3:7: message`, ready to follow a file name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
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

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not deliver the bytes.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file as a whole is of the wrong kind or too large. The text says which.
    #[error("{0}")]
    Unsuitable(String),
    /// The file is wrong at one place.
    #[error(transparent)]
    Parse(#[from] ParseError),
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
